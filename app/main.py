"""The `transcreate` command."""

import gc
import io
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from ..agent import InputError, RunStopped
from ..agent.redaction import describe_error
from . import batch, books, evaluation, graph, inspection, menu, pairs, recipes, serve, text
from .config import read_defaults
from .doctor import doctor
from .terminal import say

app = typer.Typer(
    help="Translate Chinese menus, culture-specific dish names included, offline or with any LLM.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(menu.menu)
app.command()(menu.template)
app.command()(text.text)
app.command()(inspection.explain)
app.command()(inspection.compare)
app.command()(serve.serve)
app.command()(doctor)
app.add_typer(books.commands_for("memory"), name="memory")
app.add_typer(books.commands_for("glossary"), name="glossary")
app.add_typer(pairs.app, name="pairs")
app.add_typer(batch.app, name="batch")
app.add_typer(recipes.app, name="recipes")
app.add_typer(graph.app, name="kg")
app.add_typer(evaluation.app, name="eval")


def _show_version(asked: bool) -> None:
    if asked:
        print(version("transcreate"))
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    context.default_map = read_defaults(context.command)


def _run() -> int:
    try:
        app(prog_name="transcreate")
    except SystemExit as exit_:
        return exit_.code if isinstance(exit_.code, int) else 0
    except InputError as error:
        say(str(error), "red")
        return 2
    except RunStopped as error:
        say(str(error), "red")
    except OSError as error:
        say(f"The system refused ({describe_error(error)}); mend that and run again.", "red")
    return 1


def main() -> None:
    # A run builds large tables and few cycles, so frequent collections only slow it.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = _run()
    if status == 130:
        say("Interrupted. Answers already paid for are saved, so the same command carries on from here.")
        sys.stdout.flush()
        os._exit(1)  # A normal exit would wait for requests still in flight.
    gc.freeze()  # Or the interpreter spends a fifth of a short run collecting those tables on its way out.
    sys.exit(status)
