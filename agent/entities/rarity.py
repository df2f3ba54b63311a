"""How common a word is, which tells a name from the everyday word that it is spelt like."""

import math
from functools import cache

from ...lexicon import normalise
from ..languages import Language

FUNCTION_WORD = 5.7
"""About where words such as "of" and "about" begin."""


@cache
def _frequencies(code: str) -> dict[str, float]:
    from wordfreq import available_languages, get_frequency_dict

    return get_frequency_dict(code, "small") if code in available_languages("small") else {}


def is_measured(wanted: Language) -> bool:
    return bool(_frequencies(wanted.code))


def zipf(word: str, wanted: Language) -> float:
    """The base-10 logarithm of its uses in a billion words: 7.7 for "the", and 0 for any below 3."""
    frequency = _frequencies(wanted.code).get(normalise(word).casefold())
    return math.log10(frequency) + 9 if frequency else 0.0
