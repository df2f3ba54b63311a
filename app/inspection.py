"""`transcreate explain` and `transcreate compare`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from .. import agent
from ..agent import Comparison, Explanation, InputError, Result
from ..agent.results import CATEGORY_NAMES
from ..lexicon.patterns import fill, plural
from . import options
from .options import DEFAULTS
from .recipes import recipe_lines
from .terminal import console, describe_usage, plain, progress_display, say

_VOTES = {True: "yes", False: "no", None: "abstained"}


def _section(title: str, lines: list[str]) -> None:
    typer.secho(title, bold=True)
    print(*(f"  {plain(line)}" for line in lines or ["none"]), "", sep="\n")


def _answer_lines(result: Result) -> list[str]:
    outcome = result.outcome
    return [
        *filter(None, [outcome.menu_description, outcome.explanation]),
        *(
            f"{kind}{' (chosen)' * (kind == outcome.choice)}: {name}"
            for kind, name in outcome.candidates.items()
        ),
        *(f"alternative: {alternative}" for alternative in outcome.alternatives),
        *result.notes,
    ]


def _print_explanation(explanation: Explanation, called: bool) -> None:
    result = explanation.result
    category = result.identification.category
    _section(
        "Dish",
        [f"{result.dish.source}  {result.pinyin}", f"category {category} ({CATEGORY_NAMES[category]})"],
    )
    words = (part for part in explanation.parts if part.role != "mark")
    _section("Parts", [f"{p.text}  {p.role}  {plural(fill(p.term.english, ''))}".strip() for p in words])
    spans = result.identification.spans
    _section(
        "Spans",
        [f"{s.text}  {', '.join(f'{v}: {_VOTES[cast]}' for v, cast in s.votes.items())}" for s in spans],
    )
    _section("Recipe", recipe_lines(result.recipe) if result.recipe else [])
    _section("Prompt" if called else "Prompt (not sent)", explanation.prompt.splitlines())
    headline = f"{result.translation or 'no translation'}  [{result.status}; {result.outcome.engine}]"
    _section("Result", [headline, *_answer_lines(result)])
    _section("Ask the kitchen", [str(hint) for hint in result.hints] or ["no question arises from the name"])


def explain(
    context: typer.Context,
    dish: Annotated[str, typer.Argument(help="A Chinese dish name.")],
    as_json: options.Json = False,
    to: options.To = DEFAULTS.to,
    style: options.Style = DEFAULTS.style,
    locale: options.Locale = DEFAULTS.locale,
    describe: options.Describe = False,
    restaurant: options.Restaurant = None,
    model: options.Model = None,
    api_base: options.ApiBase = None,
    strategy: options.Strategy = DEFAULTS.strategy,
    max_cost: options.MaxCost = DEFAULTS.max_cost,
    timeout: options.Timeout = DEFAULTS.timeout,
    identifier: options.Identifier = DEFAULTS.identifier,
    online: options.Online = False,
    round_trip: options.RoundTrip = None,
    frequencies: options.Frequencies = None,
) -> None:
    """Show a dish's spans and votes, recipe, prompt and result."""
    explanation = agent.explain(dish, options.settings_from(context))
    run, result = explanation.run, explanation.result
    if as_json:
        print(json.dumps(result.as_record() | {"prompt": explanation.prompt}, ensure_ascii=False, indent=2))
    else:
        _print_explanation(explanation, called=result.outcome.engine not in ("offline", "memory"))
    for message in (*run.notices, *([describe_usage(run.usage)] if run.usage.requests else [])):
        say(message)
    raise typer.Exit(0 if run.complete else 1)


def _label(system: Comparison) -> str:
    return "\n".join(filter(None, [system.model, system.strategy]))


def _print_comparison(systems: list[Comparison], show_prompts: bool) -> None:
    from rich.table import Table
    from rich.text import Text

    table, colours = Table(show_lines=True), {"ok": "", "review": "yellow", "failed": "red"}
    for title in ("Dish", *map(_label, systems)):
        table.add_column(Text(plain(title)), overflow="fold")
    for results in zip(*(system.run.results for system in systems), strict=True):
        first = results[0]
        evidence = [f"CSI: {span.text}" for span in first.identification.spans]
        evidence += [f"recipe: {first.recipe.recipe.name}"] if first.recipe else []
        cells = [Text.assemble(plain(first.dish.source), *((f"\n{plain(line)}", "dim") for line in evidence))]
        for result in results:
            name = (
                f"{result.translation or ''} [{result.status}]".strip()
                if result.notes
                else result.translation
            )
            details = ((f"\n{plain(line)}", "dim") for line in _answer_lines(result))
            cells.append(Text.assemble((plain(name or ""), colours[result.status]), *details))
        table.add_row(*cells)
    table.add_row("Paid now", *(f"{describe_usage(s.run.usage)}, {s.seconds:.1f} s" for s in systems))
    console().print(table)
    for system in systems if show_prompts else ():
        for result, prompt in zip(system.run.results, system.prompts, strict=False):
            _section(plain(f"{system.model}, {system.strategy}: {result.dish.source}"), prompt.splitlines())


def compare(
    context: typer.Context,
    dishes: Annotated[list[str], typer.Argument(metavar="DISH", help="Chinese dish names.")],
    strategies: Annotated[
        list[str] | None,
        typer.Option("--strategy", metavar="S", help="A strategy or template file. Repeatable."),
    ] = None,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="M", envvar="TRANSCREATE_MODEL", help="A LiteLLM model. Repeatable."),
    ] = None,
    prompts: Annotated[bool, typer.Option("--prompts", help="Also print each prompt.")] = False,
    as_json: options.Json = False,
    to: options.To = DEFAULTS.to,
    style: options.Style = DEFAULTS.style,
    locale: options.Locale = DEFAULTS.locale,
    restaurant: options.Restaurant = None,
    api_base: options.ApiBase = None,
    max_cost: options.MaxCost = DEFAULTS.max_cost,
    max_requests: options.MaxRequests = None,
    concurrency: options.Concurrency = DEFAULTS.concurrency,
    timeout: options.Timeout = DEFAULTS.timeout,
    identifier: options.Identifier = DEFAULTS.identifier,
    online: options.Online = False,
) -> None:
    """Show strategies and models side by side."""
    if strategies and not models:
        raise InputError(
            "Strategies are compared through a model; name one with --model, or see a prompt with explain."
        )
    with progress_display() as progress:
        systems = agent.compare(
            dishes, strategies or (), models or (), options.settings_from(context), progress
        )
    if as_json:
        records = [
            {
                "model": system.model,
                "strategy": system.strategy,
                "usage": asdict(system.run.usage),
                "seconds": round(system.seconds, 3),
                "prompts": system.prompts,
                "results": [result.as_record() for result in system.run.results],
            }
            for system in systems
        ]
        print(json.dumps(records, ensure_ascii=False, indent=2))
    else:
        _print_comparison(systems, prompts)
    for message in dict.fromkeys(m for s in systems for m in (*s.run.notices, s.run.stopped) if m):
        say(message)
    raise typer.Exit(0 if all(system.run.complete for system in systems) else 1)
