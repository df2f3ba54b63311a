import jieba
import pytest
from hypothesis import given
from hypothesis import strategies as st

from transcreate.lexicon import animals_named, load_lexicon, normalise, parse, pinyin, search_words, segment
from transcreate.lexicon.dictionary import senses
from transcreate.lexicon.segment import culinary_words

MENU_TEXT = st.text(
    st.sampled_from("宫保鸡丁雞魚鱼香肉丝干炒牛河汤面饭汁酱大小一两6只XOa()（）/、+- ²㎏İ𰻝🌶")
    | st.characters(codec="utf-8"),
    max_size=14,
)


def test_either_script_and_width_normalise_alike():
    assert normalise("乾煸四季豆（大）ＸＯ醬") == "干煸四季豆(大)XO酱"


@given(MENU_TEXT)
def test_normalising_keeps_every_offset(text):
    assert len(normalise(text)) == len(text)


@given(MENU_TEXT)
def test_parts_cover_a_name_exactly(text):
    parts = parse(text)
    assert [part.start for part in parts] == [0, *(part.end for part in parts)][:-1]
    assert sum(part.end - part.start for part in parts) == len(text)


def test_pinyin_uses_kitchen_readings():
    assert pinyin("干煸茄子(大/小)") == "gān biān qié zi (dà/xiǎo)"
    assert pinyin("海參", tones=False) == "hai shen"


def test_segmentation_agrees_with_jieba():
    reference = jieba.Tokenizer()
    for word, frequency in culinary_words().items():
        reference.add_word(word, frequency)
    for name in ("宫保鸡丁盖饭", "豉汁蒸排骨", "招牌鱼香肉丝", "金针菇肥牛砂锅", "今天的红烧狮子头很好吃"):
        assert segment(name) == reference.lcut(name)
        assert {word for word, _, _ in search_words(name)} == set(reference.cut_for_search(name))
    assert "鸡丁" in {word for word, _, _ in search_words("宫保鸡丁")}


def test_the_dictionary_keeps_every_printable_sense_and_no_other():
    assert "dry" in senses("干")
    every = " ".join(
        sense for word in (*load_lexicon().dishes, "干", "鸡", "操", "日") for sense in senses(word)
    )
    assert not [word for word in ("fuck", "sex", "prostitute", "penis") if word in every.lower()]


@pytest.mark.parametrize(
    ("english", "animals"),
    [
        ("Spare Ribs with Prawns", {"pork", "prawn"}),
        ("Lamb Ribs", {"lamb"}),
        ("Chicken and Ham Soup", {"chicken", "pork"}),
        ("Tuna Steak", {"fish"}),
        ("King Oyster Mushrooms in Oyster Sauce", set()),
        ("Vegetarian Roast Duck", set()),
        ("Tofu with Salted Duck Egg", set()),
        ("Fish-Fragrant Aubergine", set()),
        ("Hamburger Bun", set()),
    ],
)
def test_animals_in_english(english, animals):
    assert animals_named(english) == animals
