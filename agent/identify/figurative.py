"""The lexicon's vote: the spans that its parse shows to be cultural or figurative, and how much so."""

from dataclasses import dataclass
from itertools import groupby

from ...lexicon import FOODS, Part, load_lexicon, split_terms
from ..dishes.doubts import out_of_place

_OUTSIDE_THE_NAME = ("mark", "latin", "quantity", "portion", "link", "section", "sundry")
_PREPARATION = ("method", "sauce", "flavour", "vessel", "style", "place")
_SHORT_NAME = 5


@dataclass(frozen=True)
class Proposal:
    start: int
    end: int
    level: int
    unsure_of: str | None = None
    """The word on which the other voters must decide, where the lexicon cannot."""


def _level(part: Part) -> int:
    dish = load_lexicon().dishes.get(part.text)
    return (
        2
        if part.role == "unknown" or (part.term.before and "vague" in part.term.implies)
        else max(part.term.level, dish.level if dish else 0)
    )


def _is_image(part: Part) -> bool:
    """A word that evokes something, as 地狱 or 富贵 does, instead of naming food or a way to cook it."""
    return part.role == "unknown" or (part.role in ("praise", "person") and part.term.level > 1)


def _within_dish(dish: Part) -> Proposal:
    """Often only part of an established name is the CSI: 狮子头 in 红烧狮子头, or 陈皮 in 陈皮牛肉."""
    lexicon, level = load_lexicon(), _level(dish)
    first, *rest = split_terms(dish.text, lexicon.without_dishes)
    remainder = lexicon.dishes.get(dish.text[first.end :])
    if (
        first.role in _PREPARATION
        and first.end > 1
        and not first.term.level
        and remainder
        and remainder.level
    ):
        return Proposal(dish.start + first.end, dish.end, remainder.level)
    marked = [part for part in (first, *rest) if _level(part)]
    if level == 1 and len(marked) == 1 and len(marked[0].text) > 1 and marked[0].role != "unknown":
        return Proposal(dish.start + marked[0].start, dish.start + marked[0].end, level)
    return Proposal(dish.start, dish.end, level)


def _coinage(words: list[Part]) -> Proposal:
    """The stretch around the images that a translator would have to treat as one invented name."""
    images = [at for at, part in enumerate(words) if _is_image(part)]
    first, last = images[0], images[-1]
    if words[-1].end - words[0].start <= _SHORT_NAME:
        opens_plainly = words[0].role in _PREPARATION and len(words[0].text) > 1 and _level(words[0]) < 2
        first, last = int(opens_plainly), len(words) - 1
    while first and len(words[first - 1].text) == 1 and words[first - 1].role != "method":
        first -= 1
    while last + 1 < len(words) and words[last + 1].role != "method":
        if len(words[last + 1].text) > 1 and words[last].end - words[first].start > 1:
            break
        last += 1
    names_food = any(part.role in FOODS and (len(part.text) > 1 or part is words[-1]) for part in words)
    known = any(_level(part) and part.role != "unknown" for part in words[first : last + 1])
    return Proposal(
        words[first].start, words[last].end, 2 if names_food else 3, None if known else words[images[0]].text
    )


def _within_plain_dishes(words: list[Part]) -> list[Proposal]:
    """A dish that is plain as a whole can still hold a culture-specific term."""
    return [
        Proposal(dish.start + part.start, dish.start + part.end, 1)
        for dish in words
        if dish.role == "dish"
        for part in split_terms(dish.text, load_lexicon().without_dishes)
        if part.term.level and len(part.text) > 1
    ]


def _proposals(words: list[Part]) -> list[Proposal]:
    marked = [part for part in words if _level(part)]
    is_short = words[-1].end - words[0].start <= _SHORT_NAME
    # A short name that makes sense only character by character, such as 油香, does not mean what it says.
    if not marked and is_short and len(words) > 1 and any(map(out_of_place, words, [*words[1:], None])):
        return [Proposal(words[0].start, words[-1].end, 2)]
    if not marked:
        return _within_plain_dishes(words)
    # In a long name, one unknown character is more often a slip than an image.
    if not is_short:
        marked = [part for part in marked if len(part.text) > 1 or part.role != "unknown"] or marked
    if any(map(_is_image, marked)) and not any(part.role == "dish" for part in marked):
        coinage = _coinage(words)
        outside = (part for part in marked if part.end <= coinage.start or part.start >= coinage.end)
        return [
            coinage,
            *(Proposal(part.start, part.end, _level(part)) for part in outside if _level(part) > 1),
        ]
    # Beside a figurative word, translators pass over the merely Chinese ones.
    highest = max(map(_level, marked), default=0)
    marked = [part for part in marked if _level(part) >= min(highest, 2) and not _is_image(part)] or marked
    found = [
        _within_dish(part) if part.role == "dish" else Proposal(part.start, part.end, _level(part))
        for part in marked
    ]
    # A short name built on a figurative or personal word is a CSI, and so is that word: 东坡肉 and 东坡.
    built_on = any(part.role not in FOODS and (_level(part) > 1 or part.role == "person") for part in marked)
    if built_on and len(words) > 1 and is_short:
        # An image with no settled meaning is no item by itself.
        settled = not any("vague" in part.term.implies for part in marked)
        return [*(found if settled else ()), Proposal(words[0].start, words[-1].end, highest)]
    return found


def propose(name: str) -> list[Proposal]:
    runs = groupby(split_terms(name, load_lexicon()), lambda part: part.role not in _OUTSIDE_THE_NAME)
    return [proposal for in_name, words in runs if in_name for proposal in _proposals(list(words))]
