"""A recipe cut down to what helps a translator: what is in the dish, and how it is cooked."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..lexicon import has_chinese, normalise
from .ingredients import main_ingredients
from .names import name_keys
from .records import Recipe

BUDGET = 150
_MOST_INGREDIENTS = 8
_LONGEST_CLAUSE = 40
_CLAUSES_PER_ACTION = 2

_NOISE = re.compile(
    r"(?:https?://|www\.)[!-~]+|[@#][^\s,。]+|[(\[【][^()\[\]【】]*[)\]】]:?"
    r"|^\s*(?:\d+|[一二三四五六七八九十]+)[.、:](?!\d)|[^\w\s,.。;!?、:%°/'~-]"
)
_CLAUSE_END = re.compile(r"[,。;!?]|~(?!\d)|\.(?!\d)|(?<=[^ -~])\s+(?=[^ -~]{4})")
_CHATTER = re.compile(
    "[我你您哈啦哦呀嘛哟噢呢吧]|大家|喜欢|好吃|老公|孩子|宝宝|如果|可以|不要|不用|建议|注意|否则|因为"
    "|关注|微信|微博|公众号|视频|链接|点赞|收藏|购买|如图|图片|拍照"
)
_COOKING = re.compile(
    "[炒炸煎蒸炖焖烤卤熏烩煨爆煸涮焗煲熬烙煮](?![锅勺箱盘架网笼碗])|红烧|烧[至制](?!.{1,4}成)|凉拌|[淋浇]|勾芡|收汁"
    r"|\b(?:fr[yi]|steam|brais|roast|bak|grill|simmer|boil|stew|smok|poach|toss)",
    re.IGNORECASE,
)
_SHAPING = re.compile(
    r"切成?[丝片丁块段条末]|[剁腌裹酿包卷拌]|\b(?:slic|dic|shred|minc|marinat|stuff|wrap|coat)", re.IGNORECASE
)


def trim(recipe: Recipe) -> Recipe:
    """The main ingredients and the steps that matter, in about 150 characters."""
    if recipe.source == "starter":
        return recipe
    is_public = recipe.source == "public"
    name = name_keys(normalise(recipe.name))[-1] if is_public and has_chinese(recipe.name) else recipe.name
    name = name[:_LONGEST_CLAUSE]
    ingredients = _fitting(main_ingredients(recipe)[:_MOST_INGREDIENTS], BUDGET // 2)
    room = BUDGET - len(name) - sum(map(len, ingredients))
    # A kitchen describes its dish; a recipe site's description is the author's diary.
    description = "" if is_public else ",".join(_clauses([recipe.description]))
    description = description[: room // 2 if recipe.instructions else room]
    clauses = [
        clause for clause in _clauses(recipe.instructions) if not (is_public and _CHATTER.search(clause))
    ]
    steps = _fitting(_by_worth(clauses, ingredients) or clauses, room - len(description))
    in_order = tuple(sorted(steps, key=clauses.index))
    return replace(recipe, name=name, ingredients=ingredients, instructions=in_order, description=description)


def _clauses(lines: Iterable[str]) -> list[str]:
    texts = (_NOISE.sub("", normalise(line)) for line in lines)
    clauses = (" ".join(clause.split()) for text in texts for clause in _CLAUSE_END.split(text))
    return list(dict.fromkeys(clause[: 2 * _LONGEST_CLAUSE] for clause in clauses if clause))


def _by_worth(clauses: Sequence[str], ingredients: Sequence[str]) -> list[str]:
    """The clauses that cook or shape something, best first: short ones that cook a main ingredient."""
    scored: list[tuple[float, str, str]] = []
    for clause in clauses:
        cooking = _COOKING.search(clause)
        if action := cooking or _SHAPING.search(clause):
            named = (
                at for at, name in enumerate(ingredients, 1) if name[:2] in clause or name[-2:] in clause
            )
            worth = bool(cooking) + 2 / next(named, BUDGET) - len(clause) / _LONGEST_CLAUSE
            scored.append((worth, clause, action[0]))
    used: Counter[str] = Counter()
    kept: list[str] = []
    for _, clause, verb in sorted(scored, reverse=True):
        used[verb] += 1
        if used[verb] <= _CLAUSES_PER_ACTION:
            kept.append(clause)
    return kept


def _fitting(texts: Iterable[str], room: int) -> tuple[str, ...]:
    """Each text in turn that there is still room for, with a separator."""
    kept: list[str] = []
    for text in texts:
        if len(text) < room:
            kept.append(text)
            room -= len(text) + 1
    return tuple(kept)
