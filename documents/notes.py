"""Saying what a reader left out."""

import re
from collections.abc import Sequence

from ..lexicon import normalise
from .cells import printable

_LISTED = 10
_QUOTED_CHARACTERS = 30

_FOOTER = re.compile(
    r"""\W*(?: (?:合计|总计|小计|共计|总价|总额|平均[价值]?|(?:sub|grand\s)?totals?)(?:\W|\d|$)
        | (?:注意?|备注|说明|提示|温馨提示|notes?|制表人?|日期|更新\w*)\s*:
        | (?:全场|消费|每)?满\s?\d+\s?元?\s?[减送赠]
        | 第\s*\d+\s*页 | page\s\d | (?:n/a|ref!|value!|name\?|div/0!)$ )""",
    re.VERBOSE,
)
_ANNOUNCEMENT = re.compile(
    r"""^\W*(?:以上|本店(?!招牌|特色|推荐|秘制|自)|欢迎|谢[谢绝]|thank\syou|welcome\b|(?:all\s)?prices\s)
    | 电话|热线|地址|营业时间|微信|传真|仅供参考 | \b(?:tel|phone|fax|address|hours|wi-?fi)\b\s*[.:]
    | (?<![\d/.-])(?: \d{3,4}[-.]\d{3,4}[-.]\d{4} | \(\d{2,4}\)\s?\d{3,4}[-\s]?\d{4}
        | 0\d{1,3}-\d{7,8} | 1[3-9]\d[-\s]?\d{4}[-\s]?\d{4} )(?!\d)
    | \d(?::\d\d|\s?[ap]m)\s?(?:[ap]m)?\s?(?:[-–—~至到]|to)\s?\D{0,2}\d
    | [路街道巷]\s?\d+\s?号 | ^\d+\s[a-z\s]{2,30}\s(?:st|street|ave|avenue|rd|road|blvd)(?:[.,]|$)
    | ^(?:https?://|www\.) | \w@\w+\.[a-z]""",
    re.VERBOSE,
)
_TITLE = re.compile(r"(?i)(?:菜[单單谱譜]|[价價][目格][表单單]|餐牌|\bmenu)\W*$")


def is_title(text: str) -> bool:
    return _TITLE.search(text) is not None


def is_notice(text: str, *, priced: bool) -> bool:
    """Whether text is a total or a footnote, or has no price and is an address, a phone number or hours."""
    text = normalise(text[:200]).casefold()
    return bool(_FOOTER.match(text) or (not priced and _ANNOUNCEMENT.search(text)))


def listing(where: str, what: str, unit: str, items: Sequence[tuple[int, str]]) -> list[str]:
    """One note, or none, that names rows or lines with the start of their text."""
    quoted = [f"{unit} {at} ({shortened(text)})" for at, text in sorted(items)[:_LISTED]]
    more = f" and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return [f"{where}: {what}: {', '.join(quoted)}{more}."] if items else []


def shortened(text: str) -> str:
    text = " ".join(printable(text).split())
    return text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}…"
