"""The lexicon's vote: the spans that its parse shows to be cultural or figurative, and how much so."""

from dataclasses import dataclass
from itertools import groupby

from ...lexicon import HEADS, INGREDIENTS, Part, load_lexicon, split_terms

_FOOD = INGREDIENTS | HEADS
_OUTSIDE_THE_NAME = ("mark", "latin", "quantity", "portion", "link", "section", "sundry")
_SHORT_NAME = 5


@dataclass(frozen=True)
class Proposal:
    start: int
    end: int
    level: int
    certain: bool = True
    """False where the span rests on words that the lexicon does not know."""


def _level(part: Part) -> int:
    if part.role == "unknown":
        return 2
    dish = load_lexicon().dishes.get(part.text)
    return max(part.term.level, dish.level if dish else 0)


def _inside(dish: Part) -> list[Proposal]:
    """The CSI within an established name, such as 东坡 in 东坡肉 or 狮子头 in 红烧狮子头."""
    lexicon = load_lexicon()
    for cut in range(2, len(dish.text) - 1):
        opening, rest = lexicon.terms.get(dish.text[:cut], ()), lexicon.dishes.get(dish.text[cut:])
        if rest and rest.level and opening and not opening[0].level:
            return [Proposal(dish.start + cut, dish.end, rest.level)]
    return []


def _proposals(words: list[Part]) -> list[Proposal]:
    start, end = words[0].start, words[-1].end
    marked = [part for part in words if _level(part)]
    if not marked:
        return []
    certain = any(part.role != "unknown" for part in marked)
    highest = max(map(_level, marked))
    if (
        highest > 1
        and not any(part.role in _FOOD and not _level(part) for part in words)
        and not any(part.role in _FOOD and len(part.text) > 1 for part in words)
    ):
        return [Proposal(start, end, 3, certain)]
    found: list[Proposal] = []
    for part in marked:
        inner = _inside(part) if part.role == "dish" else []
        found += inner or [Proposal(part.start, part.end, _level(part), part.role != "unknown")]
    # A figurative word before the food makes the whole short name a coinage: 地狱鱿鱼, 菊花豆腐.
    image = next((part for part in marked if part.role not in _FOOD and _level(part) > 1), None)
    if image and end - start <= _SHORT_NAME:
        whole = Proposal(start, end, highest, certain)
        return [whole] if image.role == "unknown" or len(image.text) == 1 else [*found, whole]
    return found


def propose(name: str) -> list[Proposal]:
    runs = groupby(split_terms(name, load_lexicon()), lambda part: part.role not in _OUTSIDE_THE_NAME)
    return [proposal for in_name, words in runs if in_name for proposal in _proposals(list(words))]
