import csv
import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from drawing import column, pdf, photo
from loopback import Response, serve
from PIL import Image

MENU = "【热菜】\nA1. 麻婆豆腐 28元\nA2. 牛肉面 小12元 大16元\nA3. 清蒸鲈鱼 时价\n"


@pytest.fixture
def menu(cli):
    Path("menu.txt").write_text(MENU, encoding="utf-8")
    return lambda *options: cli("menu", "menu.txt", *options)


def pages(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(Path(path).read_bytes())]


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_a_finished_pdf_has_every_part_as_text(menu, paper, size):
    assert menu("-o", "out.pdf", "--paper", paper, "--pinyin", "--title", "莲香楼").status == 0
    (text,) = pages("out.pdf")
    for part in (
        "莲香楼",
        "热菜",
        "HOT DISHES",
        "A1",
        "麻婆豆腐",
        "niú ròu miàn",
        "Mapo Tofu",
        "大16元",
        "时价 market price",
    ):
        assert part in text
    assert "DRAFT" not in text
    assert pypdfium2.PdfDocument("out.pdf")[0].get_size() == pytest.approx(size, abs=1)


def test_a_long_draft_loses_no_dish_and_is_marked_on_every_page_until_approved(cli, many_dishes):
    names = [*many_dishes[:70], "师傅的秘密"]
    Path("menu.txt").write_text(
        "".join(f"{name} {at + 10}元\n" for at, name in enumerate(names)), encoding="utf-8"
    )
    assert "draft" in cli("menu", "menu.txt", "-o", "out.pdf").err
    printed = pages("out.pdf")
    assert len(printed) > 1 and all("DRAFT" in page for page in printed)
    assert [
        (record["source"], record["price"])
        for record in sorted(
            cli("menu", "out.pdf", "--format", "jsonl").records, key=lambda r: r["price"] or ""
        )
        if record["source"] in names
    ] == [(name, f"{at + 10}元") for at, name in enumerate(names)]
    Path("approved.csv").write_text("师傅的秘密,Chef's Secret\n", encoding="utf-8")
    cli("memory", "import", "approved.csv", "--restaurant", "Lotus")
    cli("menu", "menu.txt", "-o", "out.pdf", "--restaurant", "Lotus")
    assert "DRAFT" not in "".join(pages("out.pdf")) and "Lotus" in pages("out.pdf")[0]


def test_text_stays_text_in_a_page(cli):
    Path("menu.jsonl").write_text(
        '{"name": "炒饭<script>x()</script>", "section": "{{ 7 * 7 }}"}', encoding="utf-8"
    )
    cli("menu", "menu.jsonl", "-o", "out.html", "--title", "</title><img src=x>")
    page = Path("out.html").read_text(encoding="utf-8")
    assert "炒饭&lt;script&gt;" in page and "{{ 7 * 7 }}" in page
    assert "<script" not in page and "<img" not in page


def test_a_template_can_be_copied_or_extended_and_fetches_nothing(cli, menu):
    Path("copy.j2").write_text(cli("template").out.replace("#8c1d18", "#004400"), encoding="utf-8")
    menu("-o", "copy.html", "--template", "copy.j2")
    assert "#004400" in Path("copy.html").read_text(encoding="utf-8")
    Image.new("RGB", (20, 20), "red").save("logo.png")
    calls = []
    with serve(lambda call: calls.append(call) or Response()) as url:
        header = f'<img src="{{{{ embed("logo.png") }}}}"><img src="{url}/a.png">Since 1988'
        Path("own.j2").write_text(
            f'{{% extends "menu.html.j2" %}}{{% block header %}}{header}{{% endblock %}}'
        )
        done = menu("-o", "own.pdf", "--template", "own.j2")
    assert not calls and f"{url}/a.png is left out" in done.err
    assert "Since 1988" in pages("own.pdf")[0] and b"/Image" in Path("own.pdf").read_bytes()


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{% if %}", "failed"),
        ("{{ title.__class__.__mro__ }}", "failed"),
        ('{{ embed("menu.txt") }}', "only pictures"),
    ],
)
def test_a_bad_template_is_refused_before_a_model_is_paid(menu, model, template, message):
    Path("bad.j2").write_text(template)
    done = menu("-o", "out.html", "--template", "bad.j2", *model.options)
    assert (done.status, model.asked) == (2, []) and message in done.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("-o", "a.png"), "not a photo"),
        (("--pinyin",), "printed menu"),
        (("-o", "a.pdf", "--paper", "A9"), "A4, Letter"),
    ],
)
def test_options_that_do_not_fit(menu, options, message):
    done = menu(*options)
    assert done.status == 2 and message in done.err


def test_a_missing_font_is_named_and_no_pdf_of_boxes_is_written(menu, tmp_path):
    latin = subprocess.run(
        ["fc-match", "-f", "%{file}", "DejaVu Sans"], capture_output=True, text=True
    ).stdout
    (fonts := tmp_path / "fonts").mkdir()
    (fonts / "latin.ttf").symlink_to(latin)
    Path("fonts.conf").write_text(f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}</cachedir></fontconfig>")
    command = [sys.executable, "-m", "transcreate.app", "menu", "menu.txt", "-o", "out.pdf"]
    environment = {**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 2 and "Noto Serif CJK" in done.stderr
    assert not Path("out.pdf").exists()


def test_a_photos_copy_has_the_english_beside_each_dish(cli):
    rows = [("麻婆豆腐", "22元"), ("宫保鸡丁", "38元"), ("清蒸鲈鱼", "68元")]
    photo(column(20, 20, rows, price_at=260, pitch=50), (360, 180)).save("menu.png")
    assert cli("menu", "menu.png", "-o", "copy.png").status == 0
    records = cli("menu", "copy.png", "--format", "jsonl").records
    assert [(r["source"], r["price"]) for r in records] == rows
    assert [r["given_english"] for r in records] == [r["translation"] for r in records]
    assert records[0]["origin"]["page"] == 1 and len(records[0]["origin"]["box"]) == 4


@pytest.mark.parametrize(
    ("edit", "status"), [({}, "review"), ({"Price": "26元"}, "ok"), ({"Approve (y)": "y"}, "ok")]
)
def test_a_doubt_about_a_price_follows_its_sheet_until_a_person_settles_it(cli, edit, status):
    Path("menu.pdf").write_bytes(
        pdf(column(20, 20, [("宫保鸡丁", "38元"), ("麻婆豆腐",), ("清蒸鲈鱼", "68元")]))
    )
    cli("menu", "menu.pdf", "-o", "sheet.csv")
    rows = list(csv.DictReader(Path("sheet.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[1]["Status"], rows[1]["Notes"]) == ("review", "No price was found for it.")
    rows[1] |= edit
    with Path("sheet.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert [record["status"] for record in cli("menu", "sheet.csv", "--format", "jsonl").records] == [
        "ok",
        status,
        "ok",
    ]
