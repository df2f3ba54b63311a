import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "menu.csv"


def test_the_example_menu_prints_with_its_sections_prices_and_doubts(cli):
    finished = cli("menu", EXAMPLE)
    assert finished.status == 0
    assert "凉菜 Cold Dishes" in finished.out
    (line,) = (line for line in finished.out.splitlines() if "B3" in line)
    assert line.split() == "B3 豉汁蒸排骨 Steamed Spare Ribs in Black Bean Sauce 42".split()
    assert "师傅的秘密 (review):" in finished.out
    assert finished.err == "13 dishes: 12 ok, 1 to review, 0 failed.\n"


def test_json_lines_has_every_dish_in_order_with_the_documented_keys(cli):
    Path("a.txt").write_text("【热菜】\nA12. 水煮魚(大/小) 88/58元 🌶\n", encoding="utf-8")
    Path("b.jsonl").write_text('{"name": "炒饭", "price": 9.50}\n' * 2, encoding="utf-8")
    assert cli("menu", "a.txt", "b.jsonl", "-o", "out.jsonl").status == 0
    first, *rest = map(json.loads, Path("out.jsonl").read_text(encoding="utf-8").splitlines())
    expected = {
        "source": "水煮魚(大/小)",
        "number": "A12",
        "price": "88/58元",
        "section": "热菜",
        "description": None,
        "origin": {"file": "a.txt", "sheet": None, "row": None, "line": 2},
        "language": "en",
        "status": "ok",
        "notes": [],
        "category": 2,
        "engine": "offline",
    }
    assert {key: first[key] for key in expected} == expected
    assert [(span["text"], span["start"], span["end"]) for span in first["spans"]] == [("水煮魚", 0, 3)]
    assert [(record["translation"], record["price"]) for record in rest] == [("Fried Rice", "9.50")] * 2


def test_numbers_and_prices_never_reach_the_model(cli, model):
    Path("menu.txt").write_text("Z77. 孜然羊肉 4321元\n", encoding="utf-8")
    (record,) = cli("menu", "menu.txt", "--format", "jsonl", *model.options).records
    assert (record["number"], record["price"]) == ("Z77", "4321元")
    assert "Z77" not in model.asked[0].prompt
    assert "4321" not in model.asked[0].prompt


def test_a_models_answer_never_becomes_a_formula(cli, model):
    model.script = lambda asked: asked.reply(lambda _: "=HYPERLINK(A1) Fried Rice")
    Path("menu.csv").write_text("菜名,价格\n炒饭,9\n", encoding="utf-8")
    cli("menu", "menu.csv", "-o", "out.xlsx", *model.options)
    cell = openpyxl.load_workbook("out.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == ("=HYPERLINK(A1) Fried Rice", "s")


def test_only_our_own_unedited_file_is_replaced(cli, model):
    assert [cli("menu", EXAMPLE, "-o", "out.csv").status for _ in range(2)] == [0, 0]
    Path("out.csv").write_text("my corrections")
    refused = cli("menu", EXAMPLE, "-o", "out.csv", *model.options)
    assert (refused.status, Path("out.csv").read_text(), model.asked) == (2, "my corrections", [])
    assert cli("menu", EXAMPLE, "-o", "out.csv", "--force").status == 0
    assert "is an input" in cli("menu", "out.csv", "-o", "./out.csv", "--force").err


def test_a_failed_dish_exits_with_one(cli, model, monkeypatch):
    model.script = lambda _: ""
    monkeypatch.setenv("TRANSCREATE_MODEL", "openai/scripted")
    finished = cli("menu", EXAMPLE, "--format", "jsonl", "--api-base", model.url)
    assert finished.status == 1
    assert {(record["status"], record["translation"]) for record in finished.records} == {("failed", None)}


@pytest.mark.parametrize(
    "arguments",
    [
        ["missing.csv"],
        [EXAMPLE, "-o", "out.doc"],
        [EXAMPLE, "-o", "nowhere/out.csv"],
        [EXAMPLE, "--to", "klingonese"],
        [EXAMPLE, "--style", "florid"],
        [EXAMPLE, "--column", "没有"],
        [EXAMPLE, "--strategy", "baseline"],
        [EXAMPLE, "--model", "openai/m", "--strategy", "none"],
        [EXAMPLE, "--export-requests", "req.jsonl"],
    ],
)
def test_bad_usage_is_one_sentence_and_status_two(cli, arguments):
    finished = cli("menu", *arguments)
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert list(Path().iterdir()) == []


def test_an_offline_run_opens_no_connection_and_loads_no_model_library(home):
    watch = (
        "import sys, atexit\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print('NETWORK', event))\n"
        "atexit.register(lambda: 'litellm' in sys.modules and print('LITELLM'))\n"
        "from transcreate.app.main import main; main()"
    )
    finished = subprocess.run(
        [sys.executable, "-c", watch, "menu", "-"],
        input="水煮鱼 88元 🌶".encode(),
        capture_output=True,
        check=True,
    )
    assert b"Sliced Fish" in finished.stdout
    assert b"NETWORK" not in finished.stdout
    assert b"LITELLM" not in finished.stdout
    assert list(home.iterdir()) == []


def test_explain_shows_votes_recipe_prompt_and_result(cli):
    out = cli("explain", "东坡肉", "--strategy", "recipe-neutralisation").out
    for part in ("round_trip: ", "a starter recipe", "Prompt (not sent)", "Neutralisation:", "[ok; offline]"):
        assert part in out


def test_compare_shows_systems_side_by_side(cli, model):
    out = cli("compare", "炒饭", "--strategy", "baseline", "--strategy", "equivalents", *model.options).out
    (row,) = (line for line in out.splitlines() if "炒饭" in line)
    assert row.count("Fried Rice") == 3
    assert "functional (chosen)" in out


def test_recipes_import_and_search(cli):
    record = {
        "name": "家常回锅肉",
        "recipeIngredient": ["五花肉", "蒜苗"],
        "recipeInstructions": ["煮后再炒"],
    }
    Path("r.jsonl").write_text(json.dumps(record) + "\nnot json\n", encoding="utf-8")
    assert (
        "Added 1 recipe; left out 0 duplicates and 1 bad record." in cli("recipes", "import", "r.jsonl").err
    )
    best = json.loads(cli("recipes", "search", "回鍋肉", "--json").out)[0]
    assert (best["name"], best["score"] > 0) == ("家常回锅肉", True)
    assert json.loads(cli("recipes", "search", "清炒油麦菜", "--json").out) == []


def test_a_run_that_gets_nothing_leaves_the_earlier_output(cli, model):
    cli("menu", EXAMPLE, "-o", "out.csv")
    earlier = Path("out.csv").read_bytes()
    assert cli("menu", EXAMPLE, "-o", "out.csv", *model.options, "--max-requests", "0").status == 1
    assert Path("out.csv").read_bytes() == earlier
