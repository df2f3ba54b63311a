"""Faults that benchmarks/fuzz.py, a stated limit or a full disk showed."""

import tracemalloc

import pytest

from transcreate.agent import InputError, Settings
from transcreate.documents import parse_line
from transcreate.lexicon import has_chinese, load_lexicon, pinyin, split_terms


def test_splitting_a_long_description_takes_linear_memory():
    lexicon = load_lexicon()
    split_terms("炒饭", lexicon)
    tracemalloc.start()
    try:
        parts = split_terms("牛肉炒饭," * 1_000, lexicon)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "".join(part.text for part in parts) == "牛肉炒饭," * 1_000
    assert peak < 20 * 2**20


def test_every_word_of_the_lexicon_has_pinyin():
    characters = {character for word in load_lexicon().terms for character in word}
    assert [character for character in characters if has_chinese(pinyin(character))] == []


@pytest.mark.parametrize("tail", ["(2/$16)", "→ 28", "+5"])
def test_figures_after_a_price_are_kept(tail):
    dish = parse_line(f"宫保鸡丁 $9 {tail}")
    assert (dish.source, dish.price, dish.description) == ("宫保鸡丁", "$9", tail)


def test_a_ceiling_that_is_no_number_is_refused():
    with pytest.raises(InputError, match="ceiling"):
        Settings(max_cost=float("nan"))


def test_nothing_is_paid_for_when_the_disk_is_full_already(cli, suffer, write, model):
    cli("menu", write("menu.txt", ["炒饭"]), "-o", "out.csv")
    assert "free space" in suffer("fill_disk_at", 1_000, "menu", "menu.txt", *model.options).stderr
    assert model.asked == []
