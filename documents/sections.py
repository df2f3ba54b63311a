"""Telling section headings from dishes, in typed text and in tables alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..lexicon import normalise
from .records import Dish

_RULE = r"[-=*~_—–─━═＝～◆◇●■]"
_DECORATED = re.compile(
    rf"""[【\[〖《「<]\s*(?P<bracketed>[^】\]〗》」>]+?)\s*[】\]〗》」>](?P<english>[A-Za-z &]*)[:：]?
    | \#{{1,6}}\s*+(?!\d)(?P<hashed>.+?)[\s#]*
    | {_RULE}++\s*+(?P<ruled>.+?)\s*{_RULE}+
    | (?:[一二三四五六七八九十]+[、.．]|[(（][一二三四五六七八九十]+[)）])\s*(?P<counted>\D+?)[:：]?
    | (?P<introducing>[^:：]+?)\s*[:：]""",
    re.VERBOSE,
)
_LONGEST_HEADING = 60
_SECTION_WORD = re.compile(
    r"(?:类|系列|专区|篇|推荐|精选|[凉冷热前头主荤素川湘粤]菜|(?:招牌|特色|家常|时令)菜?|冷[盘盆]|头盘|[热小]炒|主食|点心"
    r"|小[吃食]|甜[品点]|饮[品料]|酒水|汤[品羹]|[面饭]食|^(?:汤|海鲜|蔬菜|烧烤|烧腊|套餐|粥粉面饭))$"
    r"|^(?:appeti[sz]ers|starters|soups|mains|sides|desserts|drinks|beverages|specials)$"
)
_DISH_WORD = re.compile(
    r"..[鱼鸡鸭鹅鸽肉虾蟹蛙丁丝片块排骨翅爪肠肚腐蛋瓜茄豆笋菇饭面粉汤粥饺包饼](?:\(.*\))?$"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A line or row that holds a name, before it is known to be a dish."""

    dish: Dish
    # Its decoration or its merged cells have already shown it to be a heading.
    marked: bool = False
    # Nothing stands beside the name: no price, number or description.
    bare: bool = False
    after_blank: bool = False


def decorated_heading(text: str) -> str | None:
    """The name inside 【凉菜】, "热菜：", "--- 汤类 ---" or "# 主食"."""
    found = _DECORATED.fullmatch(text.strip()) if len(text) <= _LONGEST_HEADING else None
    name = " ".join(part.strip() for part in found.groups() if part) if found else ""
    return name if any(map(str.isalpha, name)) else None


def is_section_word(text: str) -> bool:
    return _SECTION_WORD.search(normalise(text).casefold().replace(" ", "")) is not None


def looks_like_dish(text: str) -> bool:
    return _DISH_WORD.search(normalise(text)) is not None


def find_headings(entries: Sequence[Entry]) -> set[int]:
    """Which entries are headings. Unless marked, a heading is a bare name in a list that is not bare."""
    headings = {at for at, entry in enumerate(entries) if entry.marked}
    full = [at for at, entry in enumerate(entries) if not entry.bare]
    if not full:
        return headings
    # A menu with headings opens with one; in any other, a bare name is a dish that lacks its price.
    uses_plain_headings = full[0] > 0 and not entries[full[0] - 1].marked
    double_spaced = all(entries[at].after_blank for at in full[1:]) and len(full) > 2
    for at, (entry, below) in enumerate(pairwise(entries)):
        if not entry.bare or entry.marked:
            continue
        name = entry.dish.source
        if is_section_word(name):
            headings.add(at)
        elif not below.bare and not (at and entries[at - 1].marked):
            set_apart = entry.after_blank and not double_spaced
            if sum([set_apart, uses_plain_headings, not looks_like_dish(name)]) >= 2:
                headings.add(at)
    return headings


def is_guess(heading: Entry) -> bool:
    """Whether only its position made this a heading, so that it may be a dish without a price."""
    return not heading.marked and not is_section_word(heading.dish.source)
