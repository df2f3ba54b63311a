"""HTML set as a PDF or a picture by PlutoPrint, with the computer's own fonts and no network."""

import io
import threading
from typing import Any

from PIL import Image

from ..extras import require

_typesetter = threading.Lock()


def _book(html: str, **options: Any) -> Any:
    import plutoprint

    class DataOnly(plutoprint.ResourceFetcher):
        def fetch_url(self, url: str) -> Any:
            return plutoprint.default_resource_fetcher.fetch_url(url) if url.startswith("data:") else None

    book = plutoprint.Book(**options)
    book.custom_resource_fetcher = DataOnly()
    book.load_html(html)
    return book


def as_pdf(html: str) -> bytes:
    require("Writing a PDF", "plutoprint", "pypdfium2")
    stream = io.BytesIO()
    with _typesetter:
        _book(html).write_to_pdf_stream(stream)
    return stream.getvalue()


def as_overlay(html: str, width: int, height: int) -> Image.Image:
    """A transparent picture of that size in CSS pixels."""
    require("Writing on a photo", "plutoprint")
    import plutoprint

    size = plutoprint.PageSize(width * plutoprint.UNITS_PX, height * plutoprint.UNITS_PX)
    with _typesetter, plutoprint.ImageCanvas(width, height) as canvas:
        _book(
            html, size=size, margins=plutoprint.PAGE_MARGINS_NONE, media=plutoprint.MEDIA_TYPE_SCREEN
        ).render_document(canvas)
        pixels = bytes(canvas.get_data())
        return Image.frombuffer("RGBA", (width, height), pixels, "raw", "BGRa", canvas.get_stride(), 1)
