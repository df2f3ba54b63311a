"""Know when a reading of a name is only a guess."""

from collections.abc import Iterator, Sequence

from ...lexicon import HEADS, INGREDIENTS, Part, animals_named, animals_stated
from .reading import FOOD, Reading
from .unknown import literal_meaning

_PREPARATION = ("method", "sauce", "flavour")
_MOST_INGREDIENTS, _MOST_PREPARATIONS, _MOST_HEADS = 4, 3, 2


def unclear_words(reading: Reading) -> list[Part]:
    """Words whose meaning in this dish only the kitchen knows."""
    unclear = [part for part in reading.parts if part.role == "unknown" or "vague" in part.term.implies]
    for clause in reading.clauses:
        # 富贵 can be dropped from 富贵清蒸鲈鱼, but in 富贵虾 it is all that says which dish this is.
        if sum(part.role in FOOD or part.role in _PREPARATION for part in clause) < 2:
            unclear += (part for part in clause if part.role == "praise" and part.term.level > 1)
    return unclear


def _runs_on(clause: Sequence[Part]) -> bool:
    roles = [part.role for part in clause]
    last_food = max((at for at, role in enumerate(roles) if role in FOOD), default=len(roles))
    return "link" not in roles and (
        sum(role in INGREDIENTS for role in roles) > _MOST_INGREDIENTS
        or sum(role in _PREPARATION for role in roles) > _MOST_PREPARATIONS
        or sum(role in HEADS for role in roles) > _MOST_HEADS
        or roles.count("dish") > 1
        or sum(role in _PREPARATION for role in roles[last_food:]) > 1
        or sum(part.role == "sauce" and " in " in part.term.english for part in clause) > 1
    )


def _pieced_together(clause: Sequence[Part]) -> bool:
    """A lone character in an odd place is usually half of a word that the lexicon lacks."""
    words = [part for part in clause if part.role not in ("mark", "portion", "quantity", "latin")]
    for part, following in zip(words, [*words[1:], None], strict=False):
        lone = len(part.text) == 1 and part.role != "unknown"
        if part.role == "cut" or (
            lone and following is None and len(words) > 1 and part.role not in (*FOOD, "vessel", "praise")
        ):
            return True
        if (
            lone
            and part.role in ("place", "person", "quality")
            and following
            and len(following.text) == 1
            and len(words) > 2
        ):
            return True
    return False


def doubts_about(reading: Reading) -> Iterator[str]:
    for part in unclear_words(reading):
        if part.role == "unknown":
            yield f"{part.text} (literally “{literal_meaning(part.text)}”) is not in the lexicon."
        else:
            yield f"{part.text} is figurative, and kitchens use it for different things."
    roles = {part.role for part in reading.parts}
    is_condiment = roles & {"sauce", "flavour"} and reading.parts[-1].text.endswith(
        ("汁", "酱", "油", "醋", "料")
    )
    if not (roles & FOOD or is_condiment or roles <= {"latin", "mark"}):
        yield "The name does not say what the food is."
    if any(map(_runs_on, reading.clauses)):
        yield "The name seems to list several dishes or ways of cooking; check how they combine."
    elif any(map(_pieced_together, reading.clauses)):
        yield "The name was pieced together from single characters; check that it reads true."
    if (
        lost := animals_stated(list(reading.parts))
        - animals_named(reading.english)
        - {"seafood", "game", "fish", "shellfish"}
    ):
        yield f"The name suggests {' and '.join(sorted(lost))}, which the translation does not mention."
