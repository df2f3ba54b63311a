"""Split a name into the lexicon's words: the cheapest path through every word that it contains."""

import re
from typing import NamedTuple

from .entries import HEADS, INGREDIENTS, Lexicon, Term
from .text import HAN, normalise


class Part(NamedTuple):
    """A stretch of a name, normalised, and the sense chosen for it."""

    text: str
    start: int
    end: int
    term: Term

    @property
    def role(self) -> str:
        return self.term.role


UNKNOWN = Term("unknown", "")
_NUMERAL = r"\d+(?:[.~-]\d+)?|[一二两三四五六七八九十]{1,3}"
_MEASURES = "只个件粒块片条串颗枚头位人份瓶听罐支杯斤两克寸吋度年"
_NOT_A_WORD = re.compile(
    rf"(?P<quantity>(?:{_NUMERAL})(?:毫升|公斤|人份|位用|盎司|安士|[{_MEASURES}]))"
    r"|(?P<latin>\d+(?:[.~-]\d+)+[a-z%°]*|[a-z\dà-öø-ɏ]+(?:['’.&°%][a-z\d]*)*)"
    rf"|(?P<mark>[^{HAN}])"
)
_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}

_SPLITS_KEPT = 10_000
_UNKNOWN_COST, _RULED_OUT = 3.0, 100.0
# Alone, 鸡, 蒸 and 饭 are everyday words, while 梅 or 金 is more often half of one.
_LONE_CHARACTER_COST = {
    "meat": 0.25,
    "seafood": 0.25,
    "method": 0.2,
    "staple": 0.2,
    "vessel": 0.2,
    "link": 0.2,
}
_SIZES = "大中小半全整"
_ROLE_COST = {"section": 0.9, "sundry": 0.5, "portion": 0.25, "praise": 0.1, "dish": 0.3, "cut": 0.0}
_ASIDES = ("mark", "link", "portion", "quantity", "latin")
_EDGE = Part("", 0, 0, Term("mark", ""))


def _allows(needed: frozenset[str], neighbour: Part) -> bool:
    return not needed or neighbour.term.role in needed or neighbour.text in needed


def _step_cost(left: Part, right: Part) -> float:
    """How unusual it is for one word to follow the other. The ends of a name count as marks."""
    if not (_allows(right.term.after, left) and _allows(left.term.before, right)):
        return _RULED_OUT
    before, after = left.term.role, right.term.role
    if after == "cut" and before not in INGREDIENTS and not right.term.after:
        return 1.0
    if before == "portion" and len(left.text) == 1 and after not in _ASIDES and left.text not in _SIZES:
        return 1.5
    if (
        (before in INGREDIENTS or before == "cut")
        and after == "staple"
        and right.text[0] in "蛋虾"
        and len(right.text) > 1
    ):
        return 0.3  # 黄瓜|皮蛋|汤 and 龙|虾饺: these staples begin with the end of many an ingredient.
    if before in HEADS and after not in HEADS and after not in _ASIDES:
        return 0.35
    if after == "mark" and before in ("method", "quality", "place", "person", "style", "flavour"):
        return 0.5
    # 骨汤 is a broth to cook in; at the end of a name, it is the end of a word and then "soup".
    return 0.5 if after == "mark" and before == "sauce" and left.text.endswith("汤") else 0.0


def _word_cost(part: Part) -> float:
    term = part.term
    if term is UNKNOWN:
        return _UNKNOWN_COST
    if term.from_glossary:
        return 0.9
    lone = _LONE_CHARACTER_COST.get(term.role, 0.4) if len(part.text) == 1 else 0.0
    fits_context = 0.2 if term.after or term.before else 0.0
    if term.role == "portion" and term.after:
        return 0.5
    # Names end in their main word, so on a tie the longer word goes last: 牛|肉丝, not 牛肉|丝.
    return 1.0 + lone - fits_context + _ROLE_COST.get(term.role, 0.0) + 0.001 * part.start


def _words_at(text: str, folded: str, start: int, lexicon: Lexicon) -> list[Part]:
    found: list[Part] = []
    for end in range(start + 1, len(text) + 1):
        word = folded[start:end]
        if word not in lexicon.prefixes:
            break
        senses = lexicon.terms.get(word, ())
        dish = lexicon.dishes.get(word)
        # 小笼包 alone is a dish of pork; in 蟹粉小笼包 it is a term that takes a filling.
        if dish and (not senses or (start == 0 and folded[end : end + 1] in ("", "(", " "))):
            senses = (Term("dish", dish.english, dish.implies, dish.level, dish=dish),)
        found += (Part(word, start, end, term) for term in senses)
    other = _NOT_A_WORD.match(folded, start)
    if other and other.lastgroup:
        written = text[start : other.end()]
        if not any(part.end == other.end() for part in found):
            found.append(Part(written, start, other.end(), Term(other.lastgroup, written)))
        if other.lastgroup == "quantity" and (digits := re.match(r"\d+", written)):
            found.append(Part(digits[0], start, start + digits.end(), Term("latin", digits[0])))
    if not (other and other.lastgroup != "quantity") and not text[start].isdigit():
        found.append(Part(text[start], start, start + 1, UNKNOWN))
    return found


def split_terms(name: str, lexicon: Lexicon) -> list[Part]:
    """Parts that cover the name exactly, in order. A run of unknown characters is one part."""
    text, splits = normalise(name), lexicon.splits
    if (parts := splits.get(text)) is None:
        if len(splits) > _SPLITS_KEPT:
            splits.clear()
        parts = splits[text] = _split(text, lexicon)
    return list(parts)


_Path = tuple[Part, "_Path | None"]
"""A last part and the path before it, shared, since copies would take quadratic memory."""


def _split(text: str, lexicon: Lexicon) -> list[Part]:
    folded = text.translate(_ASCII_LOWER)
    paths: list[list[tuple[float, _Path]]] = [[] for _ in range(len(text) + 1)]
    paths[0].append((0.0, (_EDGE, None)))
    for start in range(len(text)):
        if paths[start]:
            for part in _words_at(text, folded, start, lexicon):
                cost, path = _cheapest(paths[start], part)
                paths[part.end].append((cost + _word_cost(part), (part, path)))
    backwards, path = list[Part](), _cheapest(paths[-1], _EDGE)[1]
    while path and path[1]:
        backwards.append(path[0])
        path = path[1]
    parts: list[Part] = []
    for part in reversed(backwards):
        if parts and part.term is UNKNOWN and parts[-1].term is UNKNOWN:
            parts[-1] = Part(parts[-1].text + part.text, parts[-1].start, part.end, UNKNOWN)
        else:
            parts.append(part)
    return parts


def _cheapest(paths: list[tuple[float, _Path]], part: Part) -> tuple[float, _Path | None]:
    best_cost, best_path = float("inf"), None
    for cost, path in paths:
        cost += _step_cost(path[0], part)
        if cost < best_cost:
            best_cost, best_path = cost, path
    return best_cost, best_path
