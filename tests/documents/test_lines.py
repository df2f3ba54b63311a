import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transcreate.documents import Dish, InputError, parse_line

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def test_every_part_of_a_line():
    assert parse_line("A12. 水煮鱼(大/小) 88/58元 🌶") == Dish("水煮鱼(大/小)", "A12", "88/58元", marks="🌶")


@pytest.mark.parametrize(
    ("line", "source", "price"),
    [
        ("宫保鸡丁38", "宫保鸡丁", "38"),
        ("宫保鸡丁　３８元", "宫保鸡丁", "３８元"),
        ("宫保鸡丁........38.5", "宫保鸡丁", "38.5"),
        ("宫保鸡丁……￥38", "宫保鸡丁", "￥38"),
        ("宫保鸡丁 - 12,50 €", "宫保鸡丁", "12,50 €"),
        ("宫保鸡丁：HK$ 88", "宫保鸡丁", "HK$ 88"),
        ("宫保鸡丁（38元）", "宫保鸡丁", "38元"),
        ("- **宫保鸡丁** 38", "宫保鸡丁", "38"),
        ("宫保鸡丁,38", "宫保鸡丁", "38"),
        ("宫保鸡丁 38块", "宫保鸡丁", "38块"),
        ("• 宫保鸡丁RM12", "宫保鸡丁", "RM12"),
        ("$12 宫保鸡丁", "宫保鸡丁", "$12"),
        ("羊肉串 3元/串", "羊肉串", "3元/串"),
        ("羊肉串 10元/3串", "羊肉串", "10元/3串"),
        ("羊肉串 3/元", "羊肉串", "3/元"),
        ("佛跳墙 188/位", "佛跳墙", "188/位"),
        ("烤鱼 68元起", "烤鱼", "68元起"),
        ("烤鱼 68-98", "烤鱼", "68-98"),
        ("烤鱼 98 68", "烤鱼", "98 68"),
        ("清蒸石斑 時價", "清蒸石斑", "時價"),
        ("龙虾 Market Price", "龙虾", "Market Price"),
        ("盐水鸭：半只$18；全只：$34", "盐水鸭", "半只$18；全只：$34"),
        ("酸菜鱼大份88小份58", "酸菜鱼", "大份88小份58"),
        ("酸菜鱼 58元（小），88元（大）", "酸菜鱼", "58元（小），88元（大）"),
        ("酸菜鱼 (大)88 (小)58", "酸菜鱼", "(大)88 (小)58"),
        ("奶茶 S $3.50 L $4.50", "奶茶", "S $3.50 L $4.50"),
        ("菊花茶 8元/杯 28元/壶", "菊花茶", "8元/杯 28元/壶"),
        ("烤鸭 半只 88", "烤鸭 半只", "88"),
        ("1664啤酒 25", "1664啤酒", "25"),
        ("国窖1573 880", "国窖1573", "880"),
        ("拉菲 1982 8800", "拉菲 1982", "8800"),
        ("青岛 1903 啤酒 12", "青岛 1903 啤酒", "12"),
        ("小笼包 6 个 18元", "小笼包 6 个", "18元"),
        ("炸鸡2块 15元", "炸鸡2块", "15元"),
        ("水饺 12 $8.95", "水饺 12", "$8.95"),
        ("小馒头 (12) $6", "小馒头 (12)", "$6"),
        ("可乐 330 ml 5", "可乐 330 ml", "5"),
        ("1.5升可乐 12", "1.5升可乐", "12"),
        ("12 寸披萨 68", "12 寸披萨", "68"),
        ("10元小吃 10元", "10元小吃", "10元"),
        ("全家福套餐288", "全家福套餐", "288"),
        ("年夜饭 1888", "年夜饭", "1888"),
        ("炒饭(加蛋2元) 15", "炒饭(加蛋2元)", "15"),
        ("Spring Rolls (2) 4.50", "Spring Rolls (2)", "4.50"),
    ],
)
def test_prices(line, source, price):
    assert parse_line(line) == Dish(source, price=price)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "7喜",
            "7 Up",
            "1664啤酒",
            "凯旋1664",
            "小馒头 (12)",
            "二锅头 52度",
            "二锅头 52°",
            "可乐250ml",
            "1664",
        ),
        *(
            "4-6人套餐",
            "家庭餐 4-6人",
            "套餐2",
            "套餐 A1",
            "A5和牛",
            "XO酱炒饭",
            "人头马 VSOP",
            "拿铁 (Large)",
        ),
        *("花好月圆-桂花汤圆", "A餐：卤肉饭", "时价海鲜", "小笼包x6", "=1+1", "-2+3", "@SUM(A1)"),
    ],
)
def test_names_that_stay_whole(name):
    assert parse_line(name) == Dish(name)


