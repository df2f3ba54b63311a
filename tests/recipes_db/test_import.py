import gzip
import json
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transcreate.documents import InputError
from transcreate.recipes_db import RecipeStore, import_recipes

MARKDOWN = """# 葱油拌面的做法

![成品](./noodles.jpg)

一碗**很香**的面。

预估烹饪难度：★★

## 必备原料和工具

- 面条
- [小葱](./onion.md)

## 计算

- 面条 100 克

## 操作

### 熬油

1. 小火把葱炸黄

### 拌面

1. 面条煮熟后拌匀

## 附加内容

- 欢迎提意见
"""


def lines(*names):
    records = (
        {"name": name, "recipeIngredient": ["丝瓜"], "recipeInstructions": ["炒熟"], "author": "Secret Cook"}
        for name in names
    )
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def counts(report):
    return report.added, report.duplicates, report.skipped


@pytest.fixture
def db(tmp_path):
    return tmp_path / "home #1?" / "recipes.db"


@pytest.mark.parametrize("name", ["corpus.json", "corpus.jsonl.gz", "corpus.zip", "corpus"])
def test_the_corpus_is_read_plain_or_packed(tmp_path, db, name):
    data, path = b"\xef\xbb\xbf" + lines("清炒丝瓜", "丝瓜汤"), tmp_path / name
    if name.endswith(".zip"):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("data/recipe_corpus_full.json", data)
            archive.writestr("__MACOSX/data/._recipe_corpus_full.json", b"\0")
    else:
        write(path, gzip.compress(data) if name.endswith(".gz") else data)
    progress = []
    report = import_recipes(db, [path], progress=lambda *done: progress.append(done))
    assert counts(report) == (2, 0, 0)
    assert progress == sorted(progress)
    assert progress[-1] == (path.stat().st_size,) * 2
    assert b"Secret Cook" not in db.read_bytes()
    with RecipeStore(db) as store:
        assert store.find_dish("丝瓜汤").corpus == name


def test_bad_records_are_counted_and_duplicates_dropped(tmp_path, db):
    bad = [
        b"{broken",
        b"7",
        b'{"name": "x"}',
        b'{"name": 3, "recipeIngredient": ["a"]}',
        b"\xff",
        b"x" * 2**21,
    ]
    halved = b'{"name": "tea\\ud83d", "description": NaN, "recipeIngredient": ["leaves", null]}'
    path = write(tmp_path / "a.jsonl", b"\n".join([lines("丝瓜汤", "丝瓜汤"), *bad, halved]))
    report = import_recipes(db, [path])
    assert counts(report) == (2, 1, 6)
    assert report.first_skipped[0] == f"{path}, line 4"


def test_a_repeated_import_changes_nothing(tmp_path, db):
    def state():
        with RecipeStore(db) as store:
            return store.fingerprint(), store.title_word_counts(), store.search_as_paper("丝瓜", [])

    path = write(tmp_path / "a.jsonl", lines("清炒丝瓜", "丝瓜汤"))
    import_recipes(db, [path])
    before = state()
    assert counts(import_recipes(db, [path])) == (0, 2, 0)
    assert state() == before
    import_recipes(db, [write(path, lines("絲瓜湯", "丝瓜 丝瓜"))])
    assert state()[0] != before[0]
    assert (before[1]["丝瓜"], state()[1]["丝瓜"]) == (2, 3)


