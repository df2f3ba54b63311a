"""The layout step, through PDFs whose text is exact, and through made-up OCR."""

import math
import re

import pytest
from drawing import column, downwards, pdf, text
from hypothesis import given, settings
from hypothesis import strategies as st

from transcreate.documents import read_menu
from transcreate.documents.layout.geometry import Box, Glyph, Line
from transcreate.documents.layout.page import read_page

COLD = [("拍黄瓜", "12元"), ("口水鸡", "32元"), ("凉拌木耳", "18元")]
HOT = [("宫保鸡丁", "38元"), ("麻婆豆腐", "22元"), ("清蒸鲈鱼", "时价")]
NAMES = [name for name, _ in COLD + HOT]


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        (path := tmp_path / "menu.pdf").write_bytes(pdf(*pages))
        return read_menu(path)

    return read


def priced(menu):
    return [(dish.source, dish.price) for dish in menu.dishes]


def test_columns_are_read_under_their_own_headings_and_the_rest_is_reported(read):
    menu = read(
        text(200, 5, "老王家常菜馆", 30)
        + text(100, 60, "凉菜", 22) + column(20, 100, COLD)
        + text(400, 60, "热菜", 22) + column(320, 100, HOT)
        + text(200, 300, "欢迎您的光临") + text(20, 340, "电话：010-12345678  地址：人民路88号")
    )  # fmt: skip
    assert priced(menu) == COLD + HOT
    assert [dish.section for dish in menu.dishes] == ["凉菜"] * 3 + ["热菜"] * 3
    assert not any(dish.doubts for dish in menu.dishes)
    assert all(words in menu.notes[0] for words in ("老王家常菜馆", "欢迎您的光临", "010-12345678"))


def test_a_section_carries_on_into_the_next_column_and_page(read):
    first = column(20, 20, COLD[:1]) + text(90, 60, "热菜", 22) + column(20, 100, HOT)
    menu = read(first + column(320, 20, COLD[1:]), column(20, 20, HOT))
    assert [(dish.section, dish.origin.page) for dish in menu.dishes] == [
        (None, 1),
        *[("热菜", 1)] * 5,
        *[("热菜", 2)] * 3,
    ]


def test_dot_leaders_and_spread_out_names(read):
    spread = "".join(text(20 + 96 * at / 2, 80, character) for at, character in enumerate("水煮鱼"))
    menu = read(
        text(20, 20, "宫保鸡丁…………¥38")
        + text(20, 50, "麻婆豆腐 ........ ¥22")
        + spread
        + text(150, 80, "¥58")
    )
    assert priced(menu) == [("宫保鸡丁", "¥38"), ("麻婆豆腐", "¥22"), ("水煮鱼", "¥58")]


