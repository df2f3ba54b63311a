"""Which of several entities with one name a sentence means."""

import math
import re
from collections.abc import Mapping, Sequence
from statistics import fmean

from ...languages import Language
from ..rarity import FUNCTION_WORD, zipf
from .items import Item
from .mentions import Candidate, Mention
from .words import Word, words

_LABEL, _SAME_CASE, _SITELINKS, _AGE, _SHARED_WORD, _CONTEXT = 1.5, 1.0, 0.15, 0.3, 1.5, 10.0


_CONTRADICTION = 2.5
_KINDS_OF_WORK = [
    {*words.split()}
    for words in (
        "film movie", "novel book novella story", "series show miniseries sitcom tv television", "song single",
        "album", "game", "painting fresco", "opera", "ballet", "musical", "band group",
    )
]  # fmt: skip
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")


def _contradictions(beside: set[str], described: set[str]) -> int:
    """ "The 1956 film" is neither a king nor a film of 2004. Kinds of work are known in English only."""
    years = [set(filter(_YEAR.fullmatch, side)) for side in (beside, described)]
    kinds = set[str]().union(*(kind for kind in _KINDS_OF_WORK if kind & beside))
    return (all(years) and years[0].isdisjoint(years[1])) + bool(
        kinds and described and not kinds & described
    )


def _prior(candidate: Candidate) -> float:
    """Wikidata numbered its best-known items first."""
    number = candidate.item.id.removeprefix("Q")
    age = -math.log10(int(number) + 1) if number.isdecimal() else 0.0
    notability = _SITELINKS * math.log1p(candidate.item.sitelinks or 0) + _AGE * age
    return _LABEL * candidate.is_label + _SAME_CASE * candidate.same_case + notability


def ranked(
    mention: Mention, sentence: Sequence[Word], cosines: Mapping[str, float], source: Language
) -> list[tuple[float, Item]]:
    """Best first. `cosines` holds the sentence's nearness to those that have a description.

    An entity with no description counts as of average nearness, and the target language plays no part.
    """
    average = fmean(cosines.values()) if cosines else 0.0
    before = [word.key for word in sentence if word.start < mention.start]
    after = [word.key for word in sentence if word.start >= mention.end]

    own = {word.key for word in sentence if mention.start <= word.start < mention.end}

    def score(candidate: Candidate) -> float:
        described = {word.key for word in words(candidate.item.description(source) or "")}
        # An alias such as "Red Sorghum (novel)" tells as much as a description.
        aliased = {word.key for name in candidate.item.names(source) for word in words(name)} - own
        shared = sum(zipf(word, source) < FUNCTION_WORD for word in (described | aliased) & {*before, *after})
        against = _contradictions({*before[-2:], *after[:2]}, described)
        context = cosines.get(candidate.item.id, average) - average
        return _prior(candidate) + _SHARED_WORD * shared - _CONTRADICTION * against + _CONTEXT * context

    scored = [(score(candidate), candidate.item) for candidate in mention.candidates]
    return sorted(scored, key=lambda pair: (-pair[0], pair[1].id))
