"""Make a restaurant's glossary part of the lexicon, so that its wording binds the offline engine."""

import re
from collections.abc import Mapping

from ...lexicon import ANIMALS, HEADS, INGREDIENTS, MODIFIERS, Lexicon, Term, animals_named, parse
from ...lexicon.patterns import fill, plural, singular

_FOLLOWS_THE_FOOD = ("in ", "with ", "on ")
_LIQUIDS = ("sauce", "broth", "soup", "oil", "dressing", "gravy")


def _pattern(role: str, english: str) -> str:
    if "{}" in english or role in INGREDIENTS or role in ("dish", "portion", "section", "sundry"):
        return english
    if role in ("staple", "drink", "cut") or english.lower().startswith(_FOLLOWS_THE_FOOD):
        return f"{{}} {english}"
    return f"{{}} in {english}" if english.lower().endswith(_LIQUIDS) else f"{english} {{}}"


def _as_term(chinese: str, english: str, lexicon: Lexicon) -> Term:
    parts = parse(chinese, lexicon)
    role = parts[-1].role
    if role in ("unknown", "latin", "mark", "praise", "quantity", "link"):
        role = "meat" if animals_named(english) else "style"
    elif len(parts) > 1 and role in ("staple", "drink"):
        role = "dish"
    implies = {tag for part in parts for tag in part.term.implies} - {"vague"}
    if animals := animals_named(english):
        implies = {tag for tag in implies if tag.rstrip("?") not in ANIMALS} | animals
    return Term(role, _pattern(role, english), tuple(sorted(implies)), from_glossary=True)


def _reworded(english: str, own: Term, wording: str) -> str:
    """A longer entry's English, with the house's word in place of the lexicon's."""
    alone = fill(own.english, "")
    forms = sorted({alone, plural(alone), singular(alone)}, key=len, reverse=True)
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, forms))})(?![\w(])", lambda _: wording, english)


def with_glossary(lexicon: Lexicon, glossary: Mapping[str, str]) -> Lexicon:
    """Longer entries follow suit: 麻婆豆腐 takes the house's word for 豆腐, and gives way to its word for 麻婆."""
    if not glossary:
        return lexicon
    house = {word: _as_term(word, english, lexicon) for word, english in glossary.items()}
    inside = re.compile("|".join(map(re.escape, sorted(house, key=len, reverse=True))))
    terms, dishes = dict(lexicon.terms), dict(lexicon.dishes)
    for name in {*terms, *dishes}:
        for word in inside.findall(name):
            if word == name or (house[word].role in MODIFIERS and len(word) > 1):
                dishes.pop(name, None)
                if any(term.role in MODIFIERS or term.role in HEADS for term in terms.get(name, ())):
                    del terms[name]
            elif own := next(iter(lexicon.terms.get(word, ())), None):
                wording = fill(glossary[word], "")
                if name in terms:
                    terms[name] = tuple(
                        t._replace(english=_reworded(t.english, own, wording)) for t in terms[name]
                    )
                if name in dishes:
                    dishes[name] = dishes[name]._replace(
                        english=_reworded(dishes[name].english, own, wording)
                    )
    return Lexicon.of(terms | {word: (term,) for word, term in house.items()}, dishes)
