import pytest

from transcreate.agent import Settings, import_book


def found(line):
    assert all(line.source[e.start : e.end] == e.text for e in line.entities)
    return [(e.kind, e.text) for e in line.entities]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("email", "o'neil.b+tag@mail.example.co.uk"),
        ("email", "jörg@example.de"),
        ("url", "https://example.com/a_(b)?x=1&y=2#top"),
        ("url", "www.example.org/menu"),
        ("url", "example.com"),
        ("ip", "192.168.0.1"),
        ("ip", "2001:db8::ff00:42"),
        ("phone", "+44 (0)20 7946 0958"),
        ("phone", "(555) 010-4477"),
        ("phone", "020 7946 0958"),
        ("phone", "555-010-4477"),
        ("bank", "DE89 3704 0044 0532 0130 00"),
        ("bank", "GB29NWBK60161331926819"),
        ("bank", "4111 1111 1111 1111"),
        ("code", "AB-12345/X"),
        ("code", "SAVE20"),
        ("code", "7GH2K"),
        ("code", "12-AB-99"),
        ("code", "#4521"),
        ("code", "@lotus_house"),
        ("code", "v2.4.1"),
        ("currency", "$1,299.50"),
        ("currency", "12,50 €"),
        ("currency", "HK$88"),
        ("currency", "USD 40"),
        ("percentage", "12.5%"),
        ("number", "-3.5"),
        ("number", "500ml"),
        ("number", "1/2"),
        ("date", "03/04/2024"),
        ("date", "2024-03-04"),
        ("time", "7:30 pm"),
        ("placeholder", "{0}"),
        ("placeholder", "{{ name }}"),
        ("placeholder", "</s>"),
        ("placeholder", "$MASK"),
        ("placeholder", "[KG]"),
    ],
)
def test_a_shaped_entity_is_found_whole_among_words_brackets_and_chinese(scripted, kind, text):
    for line in scripted(f"We noted {text}.\nWe noted it ({text}), thanks."):
        assert found(line) == [(kind, text)]
        assert line.entities[0].target == text
    assert found(scripted(f"请记下{text}，谢谢。", source="zh")) == [(kind, text)]


def test_words_that_hold_figures_are_left_to_the_translator(scripted):
    assert found(scripted("It is our 3rd visit since the 1990s, e.g. for well-made food and/or tea.")) == []
    assert found(scripted("A 5-star meal for a 3-year-old.")) == [("number", "5"), ("number", "3")]


@pytest.mark.parametrize(
    ("text", "source", "to", "target"),
    [
        ("We met on January 1st, 2022 at noon.", "en", "de", "1. Januar 2022"),
        ("We met on 18 Feb 2022.", "en", "fr", "18 février 2022"),
        ("We met on the 4th of July.", "en", "ja", "7月4日"),
        ("It opened in March 1998.", "en", "es", "marzo de 1998"),
        ("Wir kamen am 5. März 2024 an.", "de", "en-US", "March 5, 2024"),
        ("我们2024年3月5日开业。", "zh", "en", "5 March 2024"),
        ("一共3.5万。", "zh", "de", "35.000"),
        ("We ship to Japan.", "en", "pt", "Japão"),
        ("We ship to Turkey.", "en", "zh-TW", "土耳其"),
        ("他们来自德国。", "zh", "fr", "Allemagne"),
    ],
)
def test_dates_and_countries_take_their_form_from_cldr(scripted, text, source, to, target):
    line = scripted(text, source=source, to=to)
    assert [(e.target, e.origin) for e in line.entities] == [(target, "CLDR")]
    assert target in line.translation


@pytest.mark.parametrize(
    "text", ["You may 5 times ask.", "Come on 31 February 2023.", "Open 5-7 March.", "Try Air France."]
)
def test_what_only_resembles_a_date_or_a_country_is_not_rewritten(scripted, text):
    assert all(entity.origin == "copied" for entity in scripted(text, to="fr").entities)


@pytest.mark.parametrize(
    ("text", "source", "to", "target", "origin", "status"),
    [
        ("Ask Dr. Michael Brown.", "en", "ru", "Майкл Браун", "dictionary", "ok"),
        ("Ask Dr. Michael Brown.", "en", "zh-TW", "邁克爾·布朗", "dictionary", "ok"),
        ("Ask Mr. Rey.", "en", "ru", "Рей", "rule", "review"),
        ("Ask Mr. Dimas.", "en", "el", "Ντιμας", "rule", "review"),
        ("Ask Ms. Tanaka.", "en", "ja", "タナカ", "rule", "review"),
        ("Ask Ms. Minsu.", "en", "ko", "민수", "rule", "review"),
        ("Ask Mr. Zéphyrin.", "en", "fr", "Zéphyrin", "copied", "ok"),
        ("Ask Mr. Zéphyrin.", "en", "th", "Zéphyrin", "copied", "ok"),
    ],
)
def test_a_person_is_transliterated_by_dictionary_then_by_rule(
    scripted, text, source, to, target, origin, status
):
    line = scripted(text, source=source, to=to)
    assert ([(e.target, e.origin) for e in line.entities], line.status) == ([(target, origin)], status)


def test_dish_names_take_the_lexicons_english_and_the_glossary_outranks_it(scripted, tmp_path):
    text = "我们的蚂蚁上树很好吃，黑椒牛柳也不错。龙虾和虾都很新鲜，我们还拍了全家福。"
    assert [e.text for e in scripted(text, source="zh", to="en").entities] == ["蚂蚁上树", "黑椒牛柳"]
    assert "Glass Noodles" in scripted(text, source="zh", to="en").translation
    (tmp_path / "terms.csv").write_text(
        "chinese,english\n螞蟻上樹,Ant Noodles\n虾,gambas\n", encoding="utf-8"
    )
    import_book("glossary", [tmp_path / "terms.csv"], Settings(restaurant="Lotus"))
    ours = scripted(text, source="zh", to="en", restaurant="Lotus")
    assert [(e.start, e.target) for e in ours.entities if e.origin == "glossary"] == [
        (3, "Ant Noodles"),
        (text.index("和虾") + 1, "gambas"),
    ]
    back = scripted("Try the ant noodles.", to="zh-TW", restaurant="Lotus")
    assert [entity.target for entity in back.entities] == ["螞蟻上樹"]


def test_the_tagger_finds_people_organisations_products_and_countries(scripted, published):
    published("dslim/bert-base-NER")
    text = "Hi Zéphyrin, Michael Jordan bought a PlayStation 5 from Sony in Jordan, and likes Chinese food."
    assert found(scripted(text, tagger=True)) == [
        ("person", "Zéphyrin"),
        ("person", "Michael Jordan"),
        ("product", "PlayStation 5"),
        ("organisation", "Sony"),
        ("country", "Jordan"),
    ]
    long = scripted("and then, " * 200 + "we met Olivia Okonkwo", tagger=True)
    assert found(long) == [("person", "Olivia Okonkwo")]
