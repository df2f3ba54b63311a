import io
import os
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from transcreate.documents import (
    InputError,
    decode,
    read_menu,
    read_records,
    read_sheets,
    render_table,
    write_whole,
)

MENU = "菜名,價格\n紅燒獅子頭,38\n清蒸鱸魚,68\n麻婆豆腐,22\n"


def archive(**parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
def test_encodings(encoding):
    assert decode(MENU.encode(encoding)) == MENU


def test_ornaments_do_not_hide_the_encoding():
    text = "★★★ 菜单 ★★★\n━━━━━━━━━━\n红烧狮子头…………￥38\n清蒸鲈鱼…………￥68\n"
    assert decode(text.encode("gbk")) == text


BAD_FILES = [
    ("menu.csv", b"", "is empty"),
    ("menu.csv", b"\xef\xbb\xbf\n", "no dishes"),
    ("menu.csv", "菜名,价格\n".encode(), "no dishes"),
    ("menu.csv", '菜名,价格\n"拍黄瓜,12\n口水鸡,28\n'.encode(), "row 2 opens a quotation"),
    ("menu.txt", b"12\n13\n", "no dishes"),
    ("menu.txt", bytes(range(256)), "not text"),
    ("menu.txt", b"%PDF-1.7", "damaged or is not a PDF"),
    ("menu.pptx", archive(word="text"), "type that cannot be read"),
    ("menu.xlsx", archive(word="text"), "damaged"),
    ("menu.xlsx", render_table(["菜名"], [["米饭"]], ".xlsx")[:900], "damaged"),
    ("menu.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ("menu.jsonl", b'{"name": "tea"}\n{"name": "rice"\n{"name": "soup"}', "line 2 is not valid JSON"),
    ("menu.xlsx", b"not a workbook", "damaged"),
    ("menu.json", b"not JSON", "line 1 is not valid JSON"),
    ("menu.json", b'{"colour": "red"}', "no dishes"),
    ("menu.json", b"[]", "no dishes"),
    ("menu.json", b"[" * 100_000, "nested past"),
]


@pytest.mark.parametrize(("name", "data", "message"), BAD_FILES, ids=[case[2] for case in BAD_FILES])
def test_bad_files(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_menu(tmp_path / name)


def test_bad_paths(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_menu(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="is a folder"):
        read_menu(tmp_path)


def test_a_stray_far_cell_is_refused_before_it_fills_memory(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "菜名", "x"
    book.save(tmp_path / "menu.xlsx")
    with pytest.raises(InputError, match="limit of 20,000,000 cells"):
        read_menu(tmp_path / "menu.xlsx")


def test_a_zip_bomb_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "menu.xlsx", "w") as file:
        file.writestr("xl/sharedStrings.xml", "")
        file.infolist()[0].file_size = 2**30
    with pytest.raises(InputError, match="limit of 1000 MB"):
        read_menu(tmp_path / "menu.xlsx")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from([*',,\n\n\t;"{}[]: ', "菜名", "价格", "大", "凉菜", "鱼", "Tea", "12", "name"]),
        max_size=25,
    ),
    st.sampled_from([".csv", ".txt", ".json"]),
)
def test_any_text_gives_dishes_or_an_input_error(tmp_path_factory, pieces, suffix):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    path.write_text("".join(pieces), encoding="utf-8-sig")
    try:
        assert all(dish.source for dish in read_menu(path).dishes)
    except InputError as error:
        assert "\n" not in str(error)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(st.lists(st.text("=+-@'\",;\t\n 5a鱼", max_size=6), min_size=2, max_size=2), max_size=4),
    st.sampled_from([".csv", ".tsv", ".xlsx"]),
)
def test_tables_read_back_as_written(tmp_path_factory, rows, suffix):
    path = tmp_path_factory.getbasetemp() / f"table{suffix}"
    rows = [*rows, ["last", "row"]]
    path.write_bytes(render_table(["中文", "English"], rows, suffix))
    assert read_sheets(path)[0].rows == [["中文", "English"], *rows]


def test_records_are_found_by_any_spelling_of_their_headers(tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_text(
        "词汇表\n術語 Term,English (old),ＥＮＧＬＩＳＨ,\n 豆腐 ,curd,tofu,x\n,,,\n", encoding="utf-8"
    )
    fields = {"source": ["术语"], "english": ["english"], "note": ["note"]}
    (record,) = read_records(path, fields, ["source", "english"])
    assert record.values == {"source": "豆腐", "english": "tofu"}
    assert record.cells == {
        "術語 Term": " 豆腐 ",
        "English (old)": "curd",
        "ＥＮＧＬＩＳＨ": "tofu",
        "D": "x",
    }
    assert record.origin.row == 3
    with pytest.raises(InputError, match="note"):
        read_records(path, fields, ["note"])


@pytest.mark.skipif(os.name == "nt", reason="needs modes and symlinks")
def test_writing_keeps_the_mode_and_the_link(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError("No space left on device")

    (tmp_path / "menu.csv").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        write_whole(tmp_path / "menu.csv", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
