"""An item of the graph, read from Wikidata's JSON or the simple format, and its name in a language."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from ....documents.cells import printable
from ...languages import Language, language

ANY_LANGUAGE = "mul"
_QUALIFIER = re.compile(r"(?<=\S)(?: \(|（)[^()（）]+[)）]$")
_CHINESE = {
    "Hant": ("zh-tw", "zh-hant", "zh-hk", "zh", "zh-hans", "zh-cn"),
    "Hans": ("zh-cn", "zh-hans", "zh", "zh-sg", "zh-hant", "zh-tw", "zh-hk"),
}
_GENDERS = {"Q6581097": "male", "Q2449503": "male", "Q6581072": "female", "Q1052281": "female"}
_CLASSES = {
    "person": "Q5 Q15632617",
    "name": "Q101352 Q202444 Q12308941 Q11879590 Q3409032",
    "work": "Q11424 Q5398426 Q7725634 Q571 Q47461344 Q7889 Q482994 Q7366 Q134556 Q202866 Q3305213 Q105543609",
    "town": "Q515 Q3957 Q532 Q486972 Q1549591 Q5119 Q484170",
    "wiki page": "Q4167410 Q4167836 Q11266439 Q13406463 Q15184295 Q22808320 Q17633526",
}
_KINDS = {class_: kind for kind, classes in _CLASSES.items() for class_ in classes.split()}
_DESCRIBED_KINDS = {
    "wiki page": re.compile(r"^wiki[mp]edia ", re.I),
    "name": re.compile(r"^(\w+ )?(given name|family name|surname)$", re.I),
    "person": re.compile(r"\((born |\d{3,4} ?[-–] ?\d{3,4}\))"),
    "work": re.compile(
        r"\b(film|movie|novel|book|series|album|song|video game|opera|play)( by | directed |$)", re.I
    ),
    "town": re.compile(r"^(capital )?(city|town|village|municipality|commune) (in|of|and) ", re.I),
}


class Item(NamedTuple):
    id: str
    labels: Mapping[str, str]
    aliases: Mapping[str, list[str]]
    descriptions: Mapping[str, str]
    sitelinks: int | None = None
    kind: str | None = None
    gender: str | None = None

    def name(self, wanted: Language) -> str | None:
        """In that language's script, and without a qualifier such as "(film)"."""
        for code in codes_for(wanted):
            label = self.labels.get(code, "")
            # A title may stay in Latin letters anywhere, but a label for all languages is no transliteration.
            if label and (wanted.writes(label) or (code != ANY_LANGUAGE and _is_plain_latin(label))):
                return wanted.in_script(without_qualifier(label))
        return None

    def names(self, wanted: Language) -> list[str]:
        return [name for code in codes_for(wanted) for name in self.names_in(code)]

    def names_in(self, code: str) -> list[str]:
        """Its label, that label without a subtitle, and its aliases."""
        label = without_qualifier(self.labels.get(code, ""))
        title, colon, _ = label.partition(": ")
        return [*filter(None, (label, title if colon and " " in title else "")), *self.aliases.get(code, ())]

    def description(self, wanted: Language) -> str | None:
        codes = (*codes_for(wanted), "en", *self.descriptions)
        return next((self.descriptions[code] for code in codes if code in self.descriptions), None)

    def passage(self, wanted: Language) -> str:
        """What the dense retriever encodes."""
        name = self.name(wanted) or self.labels.get("en") or next(iter(self.labels.values()))
        return ": ".join(filter(None, (name, self.description(wanted))))


def _is_plain_latin(label: str) -> bool:
    return label.isascii() or language("en").writes(label)


def without_qualifier(label: str) -> str:
    return _QUALIFIER.sub("", label) if label.endswith((")", "）")) else label


@cache
def codes_for(wanted: Language) -> tuple[str, ...]:
    """Wikidata's codes that serve a language, best first."""
    regional = (f"{wanted.code}-{wanted.territory.lower()}",) if wanted.territory else ()
    general = (
        _CHINESE[wanted.script] if wanted.code == "zh" else ({"no": "nb"}.get(wanted.code, wanted.code),)
    )
    return tuple(dict.fromkeys((*regional, *general, ANY_LANGUAGE)))


def base_code(code: str) -> str:
    return code.partition("-")[0]


def _text(value: Any) -> str:
    text = value["value"] if isinstance(value, dict) else value
    return " ".join((text if text.isprintable() else printable(text)).split())


def _statements(record: Mapping[str, Any], property_: str) -> list[str]:
    claims = (record.get("claims") or {}).get(property_, ())
    values = (claim["mainsnak"].get("datavalue") for claim in claims if claim.get("rank") != "deprecated")
    return [f"Q{value['value']['numeric-id']}" for value in values if value]


def read_item(record: Mapping[str, Any], languages: Collection[str] = ()) -> Item:
    """Raises KeyError, TypeError, ValueError or AttributeError if the record is malformed."""

    def kept(field: str) -> list[tuple[str, Any]]:
        written = (
            (code.lower().replace("_", "-"), value) for code, value in (record.get(field) or {}).items()
        )
        return [
            (code, value)
            for code, value in written
            if value and (not languages or base_code(code) in languages)
        ]

    descriptions = {code: _text(value) for code, value in kept("descriptions")}
    kind = next(filter(None, map(_KINDS.get, _statements(record, "P31"))), record.get("kind"))
    if not kind and (english := descriptions.get("en")):
        kind = next((kind for kind, said in _DESCRIBED_KINDS.items() if said.search(english)), None)
    links = record.get("sitelinks", 0 if "type" in record else None)
    gender = _text(record.get("gender") or "").lower()
    return Item(
        str(record["id"]),
        {code: label for code, value in kept("labels") if (label := _text(value))},
        {
            code: [*map(_text, [names] if isinstance(names, str) else names)]
            for code, names in kept("aliases")
        },
        descriptions,
        len(links) if isinstance(links, dict | list) else None if links is None else int(links),
        kind and _text(kind).lower(),
        next(filter(None, map(_GENDERS.get, _statements(record, "P21"))), None)
        or (gender if gender in ("male", "female") else None),
    )
