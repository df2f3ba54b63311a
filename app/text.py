"""`transcreate text`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..agent import InputError, translate_text_file
from . import options
from .options import DEFAULTS
from .terminal import describe_statuses, progress_display, say

_STREAM_FORMATS = ("text", "jsonl")


def text(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A text file, or - for standard input.")],
    source: options.From,
    to: Annotated[str, Option(metavar="LANG", help="The target language.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT", help="A .txt, .md or .jsonl file.")
    ] = None,
    stream_format: Annotated[
        str, Option("--format", metavar="|".join(_STREAM_FORMATS), help="The format of standard output.")
    ] = "text",
    force: options.Force = False,
    nmt: options.Nmt = None,
    beams: Annotated[int, Option(metavar="N", help="A local model's beam size.")] = DEFAULTS.beams,
    model: Annotated[
        str | None, Option(metavar="M", envvar="TRANSCREATE_MODEL", help="A LiteLLM model, in place of NLLB.")
    ] = None,
    api_base: options.ApiBase = None,
    restaurant: options.Restaurant = None,
    locale: options.Locale = DEFAULTS.locale,
    anonymise: Annotated[
        bool, Option("--anonymise", help="Keep people's names, addresses and figures from the translator.")
    ] = False,
    online: Annotated[bool, Option("--online", help="Ask Wikidata for names that the graph lacks.")] = False,
    entities: Annotated[bool, Option(help="Recognise entities at all.")] = True,
    guarantee: Annotated[bool, Option(help="Mask and check them. Switch it off only to study KG-MT.")] = True,
    tagger: options.Tagger = True,
    tagger_model: Annotated[str | None, Option(metavar="MODEL_OR_DIR", help="Another tagger.")] = None,
    encoder: options.Encoder = None,
    retrieval: options.Retrieval = DEFAULTS.retrieval,
    refresh: Annotated[bool, Option("--refresh", help="Pay for new answers instead of cached ones.")] = False,
    max_cost: options.MaxCost = DEFAULTS.max_cost,
    max_requests: options.MaxRequests = None,
    concurrency: options.Concurrency = DEFAULTS.concurrency,
    timeout: options.Timeout = DEFAULTS.timeout,
    ray: options.Ray = None,
) -> None:
    """Translate running text, with its names and codes right."""
    settings = options.settings_from(context)
    if stream_format not in _STREAM_FORMATS:
        raise InputError(f"{stream_format!r} is not a known format; choose {', '.join(_STREAM_FORMATS)}.")
    if settings.api_base and not settings.model:
        raise InputError("--api-base is for a model; name one with --model.")
    with progress_display(" lines") as progress:
        report = translate_text_file(
            file, output, settings, as_json=stream_format == "jsonl", force=force, progress=progress
        )
    for number, notes in report.doubts.items() if not report.stopped else ():
        say(f"Line {number}: {' '.join(notes)}", "yellow")
    if report.statuses["review"] + report.statuses["failed"] > len(report.doubts) and not report.stopped:
        say("Further lines have notes; JSON Lines output holds them all.", "yellow")
    for notice in report.notices:
        say(notice)
    say(describe_statuses(report.statuses, report.usage, "line"))
    if report.stopped:
        say(report.stopped, "red")
    raise typer.Exit(0 if report.complete else 1)
