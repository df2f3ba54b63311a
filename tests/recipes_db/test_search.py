import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transcreate.recipes_db import RecipeStore, import_recipes


def recipe(name, ingredients="", steps="炒熟", dish="Unknown"):
    return {
        "name": name,
        "dish": dish,
        "recipeIngredient": ingredients.split(),
        "recipeInstructions": [steps],
    }


def build(folder, *recipes):
    (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, recipes)))
    import_recipes(folder / "recipes.db", [folder / "corpus.jsonl"])
    return RecipeStore(folder / "recipes.db")


def found(store, name, *spans):
    return [
        (hit.recipe.name, hit.match) for hit in store.search(name, spans) if hit.recipe.source != "starter"
    ]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with build(
        tmp_path_factory.mktemp("store"),
        recipe("宫保鸡丁（少油）", "鸡腿肉 花生"),
        recipe("宫保鸡丁", "鸡胸肉300克 花生"),
        recipe("宫保虾仁", "虾仁 腰果"),
        recipe("鱼香肉丝", "猪里脊 木耳"),
        recipe("鱼香茄子", "茄子 猪肉末"),
        recipe("鱼香藕丝", "莲藕 泡椒"),
        recipe("鱼香豆角", "豆角", "下肉末炒香"),
        recipe("鲈鱼香菇汤", "鲈鱼 香菇"),
        recipe("麻婆豆腐", "豆腐 牛肉末"),
        recipe("鲜肉馄饨", "猪肉馅 馄饨皮"),
        recipe("冰花煎饺", "韭菜 面粉"),
        recipe("蒸蛋糕", "鸡蛋 面粉"),
        recipe("紅燒獅子頭", "豬肉 荸薺"),
    ) as opened:
        yield opened


@pytest.mark.parametrize(
    "name",
    ["宫保鸡丁", "宮保雞丁", "招牌宫保鸡丁", "宫保鸡丁（大份）", "宫保鸡丁 小份", "宫 保 鸡 丁", "宫爆鸡丁"],
)
def test_the_plainest_title_of_the_dish_comes_first(store, name):
    assert found(store, name) == [("宫保鸡丁", "dish"), ("宫保鸡丁（少油）", "dish")]
    assert store.find_dish(name).ingredients == ("鸡胸肉300克", "花生")


def test_a_traditional_recipe_answers_a_simplified_name(store):
    assert found(store, "红烧狮子头") == [("紅燒獅子頭", "dish")]


@pytest.mark.parametrize(
    ("title", "label"),
    [
        ("超下饭的鱼香肉丝（家常版）", "Unknown"),
        ("好吃到停不下来❗️鱼香肉丝🔥", "Unknown"),
        ("【小王厨房】鱼香肉丝的做法", "Unknown"),
        ("懒人版鱼香肉丝", "Unknown"),
        ("周末露一手", "鱼香肉丝"),
        ("川味鱼香肉丝真不错", "鱼香肉丝"),
    ],
)
def test_a_decorated_or_labelled_title_is_that_dish(tmp_path, title, label):
    with build(tmp_path, recipe(title, "猪里脊 木耳", dish=label)) as store:
        assert found(store, "鱼香肉丝") == [(title, "dish")]


@pytest.mark.parametrize(
    ("title", "ingredients"),
    [
        ("鱼香肉丝包子", "猪里脊 面粉"),
        ("鱼香肉丝（鸡肉版）", "鸡胸肉"),
        ("鱼香肉丝（素）", "杏鲍菇"),
        ("杏鲍菇版鱼香肉丝", "杏鲍菇"),
        ("鱼香肉丝", "300克鸡胸肉 木耳"),
    ],
)
def test_another_dish_or_meat_is_not_that_dish_even_if_labelled_so(tmp_path, title, ingredients):
    with build(tmp_path, recipe(title, ingredients, dish="鱼香肉丝")) as store:
        assert found(store, "鱼香肉丝") == []


def test_praise_is_not_stripped_down_to_a_bare_ingredient(tmp_path):
    with build(tmp_path, recipe("秘制牛肉", "牛腱"), recipe("豆腐", "黄豆"), recipe("烧鸭", "鸭")) as store:
        assert found(store, "招牌烧鸭半只") == [("烧鸭", "dish")]
        assert found(store, "招牌牛肉") == found(store, "家常豆腐") == []


