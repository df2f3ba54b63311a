"""What a menu's column holds, going by its header."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .cells import header_key, header_parts
from .prices import SIZE, is_price

_LONGEST_HEADER = 40
_ITEM = "(?:菜[品肴式色目点]?|[商产食饮单货餐]品|品项?|餐点|食物|料理|套餐|酒水)"

# The first pattern to match the whole header, or else one language of it, gives the role.
# "name" is a header that may name the dish; "other" is known, and none of our business.
_ROLES = {
    role: re.compile(pattern)
    for role, pattern in {
        "other": r".*(?:成本|进货?价|cost.+|拼音|pinyin).*|库存|数量|销量|状态|单位|图片|日期"
        r"|规格|电话|姓名|cost|stock|qty|quantity|status|unit|image|photo|date|size|phone",
        "english": r"(?!.*(?:中英|描述|说明|介绍|分类|类别|desc|categ|section))"
        r"(?:.*(?:英文|英语|english).*|(?:name|dish|title)?en(?:name)?|译文|译名|翻译|translation)",
        "dish": rf"(?:中英?文|简体|繁体)?{_ITEM}(?:中文)?(?:名[称字]?)?(?:中文)?"
        r"|中文(?:名[称字]?)?|名称中文|菜单名称?"
        r"|(?:chinese)?dish(?:es)?(?:name)?|(?:item|product|food|menu)name|menuitems?|source"
        r"|(?:name|dish|title)?(?:chinese|zh|cn)(?:name)?",
        "name": r"名[称字]|项目|项目名称|name|title|items?|product|food",
        "price": rf"{_ITEM}?(?:销?售|零售|[单定原现标菜]|会员|堂食|外[卖带]|优惠|折后|促销|{SIZE})?"
        r"价[格钱目位]?(?:元|rmb|\d)?|金额|[a-z]{0,10}prices?[a-z\d]{0,6}|rmb",
        "section": rf"(?:{_ITEM}|菜单|所属|一级)?(?:[分种品大]类|类[别型目]|分组|菜系|系列|栏目)(?:名称?)?"
        r"|菜类|(?:menu)?(?:section|category|group|course|type)(?:name)?",
        "description": rf"{_ITEM}?(?:描述|说明|[介简]绍|简介|内容|详情)|description|desc|details",
        "ingredients": r"(?:主要)?(?:[配主用原材]料|食材)|ingredients",
        "number": rf"{_ITEM}?(?:编[号码]|序号?|代[码号]|号码?)|菜号|货号|#"
        r"|(?:item|dish)?(?:no|number|num|id|code)|sku",
        "marks": r"标[记签]|辣度|属性|marks|tags|spicy",
        "remarks": r"备注|notes?|remarks?|comments?",
    }.items()
}
_SIZE = re.compile(SIZE)


@lru_cache(maxsize=4096)
def role_of(header: str) -> str | None:
    if len(header) > _LONGEST_HEADER:
        return None
    for key in (header_key(header), *header_parts(header)):
        for role, pattern in _ROLES.items():
            if pattern.fullmatch(key):
                return role
    return "size" if any(map(_SIZE.fullmatch, header_parts(header))) else None


def header_strength(row: Sequence[str]) -> int:
    """How many kinds of menu column a row names; 0 if it cannot be a menu's header."""
    if any(cell[:1].isdigit() and is_price(cell) for cell in row):
        return 0
    roles = {role for cell in row if cell and (role := role_of(cell))}
    return len(roles) if len(roles) > 1 or roles & {"dish", "name", "price"} else 0


def is_header_line(line: str) -> bool:
    """Whether a typed line only names columns, like "菜名  价格"."""
    roles = [role_of(word) for word in line.split()]
    return all(roles) and ("price" in roles or header_key(line) in ("菜名", "name"))
