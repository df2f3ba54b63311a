"""`transcreate recipes`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..agent.pipeline import Pipeline
from ..recipes_db import Hit, import_recipes, trim
from . import options
from .terminal import counted, plain, progress_display, say

app = typer.Typer(help="The recipes that ground translations.", no_args_is_help=True)

_MATCHES = {"dish": "this dish", "csi": "shares only a CSI", "nearest": "the nearest"}
_SOURCES = {"kitchen": "your kitchen's", "public": "public", "starter": "a starter recipe from the lexicon"}


def recipe_lines(hit: Hit) -> list[str]:
    recipe = trim(hit.recipe)
    heading = f"{recipe.name} ({_MATCHES[hit.match]}; {_SOURCES[recipe.source]})"
    return [heading, *filter(None, (", ".join(recipe.ingredients), " ".join(recipe.instructions)))]


@app.command("import")
def import_(
    context: typer.Context,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="JSON Lines, Markdown, folders or tables.")
    ],
    restaurant: Annotated[
        str | None, typer.Option(metavar="NAME", help="These are that restaurant's own recipes.")
    ] = None,
) -> None:
    """Add recipes to the store."""
    store = options.settings_from(context).recipes_path
    with progress_display(" bytes") as progress:
        report = import_recipes(
            store,
            files,
            restaurant=restaurant,
            progress=lambda done, total: progress("Importing", done, total),
        )
    for reason in report.first_skipped:
        say(f"Skipped {reason}", "yellow")
    replaced = f" ({report.replaced:,} replacing earlier ones)" if report.replaced else ""
    left_out = f"{counted(report.duplicates, 'duplicate')} and {counted(report.skipped, 'bad record')}"
    say(f"Added {counted(report.added, 'recipe')}{replaced}; left out {left_out}.")


@app.command()
def search(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A Chinese dish name.")],
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most recipes to print.")] = 5,
    paper: Annotated[
        bool, typer.Option("--paper", help="Print the paper's top recipe, however poor.")
    ] = False,
    restaurant: options.Restaurant = None,
    as_json: options.Json = False,
) -> None:
    """Print the recipes that are relevant to a dish, best first."""
    with Pipeline(options.settings_from(context)) as pipeline:
        spans, store = [span.text for span in pipeline.identifier.identify(name).spans], pipeline.recipes
        hits = (
            list(filter(None, [store.search_as_paper(name, spans)]))
            if paper
            else store.search(name, spans, limit)
        )
    if as_json:
        records = [{**asdict(hit.recipe), "score": hit.score, "match": hit.match} for hit in hits]
        print(json.dumps(records, ensure_ascii=False, indent=2))
    elif not hits:
        say("No recipe is relevant.")
    else:
        for hit in hits:
            heading, *details = map(plain, recipe_lines(hit))
            print(f"{heading}  score {hit.score:.1f}", *details, sep="\n  ")
