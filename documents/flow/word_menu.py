"""A menu in a Word file, which is read as the HTML that mammoth makes of it."""

import io
from collections.abc import Mapping
from dataclasses import replace
from zipfile import ZipFile

from ..extras import require
from ..records import InputError, Menu
from .html_menu import read_html

MAX_TEXT_BYTES = 20 * 2**20

_STYLES = "p.Title => h1.title:fresh\np[style-name='Title'] => h1.title:fresh\nstrike => del"


def read_word(data: bytes, name: str, columns: Mapping[str, str]) -> Menu:
    require("Reading a Word file", "mammoth", "lxml")
    import mammoth

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        if (
            sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
            > MAX_TEXT_BYTES
        ):
            raise InputError(
                f"{name} has text over the limit of {MAX_TEXT_BYTES >> 20} MB; split it into parts."
            )
        html = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_STYLES,
            convert_image=lambda _: [],
            ignore_empty_paragraphs=False,
            include_embedded_style_map=False,
        ).value
    except InputError:
        raise
    except Exception:  # The ZIP, XML and Word layers each raise their own.
        raise InputError(f"{name} is damaged or is not a Word file; save it again as DOCX.") from None
    menu = read_html(f"<pre>{html}</pre>", name, columns)
    unread = {
        "pictures": any(part.filename.startswith("word/media/") for part in parts),
        "automatic numbers": "<ol>" in html,
    }
    notes = (
        f"{name}: its {what} were not read; save it as a PDF to have them." for what in unread if unread[what]
    )
    return replace(menu, notes=(*notes, *menu.notes))
