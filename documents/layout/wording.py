"""What a piece of Chinese says about itself: food, a heading, a badge or a sentence."""

import re
from functools import lru_cache

from ...lexicon import FOODS, HAN, Part, load_lexicon, normalise, split_terms
from ..headers import role_of
from ..notes import is_title
from ..prices import BRACKETS
from ..sections import decorated_heading, is_section_word

_BADGE = re.compile(
    r"\W*(?:(?:[店主大总]?[长厨]|..)?推[荐介]|招牌|新品?|人气|热[卖销]|必[点吃]|爆款|特价|[微中特重不]?辣+|元|[份例])\W*"
)
_LIST = re.compile(r"[、,。!;]|\+.*\+|/.*/|^(?:[配主用食原]料|食材|口味|内?含|赠送?|附)[:\s]")
_PATTER = re.compile(
    r"[请您我们的了是吗吧]|欢迎|光临|扫[码一]|关注|免费|浪费|光盘|服务|[订定送点][餐座]|优惠|活动|会员|充值|图片|为准"
    r"|[满减送打]\d|\d折|二维码|公众号|版权|素材|图网|小红书|大众点评|美团|抖音|有限公司|加盟|好味道|by:|营业|健康|美食"
)
_HOUSE = re.compile(r"(?:[店馆楼厅坊轩阁居苑府屋铺庄社]|酒家|食堂|排档|厨房)\W*$")
_BANQUET = re.compile(r"套餐|[宴席桌]|[\d/]\s?人")
_PRICE_GROUP = re.compile(r"(?:专?区|系列|类|一律|全部|每[份款样]|均价?|任选|以下.*)")


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[Part, ...]:
    return tuple(split_terms(BRACKETS.sub("", text)[:60], load_lexicon()))


def names_food(text: str) -> bool:
    """Whether the lexicon knows most of it, and finds something to eat or drink in it."""
    words = words_of(text)
    unknown = sum(len(word.text) for word in words if word.role == "unknown")
    return any(word.role in FOODS for word in words) and unknown * 2 < sum(len(word.text) for word in words)


def names_section(text: str) -> bool:
    words = words_of(text)
    listed = bool(words) and words[-1].role == "section" and not any(w.role in FOODS for w in words[:-1])
    bare = BRACKETS.sub("", text)
    return listed or is_section_word(bare) or bare.endswith("料理") or decorated_heading(text) is not None


def names_an_animal(text: str) -> bool:
    """羊肉 or 鸡, alone, heads a section more often than it is a dish."""
    return len(text) <= 2 and [word.role for word in words_of(text)] in (["meat"], ["seafood"])


def is_badge(text: str) -> bool:
    return _BADGE.fullmatch(normalise(text)) is not None


def is_aside(text: str) -> bool:
    """Bracketed text, a list of ingredients or a sentence."""
    outside = BRACKETS.sub("", normalise(text)).strip()
    return not outside or outside[0] == "(" or _LIST.search(outside) is not None


def is_patter(text: str) -> bool:
    """A slogan, a title, a column's header or the restaurant's name."""
    plain = BRACKETS.sub("", normalise(text)).casefold()
    is_header = role_of(plain) in ("dish", "name", "price", "number", "other") and not is_section_word(plain)
    return bool(_PATTER.search(plain) or _HOUSE.search(plain) or is_title(plain) or is_header)


def is_banquet(text: str) -> bool:
    return _BANQUET.search(normalise(text)) is not None


def heads_a_price(text: str) -> bool:
    """The words of "10元区" or "一律 8元", which price everything below them."""
    return _PRICE_GROUP.fullmatch(normalise(text)) is not None


def chinese_length(text: str) -> int:
    return len(re.findall(f"[{HAN}]", BRACKETS.sub("", text)))
