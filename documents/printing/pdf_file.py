"""The printable page as a PDF in which every character can be seen, searched for and copied."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ...lexicon import without_radicals
from ..records import InputError, Rendered
from .typesetting import as_pdf

# A line of a font's map from glyphs to text.
_MAPPING = re.compile(rb"(?<=> <)(?:[0-9a-fA-F]{4})+(?=>)")
_NO_GLYPH = "\ufffd"
_NAMED = 8


def render_pdf(html: str) -> Rendered:
    from pypdf import PdfWriter

    data, refused = as_pdf(html)
    pdf = PdfWriter(clone_from=io.BytesIO(data))
    drawn = "".join(_mend_text_maps(pdf))
    missing = sorted(
        c for c in set(without_radicals(html)) - set(drawn) if not c.isascii() and _NO_GLYPH in drawn
    )
    if letters := [character for character in missing if character.isalnum()]:
        raise InputError(
            f"No font on this computer has {' '.join(letters[-_NAMED:])}; install one that does, such as "
            "Noto Serif CJK (fonts-noto-cjk on Debian and Ubuntu), or write .html and print that elsewhere."
        )
    if symbols := [character for character in missing if character.isprintable() and character != _NO_GLYPH]:
        without = render_pdf(html.translate(dict.fromkeys(map(ord, symbols))))
        loss = f"No font on this computer has {' '.join(symbols)}, so the PDF lacks it; install Noto Color Emoji."
        return Rendered(without.data, (loss, *without.losses))
    pdf.write(stream := io.BytesIO())
    losses = (
        f"The template's {url[:80]} is left out; use embed() for a picture or a font." for url in refused
    )
    return Rendered(stream.getvalue(), tuple(losses))


def _mend_text_maps(pdf: Any) -> Iterator[str]:
    """Map 豆 and 肉 to themselves, and not to the radicals that share their glyphs. Yields all that is mapped."""
    fonts = [font.get_object() for page in pdf.pages for font in page["/Resources"].get("/Font", {}).values()]
    for text_map in {id(own): own for font in fonts if (own := font.get("/ToUnicode")) is not None}.values():
        stream = text_map.get_object()
        head, start, mappings = stream.get_data().partition(b"beginbfchar")
        mappings = _MAPPING.sub(lambda code: _text(code[0]).encode("utf-16-be").hex().encode(), mappings)
        stream.set_data(head + start + mappings)
        yield from map(_text, _MAPPING.findall(mappings))


def _text(code: bytes) -> str:
    return without_radicals(bytes.fromhex(code.decode()).decode("utf-16-be", "replace"))
