"""Where the prices stand in a line of text. Prices are found and never interpreted."""

import re
from dataclasses import dataclass

from ..lexicon import HAN, has_chinese, normalise

SERVING = "份例位只隻个個件条條串碗杯壶壺瓶罐听聽支扎打斤两兩盅锅鍋煲盘盤碟笼籠客套片块塊包根粒颗顆桌席人磅盒"
SIZE = (
    rf"(?:(?:特大|超大|[大中小半全整单單双雙一每])[{SERVING}]?|[例杯壶壺瓶罐扎冷热熱冰冻凍][牌份饮飲]?"
    r"|(?:会员|會員|[原现現特单單售])[价價]|会员|會員|堂食|外[卖賣带帶]"
    r"|(?<![A-Za-z])(?i:small|medium|large|regular|half|whole|sm|lg|pt|qt|xl|[sml])\.?(?![A-Za-z]))"
)
# Words that make the number before them a quantity: 6 个, 330 ml.
MEASURE = rf"(?:[{SERVING}度寸吋年克升]|毫升|公斤|(?i:ml|l|k?g|oz|lbs?|pcs?|pieces?|inch))"

_SIGN = (
    r"(?:(?:HK|NT|US|AU|CA|NZ|[SAC])?[$＄]|[¥￥€£￡]|(?<![A-Za-z])(?i:RMB|RM|CNY|USD|HKD|NTD?|TWD|SGD|MOP))"
)
_AMOUNT = r"\d++(?:[.,．]\d+)*+"
# 块 also counts pieces, and a sign before another amount belongs to that one.
_UNIT = rf"(?:[元圆圓蚊](?![宝寶宵])|[块塊][钱錢]?(?=\s*(?:$|[/／]))|[美港欧歐]元|(?i:yuan)|{_SIGN}(?!\s?\d))"
_PER = rf"(?:\s?[/／每]\s?(?:\d*\s?[半一]?{MEASURE}|(?i:each|ea|person|p))(?![A-Za-z])|\s(?i:each|ea)\b)"
_MARKET = (
    r"(?:[时時市][价價]|(?:[价價]格)?面[议議]"
    r"|(?<![A-Za-z])(?:(?i:(?:market|seasonal) price)|M\.?P\b\.?|S\.P\b\.?))"
)
_BARE = re.compile(rf"{_AMOUNT}")
_ONE = re.compile(
    rf"(?:(?:{_SIGN}\s?)?{_AMOUNT}(?:\s?[/／]?{_UNIT})?|{_MARKET}){_PER}?(?:起(?![{HAN}]))?"
    rf"(?:[-+](?=\s*$))?"
)
_LABEL = rf"(?:[(（]{SIZE}[)）]|{SIZE})"
_LEADING_LABEL = re.compile(rf"{_LABEL}[\s:：]*$")
_TRAILING_LABEL = re.compile(rf"\s?{_LABEL}(?![{HAN}\w])")
_BETWEEN = re.compile(
    rf"(?:\s?{_LABEL}(?=[\s/／|,，;；、]))??[\s/／|,，;；、~～–—-]*(?P<label>{_LABEL}[\s:：]*)?"
)
_QUANTITY = re.compile(rf"[^\s,，;；、|。]|\s+{MEASURE}(?![{HAN}A-Za-z])")
BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_CHOICE = re.compile(r"(?:套餐|[A-Za-z×#第])$")


@dataclass(frozen=True, slots=True)
class _Run:
    """Amounts that belong together, such as 88/58元."""

    start: int
    end: int
    certain: bool
    labelled: bool = False


def is_price(text: str) -> bool:
    """Whether a cell holds prices and nothing else."""
    text = text.strip()
    if _ONE.fullmatch(text):
        return True
    spans = find_prices(f"菜 {text}")
    return len(spans) == 1 and not _LEADING_LABEL.sub("", text[: spans[0][0] - 2]) and spans[0][1] > len(text)


def amounts(price: str) -> list[float]:
    """The figures of a price, for comparing two readings of it. The 10 of "$88/10人" is not one."""
    figures = (figure[0] for one in _ONE.finditer(normalise(price)) if (figure := _BARE.search(one[0])))
    plain = (re.sub(r"[.,](?=\d{3}(?!\d))", "", figure).replace(",", ".") for figure in figures)
    return [float(figure) for figure in plain if figure.count(".") < 2]


