"""The part of a photo or a PDF page where a dish stands."""

from pathlib import Path

from PIL import Image

from ..files import read_bytes
from ..formats import is_pdf
from ..layout.geometry import Box
from ..records import InputError, Origin
from .images import encode, open_image, shrunk
from .pdf_pages import Source, draw, open_page

_LONGEST_SIDE = 1200


def page_picture(source: Source, name: str, number: int) -> tuple[Image.Image, float]:
    """A photo or a PDF's page, and its pixels to each unit of an origin's box."""
    if isinstance(source, bytes) and not is_pdf(source):
        return open_image(source, name), 1.0
    with open_page(source, name, number) as page:
        return draw(page)


def crop_dish(file: str | Path | bytes, origin: Origin) -> bytes:
    if origin.box is None:
        raise InputError(f"{origin} is not a place on a page, so it has no picture.")
    data = file if isinstance(file, bytes) else read_bytes(file)
    image, scale = page_picture(data, origin.file, origin.page or 1)
    box = Box(*(side * scale for side in origin.box))
    # Enough of the neighbours shows to judge whether the price is in the name's row.
    margin = min(box.width, box.height, max(image.size) / 25) * 0.8
    left, top = max(box.left - margin, 0), max(box.top - margin, 0)
    right, bottom = min(box.right + margin, image.width), min(box.bottom + margin, image.height)
    if right - left < 1 or bottom - top < 1:
        raise InputError(f"{origin} lies outside the picture; the file has changed since it was read.")
    part = image.crop((left, top, right, bottom)).rotate(origin.turn, expand=True)
    return encode(shrunk(part, _LONGEST_SIDE), "PNG")
