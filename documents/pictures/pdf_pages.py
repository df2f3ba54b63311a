"""Opening one page of a PDF, and drawing it."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from PIL import Image

from ..extras import require
from ..records import InputError

MAX_PAGES = 200

Source = Path | bytes
_PASSWORD_NEEDED = 4
_DRAWN_PIXELS = 4_000_000
# PDFium is not safe in two threads at once, even on different files.
_pdfium = threading.RLock()


@contextmanager
def open_pdf(source: Source, name: str) -> Iterator[Any]:
    require("Reading a PDF", "pypdfium2")
    import pypdfium2

    try:
        with _pdfium, closing(pypdfium2.PdfDocument(source)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{name} is over the limit of {MAX_PAGES} pages; split it into parts.")
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == _PASSWORD_NEEDED:
            raise InputError(f"{name} is protected by a password; save a copy without one.") from None
        raise InputError(f"{name} is damaged or is not a PDF; export it again.") from None


@contextmanager
def open_page(source: Source, name: str, number: int) -> Iterator[Any]:
    """The file is opened afresh for each page, as PDFium keeps all that it has parsed until it is closed."""
    with open_pdf(source, name) as document:
        yield document[number - 1]


def draw(page: Any) -> tuple[Image.Image, float]:
    """The page as a picture, and its pixels per point."""
    width, height = page.get_size()
    scale = min(math.sqrt(_DRAWN_PIXELS / max(width * height, 1)), 10_000 / max(width, height, 1))
    return page.render(scale=scale).to_pil().convert("RGB"), scale
