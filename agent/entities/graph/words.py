"""Words as the graph compares them: without case, accents or punctuation, and Chinese in one script."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import regex

from ....lexicon import normalise, segment
from ...languages import UNSPACED, Language

_WORD = regex.compile(rf"[{UNSPACED}]\p{{M}}*|[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+|&", regex.V1)
_ASCII_WORD = re.compile("[a-z0-9]+|&")
_ACCENT = re.compile("[\u0300-\u036f]")
_SAME_WORD = {"&": "and", "st": "saint", "mt": "mount"}


class Word(NamedTuple):
    key: str
    start: int
    end: int
    joined: bool = False
    """Whether it is a character in the middle or at the end of a Chinese word."""


@lru_cache(maxsize=65_536)
def _folded(word: str) -> str:
    folded = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", word.casefold())))
    return _SAME_WORD.get(folded, folded)


def words(text: str) -> list[Word]:
    """In a script without spaces, each character is a word."""
    return [Word(_folded(word[0]), *word.span()) for word in _WORD.finditer(normalise(text))]


def words_of(text: str, source: Language) -> list[Word]:
    """With Chinese characters marked by the words that they form, so that 虾 is not found in 龙虾."""
    if source.code != "zh":
        return words(text)
    starts = {0, *accumulate(map(len, segment(normalise(text))))}
    return [word._replace(joined=word.start not in starts and not word.key.isascii()) for word in words(text)]


def runs_of_words(
    text: Sequence[Word], look_ahead: Callable[[str], tuple[bool, bool]]
) -> Iterator[tuple[Sequence[Word], str]]:
    """Each run that is a name, with its key. `look_ahead` says if a key is a name, and if it begins one."""
    for first in (at for at, word in enumerate(text) if not word.joined):
        key = ""
        for last in range(first, len(text)):
            key = f"{key} {text[last].key}".lstrip()
            is_name, goes_on = look_ahead(key)
            if is_name and not (last + 1 < len(text) and text[last + 1].joined):
                yield text[first : last + 1], key
            if not goes_on:
                break


def name_key(name: str) -> str:
    if name.isascii():
        return " ".join([_SAME_WORD.get(word) or word for word in _ASCII_WORD.findall(name.lower())])
    return " ".join(map(_folded, _WORD.findall(normalise(name))))
