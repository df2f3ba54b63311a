import csv
import json
import sqlite3
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

MENU = "菜名,价格,类别\n招牌炒饭,20,主食\n蚂蚁上树,28,热菜\n麻婆豆腐,18,热菜\n三鲜,30,热菜\n三鲜,15,水饺\n"


@pytest.fixture
def translated(cli):
    Path("menu.csv").write_text(MENU, encoding="utf-8")

    def run(*options):
        records = cli("menu", "menu.csv", "--format", "jsonl", *options).records
        return [(record["translation"], record["engine"]) for record in records]

    return run


def edit_sheet(cli, changes):
    cli("menu", "menu.csv", "-o", "review.xlsx")
    workbook = openpyxl.load_workbook("review.xlsx")
    header = [cell.value for cell in workbook.active[1]]
    for (row, column), value in changes.items():
        workbook.active.cell(row, header.index(column) + 1, value)
    workbook.save("review.xlsx")


def add(cli, book, text, *options, restaurant="Lotus"):
    Path("entries.csv").write_text(text, encoding="utf-8")
    return cli(book, "import", "entries.csv", "--restaurant", restaurant, *options)


def listed(cli, book="memory", restaurant="Lotus"):
    return json.loads(cli(book, "list", "--restaurant", restaurant, "--json").out)


def test_only_changed_or_ticked_rows_enter_the_memory_and_only_for_that_restaurant(cli, translated):
    before = translated()
    edit_sheet(cli, {(2, "English"): "Lotus Fried Rice", (3, "Approve (y)"): "Y"})
    assert cli("memory", "import", "review.xlsx", "--restaurant", "Lotus").status == 0
    assert translated("--restaurant", " lotus") == [
        ("Lotus Fried Rice", "memory"),
        (before[1][0], "memory"),
        *before[2:],
    ]
    assert translated("--restaurant", "Peony") == translated() == before
    cli("memory", "forget", "招牌炒飯", "--restaurant", "Lotus")
    assert translated("--restaurant", "Lotus")[0] == before[0]


def test_a_name_that_means_two_things_is_kept_by_section(cli, translated):
    before = translated()
    edit_sheet(cli, {(6, "English"): "Pork, Prawn and Chive Dumplings"})
    cli("memory", "import", "review.xlsx", "--restaurant", "Lotus")
    assert translated("--restaurant", "Lotus")[3:] == [
        before[3],
        ("Pork, Prawn and Chive Dumplings", "memory"),
    ]


@pytest.mark.parametrize(
    "changes",
    [{}, {(2, "Approve (y)"): "no"}, {(2, "English"): " "}, {(2, "菜名"): "鱼", (2, "English"): "Fish"}],
)
def test_a_sheet_with_no_usable_approval_is_an_error(cli, translated, changes):
    edit_sheet(cli, changes)
    finished = cli("memory", "import", "review.xlsx", "--restaurant", "Lotus")
    assert (finished.status, listed(cli)) == (2, [])
    assert "no entry to import" in finished.err


def test_our_own_csv_is_not_approved_wholesale_even_without_its_key_column(cli, translated):
    cli("menu", "menu.csv", "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        rows = [row[:-2] for row in csv.reader(file)]
    with Path("out.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    assert cli("memory", "import", "out.csv", "--restaurant", "Lotus").status == 2


def test_the_memory_wins_over_a_model_in_its_own_language_only(cli, translated, model):
    add(cli, "memory", "中文,英文\n蚂蚁上树,Ants on a Log\n麻婆茄子,Granny's Aubergine\n")
    assert translated("--restaurant", "Lotus", *model.options)[1] == ("Ants on a Log", "memory")
    assert "蚂蚁上树" not in model.names_asked
    assert translated("--restaurant", "Lotus", "--to", "de", *model.options)[1][1] != "memory"


def test_similar_approved_dishes_guide_the_model(cli, model):
    add(cli, "memory", "宫保大虾,Governor's Prawns\n")
    cli("explain", "宫保鱿鱼", "--restaurant", "Lotus", *model.options)
    assert 'approved={"宫保大虾":"Governor\'s Prawns"}' in model.asked[0].prompt


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("清蒸豆腐", "Steamed Bean Curd"),
        ("麻婆豆腐", "Mapo Bean Curd"),
        ("鱼香肉丝", "Yu Xiang Shredded Pork"),
        ("清蒸茄子", "Steamed Aubergine"),
        ("清蒸龙虾", "Steamed Lobster"),
    ],
)
def test_the_glossary_binds_the_offline_engine(cli, name, english):
    add(cli, "glossary", "Term;Translation\n豆腐;bean curd\n魚香;Yu Xiang\n茄子;aubergine\n虾;scampi\n")
    finished = cli("explain", name, "--restaurant", "Lotus", "--locale", "en-US", "--json")
    assert json.loads(finished.out)["translation"] == english


def test_a_changed_glossary_term_is_asked_afresh_and_enforced(cli, translated, model):
    translated("--restaurant", "Lotus", *model.options)
    model.asked.clear()
    add(cli, "glossary", "豆腐,bean cake\n")
    record = cli("menu", "menu.csv", "--format", "jsonl", "--restaurant", "Lotus", *model.options).records[2]
    assert set(model.names_asked) == {"麻婆豆腐"}
    assert record["notes"] == ["The glossary renders 豆腐 as “bean cake”."]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".tmx"])
