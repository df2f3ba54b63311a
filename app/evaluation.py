"""`transcreate eval`. Its imports wait until a command runs, as numpy and sacrebleu would slow every other."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..agent.settings import default_home
from . import options
from .options import DEFAULTS
from .terminal import console, counted, describe_estimate, describe_usage, plain, progress_display, say

if TYPE_CHECKING:
    from ..eval import RunRecord

app = typer.Typer(help="Run ablations and score translations.", no_args_is_help=True)

Folder = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="DIR", help="Where to write the report's files.")
]
Metrics = Annotated[
    list[str] | None, typer.Option("--metric", metavar="NAME...", help="Metrics in place of the spec's.")
]
CometModel = Annotated[str | None, typer.Option(metavar="NAME_OR_DIR", help="A COMET model or checkpoint.")]
RunName = Annotated[str, typer.Argument(metavar="RUN", help="A run's number, or a name for its latest run.")]


# So that --metric takes several names, as in --metric chrf bleu.
_MORE_METRICS = {"allow_extra_args": True}


def _metrics(context: typer.Context) -> list[str]:
    return [
        name for written in (*(context.params["metrics"] or ()), *context.args) for name in written.split(",")
    ]


def _report(context: typer.Context, record: "RunRecord") -> None:
    from ..eval import reports
    from ..eval.reports.tables import warnings

    chosen, home = context.params, default_home()
    report = reports.build_report(record, home, _metrics(context), chosen["comet_model"])
    if chosen["as_json"]:
        print(reports.report_json(report))
    else:
        reports.print_report(report, console())
    for warning in warnings(report):
        say(warning, "yellow")
    if folder := chosen["output"] or (record.id and home / "reports" / str(record.id)):
        reports.write_report(report, Path(folder), home, force=chosen["force"])
        say(f"Wrote {Path(folder) / 'report.html'}, with JSON, CSV, Markdown and LaTeX beside it.")
    raise typer.Exit(1 if record.failed or record.stopped or report.unavailable else 0)


@app.command(context_settings=_MORE_METRICS)
def run(
    context: typer.Context,
    spec: Annotated[str, typer.Argument(metavar="SPEC.toml", help="A spec file, or a shipped spec's name.")],
    output: Folder = None,
    data: Annotated[
        list[str] | None, typer.Option(metavar="[NAME=]FILE", help="Data in place of the spec's.")
    ] = None,
    models: Annotated[
        list[str] | None, typer.Option("--model", metavar="M", help="Models in place of the spec's.")
    ] = None,
    nmt: options.Nmt = None,
    api_base: options.ApiBase = None,
    metrics: Metrics = None,
    comet_model: CometModel = None,
    online: options.Online = False,
    dry_run: options.DryRun = False,
    export_requests: options.ExportRequests = None,
    max_cost: options.MaxCost = DEFAULTS.max_cost,
    max_requests: options.MaxRequests = None,
    concurrency: options.Concurrency = DEFAULTS.concurrency,
    timeout: options.Timeout = DEFAULTS.timeout,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Cross a spec's data sets, systems and metrics."""
    from ..eval import Ablation, load_spec
    from ..eval.metrics import metric_name
    from ..eval.reports import check_report_folder

    settings = options.settings_from(context)
    loaded = load_spec(spec, data=data or (), models=models or (), comet_model=comet_model, nmt=nmt)
    loaded = loaded.model_copy(
        update={"metrics": [metric_name(name) for name in _metrics(context) or loaded.metrics]}
    )
    with progress_display() as progress:
        ablation = Ablation(
            loaded, replace(settings, max_requests=0) if export_requests else settings, progress
        )
        needed = ablation.estimate()
        if dry_run:
            print(describe_estimate(needed))
            return
        if needed.dishes:
            say(describe_estimate(needed))
        if export_requests and needed.dishes:
            say(f"Wrote {', '.join(map(str, ablation.export_requests(export_requests, force=force)))}.")
            return
        if output:
            check_report_folder(output, settings.home, force=force)
        record = ablation.run()
    say(f"Saved as run {record.id}; it paid for {describe_usage(ablation.paid)}.")
    _report(context, record)


@app.command(context_settings=_MORE_METRICS)
def report(
    context: typer.Context,
    run: RunName,
    output: Folder = None,
    metrics: Metrics = None,
    comet_model: CometModel = None,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Score a saved run again, by any metrics, with no model call."""
    from ..eval import load_run

    _report(context, load_run(default_home(), run))


@app.command(context_settings=_MORE_METRICS)
def compare(
    context: typer.Context,
    before: RunName,
    after: RunName,
    output: Folder = None,
    metrics: Metrics = None,
    comet_model: CometModel = None,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Test each system of the second run against its namesake in the first."""
    from ..eval import load_run
    from ..eval.reports import compare_runs

    _report(context, compare_runs(load_run(default_home(), before), load_run(default_home(), after)))


@app.command("list")
def list_() -> None:
    """Print the saved runs."""
    from ..eval import list_runs

    for number, name, started in list_runs(default_home()):
        print(plain(f"{number}\t{started}\t{name}"))


@app.command(context_settings=_MORE_METRICS)
def score(
    context: typer.Context,
    predictions: Annotated[Path, typer.Argument(help="JSON Lines, a table, or one translation a line.")],
    references: Annotated[Path, typer.Option(metavar="FILE", help="The test set.")],
    metrics: Annotated[list[str], typer.Option("--metric", metavar="NAME...", help="One or more metrics.")],
    comet_model: CometModel = None,
    as_json: options.Json = False,
) -> None:
    """Score any predictions file."""
    from ..eval import score_file

    scored = score_file(predictions, references, _metrics(context), comet_model=comet_model)
    if as_json:
        print(json.dumps(scored.scores))
    for name, value in scored.scores.items() if not as_json else ():
        print(f"{name}\t{value:.2f}\t{scored.signatures[name]}")
    if scored.missing:
        say(f"{counted(scored.missing, 'reference')} had no translation, and counted as wrong.")
    for name, reason in scored.unavailable.items():
        say(f"No score for {name}. {reason}", "red")
    raise typer.Exit(1 if scored.unavailable else 0)


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(help="chinesemenucsi or xc-translate.")],
    commit: Annotated[
        str | None, typer.Option(metavar="SHA", help="Another commit than the pinned one.")
    ] = None,
) -> None:
    """Download a public test set from GitHub and check its hashes."""
    from ..eval.fetch import PUBLIC_SETS, fetch

    folder, pinned = fetch(name, default_home(), commit)
    say(f"Fetched {name} at commit {pinned} ({PUBLIC_SETS[name.lower()].terms}).")
    print(folder)


@app.command()
def ratings(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Tables of ratings.")],
) -> None:
    """Import people's ratings from 0 to 10, for the metric "human"."""
    from ..eval.metrics.human import import_ratings

    say(f"Imported {counted(import_ratings(default_home(), files), 'rating')}.")


@app.command()
def agreement(
    file: Annotated[Path, typer.Argument(help="A table with a column for each annotator.")],
    columns: Annotated[
        str, typer.Option(metavar="PREFIX", help="Their headers, less the number.")
    ] = "csi_category",
    as_json: options.Json = False,
) -> None:
    """Compute Fleiss' and Cohen's kappa."""
    from ..eval.agreement import agreement

    found = agreement(file, columns)
    if as_json:
        print(json.dumps(asdict(found)))
        return
    print(f"Fleiss' kappa over {counted(found.items, 'item')}: {found.fleiss:.3f}")
    print(*(plain(f"Cohen's kappa, {pair}: {kappa:.3f}") for pair, kappa in found.cohen.items()), sep="\n")