def test_a_folder_of_markdown(tmp_path, db):
    write(tmp_path / "dishes/staple/葱油拌面.md", MARKDOWN.replace("\n", "\r\n").encode("gbk"))
    write(tmp_path / "dishes/template/示例菜.md", MARKDOWN.replace("葱油拌面", "示例菜"))
    write(tmp_path / "dishes/README.md", "# About\n\nRecipes.")
    write(tmp_path / "dishes/staple/noodles.jpg", b"\xff\xd8")
    assert counts(import_recipes(db, [tmp_path / "dishes"])) == (1, 0, 1)
    with RecipeStore(db) as store:
        recipe = store.find_dish("葱油拌面")
    assert recipe.ingredients == ("面条", "小葱")
    assert recipe.instructions == ("小火把葱炸黄", "面条煮熟后拌匀")
    assert (recipe.description, recipe.source, recipe.corpus) == ("一碗很香的面。", "public", "dishes")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("absent.jsonl", None, "does not exist"),
        ("empty.jsonl", b"", "No usable recipe"),
        ("other.jsonl", b'{"text": "hello"}', "No usable recipe"),
        ("cut.jsonl.gz", gzip.compress(lines("丝瓜汤"))[:-12], "cannot be read to its end"),
        ("cut.zip", b"PK\x03\x04", "cannot be read to its end"),
        ("menu.csv", "菜名,价格\n丝瓜汤,12", "no column of ingredients"),
        ("photo.jpg", b"\xff\xd8\xff\0\0\1", "photo.jpg"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_an_unusable_file_is_refused_and_creates_nothing(tmp_path, db, name, data, message):
    path = tmp_path / name if data is None else write(tmp_path / name, data)
    with pytest.raises(InputError, match=message):
        import_recipes(db, [path])
    assert not db.exists()


@pytest.mark.parametrize("damage", ["text", "other database", "newer version"])
def test_a_file_that_is_not_our_store_is_left_alone(tmp_path, damage):
    corpus, path = write(tmp_path / "a.jsonl", lines("丝瓜汤")), tmp_path / "recipes.db"
    if damage == "text":
        write(path, "not a database " * 20)
    else:
        if damage == "newer version":
            import_recipes(path, [corpus])
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("CREATE TABLE notes (text); PRAGMA user_version = 99")
    before = path.read_bytes()
    for use in (lambda: RecipeStore(path), lambda: import_recipes(path, [corpus])):
        with pytest.raises(InputError, match="import again"):
            use()
    assert path.read_bytes() == before


def test_a_killed_import_leaves_whole_batches_and_can_be_repeated(tmp_path, db):
    path = write(tmp_path / "a.jsonl", lines(*(f"丝瓜汤{number}" for number in range(30))))
    script = """
import os, sys
from transcreate.recipes_db import bm25, import_recipes, importer
index = bm25.index_documents
bm25.index_documents = lambda db, texts, first: os._exit(9) if first == 20 else index(db, texts, first)
importer._BATCH_RECIPES = 10
import_recipes(sys.argv[1], sys.argv[2:])
"""
    assert subprocess.run([sys.executable, "-c", script, db, path]).returncode == 9
    with RecipeStore(db) as store:
        assert store.count() == 20
        assert store.search_as_paper("丝瓜汤19", []).match == "dish"
        assert store.find_dish("丝瓜汤20") is None
    assert counts(import_recipes(db, [path])) == (10, 20, 0)
    import_recipes(tmp_path / "unbroken.db", [path])
    with RecipeStore(db) as resumed, RecipeStore(tmp_path / "unbroken.db") as unbroken:
        assert resumed.fingerprint() == unbroken.fingerprint()
        assert resumed.search_as_paper("丝瓜", []) == unbroken.search_as_paper("丝瓜", [])


def test_importers_run_side_by_side(tmp_path, db):
    paths = [write(tmp_path / f"{number}.jsonl", lines("丝瓜汤", f"丝瓜{number}")) for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lambda path: import_recipes(db, [path]).added, paths)) == 5
    with RecipeStore(db) as store:
        assert store.count() == store.title_word_counts()["丝瓜"] == 5


def test_an_open_store_keeps_its_answers_during_an_import(tmp_path, db):
    import_recipes(db, [write(tmp_path / "a.jsonl", lines("丝瓜汤"))])
    with RecipeStore(db) as store:
        import_recipes(db, [write(tmp_path / "b.jsonl", lines("清炒丝瓜"))])
        assert store.find_dish("清炒丝瓜") is None
        assert store.search_as_paper("清炒丝瓜", []).recipe.name == "丝瓜汤"


def test_a_store_built_under_another_lexicon_searches_as_this_one_would(tmp_path, db):
    path = write(tmp_path / "a.jsonl", lines("美味丝瓜汤", "清炒丝瓜条"))
    script = """
import sys
from transcreate.lexicon import Term, load_lexicon
from transcreate.recipes_db import import_recipes
del load_lexicon().terms["美味"]
load_lexicon().terms["清炒"] = (Term("praise", ""),)
import_recipes(sys.argv[1], sys.argv[2:])
"""
    subprocess.run([sys.executable, "-c", script, db, path], check=True)
    for _ in ("as built", "after an import has read the titles again"):
        with RecipeStore(db) as store:
            assert store.find_dish("丝瓜汤").name == "美味丝瓜汤"
            assert store.find_dish("丝瓜条") is None
            assert store.search_as_paper("清炒丝瓜条", []).match == "dish"
            assert store.title_word_counts()["丝瓜"] == 2
        assert counts(import_recipes(db, [path])) == (0, 2, 0)


TITLES = st.text(max_size=20) | st.text("丝瓜汤的版招牌家常（）()！ 1寸", max_size=12)


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(st.lists(TITLES, max_size=12))
def test_every_title_finds_a_recipe(tmp_path_factory, titles):
    folder = tmp_path_factory.mktemp("titles")
    report = import_recipes(folder / "recipes.db", [write(folder / "a.jsonl", lines("汤", *titles))])
    usable = [title for title in titles if any(map(str.isalnum, title))]
    assert report.skipped == len(titles) - len(usable)
    with RecipeStore(folder / "recipes.db") as store:
        assert all(store.find_dish(title) for title in usable)
