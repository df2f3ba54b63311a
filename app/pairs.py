"""`transcreate pairs`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..agent import pairs
from . import options
from .terminal import counted, plain, say

app = typer.Typer(
    help="The Chinese and English names of a menu that is already bilingual.", no_args_is_help=True
)

Files = Annotated[list[str], typer.Argument(metavar="FILE", help="Bilingual menus, in any format.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="OUT", help=f"A {', '.join(pairs.SUFFIXES)} file.")
]


@app.command()
def export(context: typer.Context, files: Files, output: Output = None, force: options.Force = False) -> None:
    """Write the pairs as a data set, or as CSV to standard output."""
    found = pairs.read_pairs(files)
    if output:
        pairs.write_pairs(found, output, options.settings_from(context), force=force)
    else:
        sys.stdout.buffer.write(pairs.pairs_bytes(found, ".csv"))
    _report(found, output)


@app.command()
def audit(
    context: typer.Context,
    files: Files,
    output: Output = None,
    restaurant: options.Restaurant = None,
    force: options.Force = False,
) -> None:
    """Check the menu's English against its Chinese."""
    settings = options.settings_from(context)
    audited = pairs.audit_pairs(pairs.read_pairs(files), settings)
    if output:
        pairs.write_pairs(audited, output, settings, force=force)
    else:
        for pair in (pair for pair in audited if pair.notes):
            print(plain(f"{pair.dish.source}  {pair.dish.english}"), *map(plain, pair.notes), sep="\n    ")
    _report(audited, output)


def _report(found: list[pairs.Pair], output: Path | None) -> None:
    sys.stdout.flush()
    if output:
        say(f"Wrote {output}.")
    say(f"{counted(len(found), 'pair')}, {sum(bool(pair.notes) for pair in found):,} to review.")
