import csv
import io
import json
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table
from PIL import Image as Picture
from rich.cells import cell_len
from rich.console import Console

from transcreate.documents import Dish, InputError, Row, print_menu, read_menu, render_menu


@pytest.fixture
def menu(tmp_path):
    def menu(content, name="menu.csv"):
        if isinstance(content, Workbook):
            content.save(tmp_path / name)
        else:
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode("utf-8-sig")
            )
        return read_menu(tmp_path / name)

    return menu


def render(menus, suffix, english=None, **options):
    dishes = [dish for menu in menus for dish in menu.dishes]
    statuses = ["review" if dish.source == "口水鸡" else "ok" for dish in dishes]
    rows = [
        Row(
            dish,
            status,
            {"English": english or f"en {dish.source}", "Status": status},
            {"source": dish.source},
        )
        for dish, status in zip(dishes, statuses, strict=True)
    ]
    return render_menu(menus, rows, suffix, **options)


def csv_rows(rendered):
    assert rendered.data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(rendered.data.decode("utf-8-sig"), newline="")))


def opened(rendered):
    return load_workbook(io.BytesIO(rendered.data))


def book_of(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def test_a_table_keeps_its_rows_and_columns(menu):
    source = menu("老王饭店\n菜名,价格,库存\n凉菜\n拍黄瓜,012,-5\n\n合计,12\n")
    assert csv_rows(render([source], ".csv", headings={"凉菜": "Cold Dishes"})) == [
        ["老王饭店", "", "", "", ""],
        ["菜名", "价格", "库存", "English", "Status"],
        ["凉菜", "", "", "Cold Dishes", ""],
        ["拍黄瓜", "012", "-5", "en 拍黄瓜", "ok"],
        ["", "", "", "", ""],
        ["合计", "12", "", "", ""],
    ]


@pytest.mark.parametrize(
    ("text", "name", "header"),
    [
        ("菜名,status\n米饭,x\n", "a.csv", ["菜名", "status", "English (2)", "Status (2)"]),
        ("米饭,2\n", "a.csv", ["Dish", "Price", "English", "Status"]),
        ("1. 米饭 Rice 2", "a.txt", ["Number", "Dish", "Price", "Original English", "English", "Status"]),
        ('{"name": "米饭", "kcal": 200}', "a.jsonl", ["name", "kcal", "English", "Status"]),
    ],
)
def test_headers(menu, text, name, header):
    assert csv_rows(render([menu(text, name)], ".csv"))[0] == header


def test_blocks_side_by_side_each_gain_columns(menu):
    rows = csv_rows(render([menu("菜名,价格,菜名,价格\n米饭,2,口水鸡,28\n")], ".csv"))
    assert [row[4:] for row in rows] == [
        ["English", "Status", "English (2)", "Status (2)"],
        ["en 米饭", "ok", "en 口水鸡", "review"],
    ]


def test_several_files_in_one_csv(menu, tmp_path):
    menus = [menu("菜名,价格\n米饭,2\n", "a.csv"), menu("库存,菜名\n9,口水鸡\n", "b.csv")]
    assert csv_rows(render(menus, ".csv")) == [
        ["菜名", "价格", "库存", "From", "English", "Status"],
        ["米饭", "2", "", str(tmp_path / "a.csv"), "en 米饭", "ok"],
        ["口水鸡", "", "9", str(tmp_path / "b.csv"), "en 口水鸡", "review"],
    ]


def test_several_files_in_one_workbook(menu):
    book = book_of(["菜名", "价格"], ["口水鸡", 28])
    rendered = render([menu("米饭 2", "lunch.txt"), menu(book, "b.xlsx"), menu(book, "c.xlsx")], ".xlsx")
    assert [list(sheet.values)[1] for sheet in opened(rendered)] == [
        ("米饭", "2", "en 米饭", "ok"),
        *[("口水鸡", 28, "en 口水鸡", "review")] * 2,
    ]
    assert ["c.xlsx" in loss for loss in rendered.losses] == [True]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "#N/A"])
def test_text_never_becomes_a_formula(menu, text):
    from_csv = menu(f"菜名,备注\n米饭,{text}\n")
    assert not any(
        cell.lstrip().startswith(tuple("=+-@")) for cell in csv_rows(render([from_csv], ".csv", text))[1]
    )
    for source in (from_csv, menu(book_of(["菜名", "备注"], ["米饭", "x"]), "a.xlsx")):
        cell = opened(render([source], ".xlsx", text)).active["C2"]
        assert (cell.value, cell.data_type) == (text, "s")


