"""A spec's systems for running text: a translator with its entity handling, or the retriever alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..agent import InputError, Settings, TextRun, retrieve
from ..agent.llm.budget import Budget
from ..agent.results import Progress
from ..agent.texts import blocks
from .datasets import Example
from .record import Prediction
from .spec import SystemSpec

TEXT_ENGINES = ("text", "retriever")


def _by_language(
    spec: SystemSpec, settings: Settings, examples: Sequence[Example]
) -> Iterator[tuple[Settings, dict[int, Example]]]:
    """XC-Translate names each record's target language; other data takes the spec's."""
    groups: dict[str, dict[int, Example]] = {}
    for at, example in enumerate(examples):
        groups.setdefault(example.language if example.mentions else spec.to, {})[at] = example
    for code, group in groups.items():
        # Its "zh" is Taiwan's.
        is_taiwan = code == "zh" and next(iter(group.values())).mentions
        yield replace(settings, to="zh-TW" if is_taiwan else code), group


def check_text_system(spec: SystemSpec, settings: Settings, examples: Sequence[Example]) -> None:
    from ..agent.entities.graph.store import Graph
    from ..agent.entities.pipeline import TextPipeline

    if spec.entities == "gold" and not any(example.entities for example in examples):
        raise InputError(f"The system {spec.name!r} wants gold entities, but the data has none.")
    with Graph(settings.graph_path) as graph:
        if spec.entities != "none" and not (graph.last_number or settings.online):
            raise InputError(f"The system {spec.name!r} needs a graph; run transcreate kg import first.")
    for chosen, _ in _by_language(spec, settings, examples):
        if spec.engine == "retriever":
            retrieve([], chosen)
            continue
        with TextPipeline(chosen) as pipeline:
            if spec.entities == "gold" and pipeline.translator.reads != "graph":
                raise InputError(
                    f"The system {spec.name!r} wants gold entities, which only a KG-MT model reads."
                )


def run_text_system(
    spec: SystemSpec,
    settings: Settings,
    examples: Sequence[Example],
    progress: Progress,
    budget: Budget,
    note_state: Callable[[str, str], None],
) -> tuple[list[Prediction], TextRun]:
    """The predictions, and what the run spent and has to say."""
    from ..agent.entities.pipeline import TextPipeline

    predictions: dict[int, Prediction] = {}
    notices, stopped = list[str](), None
    for chosen, group in _by_language(spec, settings, examples):
        sources = [example.source for example in group.values()]
        if spec.engine == "retriever":
            found = ([hit.id for hit in hits] for hits in retrieve(sources, chosen))
            predictions |= zip(group, (Prediction(None, entities=ids) for ids in found), strict=True)
            continue
        gold = (
            {example.source: example.entities for example in group.values()}
            if spec.entities == "gold"
            else None
        )
        with TextPipeline(chosen, budget) as pipeline:
            places = iter(group)
            for line in (line for block in blocks(sources) for line in pipeline.translate(block, gold)):
                ids = None if spec.entities != "retrieved" else line.retrieved
                predictions[next(places)] = Prediction(
                    line.translation, None, line.status, " ".join(line.notes) or None, ids
                )
                progress("Translating", len(predictions), len(examples))
            notices, stopped = notices + pipeline.notices, stopped or pipeline.translator.stopped
            note_state(f"state for {chosen.to}", pipeline.identity[:16])
    return [predictions[at] for at in range(len(examples))], TextRun(
        (), budget.take_usage(), tuple(notices), stopped
    )
