"""One typed line, taken apart: number, name, English, price and marks."""

import re
from dataclasses import replace

from ..lexicon import HAN, has_chinese
from .prices import MEASURE, SIZE, find_prices
from .records import Dish

# Longer text is a paragraph, and is not searched for prices.
MAX_LINE_CHARACTERS = 1000

_PICTOGRAPH = "\u2600-\u27bf\u2b50\u2b55\u3297\u3299\u203b\U0001f000-\U0001faff"
_MARK = re.compile(rf"(?![❶-➿])[{_PICTOGRAPH}][\ufe0f\u200d]*|(?<=[{HAN}])\*+(?=\s|$)")
_MARKS = re.compile(rf"[(（](?:{_MARK.pattern})+[)）]|(?:{_MARK.pattern})+")
# Zero-width characters, and the pairs of stars around Markdown's bold text.
_NOISE = re.compile(r"[\u200b\u200e\u200f\u2060\ufeff]|\*\*([^*]+)\*\*")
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
FILLER = " \t\u3000\u00a0.．。…⋯·‧・•_-－–—─~:：,，;；、|｜/=\\"
_ENGLISH_AFTER = re.compile(rf"(?:(?<=[{HAN})）])|\s)[(（\"“]?(?:\d+\s)?[A-Za-zÀ-ɏ][^{HAN}]*$")
_ENGLISH_BEFORE = re.compile(rf"([A-Za-z][A-Za-zÀ-ɏ'’&.,()/-]*(?: [\w'’&.,()/-]+?)+?)[\s/|(（-]*(?=[{HAN}])")
_WORDS = re.compile(r"(?<![\dA-Za-z])[A-Za-zÀ-ɏ][a-zß-ɏ]{2}|[A-Z]{2,} [A-Z]{3,}|[A-Z]{5}")
_PORTION = re.compile(rf"{SIZE}|\d\s?{MEASURE}(?![A-Za-z])")


def parse_dish(text: str) -> Dish:
    """Text that stands for one dish. If it cannot be taken apart as one, all of it is the name."""
    dishes = parse_dishes(text)
    return dishes[0] if len(dishes) == 1 else Dish(text.strip())


def parse_dishes(line: str) -> list[Dish]:
    """Every dish on a line: several if each has its price, and none if the line holds no name."""
    line = _NOISE.sub(r"\1", line).strip()
    marks = list(_MARKS.finditer(line))
    number, start = _leading_number(plain := _MARKS.sub(lambda mark: " " * len(mark[0]), line))
    # Blanking instead of cutting keeps each mark beside its dish.
    plain = " " * start + plain[start:]
    prices = find_prices(plain) if len(plain) <= MAX_LINE_CHARACTERS else []
    starts = [0, *(len(plain) - len(plain[end:].lstrip(FILLER)) for _, end in prices[:-1])]
    dishes: list[Dish] = []
    for start, end, price in zip(starts, [*starts[1:], len(plain)], prices or [None], strict=True):
        if price:
            dish = _priced(plain[start : price[0]], plain[price[0] : price[1]], plain[price[1] : end])
        else:
            dish = Dish(_tidy(plain))
        own_marks = "".join(mark[0] for mark in marks if start <= mark.start() < end)
        if start:
            number, name_start = _leading_number(dish.source)
            dish = replace(dish, source=dish.source[name_start:])
        if any(map(str.isalpha, dish.source)):
            dishes.append(with_english(replace(dish, number=number, marks=own_marks or None)))
    return _join_translations(dishes)


def parse_name(cell: str, *, numbered: bool) -> Dish:
    """A name whose price stands elsewhere. `numbered` says that its number does too."""
    name = _NOISE.sub(r"\1", cell)
    marks = "".join(_MARKS.findall(name))
    if marks:
        name = _MARKS.sub("", name)
    number, start = (None, 0) if numbered else _leading_number(name)
    return Dish(_tidy(name[start:]) or cell.strip(), number, marks=marks or None)


def parse_heading(text: str) -> Dish:
    """A section's name, apart from its marks and its English."""
    heading = with_english(parse_name(text, numbered=True))
    # Before a dish's name, one word may be a brand.
    word = None if heading.english else re.match(rf"([A-Za-z]{{4,}})\s+(?=[{HAN}])", heading.source)
    return replace(heading, source=heading.source[word.end() :], english=word[1]) if word else heading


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
    return replace(dish, source=source.strip(FILLER), english=english)


def _leading_number(text: str) -> tuple[str | None, int]:
    """The dish's number, and where the text goes on after it and any bullet."""
    bullet = _BULLET.match(text)
    start = bullet.end() if bullet else len(text) - len(text.lstrip())
    found = _NUMBER.match(text, start)
    if found and found.lastgroup and any(map(str.isalpha, text[found.end() :])):
        return found[found.lastgroup], found.end()
    return None, start


def _tidy(name: str) -> str:
    return " ".join(filter(None, map(str.strip, name.replace("\t", "\n").splitlines())))


def _priced(before: str, price: str, after: str) -> Dish:
    """Text after the price is the name if none came before, or else its English or a description."""
    if before.endswith(("(", "（")) and after.startswith((")", "）")):
        before, after = before[:-1], after[1:]
    name, tail = _tidy(before.rstrip(FILLER)), _tidy(after.strip(FILLER))
    if not name or not any(map(str.isalnum, tail)):
        return Dish(name or tail, price=price)
    if has_chinese(name) and not has_chinese(tail) and _WORDS.search(tail) and not _WORDS.search(name):
        return Dish(name, price=price, english=tail)
    return Dish(name, price=price, description=tail)


def _join_translations(dishes: list[Dish]) -> list[Dish]:
    """Make one dish of "炒饭 $9 Fried Rice $9"."""
    if len(dishes) == 2:
        first, second = dishes
        if first.price == second.price and has_chinese(first.source) and not has_chinese(second.source):
            return [replace(first, english=second.source)]
    return dishes
