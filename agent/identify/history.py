"""The historical-significance voter, and its stand-in for runs without a network."""

from ...lexicon import load_lexicon

GENERIC_FROM = 30
"""A word seen this often, such as "chicken", has a history but is nothing special."""


def names_person_place_or_legend(word: str) -> bool:
    lexicon = load_lexicon()
    dish = lexicon.dishes.get(word)
    return bool(dish and dish.named_after) or any(
        term.role in ("person", "place") for term in lexicon.terms.get(word, ())
    )
