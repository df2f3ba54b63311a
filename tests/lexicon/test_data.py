import re
from collections import Counter

import pytest

from transcreate.lexicon import ANIMALS, HEADS, INGREDIENTS, MODIFIERS, animals_named, has_chinese, normalise
from transcreate.lexicon.entries import read_rows
from transcreate.lexicon.patterns import fill, plural

TERMS, DISHES = list(read_rows("terms/*.tsv")), list(read_rows("dishes/*.tsv"))
PATTERN_ROLES = MODIFIERS | (HEADS - {"dish"}) | {"cut"}
ROLES = PATTERN_ROLES | INGREDIENTS | {"portion", "praise", "section", "sundry"}
ALLERGENS = "celery egg gluten lupin milk mustard nut peanut sesame soya sulphite"
TAGS = ANIMALS | {*ALLERGENS.split(), "mock", "alcohol", "vague"}


def unknown_tags(implies):
    return {tag.rstrip("?") for tag in implies.split()} - TAGS


def test_it_is_as_large_as_the_docs_say():
    assert len(TERMS) > 7_000
    assert len(DISHES) > 2_500


@pytest.mark.parametrize("rows", [TERMS, DISHES], ids=["terms", "dishes"])
def test_spellings_are_normalised_and_given_once(rows):
    spellings = Counter(word for row in rows for word in row[0].split())
    assert [word for word, count in spellings.items() if count > 1] == []
    assert [word for word in spellings if normalise(word).lower() != word] == []


def test_terms_are_well_formed():
    for chinese, role, english, implies, level, american in TERMS:
        assert role in ROLES, chinese
        for wording in filter(None, (english, american)):
            assert wording.count("{}") == (role in PATTERN_ROLES), chinese
            assert not has_chinese(wording), chinese
            assert not re.search(r"[(){}]|  ", plural(fill(wording, "x"))), chinese
        assert not unknown_tags(implies), chinese
        assert level in ("", "1", "2", "3"), chinese


def test_senses_are_well_formed():
    for chinese, role, english, implies, *_ in read_rows("senses.tsv"):
        assert role in ROLES | {"link"}, chinese
        assert english.count("{}") == (role in PATTERN_ROLES), chinese
        assert not unknown_tags(implies), chinese


def test_dishes_are_well_formed():
    for chinese, english, literal, level, ingredients, method, implies, named_after, description in DISHES:
        texts = (english, literal, ingredients, method, description)
        assert all(texts), chinese
        assert not has_chinese("".join(texts)), chinese
        assert level in ("0", "1", "2", "3"), chinese
        assert named_after in ("", "person", "place", "legend"), chinese
        assert not unknown_tags(implies), chinese


def test_an_entry_names_no_animal_that_it_is_not_tagged_with():
    entries = [(row[0], row[2], row[3]) for row in TERMS if row[1] in ("meat", "seafood")]
    entries += [(row[0], row[1], row[6]) for row in DISHES]
    untagged = {
        chinese: animals
        for chinese, english, implies in entries
        if "mock" not in implies
        and (animals := animals_named(plural(english)) - set(implies.replace("?", "").split()) - {"seafood"})
    }
    assert untagged == {}
