import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transcreate.recipes_db import Recipe, main_ingredients, trim


def recipe(name="小菜", ingredients=(), steps=(), description="", source="public"):
    return Recipe(name, tuple(ingredients), tuple(steps), description, source, "test")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("300克五花肉", ["五花肉"]),
        ("二两五花肉", ["五花肉"]),
        ("二两五冬笋（切片）", ["冬笋"]),
        ("三文鱼 1/2 块", ["三文鱼"]),
        ("主料：雞腿2隻", ["鸡腿"]),
        ("根黄瓜", ["黄瓜"]),
        ("少许白糖、木耳20g", ["木耳"]),
        ("八角、四季豆各适量", ["四季豆", "八角"]),
        ("盐，食用油，清水，水淀粉，料酒，葱花", []),
        ("200g chicken thigh, salt", ["chicken thigh"]),
    ],
)
def test_amounts_and_basics_are_left_out(line, names):
    assert main_ingredients(recipe(ingredients=[line])) == names


def test_the_main_ingredient_comes_first():
    listed = ["花椒", "青椒", "牛肉末", "豆腐"]
    assert main_ingredients(recipe("麻婆豆腐", listed))[-2:] == ["青椒", "花椒"]
    assert main_ingredients(recipe("红烧豆腐", listed))[:2] == ["豆腐", "牛肉末"]
    assert main_ingredients(recipe("大丰收", listed))[0] == "牛肉末"


def test_a_list_given_as_the_first_step_is_found():
    assert main_ingredients(recipe(steps=["配料:鲍鱼4只、冬笋50克", "炖两小时"])) == ["鲍鱼", "冬笋"]


def test_trimming_keeps_the_cooking_and_drops_the_chatter():
    steps = [
        "1. 准备好材料😋",
        "五花肉切块，小火炖一小时 https://example.com/a?b=1",
        "我家孩子最爱吃我炖的，记得关注哦",
    ]
    trimmed = trim(recipe("超好吃的红烧肉🔥", ["500克五花肉", "盐"], steps, "今天天气真好"))
    assert trimmed == recipe("红烧肉", ["五花肉"], ["五花肉切块", "小火炖一小时"])


def test_a_kitchens_own_words_are_kept():
    own = recipe("招牌豆腐", ["豆腐"], ["不要放猪肉"], "我们的素菜", "kitchen")
    assert trim(own) == own


LINES = st.lists(st.text() | st.text("鸡肉炒蒸切丝，。、（）12克适量 ", max_size=200), max_size=12)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(), LINES, LINES, st.text(), st.sampled_from(["public", "kitchen"]))
def test_any_recipe_fits_the_budget(name, ingredients, steps, description, source):
    short = trim(recipe(name, ingredients, steps, description, source))
    assert len("".join([short.name, *short.ingredients, *short.instructions, short.description])) <= 150
