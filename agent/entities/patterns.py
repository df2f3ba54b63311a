"""Entities with a shape of their own: addresses, codes and figures. Nearly all are copied."""

import ipaddress
from collections.abc import Iterator
from decimal import Decimal

import regex

from ..languages import UNSPACED, Language
from .entity import Entity

LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}_]--[{UNSPACED}]]"
"""A character that would join on to a word."""

_START, _END = rf"(?<!{LETTER})", rf"(?!{LETTER})"
# A repeat that can start again inside its own match is bounded, or a long line would take quadratic time.
_FIGURE = r"(?:\d{1,3}(?:[\u00a0\u202f'’]\d{3}){1,12}(?:[.,]\d+)?|\d++(?:[.,]\d++){0,12}+|(?<![\w.])\.\d++)"
_SIGNED = rf"(?:(?<!{LETTER}|[)%-])[-−+])?{_FIGURE}"
_MONEY = r"(?:(?:US|HK|NT|AU|CA|NZ|[ACRS])?\p{Sc}|USD|EUR|GBP|CNY|RMB|JPY|HKD|TWD|CHF|CAD|AUD|SGD|INR|KRW)"
_UNIT = r"(?:[kcm]?[gml]|[kMG]?[WB]|mi|oz|lbs?|ft|in|kcal|mins?|hrs?|[hxk]| ?°[CF]?)"
_DOMAINS = "com|org|net|edu|gov|info|biz|io|co|app|dev|ai|eu|uk|de|fr|cn|tw|hk|jp|kr|ru|nl|ca|au|ch|example"
_IN_URL = rf"[^\s<>\"“”«»()\[\]\u3000-\u303f\uff00-\uffef{UNSPACED}]"
_URL_REST = (
    rf"(?:{_IN_URL}|(?<=[/=#][\w%-]*)[{UNSPACED}]+(?=[/&?.\w]*(?:\s|$))|\({_IN_URL}*\))*(?<![.,;:!?'’*])"
)
_PART = rf"{LETTER}++"

