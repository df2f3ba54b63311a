import io

import pytest

from transcreate.documents import Origin, read_menu


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "menu.txt"
        path.write_text(text, encoding="utf-8")
        return read_menu(path)

    return read


def parts(menu, *names):
    return [tuple(getattr(dish, name) for name in ("source", *names)) for dish in menu.dishes]


@pytest.mark.parametrize(
    "heading",
    ["【凉菜】", "[凉菜]", "凉菜：", "--- 凉菜 ---", "## 凉菜", "一、凉菜", "凉菜", "凉菜 Cold Dishes"],
)
def test_headings(read, heading):
    menu = read(f"{heading}\n拍黄瓜 12\n口水鸡 28\n")
    assert parts(menu, "section") == [("拍黄瓜", "凉菜"), ("口水鸡", "凉菜")]
    assert not menu.notes


def test_a_heading_known_only_by_its_place_is_reported(read):
    menu = read("山间野趣\n拍黄瓜 12\n清蒸鲈鱼\n口水鸡 28\n江上清风\n白灼虾 58\n")
    assert parts(menu, "section") == [
        ("拍黄瓜", "山间野趣"),
        ("清蒸鲈鱼", "山间野趣"),
        ("口水鸡", "山间野趣"),
        ("白灼虾", "江上清风"),
    ]
    assert "line 5 (江上清风)" in menu.notes[0]


def test_an_unpriced_list_is_all_dishes(read):
    assert parts(read("佛跳墙\n农家小炒\n\n蚂蚁上树\n")) == [("佛跳墙",), ("农家小炒",), ("蚂蚁上树",)]


def test_an_unpriced_dish_in_a_menu_without_headings(read):
    assert len(read("拍黄瓜 12\n佛跳墙\n口水鸡 28\n").dishes) == 3


def test_several_dishes_on_a_line(read):
    menu = read("凉菜：1.拍黄瓜 12🌶  2.口水鸡 28\n米饭2元，馒头1元\n")
    assert parts(menu, "number", "price", "marks", "section") == [
        ("拍黄瓜", "1", "12", "🌶", "凉菜"),
        ("口水鸡", "2", "28", None, "凉菜"),
        ("米饭", None, "2元", None, "凉菜"),
        ("馒头", None, "1元", None, "凉菜"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "炒饭 $9\nFried Rice\n锅贴 (6) $7\nPotstickers (6)\n",
        "炒饭\nFried Rice $9\n\n锅贴 (6)\nPotstickers (6) $7\n",
        "Fried Rice $9\n炒饭\nPotstickers (6) $7\n锅贴 (6)\n",
        "炒饭\nFried Rice\n$9\n锅贴 (6)\nPotstickers (6)\n$7\n",
        "炒饭 $9\nFried Rice $9\n锅贴 (6) $7\nPotstickers (6) $7\n",
        "炒饭 $9\n\nFried Rice\n\n锅贴 (6) $7\n\nPotstickers (6)\n",
    ],
)
def test_english_lines_join_their_dishes(read, text):
    expected = [("炒饭", "$9", "Fried Rice"), ("锅贴 (6)", "$7", "Potstickers (6)")]
    assert parts(read(text), "price", "english") == expected


def test_a_priced_latin_line_is_a_dish(read):
    assert parts(read("雪碧 5\nCoca-Cola 5\n红茶 6\n")) == [("雪碧",), ("Coca-Cola",), ("红茶",)]


def test_what_is_no_dish_is_named(read):
    others = ["电话：010-55501234", "人民路88号", "11:00-22:00", "(212) 555-0100", "欢迎光临", "合计 40元"]
    menu = read("\n".join(["老王饭店", "凉菜", "拍黄瓜 12", "下午茶 14:00-17:00 28元", *others]))
    assert parts(menu, "price") == [("拍黄瓜", "12"), ("下午茶 14:00-17:00", "28元")]
    assert all(line in menu.notes[0] for line in ["老王饭店", *others])


def test_a_sentence_describes_the_dish_above(read):
    menu = read("东坡肉 48\n五花肉慢炖，肥而不腻。\n米饭 2\n")
    assert parts(menu, "description") == [("东坡肉", "五花肉慢炖，肥而不腻。"), ("米饭", None)]


def test_consecutive_numbers_need_no_punctuation(read):
    menu = read("1拍黄瓜 12\n2口水鸡 28\n7喜 5\n")
    assert parts(menu, "number") == [("拍黄瓜", "1"), ("口水鸡", "2"), ("7喜", None)]


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("\n拍黄瓜 12\n", {"line": 2}),
        ("菜名,价格\n拍黄瓜,12\n", {"row": 2}),
        ("| 菜名 | 价格 |\n|---|---|\n| 拍黄瓜 | 12 |\n", {"row": 3}),
        ('{"name": "拍黄瓜", "price": 12}\n', {"line": 1}),
    ],
)
def test_standard_input_is_read_by_its_content(monkeypatch, text, origin):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert parts(read_menu("-"), "price", "origin") == [("拍黄瓜", "12", Origin("standard input", **origin))]
