"""`transcreate kg`."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..agent.training import DEFAULT_RETRIEVER, FUSIONS, NEGATIVES, Noise, Schedule, Trained
from ..agent.translators import DEFAULT_NMT
from . import options
from .options import DEFAULTS
from .terminal import counted, plain, progress_display, say

app = typer.Typer(help="The knowledge graph of entity names, and KG-MT's models.", no_args_is_help=True)

PAPER = Schedule()
Data = Annotated[
    list[Path], typer.Argument(metavar="DATA", help="Mintaka or SemEval files, or their folder.")
]
Out = Annotated[Path, Option(metavar="DIR", help="Where the model goes. An unfinished run there is resumed.")]
Base = Annotated[str, Option(metavar="M", help="The model to start from: a hub name or a folder.")]
LearningRate = Annotated[float, Option(metavar="RATE", help="AdamW's peak rate.")]
BatchSize = Annotated[int, Option(metavar="N", help="Examples in a step, over all devices.")]
Epochs = Annotated[float, Option(metavar="N", help="Passes over the data.")]
MaxSteps = Annotated[int | None, Option(metavar="N", help="Steps, in place of epochs.")]
SaveSteps = Annotated[int, Option(metavar="N", help="Steps between checkpoints.")]
MixedPrecision = Annotated[
    bool | None, Option("--mixed-precision/--full-precision", help="Default: mixed on a GPU only.")
]
Seed = Annotated[int, Option(metavar="N", help="For sampling, order and dropout.")]


def _schedule(context: typer.Context) -> Schedule:
    return Schedule(**{field.name: context.params[field.name] for field in fields(Schedule)})


def _report(trained: Trained, out: Path) -> None:
    say(f"Wrote {out} after {counted(trained.steps, 'step')} on {counted(trained.examples, 'example')}.")


@app.command("import")
def import_(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Wikidata's JSON dump or JSON Lines; plain, gz or bz2."),
    ],
    language: Annotated[
        list[str] | None, Option(metavar="LANG,...", help="Keep only these languages. Default: all.")
    ] = None,
    min_sitelinks: Annotated[
        int, Option(min=0, metavar="N", help="Leave out entities with fewer Wikimedia pages.")
    ] = 1,
) -> None:
    """Add entities to the graph."""
    from ..agent.entities.graph.importer import import_graph

    with progress_display(" bytes") as progress:
        report = import_graph(
            files,
            options.settings_from(context),
            languages=[code for listed in language or () for code in listed.split(",")],
            min_sitelinks=min_sitelinks,
            progress=progress,
        )
    for fault in report.faults:
        say(fault, "yellow")
    say(
        f"Read {counted(report.kept, 'entity', 'entities')}, {report.added:,} new or changed; "
        f"left out {report.filtered:,} by the filters and {counted(report.skipped, 'bad line')}."
    )
    raise typer.Exit(int(report.ended_early))


@app.command()
def index(
    context: typer.Context,
    source: options.From = "en",
    encoder: options.Encoder = None,
    ray: options.Ray = None,
) -> None:
    """Build or extend the dense index, which finds names that are worded a little differently."""
    from ..agent.entities.graph.dense import build_index

    with progress_display() as progress:
        added = build_index(options.settings_from(context), progress)
    say(f"Encoded {counted(added, 'entity', 'entities')}.")


@app.command()
def search(
    context: typer.Context,
    sentence: Annotated[str, typer.Argument(help="A sentence or a name.")],
    source: options.From = "en",
    to: options.To = DEFAULTS.to,
    tagger: options.Tagger = True,
    retrieval: options.Retrieval = DEFAULTS.retrieval,
    encoder: options.Encoder = None,
    as_json: options.Json = False,
) -> None:
    """Print the entities retrieved for a sentence, best first: at most three."""
    from ..agent.texts import retrieve

    found = retrieve([sentence], options.settings_from(context))[0]
    if as_json:
        print(json.dumps([hit._asdict() for hit in found], ensure_ascii=False, indent=2))
    elif not found:
        say("No entity is relevant.")
    else:
        print(*(plain(f"{hit.id}  {hit.passage}  →  {hit.name or '(no name)'}") for hit in found), sep="\n")


@app.command("train-retriever")
def train_retriever(
    context: typer.Context,
    data: Data,
    out: Out,
    base: Base = DEFAULT_RETRIEVER,
    negatives: Annotated[
        int, Option(min=0, metavar="N", help="Hard negatives for each sentence.")
    ] = NEGATIVES,
    learning_rate: LearningRate = PAPER.learning_rate,
    batch_size: BatchSize = PAPER.batch_size,
    epochs: Epochs = PAPER.epochs,
    max_steps: MaxSteps = None,
    save_steps: SaveSteps = PAPER.save_steps,
    mixed_precision: MixedPrecision = None,
    seed: Seed = PAPER.seed,
) -> None:
    """Train an encoder to retrieve a sentence's entities."""
    from ..agent.training.retriever import train_retriever

    settings = options.settings_from(context)
    _report(train_retriever(data, out, settings, _schedule(context), base=base, negatives=negatives), out)
    say(f"To use it, run transcreate kg index --encoder {out}")


@app.command("train-translator")
def train_translator(
    context: typer.Context,
    data: Data,
    out: Out,
    base: Base = DEFAULT_NMT,
    fusion: Annotated[
        str, Option(metavar="|".join(FUSIONS), help="The knowledge that the model gets.")
    ] = "both",
    languages: Annotated[
        list[str] | None,
        Option(
            "--to", metavar="LANG", help="A target language; repeatable. Default: all that the model knows."
        ),
    ] = None,
    parallel: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Plain parallel text to mix in; repeatable.")
    ] = None,
    wrong: Annotated[float, Option(metavar="SHARE", help="Sentences shown a wrong entity.")] = Noise.wrong,
    missing: Annotated[float, Option(metavar="SHARE", help="Entities withheld.")] = Noise.missing,
    encoder: options.Encoder = None,
    learning_rate: LearningRate = PAPER.learning_rate,
    batch_size: BatchSize = PAPER.batch_size,
    epochs: Epochs = PAPER.epochs,
    max_steps: MaxSteps = None,
    save_steps: SaveSteps = PAPER.save_steps,
    mixed_precision: MixedPrecision = None,
    seed: Seed = PAPER.seed,
) -> None:
    """Fine-tune a translation model to use retrieved entities."""
    from ..agent.training.translator import train_translator

    trained = train_translator(
        data,
        out,
        options.settings_from(context),
        _schedule(context),
        base=base,
        fusion=fusion,
        languages=languages or (),
        parallel=parallel or (),
        noise=Noise(wrong, missing),
    )
    _report(trained, out)
