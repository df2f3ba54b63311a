"""A closing bracket of portions and prices, which neither a model nor the memory needs to see."""

import re

from ...lexicon import load_lexicon, normalise
from ...lexicon.text import HAN_RUN
from .reading import read_name
from .wording import title_case

_CLOSING_BRACKET = re.compile(r"(?<=\S)\s*\(([^()]+)\)\s*$")
_PRICE = re.compile(r"\d\s*(?:元|块钱|蚊)|[$¥£€]\s*\d|\d\s*[$¥£€]")


def _in_english(aside: str) -> str:
    priced = re.sub(r"(?<=\d)\s*(元|块钱|蚊)", lambda unit: " " if unit[1] == "蚊" else " yuan ", aside)
    worded = HAN_RUN.sub(lambda run: f" {title_case(read_name(run[0], load_lexicon()).english)} ", priced)
    return re.sub(r" (?=[,;:])", "", " ".join(worded.replace("/", " / ").split()))


def split_prices(source: str) -> tuple[str, str]:
    """The name without a closing bracket that holds prices, and that bracket in English, or ""."""
    bracket = _CLOSING_BRACKET.search(normalise(source))
    if bracket and _PRICE.search(bracket[1]):
        return source[: bracket.start()], f" ({_in_english(bracket[1])})"
    return source, ""


def split_portions(source: str) -> tuple[str, str]:
    """The same for a bracket that holds only portions, such as (大/小)."""
    if bracket := _CLOSING_BRACKET.search(normalise(source)):
        reading = read_name(bracket[0], load_lexicon())
        if all(part.role in ("portion", "quantity", "mark") or part.text.isdigit() for part in reading.parts):
            return source[: bracket.start()], f" ({title_case(reading.english)})"
    return source, ""
