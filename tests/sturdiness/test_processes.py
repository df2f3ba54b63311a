"""Four processes on a data folder that none of them has created yet."""

import pytest

from transcreate.recipes_db import RecipeStore


@pytest.fixture
def together(start):
    def run(commands):
        processes = [start("wait_for_others", "", *command) for command in commands]
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * len(processes)
        for process in processes:
            process.stdin.close()
        messages = [process.stderr.read() for process in processes]
        assert [process.wait(120) for process in processes] == [0] * len(processes), messages

    return run


def test_every_approval_is_kept(together, write, book, many_dishes):
    tables = [["Chinese,English", *(f"{dish},Dish {n}" for dish in many_dishes[n::4])] for n in range(4)]
    together(("memory", "import", write(f"{n}.csv", tables[n]), "--restaurant", "Lotus") for n in range(4))
    assert book() == {dish: f"Dish {at % 4}" for at, dish in enumerate(many_dishes)}


def test_every_recipe_is_kept_once(together, recipes, home, many_dishes):
    together(("recipes", "import", recipes(f"{n}.jsonl", many_dishes[50 * n :][:100])) for n in range(4))
    with RecipeStore(home / "recipes.sqlite") as store:
        assert store.count() == 250


def test_every_entity_is_kept(cli, together, entities):
    together(("kg", "import", entities(f"{n}.jsonl", range(n, 2_000, 4))) for n in range(4))
    assert "2,000 entities, 0 new" in cli("kg", "import", entities("all.jsonl", range(2_000))).err