def test_a_complete_recipe_comes_before_a_sketch(tmp_path):
    with build(tmp_path, recipe("清炒丝瓜"), recipe("清炒丝瓜", "丝瓜")) as store:
        assert store.find_dish("清炒丝瓜").ingredients == ("丝瓜",)


def test_a_shared_csi_never_brings_another_meat(store):
    assert found(store, "宫保虾球", "宫保") == [("宫保虾仁", "csi")]
    assert found(store, "鱼香鸡片", "鱼香") == [("鱼香藕丝", "csi")]
    assert found(store, "宫保豆腐", "宫保") == found(store, "虾仁馄饨", "馄饨") == []
    assert store.find_dish("宫保虾球") is None


@pytest.mark.parametrize("name", ["素麻婆豆腐", "麻婆豆腐（素）"])
def test_a_meatless_dish_gets_no_meat_recipe(store, name):
    assert all("牛肉末" not in hit.recipe.ingredients for hit in store.search(name, ["麻婆"]))


def test_a_span_must_be_the_same_word_in_the_title(store):
    assert ("鲈鱼香菇汤", "csi") not in found(store, "鱼香鲈鱼", "鱼香")
    assert found(store, "蛤蜊蒸蛋", "蒸蛋") == found(store, "冰花燕窝", "冰花") == []


def test_a_like_dish_is_found_among_many_with_the_span(tmp_path):
    crowd = [recipe(f"宫保{number}", "鸡肉") for number in range(99)]
    with build(tmp_path, *crowd, recipe("宫保腰果大虾球", "大虾")) as store:
        assert found(store, "宫保虾球", "宫保") == [("宫保腰果大虾球", "csi")]


@pytest.mark.parametrize("name", ["可口可乐", "清蒸鸡", "", "！", "Fish and chips"])
def test_nothing_relevant_means_nothing(store, name):
    assert found(store, name) == []


def test_a_missing_store_gives_starters_and_creates_nothing(tmp_path):
    with RecipeStore(tmp_path / "home" / "recipes.db") as store:
        [hit] = store.search("螞蟻上樹")
        assert (hit.recipe.source, hit.match) == ("starter", "dish")
        assert "minced pork" in hit.recipe.ingredients
        assert (store.count(), store.title_word_counts()) == (0, {})
        assert store.search_as_paper("蚂蚁上树", []) is store.random_recipe("seed") is None
    assert list(tmp_path.iterdir()) == []


def test_a_starter_is_offered_only_when_no_import_is_that_dish(store):
    assert store.find_dish("蚂蚁上树").source == "starter"
    assert {hit.recipe.source for hit in store.search("麻婆豆腐")} == {"public"}


def test_a_random_recipe_depends_on_its_seed_alone(store):
    assert store.random_recipe("a") == store.random_recipe("a")
    assert len({store.random_recipe(str(seed)) for seed in range(200)}) == store.count()


def test_threads_share_a_store(store):
    def ask(name):
        return store.search(name, ["鱼香"], limit=1), store.search_as_paper(name, ["鱼香"])

    names = ["宫保鸡丁", "鱼香鸡片", "麻婆豆腐"] * 50
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(ask, names)) == list(map(ask, names))


TEXT = st.text() | st.lists(
    st.sampled_from([*"\"'*^:()（）-%_\\\0\ud83d 的版素", "宫保", "鱼香", "鸡丁", " OR ", "NEAR(", "招牌"])
).map("".join)


@settings(derandomize=True, deadline=None, database=None)
@given(TEXT, st.lists(TEXT, max_size=2), st.integers(0, 6))
def test_any_text_is_only_text(store, name, spans, limit):
    scores = [hit.score for hit in store.search(name, spans, limit)]
    assert len(scores) <= limit
    assert scores == sorted(scores, reverse=True)
    assert store.search_as_paper(name, spans) is not None


def test_a_search_loads_no_heavy_library(tmp_path):
    build(tmp_path, recipe("宫保虾仁", "虾仁")).close()
    script = (
        "import sys; from transcreate.recipes_db import RecipeStore;"
        "assert RecipeStore(sys.argv[1]).search('宫保虾球', ['宫保']);"
        "assert not {'sqlite_utils', 'numpy', 'rjieba'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path / "recipes.db"], check=True)
