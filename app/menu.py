"""`transcreate menu`, and `transcreate template`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..agent import Run, menus
from ..agent.review_sheet import rows_for
from ..documents import Design, InputError, print_menu
from ..documents.printing.design import PAPERS, TEMPLATE
from ..documents.writing import PAGE_SUFFIXES
from . import options
from .options import DEFAULTS
from .terminal import console, describe_estimate, plain, progress_display, report_run, say

_COLUMN_KINDS = ("dish", "price", "section", "description", "number")
_STREAM_FORMATS = ("table", "csv", "tsv", "jsonl", "json")


def _columns(chosen: list[str]) -> dict[str, str]:
    split = ((choice, *choice.partition("=")) for choice in chosen)
    return dict(
        (kind, column) if column and kind in _COLUMN_KINDS else ("dish", whole)
        for whole, kind, _, column in split
    )


def _print_table(run: Run, language: str) -> None:
    rows = rows_for(run.results, with_records=False)
    descriptions = [name for name in rows[0].added if name.startswith("Description in")]
    print_menu(rows, [language, *descriptions], console(), headings=menus.section_names(run))
    doubted = {result.dish.source: result for result in run.results if result.notes}
    if doubted and not run.stopped:
        print(
            "", *(plain(f"{name} ({r.status}): {' '.join(r.notes)}") for name, r in doubted.items()), sep="\n"
        )


def menu(
    context: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Menu files, or - for standard input.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A .xlsx, .csv, .tsv, .jsonl or .json file; .pdf or .html to print; .png or .jpg for a photo's copy.",
        ),
    ] = None,
    stream_format: Annotated[
        str,
        typer.Option("--format", metavar="|".join(_STREAM_FORMATS), help="The format of standard output."),
    ] = "table",
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[KIND=]COLUMN", help="The dish column, or another such as price=C. Repeatable."
        ),
    ] = None,
    force: options.Force = False,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A printed menu's title. Default: the restaurant.")
    ] = None,
    paper: Annotated[str, typer.Option(metavar="|".join(PAPERS), help="A printed menu's paper.")] = PAPERS[0],
    pinyin: Annotated[bool, typer.Option("--pinyin", help="Print pinyin under each name.")] = False,
    template: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own page; transcreate template prints one to edit."),
    ] = None,
    vision_model: Annotated[
        str | None,
        typer.Option(
            metavar="M", help="Send photos and scans to this model to be read, and check it by OCR."
        ),
    ] = None,
    to: options.To = DEFAULTS.to,
    style: options.Style = DEFAULTS.style,
    locale: options.Locale = DEFAULTS.locale,
    describe: options.Describe = False,
    restaurant: options.Restaurant = None,
    model: options.Model = None,
    nmt: options.Nmt = None,
    api_base: options.ApiBase = None,
    strategy: options.Strategy = DEFAULTS.strategy,
    repair: Annotated[
        bool, typer.Option(help="Ask again, once, about an answer that a check doubts.")
    ] = True,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Pay for new answers instead of cached ones.")
    ] = False,
    dry_run: options.DryRun = False,
    export_requests: options.ExportRequests = None,
    max_cost: options.MaxCost = DEFAULTS.max_cost,
    max_requests: options.MaxRequests = None,
    concurrency: options.Concurrency = DEFAULTS.concurrency,
    timeout: options.Timeout = DEFAULTS.timeout,
    identifier: options.Identifier = DEFAULTS.identifier,
    online: options.Online = False,
    round_trip: options.RoundTrip = None,
    frequencies: options.Frequencies = None,
    ray: options.Ray = None,
) -> None:
    """Translate menu files."""
    settings = options.settings_from(context)
    if stream_format not in _STREAM_FORMATS:
        raise InputError(f"{stream_format!r} is not a known format; choose {', '.join(_STREAM_FORMATS)}.")
    needs_a_model = (settings.api_base and not vision_model) or settings.strategy != DEFAULTS.strategy
    if needs_a_model and not settings.model:
        raise InputError("--strategy and --api-base are for a model; name one with --model.")
    design = Design(title=title, paper=paper, pinyin=pinyin, template=template)
    is_designed = any(options.was_typed(context, name) for name in ("title", "paper", "pinyin", "template"))
    if is_designed and not (output and output.suffix.lower() in PAGE_SUFFIXES):
        raise InputError("--title, --paper, --pinyin and --template are for a printed menu; add -o menu.pdf.")
    with progress_display() as progress:
        read = menus.read_menus(
            files, _columns(column or []), may_be_empty=bool(vision_model), progress=progress
        )
    if dry_run:
        with progress_display() as progress:
            needed = menus.estimate(read, settings, progress)
        print(describe_estimate(needed))
        return
    if export_requests:
        with progress_display() as progress:
            needed = menus.export_requests(read, export_requests, settings, force=force, progress=progress)
        if needed.dishes:
            say(f"Wrote {export_requests}. {describe_estimate(needed)}")
            return
        say("Every dish has an answer already, so there is nothing to export.")
        settings = replace(settings, max_requests=0)
    with progress_display() as progress:
        stream = (output.suffix.lower() if output else f".{stream_format}") == ".jsonl"
        run = menus.translate_menus(
            read, output, settings, design=design, force=force, stream=stream, progress=progress
        )
    if not output and stream_format == "table":
        _print_table(run, settings.language)
    elif not (output or stream):
        sys.stdout.buffer.write(menus.render(read, run, f".{stream_format}").data)
    sys.stdout.flush()
    report_run(run)
    raise typer.Exit(0 if run.complete else 1)


def template() -> None:
    """Print the template of a printed menu, to copy and change."""
    sys.stdout.buffer.write(TEMPLATE.read_bytes())
