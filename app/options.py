"""Options that several commands share. Each is named as its field in `Settings`."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..agent import InputError, Settings
from ..agent.settings import IDENTIFIERS, LOCALES, RETRIEVALS, STYLES

DEFAULTS = Settings(home=Path())
_SOURCES = ("COMMANDLINE", "ENVIRONMENT", "DEFAULT_MAP")

Model = Annotated[
    str | None,
    Option(
        metavar="M",
        envvar="TRANSCREATE_MODEL",
        help="A LiteLLM model, such as openai/gpt-4o-mini. Default: offline.",
    ),
]
ApiBase = Annotated[str | None, Option(metavar="URL", help="The address of the model's server.")]
Strategy = Annotated[str, Option(metavar="S", help="A prompt strategy's name, or a template file.")]
To = Annotated[str, Option(metavar="LANG", help="The target language. Any but English needs a model.")]
From = Annotated[str, Option("--from", metavar="LANG", help="The source language, such as en or zh-TW.")]
Nmt = Annotated[
    str | None,
    Option(metavar="MODEL_OR_DIR", help="An NLLB, M2M-100, mBART-50 or T5 model; or google or deepl."),
]
Tagger = Annotated[bool, Option(help="Find people and organisations with a neural tagger.")]
Encoder = Annotated[
    str | None, Option(metavar="MODEL_OR_DIR", help="The sentence encoder. Default: the dense index's own.")
]
Retrieval = Annotated[
    str, Option(metavar="|".join(RETRIEVALS), help="Find entities by their names, the dense index, or both.")
]
Style = Annotated[str, Option(metavar="|".join(STYLES), help="How figurative names are given.")]
Locale = Annotated[str, Option(metavar="|".join(LOCALES), help="British or American wording.")]
Describe = Annotated[bool, Option("--describe", help="Add a one-line description where one is known.")]
Restaurant = Annotated[
    str | None, Option(metavar="NAME", help="Apply this restaurant's memory, glossary and recipes.")
]
Identifier = Annotated[str, Option(metavar="NAME", help=f"How CSIs are found: {', '.join(IDENTIFIERS)}.")]
Online = Annotated[
    bool, Option("--online", help="Let the voters send dish names to Google, DeepL and Wikipedia.")
]
RoundTrip = Annotated[
    str | None,
    Option(metavar="OUT,BACK", help="The round trip's two translators: google, deepl, nmt:MODEL or an LLM."),
]
Frequencies = Annotated[
    Path | None, Option(metavar="FILE", help="Dish names from which to count word frequencies.")
]
Concurrency = Annotated[int, Option(metavar="N", help="Requests at once.")]
Timeout = Annotated[float, Option(metavar="SECONDS", help="The time-out of each request.")]
MaxCost = Annotated[float, Option(metavar="USD", help="The run's spending ceiling.")]
MaxRequests = Annotated[
    int | None, Option(metavar="N", help="A ceiling on requests. Default: 2,000 if the price is unknown.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Print requests, tokens and cost; call nothing.")]
ExportRequests = Annotated[
    Path | None, Option(metavar="REQ.jsonl", help="Write the uncached requests as a batch; call nothing.")
]
Ray = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on this Ray cluster: host:port, auto or local.")
]
Force = Annotated[bool, Option("--force", help="Replace a file that was edited or is not ours.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def settings_from(context: typer.Context) -> Settings:
    names = {field.name for field in fields(Settings)}
    chosen = {name: value for name, value in context.params.items() if name in names and value is not None}
    if "round_trip" in chosen:
        chosen["round_trip"] = tuple(name.strip() for name in chosen["round_trip"].split(","))
        if len(chosen["round_trip"]) != 2:
            raise InputError("--round-trip takes two translators, such as google,deepl.")
    if "model" in chosen and "nmt" in chosen and _rank(context, "model") != _rank(context, "nmt"):
        del chosen[max("model", "nmt", key=lambda name: _rank(context, name))]
    if chosen.get("model") == "offline":
        del chosen["model"]
    # A config file's server and strategy are for its model, and no fault in a run without one.
    if "model" in context.params and not chosen.keys() & {"model", "vision_model", "round_trip"}:
        chosen = {
            n: v for n, v in chosen.items() if n not in ("api_base", "strategy") or was_typed(context, n)
        }
    return Settings(**chosen)


def _rank(context: typer.Context, name: str) -> int:
    source = getattr(context.get_parameter_source(name), "name", "")
    return _SOURCES.index(source) if source in _SOURCES else len(_SOURCES)


def was_typed(context: typer.Context, name: str) -> bool:
    return _rank(context, name) == 0
