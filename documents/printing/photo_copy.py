"""A copy of a photo with each dish's translation beside its name."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from statistics import median

from PIL import Image

from ..cells import printable
from ..layout.geometry import Box
from ..pictures.crops import page_picture
from ..pictures.images import encode
from ..records import Menu, Row, ScannedPage
from .labels import LINE_HEIGHT, PADDING, Label, place_labels
from .page import environment
from .typesetting import as_overlay

# The photo is scaled until its names are this many pixels high, so that the labels can be read.
_NAME_HEIGHT, _LONGEST_SIDE = 48, 4000
_KEY_SIZE, _KEY_COLUMN = 24, 44


def render_photos(menus: Sequence[Menu], rows: Sequence[Row], kind: str) -> bytes:
    """Several photos go one under another."""
    remaining = iter(rows)
    copies = [_copy(menu.scans[0], [next(remaining) for _ in menu.dishes]) for menu in menus]
    sheet = Image.new(
        "RGB", (max(copy.width for copy in copies), sum(copy.height for copy in copies)), "white"
    )
    top = 0
    for copy in copies:
        sheet.paste(copy, (0, top))
        top += copy.height
    return encode(sheet, kind)


def _copy(photo: ScannedPage, rows: Sequence[Row]) -> Image.Image:
    image = page_picture(photo.source, photo.origin.file, 1)[0].rotate(photo.origin.turn, expand=True)
    names = [row.dish.name_box for row in rows]
    type_size = median([min(box.width, box.height) for box in map(Box._make, filter(None, names))] or [1])
    scale = min(_NAME_HEIGHT / type_size, _LONGEST_SIDE / max(image.size))
    image = image.resize((max(round(image.width * scale), 1), max(round(image.height * scale), 1)))
    placed = [
        (row, Box(*(side * scale for side in box))) for row, box in zip(rows, names, strict=True) if box
    ]
    taken = [Box(*(side * scale for side in box)) for box in photo.boxes]
    page = Box(0, 0, *image.size)
    found = place_labels([_wording(row) for row, _ in placed], [box for _, box in placed], taken, page)
    labels = [(label, row.status) for label, (row, _) in zip(found, placed, strict=True) if label]
    # A dish with no room beside it gets a number there, and its translation under the photo.
    crowded = [pair for label, pair in zip(found, placed, strict=True) if not label]
    labels += [(_tag(number, box), "tag") for number, (_, box) in enumerate(crowded, 1)]
    unplaced = [row for row, box in zip(rows, names, strict=True) if not box]
    labels += _key([*(row for row, _ in crowded), *unplaced], page)
    return _with_labels(image, labels, sum(row.status != "ok" for row in rows))


def _with_labels(image: Image.Image, labels: Sequence[tuple[Label, str]], unreviewed: int) -> Image.Image:
    """The sheet grows to hold the labels beside and under the photo, and a draft's banner above it."""
    padded = (
        Box.centred(b.x, b.y, b.width + _KEY_SIZE, b.height + _KEY_SIZE)
        for b in (own.box for own, _ in labels)
    )
    extent = Box.around([Box(0, 0, *image.size), *padded])
    banner = max(image.width // 30, 36) if unreviewed else 0
    left, top = math.ceil(-extent.left), math.ceil(-extent.top) + banner
    width, height = left + math.ceil(extent.right), top + math.ceil(extent.bottom)
    html = (
        environment()
        .get_template("labels.html.j2")
        .render(
            width=width,
            height=height,
            left=left,
            top=top,
            banner=banner,
            unreviewed=unreviewed,
            labels=labels,
            line_height=LINE_HEIGHT,
            padding=PADDING,
        )
    )
    sheet = Image.new("RGBA", (width, height), "white")
    sheet.paste(image, (left, top))
    return Image.alpha_composite(sheet, as_overlay(html, width, height)).convert("RGB")


def _wording(row: Row) -> str:
    return printable(f"{'' if row.status == 'ok' else '? '}{row.record['translation'] or 'Not translated'}")


def _tag(number: int, name: Box) -> Label:
    size = 0.5 * min(name.width, name.height)
    width = (0.56 * len(str(number)) + 2 * PADDING) * size
    left, top = max(name.left - width, 0), name.y - size / 2
    if name.height > name.width:
        left, top = name.x - width / 2, max(name.top - 1.2 * size, 0)
    return Label(Box(left, top, left + width, top + size), size, [str(number)])


def _key(rows: Sequence[Row], page: Box) -> Iterator[tuple[Label, str]]:
    columns = max(int(page.width / (_KEY_COLUMN * _KEY_SIZE * 0.56)), 1)
    depth, top = math.ceil(len(rows) / columns), 0.0
    for at, row in enumerate(rows):
        top = top if at % depth else page.bottom + _KEY_SIZE
        lines = textwrap.wrap(f"{at + 1}. {_wording(row)}", _KEY_COLUMN, subsequent_indent="      ")
        left = _KEY_SIZE + at // depth * page.width / columns
        box = Box(
            left, top, left + page.width / columns - 2 * _KEY_SIZE, top + len(lines) * LINE_HEIGHT * _KEY_SIZE
        )
        yield Label(box, _KEY_SIZE, lines), row.status
        top = box.bottom + _KEY_SIZE / 3
