"""Messages and progress on standard error."""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from ..agent import Estimate, Run, Usage
from ..agent.results import Progress

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUIET_SECONDS, _SECONDS_BETWEEN_LINES = 1.0, 5.0
_PIPED_WIDTH = 200


def plain(text: str) -> str:
    """Text that cannot move the cursor or recolour the terminal."""
    return _CONTROL.sub(" ", text)


def say(message: str, colour: str | None = None) -> None:
    typer.secho(plain(message), err=True, fg=colour)


def console() -> "Console":
    from rich.console import Console

    return Console(
        markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH
    )


@contextmanager
def progress_display(unit: str = "") -> Iterator[Progress]:
    """Nothing for a quick run; then a line that updates in a terminal, or one now and then in a log."""
    in_terminal, due, shown = sys.stderr.isatty(), time.monotonic() + _QUIET_SECONDS, False

    def report(stage: str, done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            line = f"{stage}: {done:,} of {total:,}{unit} ({done / max(total, 1):.0%})"
            typer.echo(f"\r{line}\x1b[K" if in_terminal else line, err=True, nl=not in_terminal)
            due, shown = time.monotonic() + (0.1 if in_terminal else _SECONDS_BETWEEN_LINES), True

    try:
        yield report
    finally:
        if shown and in_terminal:
            typer.echo("\r\x1b[K", err=True, nl=False)


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def describe_usage(usage: Usage) -> str:
    cost = "price unknown" if usage.cost is None else f"${usage.cost:.4f}"
    tokens = f"{usage.input_tokens:,} input and {usage.output_tokens:,} output tokens"
    return f"{counted(usage.requests, 'request')}, {tokens}, {cost}"


def describe_estimate(needed: Estimate) -> str:
    return f"{counted(needed.dishes, 'name')} to ask about: {describe_usage(needed.usage)} (estimated, before repairs)."


def describe_statuses(counts: Counter[str], usage: Usage, *unit: str) -> str:
    summary = f"{counts['ok']:,} ok, {counts['review']:,} to review, {counts['failed']:,} failed."
    spent = f" {describe_usage(usage)}." if usage.requests else ""
    return f"{counted(counts.total(), *unit)}: {summary}{spent}"


def report_run(run: Run) -> None:
    for notice in run.notices:
        say(notice)
    if run.doubted_headings:
        say(f"Check the translation of these section names: {', '.join(run.doubted_headings)}.")
    say(describe_statuses(run.statuses, run.usage, "dish", "dishes"))
    if run.stopped:
        say(run.stopped, "red")