@pytest.mark.parametrize(
    ("start", "number"),
    [
        *[
            ("1.", "1"),
            ("12、", "12"),
            ("3) ", "3"),
            ("（4）", "4"),
            ("⑤", "⑤"),
            ("007 ", "007"),
            ("15 ", "15"),
        ],
        *[("No.8 ", "8"), ("#9 ", "9"), ("B-03 ", "B-03"), ("C12", "C12"), ("21a. ", "21a"), ("１．", "１")],
    ],
)
def test_numbers(start, number):
    assert parse_line(f"{start}麻婆豆腐 22") == Dish("麻婆豆腐", number, "22")


@pytest.mark.parametrize(
    "line",
    [
        "麻婆豆腐 Mapo Tofu $12",
        "麻婆豆腐Mapo Tofu 12",
        "麻婆豆腐 (Mapo Tofu) $12",
        "麻婆豆腐 / Mapo Tofu ... 12",
        "麻婆豆腐 12 Mapo Tofu",
        "Mapo Tofu 麻婆豆腐 $12",
        "Mapo Tofu (麻婆豆腐) $12",
        "麻婆豆腐 $12 Mapo Tofu $12",
    ],
)
def test_english_on_the_same_line(line):
    dish = parse_line(line)
    assert (dish.source, dish.english, dish.price.lstrip("$")) == ("麻婆豆腐", "Mapo Tofu", "12")


def test_numbers_in_english_are_not_prices():
    assert parse_line("春饼 Pancakes with 12 wraps") == Dish("春饼", english="Pancakes with 12 wraps")


def test_marks_and_remarks():
    assert parse_line("★辣子鸡🌶️🌶️ 48 可选微辣") == Dish("辣子鸡", None, "48", None, "可选微辣", "★🌶️🌶️")


def test_an_empty_line_is_refused():
    with pytest.raises(InputError):
        parse_line(" ")


@seeded
@given(
    st.sampled_from([None, "1", "23", "A12"]),
    st.text("宫保鸡丁鱼香肉丝炒饭汤", min_size=1, max_size=8),
    st.sampled_from(["", "(大/小)", "（6只）", "250ml"]),
    st.sampled_from([" ", "\t", "……", " - ", "："]),
    st.from_regex(r"[$¥]?[1-9][0-9]{0,2}(\.[0-9]{2})?(/[1-9][0-9])?(元(/份)?)?", fullmatch=True),
    st.sampled_from([None, "🌶", "★★"]),
)
def test_a_line_comes_apart_as_it_was_put_together(number, name, portion, gap, price, marks):
    line = f"{number + '. ' if number else ''}{name}{portion}{gap}{price} {marks or ''}"
    assert parse_line(line) == Dish(name + portion, number, price, marks=marks)


@seeded
@given(st.text("鱼大半只元时价 Aml12.,/-$()（）：🌶", min_size=1, max_size=30).filter(str.strip))
def test_nothing_is_invented(line):
    dish = parse_line(line)
    assert dish.source
    assert all(part in line for part in (dish.number or "", (dish.price or "").split(" ")[0]))
