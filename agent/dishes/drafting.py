"""Draft a name from a recipe or the kitchen's description, for a dish whose own name says too little."""

from collections import Counter
from collections.abc import Iterable

from ...lexicon import FOODS, HEADS, INGREDIENTS, Lexicon, Part, animals_stated, parse
from .clause import realise

_MOST_INGREDIENTS = 3
_PREPARATION = frozenset({"method", "sauce", "vessel"})
_BINDERS = frozenset({"egg", "milk"})
# The verbs that finish a dish. Blanching, marinating and the like come first in most recipes.
_FINAL_METHODS = frozenset("蒸炸煎烤炖焖煮炒拌卤烩焗熏")


def foods_in(texts: Iterable[str], lexicon: Lexicon) -> list[Part]:
    foods = (part for text in texts for part in parse(text, lexicon) if part.role in INGREDIENTS)
    return list({part.term.english: part for part in foods}.values())


def _method(steps: Iterable[str], lexicon: Lexicon) -> list[Part]:
    verbs = [character for step in steps for character in step if character in _FINAL_METHODS]
    # Most braises and stews begin with a stir-fry, so frying counts for less.
    weights = Counter(
        {verb: verbs.count(verb) * (0.4 if verb in "炒拌煮" else 1) for verb in reversed(verbs)}
    )
    return [
        part for verb, _ in weights.most_common(1) for part in parse(verb, lexicon) if part.role == "method"
    ]


def draft_name(
    named: Iterable[Part], foods: list[Part], steps: Iterable[str], lexicon: Lexicon
) -> str | None:
    """The recipe's main foods and method, within what the name itself says and the recipe bears out."""
    animals = animals_stated(foods)

    def borne_out(part: Part) -> bool:
        # In an invented name, 鱼 may be a pun.
        listed = any(food.text in part.text or part.text in food.text for food in foods)
        return part.role not in INGREDIENTS or listed or not animals.isdisjoint(part.term.implies)

    kept = [part for part in named if part.role in FOODS | _PREPARATION and borne_out(part)]
    has_head, said = any(part.role in HEADS for part in kept), animals_stated(kept)
    usable = [
        food
        for food in foods
        if food.role != "seasoning"
        and said.isdisjoint(food.term.implies)
        and not any(food.text in part.text or part.text in food.text for part in kept)
        # Egg and dairy after the first ingredient, or in a cake, are usually batter.
        and not (_BINDERS.intersection(food.term.implies) and (has_head or food is not foods[0]))
    ]
    if not foods or not (usable or kept):
        return None
    room = max(_MOST_INGREDIENTS - sum(part.role in INGREDIENTS for part in kept), 0)
    # An animal is never left out for want of room.
    chosen = [food for at, food in enumerate(usable) if at < room or animals_stated([food])]
    cooked = has_head or any(part.role == "method" for part in kept)
    # A name ends in its main food, and a recipe begins with it.
    return realise([*([] if cooked else _method(steps, lexicon)), *reversed(chosen), *kept])
