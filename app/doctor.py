"""`transcreate doctor`."""

import os
import platform
import re
import socket
from collections.abc import Callable, Iterator
from importlib import metadata
from typing import Annotated
from urllib.parse import urlsplit

import typer

from ..agent import InputError, Settings
from ..agent.translators import DEFAULT_NMT
from ..agent.workspace import Workspace
from ..recipes_db import RecipeStore
from .config import config_path
from .terminal import counted, plain

_EXTRAS = ("documents", "neural", "train", "online", "agreement", "ray")
_KEYS = re.compile(r"\w+_API_KEY|DEEPL_AUTH_KEY|TRANSCREATE_CONTACT")
_SERVICES = {
    "Hugging Face": "huggingface.co",
    "Wikidata": "www.wikidata.org",
    "Wikipedia": "zh.wikipedia.org",
    "Google": "translate.google.com",
    "DeepL": "api.deepl.com",
}
_CONNECT_SECONDS = 3

Report = Iterator[tuple[str, str]]


def _missing(extra: str) -> list[str]:
    required = (r for r in metadata.requires("transcreate") or () if f'extra == "{extra}"' in r)
    names = (re.split(r"[^\w.-]", requirement)[0] for requirement in required)
    return [name for name in names if not any(metadata.distributions(name=name))]


def _installed() -> Report:
    yield "Transcreate", f"{metadata.version('transcreate')} on Python {platform.python_version()}"
    for extra in _EXTRAS:
        yield f"Extra {extra}", f'missing; run pip install ".[{extra}]"' if _missing(extra) else "installed"
    if not _missing("neural"):
        from ..agent.entities.tagger import default_tagger
        from ..agent.languages import language
        from ..agent.neural import encoders, hub, runtime

        yield "Device", runtime.device()
        for name in (DEFAULT_NMT, default_tagger(language("en")), encoders.DEFAULT_ENCODER):
            yield "Model", f"{name}: {'downloaded' if hub.downloaded(name) else 'downloads on first use'}"


def _workspace(settings: Settings) -> str:
    with Workspace(settings.home) as workspace:
        if (checked := workspace.query("PRAGMA quick_check")) not in ([], [("ok",)]):
            raise InputError(f"{workspace.path} is damaged ({checked[0][0]}); restore it from a backup.")
        counts = workspace.query(
            "SELECT count(*), count(DISTINCT restaurant), (SELECT count(*) FROM cache) FROM entries"
        )
    approved, restaurants, cached = counts[0] if counts else (0, 0, 0)
    return (
        f"{approved:,} approved for {counted(restaurants, 'restaurant')}; {counted(cached, 'cached answer')}"
    )


def _recipes(settings: Settings) -> str:
    with RecipeStore(settings.recipes_path) as store:
        return (
            f"{count:,} imported"
            if (count := store.count())
            else "starters only; see transcreate recipes import"
        )


def _graph(settings: Settings) -> str:
    from ..agent.entities.graph.dense import read_manifest
    from ..agent.entities.graph.store import Graph

    with Graph(settings.graph_path) as graph:
        if not (count := graph.count()):
            return "empty; see transcreate kg import"
        index = read_manifest(settings)
        is_behind = index and (index.graph, index.last_number) != (graph.identity, graph.last_number)
    dense = f"a dense index by {index.encoder}" if index else "no dense index"
    return f"{counted(count, 'entity', 'entities')}, {dense}" + (
        ", which kg index must update" if is_behind else ""
    )


def _answers(host: str, port: int) -> str:
    try:
        socket.create_connection((host, port), _CONNECT_SECONDS).close()
    except OSError as error:
        return f"{host}:{port} does not answer ({error.strerror or error})"
    return f"{host}:{port} answers"


def _reachable(api_base: str | None, online: bool) -> Report:
    yield (
        "Keys set",
        ", ".join(sorted(name for name, value in os.environ.items() if value and _KEYS.fullmatch(name)))
        or "none",
    )
    if api_base:
        try:
            server = urlsplit(api_base)
            host, port = server.hostname or "", server.port or (443 if server.scheme == "https" else 80)
        except ValueError:
            host, port = "", 0
        if not host:
            raise InputError("--api-base is not an address such as http://127.0.0.1:8081/v1.")
        yield "Model server", _answers(host, port)
    if online:
        yield from ((name, _answers(host, 443)) for name, host in _SERVICES.items())
    else:
        yield "Services", "not tried; pass --online to see which answer"


def doctor(
    context: typer.Context,
    api_base: Annotated[str | None, typer.Option(metavar="URL", help="A model's server to try.")] = None,
    online: Annotated[
        bool, typer.Option("--online", help="Try a connection to each outside service.")
    ] = False,
) -> None:
    """Say what is installed, imported and reachable. A connection is closed without sending anything."""
    settings, healthy = Settings(), True
    configured = (context.find_root().default_map or {}).get("menu", {})
    lines = [*_installed(), ("Data folder", str(settings.home))]
    lines.append(("Config file", f"{config_path()}{'' if config_path().exists() else ' (none yet)'}"))
    lines.append(
        ("Default model", os.environ.get("TRANSCREATE_MODEL") or configured.get("model") or "offline")
    )
    stores: dict[str, Callable[[Settings], str]] = {
        "Workspace": _workspace,
        "Recipes": _recipes,
        "Graph": _graph,
    }
    for name, describe in stores.items():
        try:
            lines.append((name, describe(settings)))
        except InputError as error:
            lines.append((name, str(error)))
            healthy = False
    for name, said in (*lines, *_reachable(api_base or configured.get("api_base"), online)):
        print(plain(f"{name:<16} {said}"))
    raise typer.Exit(0 if healthy else 1)