def has_currency(text: str) -> bool:
    return any(not _BARE.fullmatch(found[0]) for found in _ONE.finditer(text))


def find_prices(line: str) -> list[tuple[int, int]]:
    """The start and end of each price, with its sizes and units, leaving out numbers in names."""
    spans: list[tuple[int, int]] = []
    runs = _runs(line)
    for at, run in enumerate(runs):
        floor = spans[-1][1] if spans else 0
        start, end = run.start, run.end
        if run.labelled and (label := _LEADING_LABEL.search(line, max(floor, start - 12), start)):
            start = label.start()
        elif label := _TRAILING_LABEL.match(line, end):
            end = label.end()
        next_price = runs[at + 1].start if at + 1 < len(runs) else None
        if _is_a_price(line, _Run(start, end, run.certain), floor, next_price):
            spans.append((start, end))
    return spans


def _runs(line: str) -> list[_Run]:
    # "(12)" and "(加蛋2元)" are remarks, while "(38元)" is a price.
    plain = BRACKETS.sub(_blank_remark, line)
    runs: list[_Run] = []
    for found in _ONE.finditer(plain):
        certain = not _BARE.fullmatch(found[0])
        last = runs[-1] if runs else None
        between = last and _BETWEEN.fullmatch(line, last.end, found.start())
        if not certain and _numbers_a_dish(line, found.end(), bool(between and between[0].isspace())):
            continue
        if last and between and not (between[0].isspace() and _ends_a_name(line, last, certain)):
            labelled = last.labelled or bool(between["label"])
            runs[-1] = _Run(last.start, found.end(), last.certain or certain, labelled)
        else:
            runs.append(_Run(found.start(), found.end(), certain))
    return runs


def _numbers_a_dish(line: str, end: int, follows_price: bool) -> bool:
    """Whether a figure is the next dish's number, as the 2 in "拍黄瓜 12  2.口水鸡 28"."""
    closers = ".．)）、" if follows_price else ".．)）"
    return line[end : end + 1] in closers and has_chinese(line[end + 1 : end + 3])


def _blank_remark(brackets: re.Match[str]) -> str:
    inside = brackets[0][1:-1]
    return brackets[0] if _ONE.fullmatch(inside) and has_currency(inside) else "_" * len(brackets[0])


def _ends_a_name(line: str, run: _Run, before_certain: bool) -> bool:
    """Whether the first of two spaced numbers is part of the name: 国窖1573 880, 饺子 12 $8."""
    attached = line[run.start - 1 : run.start].isalpha()
    return not run.certain and not run.labelled and (before_certain or attached or _is_vintage(line, run))


def _is_vintage(line: str, run: _Run) -> bool:
    """Years and the brands named after them; a banquet's price is round or ends in a lucky 8."""
    return re.fullmatch(r"(?:1[4-9]|20)\d[1-79]|19[0-7]\d|20[12]\d", line[run.start : run.end]) is not None


def _is_a_price(line: str, run: _Run, floor: int, next_price: int | None) -> bool:
    before, after = line[floor : run.start], line[run.end :]
    if not any(map(str.isalpha, before)):
        # A price may lead its dish, though not in 10元小吃.
        return run.certain and not floor and next_price is None and not after[:1].isalpha()
    if run.certain:
        in_name = line[run.end - 1] in "价價" and has_chinese(after[:1])
        return not in_name
    if _QUANTITY.match(after) or (_CHOICE.search(before) and not _is_set_price(before, run)):
        return False
    if not after.strip():
        return not (before[-1].isalpha() and _is_vintage(line, run))
    if next_price is not None and not has_chinese(line[run.end : next_price]):
        return False
    inside_english = not has_chinese(before.split()[-1]) and before.rstrip()[-1] != "…"
    return not _is_vintage(line, run) and not (inside_english and re.match(r"\s+[A-Za-z]", after))


def _is_set_price(before: str, run: _Run) -> bool:
    """套餐2 is a choice and 套餐288 a price."""
    return before.endswith("套餐") and run.end - run.start > 1
