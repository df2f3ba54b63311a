"""Dates in words and countries, with their target forms from CLDR."""

import datetime
from collections.abc import Iterator
from functools import cache

import regex
from babel import Locale
from babel.dates import format_date, format_skeleton

from ..languages import Language
from .entity import Entity
from .patterns import LETTER

_LEAP_YEAR = 2000
_DAY = r"(?P<day>[0-3]?[0-9])(?:st|nd|rd|th|er|º)?"
_YEAR = r"(?P<year>[12][0-9]{3})"
_EAST_ASIAN = rf"(?:{_YEAR} ?[年년] ?)?(?P<month>1?[0-9]|0[1-9]) ?[月월](?: ?{_DAY} ?[日号號일])?"
_EVERYDAY_NAMES = {
    "en": {"Turkey": "TR", "Czech Republic": "CZ", "Ivory Coast": "CI", "United States of America": "US"}
}
# Not countries, or as often something else (Georgia, Jersey), or known to CLDR only by a formal name.
_UNSUITABLE = {*"ZZ EU EZ UN QO XA XB GE JE HK MO CD CG MM PS".split()}
_CHINESE_PLACE = "[在去到自从從于於回往]"


@cache
def _months(source: Language) -> dict[str, int]:
    forms = Locale.parse(source.locale).months
    named = {
        name.rstrip("."): number
        for context in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in forms[context][width].items()
    }
    return named | {name.capitalize(): number for name, number in named.items()} | {"Sept": 9}


@cache
def _date_pattern(source: Language) -> regex.Pattern[str]:
    if source.code in ("zh", "ja", "ko"):
        return regex.compile(rf"(?<![\d历曆]){_EAST_ASIAN}(?![\d份])")
    month, of = r"(?P<month>\L<months>)(?:\.(?= \d))?", r"(?: of| de| del)?"
    forms = (
        rf"{_DAY}\.?{of} {month}(?:,?{of} {_YEAR})?",
        rf"{month} (?:the )?{_DAY}(?:,? {_YEAR})?",
        rf"{month}{of} {_YEAR}",
    )
    # In a range such as "5-7 March", half a date would read wrongly.
    pattern = rf"(?<!{LETTER}|\d ?[-–.,:] ?)(?:{'|'.join(forms)})(?!{LETTER}|[.,:]\d| ?[-–] ?\d| ?%)"
    return regex.compile(pattern, regex.V1, months=list(_months(source)))


def dates(line: str, source: Language, locale: str) -> Iterator[Entity]:
    for match in _date_pattern(source).finditer(line) if any(map(str.isdigit, line)) else ():
        year, day = match["year"], match["day"]
        try:
            month = _months(source).get(match["month"]) or int(match["month"])
            date = datetime.date(int(year or _LEAP_YEAR), month, int(day or 1))
        except ValueError:
            continue
        if year and day:
            written = format_date(date, "long", locale)
        elif year or day:
            written = format_skeleton("yMMMM" if year else "MMMMd", date, locale=locale)
        else:
            written = Locale.parse(locale).months["stand-alone"]["wide"][month]
        yield Entity(match[0], *match.span(), "date", written.replace("\u202f", " "), "CLDR")


@cache
def country_names(wanted: Language) -> dict[str, str]:
    """By territory code."""
    names = Locale.parse(wanted.locale).territories.items()
    joined = " and " if wanted.code == "en" else " & "
    return {
        code: name.replace(" & ", joined)
        for code, name in names
        if code.isalpha() and code not in _UNSUITABLE
    }


@cache
def _countries(source: Language) -> tuple[regex.Pattern[str], dict[str, str]]:
    codes = {name: code for code, name in country_names(source).items()} | _EVERYDAY_NAMES.get(
        source.code, {}
    )
    # Elsewhere 中国 is as often "Chinese" as "China".
    before = f"(?<={_CHINESE_PLACE})" if source.code == "zh" else rf"(?<!{LETTER}|-)"
    return regex.compile(
        rf"{before}\L<names>(?!{LETTER}|-|[人菜式语語文])", regex.V1, names=list(codes)
    ), codes


def countries(line: str, source: Language, target: Language) -> Iterator[Entity]:
    pattern, codes = _countries(source)
    for match in pattern.finditer(line):
        if name := country_names(target).get(codes[match[0]]):
            yield Entity(match[0], *match.span(), "country", name, "CLDR")


@cache
def capitalised_words(source: Language) -> frozenset[str]:
    """Days, months, languages and countries: capitals that mark no title, folded."""
    locale = Locale.parse(source.locale)
    tables = (
        locale.days["format"]["wide"],
        locale.months["format"]["wide"],
        locale.languages,
        locale.territories,
    )
    everyday = ("us", "u.s", "usa", "uk", "america", "britain", "i", "ok", "tv", "dad", "mum", "mom", "god")
    return frozenset((*(name.casefold() for table in tables for name in table.values()), *everyday))
