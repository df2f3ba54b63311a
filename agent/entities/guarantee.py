"""Mota's guarantee: mask, translate, check, and try again with a plain placeholder for whatever was lost."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import regex

from ..languages import UNSPACED, Language
from ..translators import Draft, Knowledge, Segment, Translator
from .articles import before_name
from .cldr import country_names
from .entity import PERSONAL, Entity
from .patterns import LETTER
from .people import stand_ins

AS_IS, STAND_IN, TARGET_NAME = "as is", "stand-in", "target name"
_PLACEHOLDERS = ("X", "Z")
"""Models copy a letter and a figure more faithfully than brackets. The second is for a last try."""
_ROUNDS = 4
_LONGEST_SHAPED = 500
"""A longer form is matched as it stands: regex takes cubic time to prepare a long, repetitive literal."""
_NAMES = ("person", "name", "term", "dish", "country", "organisation", "product")
_BOTH_UNSPACED = regex.compile(f"[{UNSPACED}，。？！、]{{2}}")
_STRAY = regex.compile(r"\b[XZ]\d\d?\b")


class Mask(NamedTuple):
    shown: str | None
    """What the translator sees; None for the source's own words."""
    expected: str
    """What its translation must hold, and the target form then replaces."""


def _shape(form: str, entity: Entity) -> str:
    """The pattern of a form that stands whole: 5 is not in 15 or 5.5, nor a.com in a.com.cn."""
    body = regex.sub(r"\\\s", r"\\s?", regex.escape(form, special_only=True))
    if form == entity.target and entity.kind in ("currency", "percentage", "number"):
        body = r"\s?".join(map(regex.escape, regex.findall(r"[-+−]?[\d.,:/]+|[^\d\s]+", form)))
    elif form == entity.target and entity.kind == "country" and len(form) > 4:  # It may be declined.
        body = " ".join(
            regex.escape(regex.sub("(?<=...)[аяь]$", "", w)) + r"\p{Ll}{0,2}?" for w in form.split()
        )
    elif form == entity.target and entity.kind == "date":
        body = regex.sub(r"^1(?=\\s)", "1(?:er)?", body)
    before = rf"(?<!{LETTER})" if regex.match(LETTER, form[0], regex.V1) else ""
    after = rf"(?!{LETTER})" if regex.match(LETTER, form[-1], regex.V1) else ""
    if entity.kind in _NAMES:
        body = f"(?i:{body})" if entity.origin != "copied" and len(form) > 3 else body
        return before + body + (after and rf"(?=s?{after})")
    if entity.kind in ("url", "email"):
        return rf"(?<![-.@/]{LETTER}*|{LETTER}){body}(?![-/@]|[.?]?{LETTER})"
    if entity.kind == "placeholder" and form == entity.target:
        return body
    if entity.kind in ("phone", "bank"):  # They are written in groups, and one more makes another number.
        body = rf"(?<!\d{{3}}[ -]){body}(?![ -]\d{{3}})"
    return rf"(?<!\d[.,:]?){before}{body}{after}(?![.,:]?\d)"


@lru_cache(maxsize=4_096)
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.V1)


def _occurrences(text: str, forms: Sequence[tuple[str, Entity]]) -> list[tuple[int, int, Entity]]:
    """In the order of the text; a longer form claims its place before any that it contains."""
    found: list[tuple[int, int, Entity]] = []
    taken: set[int] = set()
    for form, entity in sorted(forms, key=lambda pair: -len(pair[0])):
        is_long = len(form) > _LONGEST_SHAPED
        pattern = re.compile(re.escape(form)) if is_long else _compiled(_shape(form, entity))
        for match in pattern.finditer(text):
            if taken.isdisjoint(places := range(*match.span())):
                taken.update(places)
                found.append((*match.span(), entity))
    return sorted(found, key=lambda place: place[0])


def _spliced(text: str, changes: Sequence[tuple[int, int, str]]) -> str:
    for start, end, new in reversed(changes):
        text = text[:start] + new + text[end:]
    return text


