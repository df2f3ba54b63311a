import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from transcreate.agent import Dish, InputError, Settings, translate_dishes
from transcreate.lexicon import animals_named, has_chinese
from transcreate.recipes_db import import_recipes

PRINTABLE = {
    "豉汁蒸排骨": "Steamed Spare Ribs in Black Bean Sauce",
    "招牌鱼香肉丝盖饭": "Signature Stir-Fried Shredded Pork in Spicy Garlic Sauce on Rice",
    "牛/鸡炒饭": "Beef or Chicken Fried Rice",
    "冻红/绿茶": "Iced Black Tea or Green Tea",
    "青椒/酸辣土豆丝": "Shredded Potatoes (Green Peppers / Hot and Sour)",
    "水煮鱼(大/小)": "Poached Sliced Fish in Hot Chilli Oil (Large / Small)",
    "XO酱炒带子": "Stir-Fried Scallops in XO Sauce",
    "虾饺6只": "Prawn Dumplings (6 Pieces)",
    "4-6人套餐": "Set Meal (for 4-6)",
    "羊肉丝炒面": "Shredded Lamb Chow Mein",
    "苦瓜酿肉": "Bitter Melon Stuffed with Pork",
    "排骨萝卜汤": "Spare Rib and White Radish Soup",
    "鲜虾云吞汤面": "Prawn Wonton Noodle Soup",
    "干炒牛河": "Stir-Fried Ho Fun Noodles with Sliced Beef",
    "鸭丝汤河": "Shredded Duck Ho Fun Soup",
    "牛肉干": "Beef Jerky",
    "萝卜干炒蛋": "Scrambled Eggs with Preserved Radish",
    "烧鸭": "Roast Duck",
    "土豆烧牛肉": "Braised Beef with Potatoes",
    "啤酒排骨": "Spare Ribs with Beer",
    "什菜旦炒反": "Mixed Vegetable Egg Fried Rice",
    "脆炸猪扒配薯条": "Crispy Fried Pork Chops with Chips",
    "年年有餘-清蒸鱸魚": "Steamed Sea Bass",
    "黄瓜皮蛋汤": "Cucumber and Preserved Egg Soup",
    "Pepsi Max": "Pepsi Max",
}


@pytest.mark.parametrize(("name", "english"), PRINTABLE.items())
def test_names_read_as_a_menu_would_print_them(offline, name, english):
    result = offline(name)
    assert (result.translation, result.status) == (english, "ok")


@pytest.mark.parametrize(
    ("name", "animals"),
    [
        ("鱼香肉丝", {"pork"}),
        ("鱼香茄子", set()),
        ("干锅田鸡", {"frog"}),
        ("红烧素鸡", set()),
        ("夫妻肺片", {"beef"}),
        ("清炒鸡腿菇", set()),
        ("牛油果沙拉", set()),
        ("鸡肉狮子头", {"chicken"}),
        ("小炒田鸡(肉)", {"frog"}),
        ("斋宫保鸡丁", set()),
    ],
)
def test_false_friends_never_mislead(offline, name, animals):
    translation = offline(name).translation
    assert animals_named(translation) == animals
    assert "husband" not in translation.lower()


def test_both_scripts_give_one_translation(offline):
    assert offline("薑蔥炒蟹").translation == offline("姜葱炒蟹").translation


def test_styles_and_locales(offline):
    plain = offline("蚂蚁上树").translation
    assert offline("蚂蚁上树", style="pinyin").translation == f"Ma Yi Shang Shu ({plain})"
    assert offline("蚂蚁上树", style="traditional").translation == f"Ants Climbing a Tree ({plain})"
    assert offline("清蒸鲈鱼片", style="traditional").translation == offline("清蒸鲈鱼片").translation
    assert offline("茄子炒大虾").translation == "Stir-Fried King Prawns with Aubergine"
    assert offline("茄子炒大虾", locale="en-US").translation == "Stir-Fried Jumbo Shrimp with Eggplant"


def test_an_invented_name_gets_what_can_be_said_and_a_question(offline):
    result = offline("我爱鱼头王")
    assert (result.translation, result.status) == ("Wo Ai Fish Head", "review")
    assert "main ingredients" in result.notes[-1]
    assert "主料" in result.notes[-1]