def test_text_that_a_cell_cannot_hold(menu):
    assert opened(render([menu("米饭,2")], ".xlsx", "a\x0bb\ud800c")).active["C2"].value == "a b c"
    assert "cut off" in render([menu("米饭,2")], ".xlsx", "a" * 40_000).losses[0]


def test_a_workbook_keeps_what_it_had(menu):
    book = book_of(["菜名", "价格"], ["米饭", 2], ["口水鸡", 28], ["合计", "=SUM(B2:B3)"])
    book.active["A1"].font = Font(bold=True)
    book.active.add_table(Table(displayName="Menu", ref="A1:B3"))
    book.active.column_dimensions.group("B", "Z", outline_level=0)
    picture = io.BytesIO()
    Picture.new("RGB", (4, 4)).save(picture, "png")
    book.create_sheet("说明").add_image(Image(picture), "A1")
    rendered = render([menu(book, "a.xlsx")], ".xlsx", hidden=["Status"])
    sheet = opened(rendered).active
    assert [cell.value for cell in sheet[3]] == ["口水鸡", 28, "en 口水鸡", "review"]
    assert (sheet["B4"].value, sheet["C1"].font.bold, sheet.tables["Menu"].ref) == (
        "=SUM(B2:B3)",
        True,
        "A1:D3",
    )
    assert (sheet["C2"].fill.fill_type, sheet["C3"].fill.fill_type) == (None, "solid")
    assert (sheet.column_dimensions["B"].max, sheet.column_dimensions["D"].hidden) == (2, True)
    assert "xl/media/image1.png" in zipfile.ZipFile(io.BytesIO(rendered.data)).namelist()
    assert ["saved results" in loss for loss in rendered.losses] == [True]


def test_a_row_of_fixed_height_grows_to_show_long_text(menu):
    book = book_of(["菜名"], ["米饭"])
    book.active.row_dimensions[2].height = 15
    assert opened(render([menu(book, "a.xlsx")], ".xlsx", "rice " * 15)).active.row_dimensions[2].height == 30


def test_what_a_workbook_loses_is_named(menu):
    data = io.BytesIO()
    book_of(["菜名"], ["米饭"]).save(data)
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("xl/vbaProject.bin", "")
        archive.writestr("xl/drawings/drawing1.xml", "<xdr:sp ></xdr:sp>")
    losses = " ".join(render([menu(data.getvalue(), "a.xlsx")], ".xlsx").losses)
    assert "macros" in losses
    assert "text boxes" in losses


@pytest.mark.parametrize(("price", "first"), [(2, "Dish"), ("=1+1", "米饭")])
def test_a_header_is_inserted_only_where_nothing_would_shift(menu, price, first):
    sheet = opened(render([menu(book_of(["米饭", price], ["馒头", 1]), "a.xlsx")], ".xlsx")).active
    assert sheet["A1"].value == first
    assert list(sheet.values)[-1] == ("馒头", 1, "en 馒头", "ok")


def test_json(menu):
    source, expected = menu("米饭,2\n馒头,1\n"), [{"source": "米饭"}, {"source": "馒头"}]
    assert list(map(json.loads, render([source], ".jsonl").data.splitlines())) == expected
    assert json.loads(render([source], ".JSON").data) == expected
    with pytest.raises(InputError, match=r"\.xlsx"):
        render([source], ".docx")


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_output_reads_back_as_the_same_menu(menu, suffix):
    def essentials(menu):
        return [(dish.number, dish.source, dish.price, dish.section, dish.marks) for dish in menu.dishes]

    source = menu("【凉菜】\n01. 口水鸡 28/18元 🌶\n02. =鱼 时价\n", "a.txt")
    assert essentials(menu(render([source], suffix).data, f"b{suffix}")) == essentials(source)


@pytest.mark.parametrize("terminal", [True, False])
def test_the_terminal_table_shows_everything_and_obeys_nothing(terminal):
    english = "[red]Chicken\x1b[2J " + "in a very long sauce " * 8 + "end"
    rows = [
        Row(Dish("口水鸡", "A1", "28元", "凉菜"), "review", {"English": english}, {}),
        Row(Dish("米饭", section="主食"), "failed", {"English": ""}, {}),
    ]
    console = Console(file=io.StringIO(), width=80, force_terminal=terminal, color_system=None)
    print_menu(rows, ["English"], console, headings={"凉菜": "Cold Dishes"})
    text = console.file.getvalue()
    assert all(part in text for part in ("凉菜 Cold Dishes\n? A1", "[red]Chicken", "end", "28元", "主食\n! "))
    assert text.count("sauce") == 8
    assert "\x1b" not in text
    assert (max(map(cell_len, text.splitlines())) <= 80) == terminal
