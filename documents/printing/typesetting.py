"""HTML set as a PDF or a picture by PlutoPrint, with the computer's own fonts and no network."""

import io
import threading
from typing import Any

from PIL import Image

_typesetter = threading.Lock()


def _book(html: str, refused: list[str], **options: Any) -> Any:
    import plutoprint

    class DataOnly(plutoprint.ResourceFetcher):
        def fetch_url(self, url: str) -> Any:
            if url.startswith("data:"):
                return plutoprint.default_resource_fetcher.fetch_url(url)
            refused.append(url)
            return plutoprint.ResourceData('<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml")

    book = plutoprint.Book(**options)
    book.custom_resource_fetcher = DataOnly()
    book.load_html(html)
    return book


def as_pdf(html: str) -> tuple[bytes, list[str]]:
    """The PDF, and the addresses in the page that were not fetched."""
    stream, refused = io.BytesIO(), list[str]()
    with _typesetter:
        _book(html, refused).write_to_pdf_stream(stream)
    return stream.getvalue(), refused


def as_overlay(html: str, width: int, height: int) -> Image.Image:
    """A transparent picture of that size in CSS pixels."""
    import plutoprint

    size = plutoprint.PageSize(width * plutoprint.UNITS_PX, height * plutoprint.UNITS_PX)
    with _typesetter, plutoprint.ImageCanvas(width, height) as canvas:
        _book(
            html, [], size=size, margins=plutoprint.PAGE_MARGINS_NONE, media=plutoprint.MEDIA_TYPE_SCREEN
        ).render_document(canvas)
        pixels = bytes(canvas.get_data())
        return Image.frombuffer("RGBA", (width, height), pixels, "raw", "BGRa", canvas.get_stride(), 1)
