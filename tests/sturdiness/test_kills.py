"""SIGKILL in the middle of each kind of write."""

import json
from pathlib import Path
from signal import SIGKILL

import pytest

from transcreate.recipes_db import RecipeStore

LOTUS = ("--restaurant", "Lotus")


@pytest.fixture
def kill(suffer):
    def run(moment, *arguments):
        finished = suffer(f"kill_{moment[0]}", moment[1], *arguments)
        assert finished.returncode == -SIGKILL, finished.stderr

    return run


@pytest.mark.parametrize(
    "moment", [("at_statement", "1 INSERT OR IGNORE INTO outputs"), ("before_replacing", "out.csv")]
)
def test_an_earlier_output_stays_whole_and_is_still_known_as_ours(cli, kill, write, moment):
    cli("menu", write("menu.txt", ["炒饭 12"]), "-o", "out.csv")
    earlier = Path("out.csv").read_bytes()
    kill(moment, "menu", write("menu.txt", ["炒面 14"]), "-o", "out.csv")
    assert Path("out.csv").read_bytes() == earlier
    assert cli("menu", "menu.txt", "-o", "out.csv").status == 0
    assert "炒面" in Path("out.csv").read_text(encoding="utf-8")


def test_a_workspace_that_was_half_created_is_created_again(cli, kill, write, book):
    importing = ("memory", "import", write("new.csv", ["Chinese,English", "炒饭,House Rice"]), *LOTUS)
    kill(("at_statement", "4 CREATE TABLE"), *importing)
    assert cli(*importing).status == 0
    assert book() == {"炒饭": "House Rice"}


@pytest.mark.parametrize("kind", ["memory", "glossary"])
def test_half_an_import_changes_no_approval(cli, kill, write, book, home, many_dishes, kind):
    old = dict.fromkeys(many_dishes[:5], "Approved")
    cli(kind, "import", write("old.csv", ["Chinese,English", *map(",".join, old.items())]), *LOTUS)
    size = (home / "workspace.sqlite").stat().st_size
    write("new.csv", ["Chinese,English", *(f"{dish},New" for dish in many_dishes)])
    kill(("at_statement", "900 INSERT OR REPLACE INTO entries"), kind, "import", "new.csv", *LOTUS)
    assert (home / "workspace.sqlite").stat().st_size > size
    assert book(kind) == old


def test_only_the_reply_that_was_being_saved_is_paid_for_again(cli, kill, write, model, many_dishes):
    command = ("menu", write("menu.txt", many_dishes[:75]), "-o", "out.jsonl", "--concurrency", 1)
    kill(("at_statement", "30 INSERT OR REPLACE INTO cache"), *command, *model.options)
    first, _ = model.asked
    model.asked.clear()
    assert cli(*command, *model.options).status == 0
    assert set(model.names_asked) == set(many_dishes[:75]) - set(first.names)


def test_a_long_text_carries_on_from_the_sentence_that_was_being_saved(cli, kill, write, model):
    lines = [f"{'Very ' * 400}good {word}." for word in ("ash", "box", "elm", "fig", "fir", "oak", "yew")]
    model.script = lambda asked: json.dumps({"translation": next(s for s in lines if s in asked.prompt)[5:]})
    command = ("text", write("in.txt", lines), "--from", "en", "--to", "de", "-o", "out.txt", *model.options)
    command += ("--no-tagger", "--encoder", "none", "--concurrency", 1)
    kill(("at_statement", r"6 INSERT OR REPLACE INTO cache VALUES \('sentence'"), *command)
    assert not Path("out.txt").exists()
    model.asked.clear()
    assert cli(*command).status == 0
    assert [line for line in lines for asked in model.asked if line in asked.prompt] == lines[5:]
    assert Path("out.txt").read_text().splitlines() == [line[5:] for line in lines]


def test_half_an_import_of_recipes_leaves_the_earlier_ones(cli, kill, recipes, home, many_dishes):
    cli("recipes", "import", recipes("old.jsonl", many_dishes[:3]))
    kill(
        ("at_statement", "5 INSERT INTO postings"),
        "recipes",
        "import",
        recipes("new.jsonl", many_dishes[:50]),
    )
    with RecipeStore(home / "recipes.sqlite") as store:
        assert store.count() == 3
    assert cli("recipes", "import", "new.jsonl").status == 0
    with RecipeStore(home / "recipes.sqlite") as store:
        assert (store.count(), store.search(many_dishes[40])[0].recipe.name) == (50, many_dishes[40])


def test_half_an_import_of_entities_leaves_none_without_its_names(cli, kill, entities):
    cli("kg", "import", entities("old.jsonl", range(3)))
    kill(("at_statement", "1 INSERT OR IGNORE INTO names"), "kg", "import", entities("new.jsonl", range(50)))
    assert "47 new or changed" in cli("kg", "import", "new.jsonl").err
    assert cli("kg", "search", "We saw Night Train 40.", "--encoder", "none").out.startswith("Q40 ")


def test_the_earlier_dense_index_serves_until_the_new_one_is_whole(cli, kill, entities, encoder, home):
    cli("kg", "import", entities("old.jsonl", range(3)))
    cli("kg", "index", "--encoder", encoder)
    cli("kg", "import", entities("new.jsonl", range(10)))
    kill(("before_replacing", "index.json"), "kg", "index")
    assert cli("kg", "search", "Night Train 1", "--retrieval", "dense").out.startswith("Q1 ")
    assert "Encoded 7 entities" in cli("kg", "index").err
    assert len([*home.glob("dense/*.usearch")]) == 1
