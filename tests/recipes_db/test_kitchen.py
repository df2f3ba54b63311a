import json

import pytest

from transcreate.documents import render_table
from transcreate.recipes_db import RecipeStore, import_recipes


@pytest.fixture
def db(tmp_path):
    record = {"name": "宫保鸡丁", "recipeIngredient": ["鸡肉", "花生"], "recipeInstructions": ["炒"]}
    (tmp_path / "public.jsonl").write_text(json.dumps(record))
    import_recipes(tmp_path / "recipes.db", [tmp_path / "public.jsonl"])
    return tmp_path / "recipes.db"


def add(db, table, restaurant):
    db.with_name("own.csv").write_text(table, encoding="utf-8")
    return import_recipes(db, [db.with_name("own.csv")], restaurant=restaurant)


def ingredients(db, restaurant, name="宫保鸡丁"):
    with RecipeStore(db, restaurant) as store:
        return [(hit.recipe.source, *hit.recipe.ingredients) for hit in store.search(name)]


def test_a_kitchens_recipes_come_first_and_are_its_alone(db):
    def seen_by(restaurant):
        with RecipeStore(db, restaurant) as store:
            return store.fingerprint(), store.count(), store.title_word_counts(), store.search("宫保鸡丁")

    before = seen_by(None)
    add(db, "菜名,主料\n招牌宮保雞丁,鸡腿、腰果", " 金龍 House")
    assert ingredients(db, "金龙 house ") == [("kitchen", "鸡腿", "腰果"), ("public", "鸡肉", "花生")]
    assert seen_by(None) == seen_by("other") == before
    assert seen_by("金龙 house")[0] != before[0]
    with RecipeStore(db, "金龙 house") as store:
        assert store.search_as_paper("招牌宫保鸡丁", []).recipe.source == "public"
        assert [hit.recipe.source for hit in store.search("宫保鸡翅", ["宫保"])] == ["kitchen", "public"]


def test_a_table_with_no_restaurant_serves_runs_that_name_none(db):
    add(db, "name,ingredients\n宫保鸡丁,鸡腿", None)
    assert ingredients(db, None)[0] == ("kitchen", "鸡腿")
    assert ingredients(db, "金龙") == [("public", "鸡肉", "花生")]


def test_any_format_is_the_kitchens_when_a_restaurant_is_named(db):
    import_recipes(db, [db.with_name("public.jsonl")], restaurant="金龙")
    assert ingredients(db, "金龙")[0] == ("kitchen", "鸡肉", "花生")


def test_a_correction_replaces_the_dish(db):
    add(db, "菜名,主料\n宫保鸡丁,鸡腿\n丝瓜汤,丝瓜", "金龙")
    report = add(db, "菜名,主料\n宮保雞丁,鸡胸\n丝瓜汤,丝瓜\n,无名", "金龙")
    assert (report.added, report.replaced, report.duplicates, report.skipped) == (1, 1, 1, 1)
    assert ingredients(db, "金龙") == [("kitchen", "鸡胸"), ("public", "鸡肉", "花生")]


def test_a_kitchen_decides_what_its_dish_is_made_of(db):
    add(db, "菜名,主料\n鱼香肉丝,鸡胸肉", "金龙")
    assert ingredients(db, "金龙", "鱼香肉丝") == [("kitchen", "鸡胸肉")]


def test_a_costing_sheet_has_a_row_for_each_ingredient(db):
    rows = [["丝瓜汤", "丝瓜", "200"], ["丝瓜汤", "鸡蛋（大，去壳）", "50"]]
    db.with_name("own.xlsx").write_bytes(render_table(["菜品名称", "原料", "用量"], rows, ".xlsx"))
    assert import_recipes(db, [db.with_name("own.xlsx")], restaurant="金龙").added == 1
    assert ingredients(db, "金龙", "丝瓜汤") == [("kitchen", "丝瓜", "鸡蛋（大，去壳）")]
