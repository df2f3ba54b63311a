"""The round-trip voter: a word is culture-specific if translating out and back loses all of it."""

from collections.abc import Callable
from functools import cache, lru_cache

from ...lexicon import load_lexicon, normalise, search_words, segment
from ...lexicon.dictionary import senses
from ...lexicon.patterns import fill, plural, singular


def words_in(text: str) -> set[str]:
    return {word for word, _, _ in search_words(text)}


def lost_in(back_again: Callable[[str], str | None], name: str, word: str) -> bool | None:
    returned = back_again(name)
    return None if returned is None else words_in(word).isdisjoint(words_in(normalise(returned)))


@cache
def _plain_words_by_english() -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for word, terms in load_lexicon().terms.items():
        for term in (term for term in terms if not term.level):
            for english in _forms(term.english):
                words.setdefault(english, []).append(word)
    return words


@cache
def _forms(english: str) -> set[str]:
    alone = fill(english, "").lower()
    return {plural(alone), singular(alone)}


@lru_cache(maxsize=16_384)
def _word_back(word: str) -> str:
    if not senses(word) and len(word) > 1:
        return " ".join(map(_word_back, word))
    returned = [back for sense in senses(word) for back in _plain_words_by_english().get(sense.lower(), ())]
    return word if word in returned else next(iter(returned), "")


def dictionary_round_trip(name: str) -> str:
    """Word by word, out through CC-CEDICT and back through the lexicon's plain terms."""
    return " ".join(_word_back(word) for word in segment(name))
