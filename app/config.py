"""Defaults for the commands' options, from a TOML file in the data folder."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..agent.settings import default_home
from ..documents import InputError, read_text

_TRANSLATING = ("menu", "text", "explain", "compare", "serve")
"""The commands that keys outside any table apply to. An ablation's spec must not change behind its back."""


def config_path() -> Path:
    """Never in the working folder, where somebody else's file could name a server."""
    return Path(os.environ.get("TRANSCREATE_CONFIG") or default_home() / "config.toml").expanduser()


def _options(command: Any) -> dict[str, Any]:
    return {name[2:]: option for option in command.params for name in option.opts if name.startswith("--")}


def _values(command: Any, table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if option := _options(command).get(key):
            if isinstance(value, list) and not option.multiple:
                raise InputError(f"{config_path()} gives {key} a list, but it takes one value; choose one.")
            yield option.name, [value] if option.multiple and not isinstance(value, list) else value


def _defaults(command: Any, table: Mapping[str, Any], place: str) -> dict[str, Any]:
    table = {key.replace("_", "-"): value for key, value in table.items()}
    commands = getattr(command, "commands", {})
    tables = {key: value for key, value in table.items() if isinstance(value, dict)}
    own = {key: value for key, value in table.items() if key not in tables}
    takers = {name: commands[name] for name in _TRANSLATING if name in commands}
    known = {key for taker in takers.values() or [command] for key in _options(taker)}
    if unknown := [
        *(key for key in tables if key not in commands),
        *(key for key in own if key not in known),
    ]:
        raise InputError(f"{config_path()} sets {place}{unknown[0]}, which is no such option; see --help.")
    found = {name: dict(_values(taker, own)) for name, taker in takers.items()} or dict(_values(command, own))
    for name, inner in tables.items():
        found[name] = found.get(name, {}) | _defaults(commands[name], inner, f"{place}{name}.")
    return found


def read_defaults(program: Any) -> dict[str, Any]:
    """As Click's `default_map`, which the command line and the environment both outrank."""
    path = config_path()
    if "TRANSCREATE_CONFIG" not in os.environ and not (path.exists() and path.read_bytes().strip()):
        return {}
    import tomllib

    try:
        return _defaults(program, tomllib.loads(read_text(path)), "")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML ({error}); correct it.") from error
