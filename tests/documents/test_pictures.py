"""Photos and PDFs as files: OCR, turning, crops and refusals."""

import io
import socket
import sys
import zlib
from pathlib import Path

import pypdf
import pytest
from drawing import column, downwards, pdf, photo, text
from PIL import Image, ImageOps

from transcreate.documents import InputError, crop, read_menu

ROWS = [("宫保鸡丁", "38元"), ("麻婆豆腐", "22元"), ("清蒸鲈鱼", "68元"), ("酸辣土豆丝", "16元")]
PAGE, SIZE = text(100, 10, "热菜", 22) + column(20, 50, ROWS), (300, 200)


@pytest.fixture(scope="module")
def picture():
    return photo(PAGE, SIZE)


def priced(path):
    return [(dish.source, dish.price) for dish in read_menu(path).dishes]


def ink(png):
    """The width and height of a crop, if there is something dark in it."""
    image = Image.open(io.BytesIO(png))
    assert image.format == "PNG" and image.convert("L").getextrema()[0] < 100
    return image.size


def test_a_slanted_photo_is_read_with_no_connection(picture, tmp_path, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection was opened"))
    picture.rotate(5, Image.Resampling.BICUBIC, expand=True, fillcolor="white").save(
        path := tmp_path / "menu.webp"
    )
    dishes = read_menu(path).dishes
    assert [(dish.section, dish.source, dish.price) for dish in dishes] == [("热菜", *row) for row in ROWS]
    assert not any(dish.doubts for dish in dishes)


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_photo_is_read_and_cropped_upright(picture, tmp_path, turn):
    picture.rotate(-turn, expand=True).save(path := tmp_path / "menu.png")
    dishes = read_menu(path).dishes
    assert [(dish.source, dish.price) for dish in dishes] == ROWS
    assert dishes[0].origin.turn == turn
    width, height = ink(crop(path, dishes[0].origin))
    assert width > 4 * height


@pytest.mark.parametrize("turn", [0, 180])
def test_vertical_text_is_not_taken_for_a_photo_on_its_side(tmp_path, turn):
    page = "".join(
        downwards(250 - 50 * at, 15, name, 18)
        + text(249 - 50 * at, 135, price[:-1])
        + text(250 - 50 * at, 156, "元")
        for at, (name, price) in enumerate(ROWS)
    )
    photo(page, SIZE).rotate(turn).save(path := tmp_path / "menu.png")
    dishes = read_menu(path).dishes
    assert [(dish.source, dish.price, dish.origin.turn) for dish in dishes] == [(*row, turn) for row in ROWS]


def test_the_cameras_orientation_is_obeyed_and_a_crop_holds_its_own_dish(picture, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save(path := tmp_path / "IMG_1.JPG", exif=exif)
    origin = read_menu(path).dishes[2].origin
    assert (origin.page, origin.turn) == (1, 0)
    ImageOps.expand(Image.open(io.BytesIO(crop(path, origin))), 60, "white").save(
        part := tmp_path / "part.png"
    )
    assert priced(part) == [ROWS[2]]


def test_heic():
    assert priced(Path(__file__).with_name("menu.heic")) == ROWS


def test_a_pdf_mixes_typed_and_scanned_pages(picture, tmp_path):
    picture.save(scanned := io.BytesIO(), "PDF", resolution=192)
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(PAGE, size=SIZE)))
    writer.append(scanned)
    writer.write(path := tmp_path / "menu.pdf")
    menu = read_menu(path)
    assert [(dish.source, dish.price) for dish in menu.dishes] == ROWS * 2
    assert [scan.origin.page for scan in menu.scans] == [2]
    typed, seen = menu.dishes[1].origin, menu.dishes[5].origin
    assert (typed.page, seen.page) == (1, 2)
    assert seen.box == pytest.approx(typed.box, abs=5)


def test_a_pdf_whose_fonts_map_to_nonsense_is_read_by_ocr(tmp_path):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(PAGE, size=SIZE)))
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        del font.get_object()["/ToUnicode"]
    writer.write(path := tmp_path / "menu.pdf")
    assert priced(path) == ROWS


@pytest.mark.parametrize("rotation", [0, 90, 270])
def test_a_rotated_pdf_page_is_cropped_upright(tmp_path, rotation):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(PAGE, size=SIZE)))
    writer.pages[0].rotate(rotation)
    writer.write(path := tmp_path / "menu.pdf")
    assert priced(path) == ROWS
    width, height = ink(crop(path.read_bytes(), read_menu(path).dishes[3].origin))
    assert width > 4 * height


def locked():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(PAGE)))
    writer.encrypt("secret")
    writer.write(stream := io.BytesIO())
    return stream.getvalue()


def png(size, claimed=None):
    Image.new("RGB", size, "white").save(stream := io.BytesIO(), "PNG")
    data = stream.getvalue()
    header = b"IHDR" + b"".join(side.to_bytes(4) for side in claimed or size) + data[24:29]
    return data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:]


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.pdf", locked, "protected by a password"),
        ("a.pdf", lambda: pdf(PAGE)[:600], "damaged or is not a PDF"),
        ("a.pdf", lambda: pdf(*[""] * 201), "limit of 200 pages"),
        ("a.pdf", lambda: pdf(""), "has no dishes"),
        ("a.jpg", lambda: b"not a picture", "damaged or is not a picture"),
        ("a.png", lambda: png((300, 300))[:150], "damaged or is not a picture"),
        ("a.png", lambda: png((8, 8), (12_000, 12_000)), "limit of 120 megapixels"),
        ("a.png", lambda: png((8, 8), (60_000, 60_000)), "limit of 120 megapixels"),
        ("a.png", lambda: png((1, 1)), "has no dishes"),
        ("a.docx", lambda: b"PK\x03\x04 cut short", "damaged or is not a Word file"),
        (
            "a.docx",
            lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
            "protected by a password",
        ),
    ],
)
def test_refusals(tmp_path, name, make, message):
    (path := tmp_path / name).write_bytes(make())
    with pytest.raises(InputError, match=message):
        read_menu(path)


def test_a_missing_extra_names_its_install_command(tmp_path, monkeypatch):
    (path := tmp_path / "menu.pdf").write_bytes(pdf(PAGE))
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match=r'pip install "\.\[documents\]"'):
        read_menu(path)
