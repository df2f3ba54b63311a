"""A protected span, and the form that it must take in the translation."""

from collections.abc import Iterable
from dataclasses import dataclass

PERSONAL = frozenset({"person", "email", "phone", "bank", "ip", "url", "code", "date", "number"})
"""The kinds that --anonymise withholds."""


@dataclass(frozen=True, slots=True)
class Entity:
    text: str
    start: int
    end: int
    kind: str
    target: str
    origin: str = "copied"
    """Where the target form comes from: copied, glossary, lexicon, CLDR, graph, dictionary or rule."""
    id: str | None = None
    description: str | None = None
    stand_ins: str | None = None
    """The class of words that can take its place: male, female, unisex, family, work or town."""
    doubt: str | None = None

    @classmethod
    def copied(cls, line: str, start: int, end: int, kind: str) -> "Entity":
        return cls(line[start:end], start, end, kind, line[start:end])

    def as_record(self) -> dict[str, object]:
        shown = ("text", "start", "end", "kind", "target", "origin", "id", "description")
        return {name: getattr(self, name) for name in shown}


def longest_first(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: entity.start - entity.end)


def without_overlaps(ranked: Iterable[Entity]) -> list[Entity]:
    """In the order of the text. Of two that overlap, the earlier in `ranked` stays."""
    taken: set[int] = set()
    kept: list[Entity] = []
    for entity in ranked:
        if taken.isdisjoint(places := range(entity.start, entity.end)):
            taken.update(places)
            kept.append(entity)
    return sorted(kept, key=lambda entity: entity.start)
