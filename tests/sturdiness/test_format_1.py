"""A workspace of format version 1 must stay readable. Never write the fixture again: add one for a new format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from transcreate.agent import Entry, InputError, Settings, list_book
from transcreate.agent.llm.replies import Answer
from transcreate.agent.workspace import HouseBook, Workspace, check_writable
from transcreate.agent.workspace.approvals import undo
from transcreate.agent.workspace.corrections import corrected, corrections
from transcreate.agent.workspace.shelf import Shelf
from transcreate.eval.metrics.human import stored_ratings
from transcreate.eval.record import list_runs, load_run

LOTUS = {"restaurant": "Lotus"}
LAYOUT = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"


@pytest.fixture(autouse=True)
def workspace(home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "workspace-1", home, dirs_exist_ok=True)
    with Workspace(home) as opened:
        yield opened


def test_it_is_version_1_with_a_row_in_every_table(workspace):
    with closing(sqlite3.connect(workspace.path)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
        assert all(connection.execute(f"SELECT 1 FROM {name}").fetchone() for (name,) in tables)


def test_once_opened_it_has_the_tables_of_a_new_workspace(workspace, tmp_path):
    with Workspace(tmp_path) as new, new.transaction():
        assert workspace.query(LAYOUT) == new.query(LAYOUT)


def test_approvals_apply_and_can_be_undone(workspace, offline):
    assert list_book("glossary", Settings(**LOTUS)) == [Entry("豆腐", "bean curd")]
    assert Entry("拍黄瓜", "Gurkensalat", "de", "凉菜") in list_book("memory", Settings(**LOTUS))
    assert offline("麻婆豆腐", **LOTUS).translation == "Mapo Bean Curd"
    assert offline("螞蟻上樹", **LOTUS).translation == "Lotus Glass Noodles"
    undo(HouseBook(workspace, "memory", "Lotus"), Entry("蚂蚁上树", "Lotus Glass Noodles"))
    assert offline("蚂蚁上树", **LOTUS).translation == "Ants on a Tree"


def test_paid_answers_are_read(workspace):
    answers = [Answer(**stored) for stored in workspace.all_cached("answer").values()]
    assert {answer.translation for answer in answers} == {"Dongpo Braised Pork Belly", "Lu Steamed Fish"}


def test_an_uploaded_menu_keeps_its_translation_and_correction(workspace):
    shelf = Shelf(workspace)
    saved, options, run = shelf.translated(shelf.all()[0].id)
    assert (options.restaurant, run.usage.requests) == ("Lotus", 1)
    assert [(result.translation, result.status) for result in run.results] == [
        ("Dongpo Braised Pork Belly", "ok"),
        ("Lu Steamed Fish", "review"),
    ]
    (menu,) = corrected(shelf.menus(saved.upload), corrections(workspace, saved.id), omitting=True)
    assert [(dish.source, dish.price) for dish in menu.dishes] == [("东坡肉", "48"), ("清蒸鲈鱼", "88")]


def test_runs_and_ratings_are_read(home):
    assert list_runs(home) == [(1, "first", "2027-01-01T12:00:00+00:00")]
    (data,) = load_run(home, "first").data
    assert (data.examples[0].source, data.systems[0].predictions[0].translation) == ("炒饭", "Fried Rice")
    assert stored_ratings(home) == [("炒饭", "Fried Rice", "A", 8)]


def test_an_output_is_known_as_ours_until_it_is_edited(workspace, tmp_path):
    with workspace.transaction() as connection:  # The fixture's path is at the root of the disk.
        connection.execute("UPDATE outputs SET path = replace(path, 'file://', ?)", [tmp_path.as_uri()])
    (path := tmp_path / "menu.en.txt").write_bytes(b"Fried Rice\n")
    check_writable(workspace, path, force=False)
    path.write_bytes(b"House Fried Rice\n")
    with pytest.raises(InputError, match="was edited"):
        check_writable(workspace, path, force=False)
