"""The last touches to English: American wording and title case."""

import re
from collections.abc import Collection
from functools import cache

from ...lexicon.entries import read_rows

_SMALL_WORDS = frozenset("a an and the of in on with or for over per to à la de au con".split())
_UNITS = frozenset({"g", "kg", "ml", "oz"})
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


def title_case(english: str) -> str:
    """Capitalise as a menu does, leaving alone what already has a capital or starts with a digit."""

    def capitalised(match: re.Match[str]) -> str:
        word, before = match[0], english[: match.start()].rstrip()
        small = word in _SMALL_WORDS and before and before[-1] not in ":/" and match.end() < len(english)
        return word if small or word in _UNITS or not word.islower() else word[0].upper() + word[1:]

    return _WORD.sub(capitalised, english)


@cache
def _american() -> tuple[re.Pattern[str], dict[str, str]]:
    wording = {british.lower(): american for british, american in read_rows("american.tsv")}
    return re.compile(rf"\b(?:{'|'.join(sorted(wording, key=len, reverse=True))})\b", re.IGNORECASE), wording


def americanise(english: str, keep: Collection[str] = ()) -> str:
    """American wording for British, except within the phrases to keep."""
    pattern, wording = _american()
    kept = [
        match.span() for phrase in keep for match in re.finditer(re.escape(phrase), english, re.IGNORECASE)
    ]

    def replaced(match: re.Match[str]) -> str:
        if any(start < match.end() and match.start() < end for start, end in kept):
            return match[0]
        american = wording[match[0].lower()]
        return american[0].upper() + american[1:] if match[0][0].isupper() else american

    return pattern.sub(replaced, english)
