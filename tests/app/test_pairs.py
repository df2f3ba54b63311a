from pathlib import Path

import pytest
from drawing import column, pdf

from transcreate.eval.datasets import read_examples

PAIRS = [("宫保鸡丁", "Kung Pao Chicken"), ("黑椒牛柳", "Black Pepper Pork"), ("麻婆豆腐", "Mapo Tofu")]


@pytest.fixture(autouse=True)
def bilingual(cli):
    prices = column(450, 20, [("$12",), ("$18",), ("$9",)])
    Path("menu.pdf").write_bytes(pdf(column(20, 20, PAIRS, price_at=110) + prices))


@pytest.mark.parametrize("name", ["pairs.csv", "pairs.jsonl"])
def test_exported_pairs_are_a_data_set(cli, name):
    assert cli("pairs", "export", "menu.pdf", "-o", name).status == 0
    assert [(example.source, *example.references) for example in read_examples(name)] == PAIRS


def test_an_audit_finds_the_wrong_meat_and_only_that(cli):
    done = cli("pairs", "audit", "menu.pdf")
    assert "Black Pepper Pork" in done.out and "beef" in done.out
    assert "3 pairs, 1 to review" in done.err


def test_pairs_go_into_the_memory(cli):
    assert cli("memory", "import", "menu.pdf", "--restaurant", "Lotus").status == 0
    records = cli("menu", "menu.pdf", "--restaurant", "Lotus", "--format", "jsonl").records
    assert [(r["source"], r["translation"], r["engine"]) for r in records] == [
        (*pair, "memory") for pair in PAIRS
    ]


def test_a_menu_with_no_english_has_no_pairs(cli):
    Path("plain.txt").write_text("宫保鸡丁 38元", encoding="utf-8")
    done = cli("pairs", "export", "plain.txt")
    assert done.status == 2 and "transcreate menu" in done.err
