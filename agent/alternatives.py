"""Other wordings that a reviewer may take for a doubtful dish. No model is called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..lexicon import Lexicon, has_chinese
from .dishes.asides import split_prices
from .dishes.offline import translate_offline
from .evidence import Evidence
from .pipeline import Pipeline, item_of
from .results import Result
from .settings import STYLES, Settings


@dataclass(frozen=True)
class Alternative:
    text: str
    kind: str
    """Where it comes from: "file", "model", "lexicon", or the name of a style or an equivalent."""


def _on_record(result: Result) -> Iterator[Alternative]:
    if result.dish.english and result.language == "en":
        yield Alternative(result.dish.english, "file")
    yield from (Alternative(text, "model") for text in result.outcome.alternatives)
    yield from (Alternative(text, kind) for kind, text in result.outcome.candidates.items())


def _offline(
    result: Result, evidence: Evidence, styles: Sequence[Settings], lexicon: Lexicon
) -> Iterator[Alternative]:
    if result.language != "en" or not has_chinese(result.dish.source):
        return
    for settings in styles:
        if text := translate_offline(evidence, lexicon, settings).translation:
            kind = "lexicon" if settings.style == "descriptive" else settings.style
            yield Alternative(text + split_prices(result.dish.source)[1], kind)


def alternatives(
    results: Sequence[Result], settings: Settings, lexicon: Lexicon
) -> Iterator[list[Alternative]]:
    """For each result, the wordings that differ from its translation and from each other."""
    styles = [replace(settings, style=style, online=False) for style in STYLES]
    known = {result.dish.source: result.identification for result in results}
    with Pipeline(styles[0], may_call=False) as pipeline:
        gathered = pipeline.gather([result.dish for result in results], related_recipes=False, given=known)
    for result in results:
        distinct: dict[str, Alternative] = {}
        for other in (
            *_on_record(result),
            *_offline(result, gathered[item_of(result.dish)], styles, lexicon),
        ):
            distinct.setdefault(other.text.casefold(), other)
        distinct.pop((result.translation or "").casefold(), None)
        yield list(distinct.values())
