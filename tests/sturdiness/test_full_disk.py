"""A cap on the size of files stands in for a full disk."""

from pathlib import Path

import pytest

from transcreate.recipes_db import RecipeStore

LOTUS = ("--restaurant", "Lotus")


@pytest.fixture
def refused(suffer):
    def run(size, *arguments):
        finished = suffer("fill_disk_at", size, *arguments)
        assert finished.returncode in (1, 2), finished.stderr
        return finished.stderr.splitlines()[-1]

    return run


def test_an_earlier_output_stays_and_no_draft_is_left(cli, refused, write, many_dishes):
    output = "out.html"
    cli("menu", write("menu.txt", ["炒饭 12"]), "-o", output)
    earlier = Path(output).read_bytes()
    assert "File too large" in refused(90_000, "menu", write("menu.txt", many_dishes), "-o", output)
    assert Path(output).read_bytes() == earlier
    assert {path.name for path in Path().iterdir()} == {"menu.txt", output}


def test_approvals_stay(cli, refused, write, book, many_dishes):
    cli("memory", "import", write("old.csv", ["Chinese,English", f"{many_dishes[0]},Approved"]), *LOTUS)
    write("new.csv", ["Chinese,English", *(f"{dish},New" for dish in many_dishes)])
    assert "free space" in refused(90_000, "memory", "import", "new.csv", *LOTUS)
    assert book() == {many_dishes[0]: "Approved"}


def test_spending_stops_when_replies_cannot_be_kept(cli, refused, write, model, many_dishes):
    command = ("menu", write("menu.txt", many_dishes[:300]), "--concurrency", 1, *model.options)
    assert "free space" in refused(90_000, *command)
    paid = len(model.asked)
    assert 2 < paid < 12
    kept = {name for asked in model.asked[:-2] for name in asked.names}
    model.asked.clear()
    assert cli(*command).status == 0
    assert kept.isdisjoint(model.names_asked)


def test_recipes_stay(cli, refused, recipes, home, many_dishes):
    cli("recipes", "import", recipes("old.jsonl", many_dishes[:3]))
    assert "free space" in refused(400_000, "recipes", "import", recipes("new.jsonl", many_dishes))
    with RecipeStore(home / "recipes.sqlite") as store:
        assert store.count() == 3


def test_entities_stay(cli, refused, entities):
    cli("kg", "import", entities("old.jsonl", range(3)))
    assert "free space" in refused(90_000, "kg", "import", entities("new.jsonl", range(3_000)))
    assert "2,997 new or changed" in cli("kg", "import", "new.jsonl").err


def test_the_dense_index_stays(cli, refused, entities, encoder, home):
    cli("kg", "import", entities("old.jsonl", range(3)))
    cli("kg", "index", "--encoder", encoder)
    earlier = set(home.glob("dense/*"))
    cli("kg", "import", entities("new.jsonl", range(200)))
    assert "free space" in refused(20_000, "kg", "index")
    assert set(home.glob("dense/*")) == earlier
    assert cli("kg", "search", "Night Train 1", "--retrieval", "dense").out.startswith("Q1 ")


def test_a_dense_index_that_lost_its_last_write_replaces_nothing(cli, entities, encoder, home, monkeypatch):
    from usearch.index import Index

    def save_nearly_all(index, path, save=Index.save):
        Path(path).write_bytes(save(index)[:-10])

    cli("kg", "import", entities("old.jsonl", range(3)))
    monkeypatch.setattr(Index, "save", save_nearly_all)
    assert "free space" in cli("kg", "index", "--encoder", encoder).err
    assert {path.suffix for path in home.glob("dense/*")} <= {".lock"}


@pytest.mark.parametrize("damaged", ["*.usearch", "index.json"])
@pytest.mark.parametrize("left", [0, 0.7])
def test_a_dense_index_that_was_cut_short_is_refused(cli, entities, encoder, home, damaged, left):
    cli("kg", "import", entities("old.jsonl", range(30)))
    cli("kg", "index", "--encoder", encoder)
    (path,) = home.glob(f"dense/{damaged}")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * left)])
    cli("kg", "import", entities("new.jsonl", range(40)))
    for finished in (cli("kg", "search", "Night Train 1"), cli("kg", "index")):
        assert finished.status == 2
        assert "dense index is damaged" in finished.err
