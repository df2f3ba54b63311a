"""Make a restaurant's glossary part of the lexicon, so that its wording binds the offline engine."""

import re
from collections.abc import Mapping

from ...lexicon import ANIMALS, INGREDIENTS, MODIFIERS, Lexicon, Term, animals_named, parse
from ...lexicon.patterns import fill, plural, singular
from ...lexicon.synonyms import stems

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


def _following_suit(english: str, word: str, own: Term, wording: str) -> str | None:
    """A longer entry's English under the glossary, or None if the entry must give way and be composed."""
    reworded = _reworded(english, own, wording)
    if len(word) == 1:
        # 蛋 is said of hens' eggs: it leaves 鸭蛋 alone, but not 蛋炒饭 or 炒蛋.
        return (
            english
            if re.search(rf"(?<!ed)(?<!\}}) {re.escape(singular(own.english))}", english)
            else reworded
        )
    mentions_it = not stems(fill(own.english, "").rpartition(" ")[2]).isdisjoint(stems(english))
    return None if own.role in MODIFIERS or (reworded == english and mentions_it) else reworded


def with_glossary(lexicon: Lexicon, glossary: Mapping[str, str]) -> Lexicon:
    """Longer entries follow suit: 麻婆豆腐 takes the house's word for 豆腐, and gives way to one for 麻婆."""
    if not glossary:
        return lexicon
    house = {word: _as_term(word, english, lexicon) for word, english in glossary.items()}
    inside = re.compile("|".join(map(re.escape, sorted(house, key=len, reverse=True))))
    terms, dishes = dict(lexicon.terms), {n: dish for n, dish in lexicon.dishes.items() if n not in house}
    for name in {*terms, *dishes} - house.keys():
        for word in inside.findall(name):
            own, wording = next(iter(lexicon.terms.get(word, ())), house[word]), fill(glossary[word], "")
            if dish := dishes.pop(name, None):
                english = _following_suit(dish.english, word, own, wording)
                dishes |= {name: dish._replace(english=english)} if english else {}
            senses = (
                (term, _following_suit(term.english, word, own, wording)) for term in terms.pop(name, ())
            )
            if kept := tuple(term._replace(english=english) for term, english in senses if english):
                terms[name] = kept
    return Lexicon.of(terms | {word: (term,) for word, term in house.items()}, dishes)
