"""A recipe cut down to what helps a translator: what is in the dish, and how it is cooked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..lexicon import normalise
from .ingredients import main_ingredients
from .names import name_keys
from .records import Recipe

BUDGET = 150
_MOST_INGREDIENTS = 8
_LONGEST_CLAUSE = 40

_NOISE = re.compile(
    r"(?:https?://|www\.)[!-~]+|[@#][^\s,。]+|[(\[【][^()\[\]【】]*[)\]】]:?|^\s*(?:\d+|[一二三四五六七八九十]+)[.、](?!\d)"
    r"|[^\w\s,.。;!?、:%°/'~-]"
)
_CLAUSE_END = re.compile(r"[,。;!?\n]|~(?!\d)|\.(?!\d)")
_CHATTER = re.compile(
    "[我你您哈啦哦呀嘛哟噢呢吧]|大家|喜欢|好吃|关注|微信|微博|公众号|视频|链接|点赞|收藏|购买|如图|图片|拍照|老公|孩子|宝宝|如果|可以|不要|不用|建议|注意|否则|因为"
)
_COOKING = re.compile(
    "[炒炸煎蒸炖焖烤卤熏烩煨爆煸涮焗煲熬烙]|红烧|烧[至制]|凉拌|[淋浇]|勾芡|收汁|煮(?![开沸])"
    r"|\b(?:fr[yi]|steam|brais|roast|bak|grill|simmer|boil|stew|smok|poach|toss)"
)
_SHAPING = re.compile(
    r"切成?[丝片丁块段条末]|剁|[腌裹酿包卷拌]|\b(?:slic|dic|shred|minc|marinat|stuff|wrap|coat)"
)


def trim(recipe: Recipe) -> Recipe:
    """The main ingredients and the steps that matter, in about 150 characters."""
    if recipe.source == "starter":
        return recipe
    name = name_keys(recipe.name)[-1] if recipe.source == "public" else recipe.name
    ingredients = _fitting(main_ingredients(recipe)[:_MOST_INGREDIENTS], BUDGET // 2)
    room = BUDGET - len(name) - sum(map(len, ingredients))
    # A kitchen describes its dish; a recipe site's description is the author's diary.
    described = _clauses([recipe.description]) if recipe.source == "kitchen" else []
    description = ",".join(_fitting(described, room // 2 if recipe.instructions else room))
    steps = _steps_that_matter(_clauses(recipe.instructions), ingredients, room - len(description))
    return replace(recipe, name=name, ingredients=ingredients, instructions=steps, description=description)


def _clauses(lines: Iterable[str]) -> list[str]:
    texts = (_NOISE.sub("", normalise(line)) for line in lines)
    clauses = (" ".join(clause.split()) for text in texts for clause in _CLAUSE_END.split(text))
    return list(dict.fromkeys(clause for clause in clauses if clause and not _CHATTER.search(clause)))


def _steps_that_matter(clauses: list[str], ingredients: Sequence[str], room: int) -> tuple[str, ...]:
    def worth(clause: str) -> float:
        foods = sum(
            2 / place
            for place, name in enumerate(ingredients, 1)
            if name[:2] in clause or name[-2:] in clause
        )
        action = 2 * bool(_COOKING.search(clause.casefold())) + bool(_SHAPING.search(clause.casefold()))
        return (action + min(foods, 2) - len(clause) / _LONGEST_CLAUSE) if action else 0

    useful = sorted((clause for clause in clauses if worth(clause) > 0), key=worth, reverse=True)
    return tuple(sorted(_fitting(useful or clauses, room), key=clauses.index))


def _fitting(texts: Iterable[str], room: int) -> tuple[str, ...]:
    """Each text in turn that there is still room for, with a separator."""
    kept: list[str] = []
    for text in texts:
        if len(text) < room:
            kept.append(text)
            room -= len(text) + 1
    return tuple(kept)
