"""Chinese menus leave the commonest methods unsaid, where English ones print them."""

import re

from ...lexicon import Part
from .phrase import says_how_cooked

_WET_OR_COLD = re.compile(
    r"broth|soup|stock|chilled|cold|\biced|chilli oil|vinegar|dressing|sesame sauce|in garlic sauce|salad|raw"
    r"|crispy|preserved egg|glass noodles|edamame|jelly|sashimi|char siu|ground rice|lotus leaf"
)
_DRIED_DELICACY = re.compile("shark's fin|sea cucumber|fish maw")
_IN_A_POT = re.compile("in (?:clay pot|casserole)")
_QUICK_CUT = re.compile(r"^(?:shredded|sliced|diced) |(?:beef|lamb|pork|chicken) fillet|kidney|liver|gizzard")
_QUICK_ANIMAL = re.compile(
    r"(?:^(?:pork|beef|lamb)|prawn|shrimp|squid|cuttlefish|clam|frog|minced beef)(?:\(s\))?$"
)
_SLOW_CUT = re.compile(r"rib|brisket|trotter|tendon|oxtail|^(?:chicken|duck|beef|lamb)$")
_STEWING_VEGETABLE = re.compile("potato|white radish|chestnut|yam")
_AROMATIC = re.compile(
    r"garlic|ginger|spring onion|chilli|pepper|cumin|perilla|XO sauce|cured|minced (?:pork|beef)"
)


def customary_method(main: Part, foods: list[Part], parts: list[Part]) -> str | None:
    """The pattern of the method that this pairing nearly always means, if there is one."""
    said, food = " ".join(part.term.english for part in parts), main.term.english
    others = " ".join(part.term.english for part in parts if part is not main)
    roles = {part.role for part in parts}
    if len(parts) == 1 or "method" in roles or says_how_cooked(said) or _WET_OR_COLD.search(said):
        return None
    if _DRIED_DELICACY.search(food):
        return "braised {}"
    if roles & {"vessel", "flavour"} and "with cumin" not in said:
        return "braised {}" if _IN_A_POT.search(said) and " sauce" not in said else None
    with_vegetable = any(other.role == "vegetable" and other is not main for other in foods)
    if main.role == "vegetable":
        return "sautéed {}" if with_vegetable or _AROMATIC.search(others) else None
    if _SLOW_CUT.search(food) and _STEWING_VEGETABLE.search(others):
        return "braised {}"
    if _QUICK_CUT.search(food) or _QUICK_ANIMAL.search(food):
        return "stir-fried {}" if len(foods) > 1 or "{} with " in others else None
    return (
        "sautéed {}"
        if food in ("chicken", "duck", "scallop(s)") and len(foods) > 1 and _AROMATIC.search(others)
        else None
    )
