"""One typed line, taken apart: number, name, English, price and marks."""

import re
from dataclasses import replace

from ..lexicon import HAN, has_chinese
from .prices import MEASURE, SIZE, find_prices
from .records import Dish, InputError

# Longer text is a paragraph, and is not searched for prices.
MAX_LINE_CHARACTERS = 1000

_PICTOGRAPH = "\u2600-\u27bf\u2b50\u2b55\u3297\u3299\u203b\U0001f000-\U0001faff"
_MARK = re.compile(rf"(?![❶-➿])[{_PICTOGRAPH}][\ufe0f\u200d]*|(?<=[{HAN}])\*+(?=\s|$)")
_MARKS = re.compile(rf"[(（](?:{_MARK.pattern})+[)）]|(?:{_MARK.pattern})+")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_BULLET = re.compile(r"\s*(?:[•·‧・●○◎◆◇■□▪▫▲△▶►➔-➿→]+|[-*+>–—](?=\s))\s*")
_CODE = r"(?:[A-Za-zＡ-Ｚ]{1,3}-?)?\d{1,4}[A-Za-z]?"
_NUMBER = re.compile(
    rf"""(?:No\.?\s?|[#＃])(?P<tagged>{_CODE})[.、:：\s]*
    | [(（\[【](?P<bracketed>{_CODE})[)）\]】]\s*
    | (?P<circled>[①-⒛❶-➓])[.、\s]*
    | (?P<closed>{_CODE})\s?(?:[、)）]|[.．:：](?!\d{{1,2}}(?!\d))(?![.．]))\s*
    | (?P<spaced>(?:[A-Za-z]{{1,3}}-?\d{{1,4}}|0\d+|\d{{1,3}})[a-z]?)\s+(?:[-–]\s+)?
        (?!\s|{MEASURE}(?![{HAN}A-Za-z])|[Uu][Pp]\b|[寸吋度]|人[份套]|[元$¥￥])
    | (?P<attached>[A-Z]-?\d{{2,3}}|0\d+)(?=[{HAN}])(?!和牛)""",
    re.VERBOSE,
)
# What stands between a name and its price: dot leaders, dashes, colons and table rules.
_FILLER = " \t\u3000\u00a0.．。…⋯·‧・•_-－–—─~:：,，;；、|｜/=\\"
_ENGLISH_AFTER = re.compile(rf"(?:(?<=[{HAN})）])|\s)[(（\"“]?(?:\d+\s)?[A-Za-zÀ-ɏ][^{HAN}]*$")
_ENGLISH_BEFORE = re.compile(rf"([A-Za-z][A-Za-zÀ-ɏ'’&.,()/-]*(?: [\w'’&.,()/-]+?)+?)[\s/|(（-]*(?=[{HAN}])")
_WORDS = re.compile(r"(?<![\dA-Za-z])[A-Za-zÀ-ɏ][a-zß-ɏ]{2}|[A-Z]{2,} [A-Z]{3,}")
_PORTION = re.compile(rf"{SIZE}|\d\s?{MEASURE}(?![A-Za-z])")


def parse_line(text: str) -> Dish:
    """The dish on one typed line, such as "A12. 水煮鱼(大/小) 88/58元 🌶"."""
    if not text.strip():
        raise InputError("The dish's name is empty; type a name such as 宫保鸡丁.")
    dishes = parse_dishes(text)
    return dishes[0] if len(dishes) == 1 else Dish(text.strip())