def test_an_export_imports_whole(cli, suffix):
    add(
        cli,
        "memory",
        'Chinese,Translation,Language,Only in section\n三鲜,"=1+1 <&>, ""x""",en,水饺\n炒饭,Bratreis,de,\n',
    )
    assert cli("memory", "export", "-o", f"m{suffix}", "--restaurant", "Lotus").status == 0
    assert cli("memory", "import", f"m{suffix}", "--restaurant", "Peony").status == 0
    assert listed(cli, restaurant="Peony") == listed(cli)
    assert [entry["translation"] for entry in listed(cli)] == ["Bratreis", '=1+1 <&>, "x"']


def test_two_translations_of_one_dish_import_nothing(cli):
    finished = add(cli, "memory", "菜名,English\n炒面,Chow Mein\n炒饭,Rice\n炒飯,Fried Rice\n")
    assert (finished.status, listed(cli)) == (2, [])
    assert "row 3" in finished.err


def test_several_processes_share_a_new_workspace(cli):
    for number in range(4):
        Path(f"{number}.csv").write_text(f"菜名,English\n套餐{number},Set {number}\n", encoding="utf-8")
    command = [sys.executable, "-m", "transcreate.app", "memory", "import", "--restaurant", "Lotus"]
    processes = [subprocess.Popen([*command, f"{number}.csv"]) for number in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert len(listed(cli)) == 4


def test_a_newer_workspace_is_left_alone(cli, home):
    connection = sqlite3.connect(home / "workspace.sqlite")
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    assert "newer Transcreate" in add(cli, "memory", "炒饭,Rice\n").err


def test_a_name_approved_in_one_section_is_reviewed_in_another(cli, translated):
    edit_sheet(cli, {(6, "English"): "Mixed Dumplings"})
    cli("memory", "import", "review.xlsx", "--restaurant", "Lotus")
    other = cli("menu", "menu.csv", "--format", "jsonl", "--restaurant", "Lotus").records[3]
    assert "approved as “Mixed Dumplings”" in " ".join(other["notes"])


def test_a_corrected_section_name_is_kept(cli, translated):
    edit_sheet(cli, {(2, "Section in English"): "Rice"})
    cli("memory", "import", "review.xlsx", "--restaurant", "Lotus")
    record = cli("menu", "menu.csv", "--format", "jsonl", "--restaurant", "Lotus").records[0]
    assert (record["section_translation"], record["engine"]) == ("Rice", "offline")


@pytest.mark.parametrize("mistake", ["renamed", "shuffled", "error cell", "odd mark"])
def test_a_sheets_mistakes_are_not_approved(cli, translated, mistake):
    first, second, *_ = (translation for translation, _ in translated())
    changes = {
        "renamed": {(2, "菜名"): "招牌炒饭加鸡肉", (2, "English"): "Chicken Fried Rice"},
        "shuffled": {(2, "English"): second, (3, "English"): first},
        "error cell": {(2, "English"): "#N/A"},
        "odd mark": {(2, "English"): "Rice", (2, "Approve (y)"): "no, wait"},
    }
    edit_sheet(cli, changes[mistake])
    assert (cli("memory", "import", "review.xlsx", "--restaurant", "Lotus").status, listed(cli)) == (2, [])


def test_an_edit_in_an_earlier_set_of_columns_does_not_come_back(cli, translated):
    edit_sheet(cli, {(2, "English"): "Old Edit"})
    cli("menu", "review.xlsx", "-o", "again.xlsx")
    assert "earlier set of columns" in cli("memory", "import", "again.xlsx", "--restaurant", "Lotus").err
    assert listed(cli) == []


def test_an_approval_covers_its_portions_and_does_not_recharge_or_leak_to_similar_dishes(cli, model):
    def explain(name, restaurant):
        return json.loads(cli("explain", name, "--restaurant", restaurant, *model.options, "--json").out)

    explain("宫保鱿鱼", "Lotus")
    add(cli, "memory", "宫保大虾,Governor's Prawns\n")
    assert explain("宫保大虾（大/小）", "Lotus")["translation"] == "Governor's Prawns (Large / Small)"
    for name, restaurant in (
        ("宫保鱿鱼", "Lotus"),
        ("宫保带子", "Lotus"),
        ("宫保带子", "Lotus"),
        ("宫保带子", "Peony"),
    ):
        explain(name, restaurant)
    assert model.names_asked == ["宫保鱿鱼", "宫保带子", "宫保带子"]


@pytest.mark.parametrize(
    ("name", "absent"), [("杏仁豆腐", "Curd"), ("咸鸭蛋", "Range"), ("牛肉炒饭", "Chicken")]
)
def test_a_glossary_term_leaves_longer_words_their_meaning(cli, name, absent):
    add(cli, "glossary", "豆腐,bean curd\n蛋,free-range egg\n肉,chicken\n牛,Angus beef\n")
    assert (
        absent not in json.loads(cli("explain", name, "--restaurant", "Lotus", "--json").out)["translation"]
    )
