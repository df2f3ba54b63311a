"""What the tagger and the graph propose, weighed against each other and given a target form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..languages import Language, language
from . import cldr
from .entity import Entity
from .graph.retriever import Link
from .graph.store import Graph
from .graph.words import name_key
from .people import People, addressed, gender
from .tagger import Tag

_INSTITUTION = re.compile(
    r"\b(?:Union|Nations|Ministry|Department|University|Council|Parliament|Court|Government|Congress|Senate"
    r"|Army|Navy|Police|Party|Commission|Church|State|Office|Organi[sz]ation)\b|^(?:EU|UN)$"
)
_COINED = re.compile(r"[a-z][A-Z]|[A-Za-z] ?\d")


def beside_a_capital(line: str, start: int, end: int) -> bool:
    before, after = line[max(start - 40, 0) : start].split(" "), line[end : end + 4]
    is_second_word = len(before) < 3 or before[-3].endswith((".", "!", "?", ":"))
    follows = not is_second_word and not before[-1] and before[-2].istitle() and before[-2].isalpha()
    return follows or (after[:1] == " " and after[1:3].istitle() and after[2:3].islower())


class Names:
    def __init__(self, source: Language, target: Language, graph: Graph) -> None:
        self._source, self._target, self._people = source, target, People(source, target, graph)

    def tagged(self, line: str, tags: Sequence[Tag]) -> Iterator[Entity]:
        yield from (self._people.entity(line, *span) for span in addressed(line))
        for start, end, label in tags:
            text = line[start:end]
            is_everyday = text.casefold() in cldr.capitalised_words(self._source)
            if (len(text) < 2 and text.isascii()) or (is_everyday and not (label == "PER" and gender(text))):
                continue
            if label == "PER":
                yield self._people.entity(line, start, end)
            elif not language("en").writes(text) or text.islower() or _INSTITUTION.search(text):
                continue
            elif label == "ORG":
                yield Entity.copied(line, start, end, "organisation")
            # MISC holds products, but also nationalities and events, which are to be translated.
            elif label == "MISC" and _COINED.search(text):
                yield Entity.copied(line, start, end, "product")

    def countries(self, line: str, tags: Sequence[Tag] | None) -> Iterator[Entity]:
        """Not Michael Jordan, Air France or Roast Turkey. `tags` is None without a tagger."""
        for country in cldr.countries(line, self._source, self._target):
            span = country.start, country.end
            if not beside_a_capital(line, *span) if tags is None else Tag(*span, "LOC") in tags:
                yield country

    def linked(self, line: str, link: Link, tags: Sequence[Tag], people: Sequence[Entity]) -> Entity | None:
        start, end, (item, *_), rivals = link
        text, name = line[start:end], item.name(self._target)
        # A work with no title in that language goes by its own.
        name = name or (item.kind == "work" and self._target.writes(text) and not text.islower() and text)
        is_one_word = " " not in text
        around = [
            tag.label for tag in tags if tag.start <= start and end <= tag.end and tag[:2] != (start, end)
        ]
        if not name or (is_one_word and (around or beside_a_capital(line, start, end))) or "PER" in around:
            return None
        person = next((person for person in people if (person.start, person.end) == (start, end)), None)
        # A customer called Charles or Paris is neither the king nor the city.
        if person and (person.stand_ins == "family" or (is_one_word and gender(text))):
            return None
        # Labels of common nouns are often capitalised like the title of a page.
        if text.islower() and name[1:].islower() and not self._target.capitalises_nouns:
            name = name.lower()
        entity = Entity(text, start, end, "name", name, "graph", item.id, item.description(self._source))
        named = filter(None, (rival.name(self._target) for rival in rivals))
        if others := [other for other in named if not name_key(other).endswith(name_key(name))]:
            entity = replace(entity, doubt=f"“{text}” was taken for “{name}”, but may be “{others[0]}”.")
        if item.kind == "person" or (person and not item.kind):
            return replace(entity, kind="person", stand_ins=item.gender or gender(text) or "unisex")
        return replace(entity, stand_ins=item.kind)