def parse_dishes(line: str) -> list[Dish]:
    """Every dish on a line: several if each has its price, and none if the line holds no name."""
    line = _INVISIBLE.sub("", line).strip()
    marks = list(_MARKS.finditer(line))
    plain = _MARKS.sub(lambda mark: " " * len(mark[0]), line) if marks else line
    number, start = _leading_number(plain)
    # Blanking instead of cutting keeps each mark beside its dish.
    plain = " " * start + plain[start:]
    prices = find_prices(plain) if len(plain) <= MAX_LINE_CHARACTERS else []
    dishes: list[Dish] = []
    for price_start, price_end in prices or [(len(plain), len(plain))]:
        if dishes:
            number, skipped = _leading_number(plain[start:price_start].lstrip(",，;；、|"))
            start = price_start - len(plain[start:price_start].lstrip(",，;；、|")) + skipped
        name, price = plain[start:price_start], plain[price_start:price_end] or None
        if price and name.endswith(("(", "（")):
            name, price_end = name[:-1], price_end + 1
        until = price_end + len(plain[price_end:]) - len(plain[price_end:].lstrip())
        is_last = not prices or price_start == prices[-1][0]
        own = [
            mark[0]
            for mark in marks
            if (not dishes or mark.start() >= start) and (is_last or mark.start() < until)
        ]
        name = name.rstrip(_FILLER) if price else name
        dish = Dish(_tidy(name), number, price, marks="".join(own) or None)
        dishes.append(_with_tail(dish, plain[price_end:].strip(_FILLER)) if is_last else dish)
        start = until
    return _join_translations([with_english(dish) for dish in dishes if any(map(str.isalpha, dish.source))])


def parse_name(cell: str, *, numbered: bool) -> Dish:
    """A name whose price stands elsewhere. `numbered` says that its number does too."""
    name = _INVISIBLE.sub("", cell)
    marks = "".join(_MARKS.findall(name))
    if marks:
        name = _MARKS.sub("", name)
    number, start = (None, 0) if numbered else _leading_number(name)
    return Dish(_tidy(name[start:]) or cell.strip(), number, marks=marks or None)


def with_english(dish: Dish) -> Dish:
    """The dish with English that follows or precedes its Chinese name moved to `english`."""
    name = dish.source
    if len(name) > MAX_LINE_CHARACTERS or not _WORDS.search(name) or not has_chinese(name):
        return dish
    if after := _ENGLISH_AFTER.search(name):
        source, english = name[: after.start()], after[0]
    elif before := _ENGLISH_BEFORE.match(name):
        source, english = name[before.end() :], before[1]
        source = source.rstrip(")）") if before[0].endswith(("(", "（")) else source
    else:
        return dish
    english = english.strip()
    if re.fullmatch(r"[(（][^()（）]*[)）]", english):
        english = english[1:-1]
    if not _WORDS.search(_PORTION.sub("", english)) or has_chinese(english):
        return dish
    return replace(dish, source=source.strip(_FILLER), english=english)


def _leading_number(text: str) -> tuple[str | None, int]:
    """The dish's number, and where the text goes on after it and any bullet."""
    bullet = _BULLET.match(text)
    start = bullet.end() if bullet else len(text) - len(text.lstrip())
    found = _NUMBER.match(text, start)
    if found and found.lastgroup and any(map(str.isalpha, text[found.end() :])):
        return found[found.lastgroup], found.end()
    return None, start


def _tidy(name: str) -> str:
    return re.sub(r"\s*[\t\r\n]\s*", " ", name.strip())


def _with_tail(dish: Dish, tail: str) -> Dish:
    """Text after the price is the name if there is none yet, or its English, or a description."""
    if not any(map(str.isalpha, tail)):
        return dish
    if not dish.source:
        return replace(dish, source=_tidy(tail))
    if has_chinese(dish.source) and not has_chinese(tail) and not _WORDS.search(dish.source):
        return replace(dish, english=tail)
    return replace(dish, description=tail)


def _join_translations(dishes: list[Dish]) -> list[Dish]:
    """Make one dish of "炒饭 $9 Fried Rice $9"."""
    if len(dishes) == 2:
        first, second = dishes
        if first.price == second.price and has_chinese(first.source) and not has_chinese(second.source):
            return [replace(first, english=second.source)]
    return dishes
