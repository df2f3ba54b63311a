"""Know when a reading of a name is only a guess."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...lexicon import ANIMAL_ROLES, HEADS, INGREDIENTS, MEATS, Part, animals_named, animals_stated
from .reading import MENU_ITEMS, Reading
from .unknown import literal_meaning

_SURE_ALONE = ("method", "vessel", "link", "unknown", "mark", "latin", "quantity", "section", "style")
_EVERYDAY = (
    "鸡鸭鹅鸽牛羊猪肉兔蛙鱼虾蟹蚝鲍鱿鳝鳗蛋葱姜蒜椒笋菇菌芋藕梨橙奶"  # ingredients
    "丝片丁粒块条段柳球排扒丸末碎泥蓉茸头皮翅翼腿爪掌胸肝心胗肚舌尾脑血杂腩骨干"  # cuts
    "辣香鲜汁酱式味脆酥滑嫩热冻冰凉咸甜酸素斋皇王大小汤纯的"
)
_SWEET = re.compile(
    r"cake\b(?<!pancake)(?<!rice cake)|tart|muffin|cookie|\bsweets?\b|ice cream|pudding|steamed \{\} buns"
)
_GOES_IN_ANOTHER = re.compile(
    "dumpling|siu mai|wonton|noodle|vermicelli|rice|ball|sago|tea|coffee|milk|udon|fun|jelly|ice cream"
)
_MADE_OF_ANY_MEAT = ("培根", "火腿", "叉烧", "香肠", "腊肠", "午餐肉", "烟肉")
_MOST_CHOICES = 3
_PREPARATION = ("method", "sauce", "flavour")
_MOST_INGREDIENTS, _MOST_PREPARATIONS, _MOST_HEADS = 4, 3, 2


def unclear_words(reading: Reading) -> list[Part]:
    """Words whose meaning in this dish only the kitchen knows."""
    unclear = [part for part in reading.parts if part.role == "unknown" or "vague" in part.term.implies]
    for clause in reading.clauses:
        # 富贵 can be dropped from 富贵清蒸鲈鱼, but in 富贵虾 it is all that says which dish this is.
        if sum(part.role in MENU_ITEMS or part.role in _PREPARATION for part in clause) < 2:
            unclear += (part for part in clause if part.role == "praise" and part.term.level > 1)
    return unclear


def needs_explaining(reading: Reading) -> bool:
    return bool(unclear_words(reading)) or not any(part.role in MENU_ITEMS for part in reading.parts)


def _runs_on(clause: Sequence[Part]) -> bool:
    roles = [part.role for part in clause]
    last_food = max((at for at, role in enumerate(roles) if role in MENU_ITEMS), default=len(roles))
    return "link" not in roles and (
        sum(role in INGREDIENTS for role in roles) > _MOST_INGREDIENTS
        or sum(role in _PREPARATION for role in roles) > _MOST_PREPARATIONS
        or sum(role in HEADS for role in roles) > _MOST_HEADS
        or roles.count("dish") > 1
        or sum(role in _PREPARATION for role in roles[last_food:]) > 1
        or sum(part.role == "sauce" and " in " in part.term.english for part in clause) > 1
    )


def out_of_place(word: Part, following: Part | None) -> bool:
    """A lone character is often half of a word that the lexicon lacks, unless it is one that menus use alone."""
    if (
        len(word.text) > 1
        or word.term.from_glossary
        or word.role in _SURE_ALONE
        or (following and following.text == "/")
    ):
        return False
    is_last = following is None or following.role in ("mark", "portion", "quantity", "link", "section")
    if word.role in ("staple", "drink"):
        return not is_last and word.text not in "汤饭面"
    if word.role == "place":
        return following is None or following.role not in ("method", "staple", "cut")
    if word.role == "portion":
        return not (word.text in "大中小半全整" or (is_last and (following or word.text not in "杯碗盘盒")))
    return word.text not in _EVERYDAY or (word.role == "quality" and is_last)


def _pieced_together(reading: Reading) -> bool:
    words = reading.words
    stranded = any(part.role == "cut" for part in reading.parts)
    # Without its praise, 安神茶 would be just "tea".
    gutted = [len(word.text) for word in words if word.role != "praise"] == [1]
    doubled = any(
        left.text.endswith(right.text) for left, right in pairwise(words) if right.role in MENU_ITEMS
    )
    return len(words) > 1 and (
        stranded or gutted or doubled or any(map(out_of_place, words, [*words[1:], None]))
    )


def _unlikely_pairing(clause: Sequence[Part]) -> bool:
    """Words that rarely meet, as a muffin and a mushroom do, suggest that one is meant as an image."""
    heads = [part for part in clause if part.role in ("staple", "drink")]
    savoury = any(part.role in ANIMAL_ROLES or "mushroom" in part.term.english for part in clause)
    if (
        heads
        and savoury
        and _SWEET.search(heads[-1].term.english)
        and not heads[-1].text.endswith(("包", "糕", "饼"))
    ):
        return True
    nested = heads[:-1] if all(part.role not in ("link", "mark") for part in clause) else []
    recooked = any(part.role == "method" for part in clause) and any(
        p.role == "dish" and p.term.level > 1 for p in clause
    )
    return recooked or any(
        head.role == "staple" and not _GOES_IN_ANOTHER.search(head.term.english) for head in nested
    )


def _meats_in_conflict(reading: Reading) -> bool:
    """回锅肉(牛) is not pork with beef, 牛肉培根 may be beef bacon, and 全素佛跳墙 holds no seafood."""
    outside = [part for clause in reading.clauses for part in clause]
    aside = [part for part in reading.parts if part not in outside and part.role != "mark"]
    named = animals_named(reading.english.partition(" (")[0])
    if named and any(
        part.term.english.startswith(("vegetarian {}", "vegan")) or part.term.english == "vegetarian"
        for part in reading.parts
    ):
        return True
    if named & MEATS and len(aside) <= _MOST_CHOICES and animals_stated(aside) & MEATS - named:
        return True
    return any(
        left.role == "meat"
        and "pork" not in left.term.implies
        and left.text.endswith(("肉", "火鸡"))
        and right.text in _MADE_OF_ANY_MEAT
        for left, right in pairwise(outside)
    )


def doubts_about(reading: Reading) -> Iterator[str]:
    if reading.mended:
        yield f"{reading.mended[0]} was read as {reading.mended[1]}."
    for part in unclear_words(reading):
        if part.role == "unknown":
            literal = literal_meaning(part.text)
            yield f"{part.text}{f' (literally “{literal}”)' if literal else ''} is not in the lexicon."
        else:
            yield f"{part.text} is figurative, and kitchens use it for different things."
    roles = {part.role for part in reading.parts}
    is_condiment = roles & {"sauce", "flavour"} and reading.parts[-1].text.endswith(
        ("汁", "酱", "油", "醋", "料")
    )
    if not (roles & MENU_ITEMS or is_condiment or roles <= {"latin", "mark"}):
        yield "The name does not say what the food is."
    if any(map(_runs_on, reading.clauses)):
        yield "The name seems to list several dishes or ways of cooking; check how they combine."
    elif _pieced_together(reading):
        yield "The name was pieced together from single characters; check that it reads true."
    elif any(map(_unlikely_pairing, reading.clauses)):
        yield "These words rarely go together; check that the name reads true."
    if _meats_in_conflict(reading):
        yield "The name points to more than one answer about its meat; check which is meant."
    if (
        lost := animals_stated(reading.parts)
        - animals_named(reading.english)
        - {"seafood", "game", "fish", "shellfish"}
    ):
        yield f"The name suggests {' and '.join(sorted(lost))}, which the translation does not mention."
