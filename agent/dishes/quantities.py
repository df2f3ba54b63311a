"""Counts and measures in a name: 6只, 两位, 52度, 一斤."""

import re

from ...lexicon.patterns import plural, singular

_DIGITS = {**{numeral: value for value, numeral in enumerate("一二三四五六七八九", 1)}, "两": 2}
_UNITS = {
    measure: wording
    for measures, wording in (
        ("只 个 件 粒 块 片 条 颗 枚", "{} piece(s)"),
        ("串", "{} skewer(s)"),
        ("头", "size {}"),
        ("位 人 人份 位用", "for {}"),
        ("份", "{} portion(s)"),
        ("瓶 支", "{} bottle(s)"),
        ("听 罐", "{} can(s)"),
        ("杯", "{} glass(es)"),
        ("斤", "{} catt(y/ies)"),
        ("两", "{} tael(s)"),
        ("克", "{} g"),
        ("公斤", "{} kg"),
        ("毫升", "{} ml"),
        ("盎司 安士", "{} oz"),
        ("寸 吋", "{}-inch"),
        ("度", "{}%"),
        ("年", "{} year(s)"),
    )
    for measure in measures.split()
}


def _number(numeral: str) -> str:
    if numeral[0].isdigit():
        return numeral
    tens, ten, units = numeral.partition("十")
    if ten:
        return str(_DIGITS.get(tens, 1) * 10 + _DIGITS.get(units, 0))
    return "-".join(str(_DIGITS[digit]) for digit in numeral)


def describe_quantity(text: str) -> str:
    measure = max((measure for measure in _UNITS if text[1:].endswith(measure)), key=len)
    number = _number(text.removesuffix(measure))
    if measure == "年" and re.fullmatch(r"(19|20)\d\d", number):
        return number
    return (singular if number == "1" else plural)(_UNITS[measure].format(number))


_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()


def numbers_in(text: str) -> set[str]:
    """Every number that the text gives, in digits, Chinese numerals or English words."""
    chinese = re.findall(
        "[一二两三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]", text.replace("双", "二")
    )
    words = set(re.findall("[a-z]+", text.lower()))
    spelt = (str(value) for value, word in enumerate(_NUMBER_WORDS, 1) if word in words)
    return {*re.findall(r"\d+", text), *map(_number, chinese), *spelt, *(("1", "2") if "半" in text else ())}
