"""A key to the Chinese in a menu's prices and marks, which are printed as written."""

import re
from collections.abc import Sequence

from ..documents import Dish
from ..lexicon import is_traditional, normalise

_MEANINGS = {
    "元": "yuan",
    "时价": "market price",
    "市价": "market price",
    "会员价": "members' price",
    "不辣": "not spicy",
    "微辣": "mildly spicy",
    "中辣": "medium spicy",
    "重辣": "very spicy",
    "特辣": "extra spicy",
    "辣": "spicy",
    "特大": "extra large",
    "大": "large",
    "中": "medium",
    "小": "small",
    "半只": "half",
    "半": "half",
    "全": "whole",
    "每": "per",
    "起": "and up",
    "份": "portion",
    "例": "regular portion",
    "位": "person",
    "人": "people",
    "斤": "500 g",
    "只": "each",
    "个": "piece",
    "块": "piece",
    "条": "piece",
    "根": "piece",
    "串": "skewer",
    "碗": "bowl",
    "杯": "glass",
    "壶": "pot",
    "扎": "jug",
    "瓶": "bottle",
    "支": "bottle",
    "罐": "can",
    "听": "can",
    "笼": "basket",
    "套": "set",
    "打": "dozen",
    "热": "hot",
    "冰": "iced",
    "冻": "iced",
}
# A menu in Traditional characters may be from anywhere, and 元 and 斤 vary with the place.
_TRADITIONAL = {"元": "local currency", "斤": "catty, 500 to 600 g"}
_WORD = re.compile("|".join(_MEANINGS))


def legend(dishes: Sequence[Dish]) -> dict[str, str]:
    traditional = is_traditional("".join(dish.source for dish in dishes))
    meanings = _MEANINGS | (_TRADITIONAL if traditional else {})
    return {
        text[found.start() : found.end()]: meanings[found[0]]
        for text in (f"{dish.price or ''} {dish.marks or ''}" for dish in dishes)
        for found in _WORD.finditer(normalise(text))
    }