@pytest.mark.parametrize("offset", [(0, 24), (0, -24), (-60, 0)], ids=["below", "above", "left"])
def test_prices_on_any_side(read, offset):
    places = [(80 + 180 * (at // 2), 60 + 110 * (at % 2)) for at in range(6)]
    page = "".join(
        text(x, y, name) + text(x + offset[0], y + offset[1], price)
        for (x, y), (name, price) in zip(places, COLD + HOT, strict=True)
    )
    assert priced(read(page)) == COLD + HOT


def test_size_columns_label_their_prices_even_where_one_is_blank(read):
    rows = [("", "小", "大"), ("牛肉面", "12", "16"), ("炸酱面", "", "14"), ("担担面", "9", "11")]
    assert [dish.price for dish in read(column(20, 20, rows)).dishes] == [
        "小 12 / 大 16",
        "大 14",
        "小 9 / 大 11",
    ]


def test_a_column_of_units_belongs_to_the_prices(read):
    rows = [("鸳鸯锅", "份", "48"), ("肥牛", "盘", "36"), ("毛肚", "盘", "42")]
    assert priced(read(column(20, 20, rows))) == [("鸳鸯锅", "48/份"), ("肥牛", "36/盘"), ("毛肚", "42/盘")]


def test_a_count_in_an_english_name_is_no_price_and_a_spare_price_is_a_doubt(read):
    rows = column(20, 60, [("炒饭 Fried Rice for 2", "6.95"), ("炒面 Chow Mein", "5.95")])
    dishes = read(text(20, 20, "Sides", 24) + rows + text(500, 90, "8.95")).dishes
    assert [(dish.section, dish.english, dish.price, bool(dish.doubts)) for dish in dishes] == [
        ("Sides", "Fried Rice for 2", "6.95", False),
        ("Sides", "Chow Mein", "5.95", True),
    ]


def test_vertical_text_runs_from_the_right(read):
    page = downwards(500, 20, "热菜", 24) + "".join(
        downwards(440 - 50 * at, 20, name) + text(435 - 50 * at, 130, price)
        for at, (name, price) in enumerate(COLD + HOT)
    )
    menu = read(page)
    assert priced(menu) == COLD + HOT
    assert {dish.section for dish in menu.dishes} == {"热菜"}


def test_numbers_descriptions_and_a_name_on_two_lines(read):
    page = "".join(
        text(20, 20 + 70 * at, str(11 + at)) + text(60, 20 + 70 * at, name) + text(300, 20 + 70 * at, price)
        for at, (name, price) in enumerate([("宫保鸡丁", "38"), ("招牌秘制", "48"), ("麻婆豆腐", "22")])
    )
    dishes = read(page + text(60, 44, "花生 干辣椒 鸡腿肉", 11) + text(60, 110, "红烧排骨")).dishes
    assert [(dish.number, dish.source, dish.price, dish.description) for dish in dishes] == [
        ("11", "宫保鸡丁", "38", "花生 干辣椒 鸡腿肉"),
        ("12", "招牌秘制红烧排骨", "48", None),
        ("13", "麻婆豆腐", "22", None),
    ]


def test_a_missing_price_is_doubted_and_not_borrowed(read):
    dishes = read(column(20, 20, [*COLD, ("红烧茄子",), *HOT])).dishes
    assert [(dish.source, dish.price) for dish in dishes if dish.doubts] == [("红烧茄子", None)]
    assert len(dishes) == 7


@pytest.mark.parametrize(("cells", "doubted"), [((), False), (("W12",), True)])
def test_a_menu_with_no_prices_is_doubted_only_if_it_has_figures_to_spare(read, cells, doubted):
    dishes = read(column(20, 20, [(name, *cells) for name in NAMES])).dishes
    assert [(dish.source, dish.price, bool(dish.doubts)) for dish in dishes] == [
        (n, None, doubted) for n in NAMES
    ]


def test_a_banquets_price_is_no_dishs_and_a_lists_price_is_doubted(read):
    names = [(name,) for name in NAMES[:4]]
    dishes = read(
        column(20, 50, names) + text(20, 170, "$880/10人") + text(320, 20, "8元/份") + column(320, 50, names)
    ).dishes
    assert {(dish.section, dish.price, bool(dish.doubts)) for dish in dishes[:4]} == {
        ("$880/10人", None, False)
    }
    assert {(dish.price, bool(dish.doubts)) for dish in dishes[4:]} == {("8元/份", True)}


def test_a_line_of_several_dishes_under_a_heading(read):
    menu = read(text(20, 20, "蔬菜类", 22) + text(20, 56, "白菜、土豆、金针菇、豆皮"))
    assert [(dish.section, dish.source) for dish in menu.dishes] == [
        ("蔬菜类", n) for n in ("白菜", "土豆", "金针菇", "豆皮")
    ]


@pytest.mark.parametrize("offset", [(0, 22), (0, -22), (120, 0)], ids=["below", "above", "beside"])
def test_english_is_paired_though_it_stands_as_near_to_the_next_name(read, offset):
    english = ["Smashed Cucumber", "Mouth-Watering Chicken", "Black Fungus Salad", "Kung Pao Chicken"]
    page = "".join(
        text(20, 40 + 44 * at, name)
        + text(20 + offset[0], 40 + 44 * at + offset[1], words)
        + text(450, 40 + 44 * at, price)
        for at, ((name, price), words) in enumerate(zip(COLD + HOT, english, strict=False))
    )
    dishes = read(page).dishes
    assert [dish.english for dish in dishes] == english
    assert [(dish.source, dish.price) for dish in dishes] == (COLD + HOT)[:4]


def line(words, x, y, angle=0.0, odds=None, size=20):
    """As OCR would give it, on a page that is turned by `angle`. `odds` maps a character to its guesses."""
    glyphs = []
    for character in words:
        width = size * (0.55 if character.isascii() else 1)
        x += width
        centre = complex(x - width / 2, y) * complex(math.cos(angle), math.sin(angle))
        guesses = dict((odds or {}).get(character, {character: 0.999}))
        glyphs.append(
            Glyph(
                character,
                Box.centred(centre.real, centre.imag, width, size),
                guesses.pop(character),
                tuple(guesses.items()),
            )
        )
    return Line(tuple(glyphs), angle)


def test_look_alikes_are_mended_only_where_they_make_a_word_and_the_reading_is_kept():
    unsure = {"汕": {"汕": 0.8, "油": 0.1}, "鸡": {"鸡": 0.8, "鸣": 0.1}, "士": {"士": 0.9}}
    rows = ["红汕抄手 12元", "口水鸡 32元", "酸辣士豆丝 16元", "芝士焗龙虾 98元"]
    dishes = [
        placed.dish
        for placed in read_page([line(row, 0, 40 * at, odds=unsure) for at, row in enumerate(rows)]).dishes
    ]
    assert [(dish.source, dish.read_as, bool(dish.doubts)) for dish in dishes] == [
        ("红油抄手", "红汕抄手", True),
        ("口水鸡", None, False),
        ("酸辣土豆丝", "酸辣士豆丝", True),
        ("芝士焗龙虾", None, False),
    ]


def test_an_unsure_figure_is_doubted():
    (placed,) = read_page([line("口水鸡 38元", 0, 0, odds={"8": {"8": 0.6, "6": 0.3}})]).dishes
    assert (placed.dish.price, [about for about, _ in placed.dish.doubts]) == ("38元", ["price"])


@settings(max_examples=40)
@given(
    prices=st.lists(st.integers(10, 99), min_size=6, max_size=6),
    degrees=st.floats(-12, 12),
    gap=st.integers(120, 400),
    pitch=st.integers(26, 60),
)
def test_a_list_reads_the_same_at_any_slant(prices, degrees, gap, pitch):
    rows = list(zip(NAMES, (f"{price}元" for price in prices), strict=True))
    lines = [
        line(cell, gap * at, pitch * row, math.radians(degrees))
        for row, cells in enumerate(rows)
        for at, cell in enumerate(cells)
    ]
    assert [(placed.dish.source, placed.dish.price) for placed in read_page(lines).dishes] == rows


SCRAPS = [
    *NAMES,
    "凉菜",
    "大",
    "小",
    "元",
    "¥",
    "(",
    "）",
    "、",
    "…",
    " ",
    "/",
    "Fried Rice",
    "A1",
    "时价",
    "套餐",
    "★",
]
SCRAP = st.sampled_from(SCRAPS) | st.integers(0, 999).map(str) | st.text(max_size=3)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(
            st.lists(SCRAP, min_size=1, max_size=4),
            st.integers(0, 300), st.integers(0, 200), st.sampled_from([0, 8, 20, 20, 40]), st.booleans(),
        ),
        max_size=14,
    )
)  # fmt: skip
def test_any_page_can_be_read_and_no_price_is_invented(scraps):
    lines = []
    for words, x, y, size, vertical in scraps:
        own = line("".join(words), x, y, size=size)
        turned = tuple(Glyph(glyph.text, glyph.box.transposed, glyph.confidence) for glyph in own.glyphs)
        lines += [Line(turned, vertical=True) if vertical else own] if own.glyphs else []
    printed = "\n".join(own.text for own in lines)
    for placed in read_page(lines).dishes:
        assert placed.dish.source.strip()
        assert all(figure in printed for figure in re.findall("[0-9]+", placed.dish.price or ""))