# Where several fit at one place, the first wins.
_SHAPES = {
    "placeholder": r"\{\{[^{}]{0,60}\}\}|\$?\{[\w.:!-]{0,40}\}|<(?!https?:)/?[A-Za-z][^<>@]{0,200}>"
    r"|\[[A-Z][A-Z_\d]+\]|%(?:\d\$|\(\w+\))?[sd]\b|\$[A-Z_]{2,}\d*|&#?\w{2,8};|`[^`]{1,200}`",
    "url": rf"{_START}(?i:(?:https?|ftp)://|www\.){_IN_URL}{_URL_REST}",
    "email": rf"(?<![{LETTER}.%+-])[{LETTER}][{LETTER}.%+'-]{{0,63}}@(?:[{LETTER}-]++\.)+{LETTER}{{2,}}",
    "url_": rf"(?<![{LETTER}.-])(?:[A-Za-z\d-]++\.)+(?:{_DOMAINS}){_END}(?::\d+)?(?:/{_URL_REST})?",
    "ip": rf"{_START}(?:(?:\d{{1,3}}\.){{3}}\d{{1,3}}(?:[:/]\d+)?(?!\.?\d)"
    rf"|(?=[\da-fA-F:]{{0,39}}::|(?:\w{{1,4}}:){{7}})(?:[\da-fA-F]{{0,4}}:){{2,7}}[\da-fA-F]{{1,4}}){_END}",
    "bank": rf"{_START}(?:[A-Z]{{2}}\d\d(?: ?[A-Z\d]{{4}}){{2,7}}(?: ?\d[A-Z\d]{{0,2}})?"
    rf"|\d{{4}}(?:[ -]?\d{{4}}){{3}}\d{{0,3}}|\d{{4}}[ -]\d{{6}}[ -]\d{{5}}){_END}",
    "date": rf"{_START}(?:\d{{4}}(?P<bar>[-/.])\d\d?(?P=bar)\d\d?"
    rf"|\d\d?(?P<bar>[-/.])\d\d?(?P=bar)(?:\d{{4}}|\d\d))(?![-/.]?\d){_END}",
    "time": rf"{_START}(?:\d\d?(?:[:.]\d\d)?(?:\s?[-–]\s?\d\d?(?:[:.]\d\d)?)? ?(?:[ap]\.m\.|[ap]m|[AP]M)"
    rf"|\d\d?(?::\d\d){{1,2}}){_END}",
    "phone": rf"{_START}(?=(?:[-+ .()]{{0,2}}\d){{7}})(?!(?:1[5-9]|20)\d\d[-– ](?:1[5-9]|20)\d\d\b)"
    r"(?:\+\d++(?:[ .-]?\(\d+\))?(?:[ .-]?\d++){0,6}|\(\d{2,5}\)(?:[ .-]?\d++){1,5}"
    rf"|0\d++(?:[ .-]\d{{2,}}+){{0,5}}"
    rf"|\d{{1,4}}(?:-\d{{2,}}+){{1,4}}|\d{{3}}[ .]\d{{3,4}}[ .]\d{{4}}|\d{{10,11}}){_END}",
    "myriad": r"(?<![\d.,])[0-9]+(?:\.[0-9]+)?[万萬亿億](?![\d千百])",
    "currency": rf"{_START}-?(?:{_MONEY} ?{_FIGURE}(?:[kKmM]|bn)?{_END}"
    rf"|{_FIGURE} ?{_MONEY}(?! ?\d){_END})(?![万萬亿億])",
    "percentage": rf"{_START}{_SIGNED} ?[%％‰]",
    "wording": rf"{_START}\d++(?:st|nd|rd|th|s|'s|er|ère|ème|e|º|ª|折|成){_END}",
    "number": rf"{_START}{_SIGNED}(?:[/:]\d++){{0,12}}+{_UNIT}?{_END}(?![-/][\p{{Lu}}]|-\p{{L}}*\d+\p{{L}})",
    "code": rf"(?<![{LETTER}&])[@#]{_PART}(?:[-.]{_PART})*"
    rf"|{_START}(?={LETTER})(?=(?:\p{{L}}{{0,200}}+[-/]){{0,20}}+\p{{L}}{{0,200}}+[\d_])"
    rf"(?!\p{{Ll}}{{3,}}-\d+s?\b){_PART}(?:[-/]{_PART}|\.\d{LETTER}*+)*+"
    rf"|(?<=(?i:code|coupon|voucher|reference|ref\.?)(?: is)?[:：]? [\"“']?)[A-Z]{{4,}}(?:-[A-Z\d]+)*{_END}",
}
_ANY_SHAPE = regex.compile("|".join(f"(?P<{kind}>{shape})" for kind, shape in _SHAPES.items()), regex.V1)
_WORTH_A_LOOK = regex.compile(r"[\d@#<{\[%$&`_]|\w[.:]+[\w/]|[A-Z]{4}")
_MYRIADS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_address(regex.sub(r"[:/]\d+$", "", text) if "." in text else text)
    except ValueError:
        return False
    return True


def shaped_entities(line: str, target: Language) -> Iterator[Entity]:
    for match in _ANY_SHAPE.finditer(line) if _WORTH_A_LOOK.search(line) else ():
        kind, text = (match.lastgroup or "").rstrip("_"), match[0]
        if kind == "myriad" and target.code not in ("zh", "ja"):
            from babel.numbers import format_decimal

            figure = format_decimal(Decimal(text[:-1]) * _MYRIADS[text[-1]], locale=target.locale)
            yield Entity(text, *match.span(), "number", figure, "CLDR")
        # "3rd", "1990s" and 八折 are words of their language, which no other can copy.
        elif kind not in ("wording", "myriad") and any(map(str.isalnum, text) if kind == "code" else text):
            yield Entity.copied(
                line, *match.span(), "code" if kind == "ip" and not _is_address(text) else kind
            )