def test_a_misspelt_dish_is_read_through_but_reviewed(offline):
    result = offline("佛眺墙")
    assert result.translation == offline("佛跳墙").translation
    assert result.notes == ("佛眺墙 was read as 佛跳墙.",)


@pytest.mark.parametrize(("restaurant", "status"), [(None, "review"), ("Lotus", "ok")])
def test_a_recipe_drafts_an_unknown_name_but_only_the_kitchens_is_trusted(
    offline, tmp_path, restaurant, status
):
    recipe = {
        "name": "月下独酌",
        "recipeIngredient": ["排骨500克", "南瓜", "盐"],
        "recipeInstructions": ["上锅蒸熟"],
    }
    (tmp_path / "r.jsonl").write_text(json.dumps(recipe), encoding="utf-8")
    import_recipes(Settings().recipes_path, [tmp_path / "r.jsonl"], restaurant=restaurant)
    result = offline("月下独酌", restaurant=restaurant)
    assert (result.translation, result.status) == ("Steamed Spare Ribs with Pumpkin", status)


def test_the_kitchens_description_outranks_the_custom_that_meat_is_pork(offline):
    assert offline("青椒肉丝").status == "ok"
    assert "kitchen says beef" in offline(Dish("青椒肉丝", description="选用牛里脊")).notes[0]


def test_unmarked_meat_is_doubted_on_a_halal_menu():
    assert translate_dishes(["蘑菇肉拌面", "红烧猪蹄"]).results[0].status == "ok"
    assert "may be lamb or beef" in translate_dishes(["蘑菇肉拌面", "羊肉抓饭"]).results[0].notes[0]


def test_hints_are_questions_with_evidence(offline):
    hints = {hint.about: hint.evidence for hint in offline("麻酱素鸭").hints}
    assert hints["sesame"] == ("麻酱",)
    assert "mock meat" in hints
    assert "hidden pork" in {hint.about for hint in offline("干煸四季豆").hints}
    assert "hidden pork" not in {hint.about for hint in offline("青椒肉丝").hints}


def test_other_languages_need_a_model(offline):
    with pytest.raises(InputError, match="only English"):
        offline("炒饭", to="de")


PIECES = "宫保 鸡 丁 肉 丝 干 炒 烧 牛 河 汤 面 饭 汁 酱 味 配 和 或 素 类".split()
PIECES += "我 爱 大 两 6 只 XO ( ) / 、 + - 狮子头 奶茶 煲 酿 款".split()


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join))
def test_any_name_gets_clean_english_or_a_reason(offline, name):
    result = offline(name)
    assert result.translation or result.notes
    assert not has_chinese(result.translation or "")
    assert not set(result.translation or "") & set("{}<>")
    assert all(name[span.start : span.end] == span.text for span in result.identification.spans)


@pytest.mark.parametrize(
    "dish",
    [
        Dish("咕噜肉", description="鸡肉，不含猪肉"),
        Dish("回锅肉", description="素食"),
        Dish("红烧牛肉", description="Made with pork"),
        Dish("鱼香肉丝", section="素菜"),
        Dish("咕噜肉", section="鸡肉类"),
        Dish("清真叉烧"),
        Dish("回锅肉(牛)"),
        Dish("宫保鸡丁(素)"),
        Dish("火鸡培根"),
        Dish("全素佛跳墙"),
    ],
    ids=lambda dish: f"{dish.source} {dish.section} {dish.description}",
)
def test_a_meat_that_something_contradicts_is_never_ok(offline, dish):
    assert offline(dish).status == "review"


@pytest.mark.parametrize(
    "dish",
    [
        Dish("红烧牛肉", description="肉质鲜嫩，不含猪肉"),
        Dish("青椒肉丝", section="肉类"),
        Dish("素炒饭", section="素菜"),
    ],
)
def test_a_meat_that_its_surroundings_agree_with_is_ok(offline, dish):
    assert offline(dish).notes == ()


def test_a_pun_in_an_invented_name_gives_way_to_the_kitchens_recipe(offline, tmp_path):
    (tmp_path / "r.csv").write_text("菜名,原料,做法\n如鱼得水,牛腩、鸡蛋、萝卜,小火炖烂\n", encoding="utf-8")
    import_recipes(Settings().recipes_path, [tmp_path / "r.csv"], restaurant="Lotus")
    assert offline("如鱼得水", restaurant="Lotus").translation == "Stewed Beef Brisket with White Radish"