@dataclass
class Job:
    """One sentence on its way through. Entities with one target form share a mask."""

    text: str
    entities: Sequence[Entity]
    """With offsets into `text`."""
    knowledge: tuple[Knowledge, ...] = ()
    ways: dict[str, list[str]] = field(default_factory=dict)
    """By target form, the ways of showing it that have not failed yet."""
    best: tuple[int, Draft] | None = None


class Guarantee:
    def __init__(self, translator: Translator, source: Language, target: Language, anonymise: bool) -> None:
        self._translator, self._source, self._target, self._anonymise = translator, source, target, anonymise

    def _is_private(self, entity: Entity) -> bool:
        return self._anonymise and entity.kind in PERSONAL

    def _ways(self, entity: Entity) -> list[str]:
        translator = self._translator
        stand_in = [STAND_IN] * bool(entity.stand_ins)
        as_is = [AS_IS] * (not translator.unknown(entity.text) and entity.kind != "placeholder")
        # The name itself carries its gender and number to the model, if the model can read it.
        target_name = [TARGET_NAME] * (
            entity.target != entity.text
            and self._source.writes(entity.target)
            and not translator.unknown(entity.target)
        )
        if self._is_private(entity):
            ways = stand_in
        elif translator.reads == "names" or (translator.reads == "graph" and entity.origin == "graph"):
            ways = [AS_IS] if translator.reads == "names" else as_is
        elif entity.origin in ("graph", "glossary", "lexicon") or entity.kind == "person":
            ways = stand_in or target_name or as_is * (entity.target == entity.text)
        else:
            ways = as_is + target_name * (entity.kind == "date")
        return [*ways, *_PLACEHOLDERS]

    def _masks(self, job: Job) -> dict[str, Mask]:
        taken = " ".join((job.text, *job.ways)).casefold()
        masks: dict[str, Mask] = {}
        numbers: dict[str, Iterator[int]] = {letter: count(1) for letter in _PLACEHOLDERS}
        for entity in (entity for entity in job.entities if entity.target not in masks):
            way = job.ways[entity.target][0]
            if way in (AS_IS, TARGET_NAME):
                masks[entity.target] = Mask(None if way == AS_IS else entity.target, entity.target)
                continue
            mask = next(
                m
                for m in self._choices(way, entity, numbers)
                if not any(form.casefold() in taken for form in filter(None, m))
            )
            masks[entity.target], taken = mask, f"{taken} {mask.expected.casefold()}"
        return masks

    def _choices(self, way: str, entity: Entity, numbers: dict[str, Iterator[int]]) -> Iterator[Mask]:
        if way == STAND_IN:
            yield from map(Mask._make, stand_ins(entity.stand_ins or "", self._source, self._target))
        letter = way if way in _PLACEHOLDERS else _PLACEHOLDERS[0]
        yield from (Mask(f"{letter}{number}", f"{letter}{number}") for number in numbers[letter])

    def _segment(self, job: Job, masks: dict[str, Mask]) -> Segment:
        changes: list[tuple[int, int, str]] = []
        starts = {entity.start for entity in job.entities}
        for entity in job.entities:
            if shown := masks[entity.target].shown:
                after = job.text[entity.end : entity.end + 1]
                touches = entity.end in starts or regex.match(LETTER, after, regex.V1)
                follows = entity.start and regex.match(LETTER, job.text[entity.start - 1], regex.V1)
                changes.append((entity.start, entity.end, " " * bool(follows) + shown + " " * bool(touches)))
        visible = [entity for entity in job.entities if not masks[entity.target].shown]
        if self._translator.reads == "names":
            knowledge = [
                Knowledge(e.text, e.target) for e in visible if e.kind in _NAMES or e.text != e.target
            ]
        else:
            hidden = {entity.target for entity in job.entities} - {entity.target for entity in visible}
            knowledge = [known for known in job.knowledge if known.target not in hidden]
        return Segment(_spliced(job.text, changes), tuple(dict.fromkeys(knowledge)))

    def _written(self, found: str, before: str, entity: Entity, mask: Mask) -> str:
        """The target form, or the translator's own where that is only declined."""
        is_declined = not mask.shown and entity.kind in ("country", "date")
        if is_declined and found not in country_names(self._target).values():
            return found
        opens = (
            not any(map(str.isalnum, before))
            and entity.origin != "copied"
            and entity.target.split()[0].islower()
        )
        return entity.target[0].upper() + entity.target[1:] if opens else entity.target

    def _joined(self, left: str, right: str) -> str:
        """The spaces around a placeholder are wrong once Chinese or Japanese stands in its place."""
        if not self._target.space and _BOTH_UNSPACED.fullmatch(left.rstrip(" ")[-1:] + right.lstrip(" ")[:1]):
            return left.rstrip(" ") + right.lstrip(" ")
        return left + right

    def _unmask(self, job: Job, masks: dict[str, Mask], text: str) -> tuple[str, dict[str, str]]:
        """The finished text and, by target form, what is wrong with it."""
        kinds = {entity.target: entity for entity in job.entities}
        wanted = Counter(entity.target for entity in job.entities)
        found = _occurrences(text, [(masks[target].expected, entity) for target, entity in kinds.items()])
        finished, done = "", 0
        for start, end, entity in found:
            before = text[done:start]
            before = before_name(before, entity.target, self._target) if entity.kind in _NAMES else before
            written = self._written(text[start:end], finished + before, entity, masks[entity.target])
            finished, done = self._joined(self._joined(finished, before), written), end
        finished = self._joined(finished, text[done:])
        # Counted again, since a neighbour can run into a form, and a model can write one of its own accord.
        counts = [
            Counter(entity.target for *_, entity in places)
            for places in (found, _occurrences(finished, list(kinds.items())) if finished != text else found)
        ]
        faults: dict[str, str] = {}
        for target, times in wanted.items():
            if (seen := next((c[target] for c in counts if c[target] != times), None)) is not None:
                faults[target] = (
                    f"“{target}” appears {seen} times, not {times}." if seen else f"“{target}” is missing."
                )
        if stray := set(_STRAY.findall(finished)) - set(_STRAY.findall(" ".join((job.text, *kinds)))):
            faults[""] = f"The translation holds “{min(stray)}”, which the source does not."
        return finished, faults

    def _settle(self, job: Job, masks: dict[str, Mask], draft: Draft, is_next_last: bool) -> bool:
        """Keep the best attempt, and say whether another could do better."""
        if draft.text is None:
            job.best = job.best or (len(job.ways) + 2, draft)
            return False
        text, faults = self._unmask(job, masks, draft.text)
        if job.best is None or len(faults) < job.best[0]:
            job.best = len(faults), Draft(text, (*draft.notes, *faults.values()))
        before = dict(job.ways)
        for target, ways in before.items() if faults else ():
            if is_next_last:
                job.ways[target] = ways[-1:]
            elif target in faults or "" in faults:
                job.ways[target] = ways[1:] or ways
        return job.ways != before

    def translate(self, jobs: Sequence[Job]) -> list[Draft]:
        waiting: list[Job] = []
        for job in jobs:
            job.ways = {
                entity.target: self._ways(entity) for entity in sorted(job.entities, key=self._is_private)
            }
            if any(map(str.isalpha, _spliced(job.text, [(e.start, e.end, "") for e in job.entities]))):
                waiting.append(job)
            else:
                job.best = 0, Draft(_spliced(job.text, [(e.start, e.end, e.target) for e in job.entities]))
        for left in reversed(range(_ROUNDS)):
            masks = [self._masks(job) for job in waiting]
            segments = [self._segment(*pair) for pair in zip(waiting, masks, strict=True)]
            distinct = list(dict.fromkeys(segments))
            drafts = dict(zip(distinct, self._translator.translate(distinct), strict=True))
            waiting = [
                job
                for job, mask, segment in zip(waiting, masks, segments, strict=True)
                if self._settle(job, mask, drafts[segment], left == 1)
            ]
        return [job.best[1] for job in jobs if job.best]
