"""`transcreate batch`."""

from pathlib import Path
from typing import Annotated

import typer

from .. import agent
from ..agent.llm.batch import BatchReport
from . import options
from .terminal import counted, say

app = typer.Typer(help="Answer the requests of menu --export-requests as a batch.", no_args_is_help=True)
Requests = Annotated[Path, typer.Argument(metavar="REQ.jsonl", help="The exported requests.")]


def _finish(report: BatchReport) -> None:
    say(f"Imported {counted(report.answered, 'answer')}; run the same menu command to finish.")
    if report.ignored_lines:
        say(f"Ignored {counted(report.ignored_lines, 'line')}: damaged, or from another batch.", "yellow")
    if report.unanswered:
        say(
            f"{counted(report.unanswered, 'name')} got no usable answer; export again to ask for just those.",
            "yellow",
        )
        raise typer.Exit(1)


@app.command("import")
def import_(
    requests: Requests,
    results: Annotated[Path, typer.Argument(metavar="RESULTS.jsonl", help="The provider's results.")],
) -> None:
    """Take a results file into the cache."""
    _finish(agent.import_batch(requests, results))


@app.command()
def submit(context: typer.Context, requests: Requests, api_base: options.ApiBase = None) -> None:
    """Send the requests to OpenAI's Batch service, unless they are there already."""
    print(agent.submit_batch(requests, options.settings_from(context)))


@app.command()
def status(context: typer.Context, requests: Requests, api_base: options.ApiBase = None) -> None:
    """Print how far the batch has got."""
    print(agent.batch_status(requests, options.settings_from(context)))


@app.command()
def collect(
    context: typer.Context, requests: Requests, api_base: options.ApiBase = None, force: options.Force = False
) -> None:
    """Download the results and import them."""
    _finish(agent.collect_batch(requests, options.settings_from(context), force=force))
