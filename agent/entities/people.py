"""People: their gender, their name in the target script, and the names that can stand in for them."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

import regex

from ..languages import Language, language
from .entity import Entity
from .graph.store import Graph
from .graph.words import name_key
from .transliteration import by_rule, romanised, table

_TITLE = r"\b(?:Mr|Mrs|Ms|Mx|Miss|Dr|Prof|Professor|Herrn?|Frau|Mme|Mlle|Monsieur|Madame|Sra?|Señora?|Signora?)\.? "
_NAME = r"\p{Lu}[\p{L}\p{M}]+(?:['’-]\p{Lu}[\p{L}\p{M}]+)*|\p{Lu}['’]\p{Lu}\p{L}+"
_AFTER_TITLE = regex.compile(rf"(?<={_TITLE})(?!{_TITLE})(?:{_NAME})(?: (?:{_NAME}))?")
_AFTER_GREETING = regex.compile(
    rf"(?<=^\s*(?:Hi|Hello|Hey|Dear|Thanks|Thank you),? )(?:{_NAME})(?=[,!.:]|\s*$)"
)
_ENDS_IN_TITLE, _STARTS_WITH_TITLE = regex.compile(f"(?r){_TITLE}$"), regex.compile(_TITLE)
_CHINESE_TITLE = re.compile("先生|女士|小姐|太太|师傅|師傅|老师|老師|经理|經理")
_REST_OF_NAME = re.compile(r"-[a-z]{2,5}\b(?<!-like)(?<!-led)(?<!-run)(?<!-style)(?<!-owned)")
_NOT_A_NAME = {
    *"sir madam all team everyone there customer guest chef manager friend friends again guys".split()
}
_NAME_LISTS = "en en_GB de_DE fr_FR es_ES it_IT pt_BR nl_NL pl_PL sv_SE tr_TR ru_RU".split()
_BETWEEN_WORDS = {"Hans": "·", "Jpan": "・"}


@cache
def _genders() -> dict[str, str]:
    found: dict[str, str] = {}
    for locale in _NAME_LISTS:
        people = import_module(f"faker.providers.person.{locale}").Provider
        male, female = set(people.first_names_male), set(people.first_names_female)
        listed = (
            dict.fromkeys(male, "male")
            | dict.fromkeys(female, "female")
            | dict.fromkeys(male & female, "unisex")
        )
        found = listed | found | {name: kind for name, kind in listed.items() if found.get(name) == "unisex"}
    return found


def gender(name: str) -> str | None:
    """That of the first word that is a known given name."""
    return next(filter(None, map(_genders().get, re.split(r"[\s-]", name.title()))), None)


def _script(wanted: Language) -> str:
    return "Hans" if wanted.code == "zh" else wanted.script


def stand_ins(kind: str, source: Language, target: Language) -> list[tuple[str, str]]:
    """Common names of that class, each as the two languages write it."""
    rows = (row for row in table("names").values() if row["stands_for"] == kind)
    forms = ((row.get(_script(source)), row.get(_script(target))) for row in rows)
    return [(source.in_script(here), target.in_script(there)) for here, there in forms if here and there]


def addressed(line: str) -> Iterator[tuple[int, int]]:
    """Names that a title or a greeting gives away."""
    for pattern in (_AFTER_TITLE, _AFTER_GREETING):
        yield from (match.span() for match in pattern.finditer(line) if match[0].lower() not in _NOT_A_NAME)


class People:
    def __init__(self, source: Language, target: Language, graph: Graph) -> None:
        self._source, self._target, self._graph = source, target, graph
        self._latin = {
            source.in_script(row.get(_script(source), "")): name for name, row in table("names").items()
        }

    def entity(self, line: str, start: int, end: int) -> Entity:
        if title := _STARTS_WITH_TITLE.match(line, start, end):
            start = title.end()
        end += len(rest[0]) if (rest := _REST_OF_NAME.match(line, end)) else 0
        name = line[start:end]
        titled = _ENDS_IN_TITLE.search(line, max(start - 12, 0), start) or _CHINESE_TITLE.match(line, end)
        target, origin = self._written(name)
        # Pinyin is how Chinese names are spelt, not a guess at it.
        guessed = origin == "rule" and (self._source.code, self._target.script) != ("zh", "Latn")
        doubt = f"“{name}” was transliterated by rule, as “{target}”." if guessed else None
        kind = "family" if titled else gender(name) or "unisex"
        return Entity(name, start, end, "person", target, origin, stand_ins=kind, doubt=doubt)

    def _from_graph(self, name: str) -> str | None:
        items = sorted(
            self._graph.named(name_key(name), self._source), key=lambda item: -(item.sitelinks or 0)
        )
        named = (i for i in items if i.kind in ("person", "name") and i.name(self._source) == name)
        return next((n for i in named if (n := i.name(self._target)) and self._target.writes(n)), None)

    def _written(self, name: str) -> tuple[str, str]:
        target, script = self._target, _script(self._target)
        if target.writes(name):
            return target.in_script(name), "copied"
        if whole := self._from_graph(name):
            return whole, "graph"
        latin = name
        if not language("en").writes(name):
            known = [self._latin.get(word, "") for word in re.split(r"[\s·•・]+", name)]
            latin = " ".join(known) if all(known) else romanised(name, self._source)
            if script == "Latn":
                return latin, "dictionary" if all(known) else "rule"
        words = [word for word in re.split(r"[\s.-]+", latin) if word]
        listed = [
            table("names").get(word.title(), {}).get(script) or self._from_graph(word) for word in words
        ]
        spelt = [found or by_rule(word, script) for word, found in zip(words, listed, strict=True)]
        if not all(spelt):
            return latin, "copied" if latin == name else "rule"
        joined = _BETWEEN_WORDS.get(script, " ").join(filter(None, spelt))
        return target.in_script(joined), "dictionary" if all(listed) else "rule"
