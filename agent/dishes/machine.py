"""A neural model, Google or DeepL as the menu's engine, under the same checks as a language model."""

from collections.abc import Sequence

from ...lexicon import normalise
from ...lexicon.patterns import fill
from ..entities.entity import Entity, longest_first, without_overlaps
from ..entities.guarantee import Guarantee, Job
from ..evidence import Evidence
from ..languages import language
from ..results import Outcome, Progress
from ..translators import Draft, Translator
from .checks import complaints
from .doubts import needs_explaining
from .offline import question_for_kitchen
from .wording import title_case

_DISHES_AT_ONCE = 512


def _job(evidence: Evidence) -> Job:
    source = evidence.dish.source
    places = (
        (normalise(source).casefold().find(term), term, wording)
        for term, wording in evidence.glossary.items()
    )
    terms = (
        Entity(term, at, at + len(term), "term", fill(wording, ""), "glossary")
        for at, term, wording in places
        if at >= 0
    )
    return Job(source, without_overlaps(longest_first(terms)))


def _outcome(evidence: Evidence, draft: Draft, engine: str, to: str, checks: bool) -> Outcome:
    if draft.text is None or not checks:
        return Outcome(draft.text, engine, draft.notes)
    # These models write sentences.
    name = draft.text.rstrip(".。") or draft.text
    name = title_case(name) if to == "en" else name
    guessed = not evidence.heading and needs_explaining(evidence.reading)
    notes = [*draft.notes, *complaints(evidence, name, to)]
    notes += ["The lexicon does not understand this name, so the answer could not be checked."] * guessed
    if to != "en" and any(part.term.level > 1 for part in evidence.reading.parts):
        notes.append("The name is figurative, and this engine translates word for word.")
    return Outcome(
        name, engine, tuple(notes), question_for_kitchen(evidence.dish.source) if guessed else None
    )


def translate_by_machine(
    dishes: Sequence[Evidence], translator: Translator, to: str, checks: bool, progress: Progress
) -> list[Outcome]:
    guarantee, drafts = Guarantee(translator, language("zh"), language(to), anonymise=False), list[Draft]()
    for at in range(0, len(dishes), _DISHES_AT_ONCE):
        progress("Translating", at, len(dishes))
        drafts += guarantee.translate([_job(evidence) for evidence in dishes[at : at + _DISHES_AT_ONCE]])
    return [_outcome(*pair, translator.name, to, checks) for pair in zip(dishes, drafts, strict=True)]
