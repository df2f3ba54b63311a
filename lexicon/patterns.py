"""The lexicon's English notation: `{}` for the rest of the dish, and `(s)` for a plural ending."""

import re

_ENDING = re.compile(r"\((?:(\w+)/)?(s|es|ies|ves)\)")
_PLURAL_ENDING = re.compile(
    r"(?<=[^seuio'])(?<!green)(?<!chip)s$|(?<=[^hoisx]e)(?<!chive)(?<!leave)s$|(?<=to)es$"
)
PREPOSITION = r"(?:served |topped |stuffed |filled |wrapped |coated )?(?:with|in|on|over)"
_STRANDED = re.compile(
    rf"^\{{\}},? (?:{PREPOSITION}|and) (?:an? )?| (?:{PREPOSITION}|and|of) \{{\}}|^(?:cream|slice) of (?=\{{)"
)


def plural(english: str) -> str:
    return _ENDING.sub(r"\2", english) if "(" in english else english


def singular(english: str) -> str:
    return _ENDING.sub(r"\1", english) if "(" in english else english


def attributive(english: str) -> str:
    """The form before another noun: "spare rib" in "spare rib soup"."""
    return _PLURAL_ENDING.sub("", singular(english))


def fill(pattern: str, rest: str) -> str:
    """The pattern around the rest of the dish; with no rest, the pattern as it reads alone."""
    if rest:
        return pattern.replace("{}", rest)
    return " ".join(_STRANDED.sub("", pattern).replace("{}", "").split())
