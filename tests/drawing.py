"""Small menus, drawn for the tests as PDFs, photos and Word files. They need a font with Chinese."""

import io
from html import escape
from zipfile import ZipFile

import plutoprint
import pypdfium2


def text(x, y, words, size=16, style=""):
    return f'<div style="left:{x}px;top:{y}px;font-size:{size}px;{style}">{escape(words)}</div>'


def column(x, top, rows, *, price_at=200, pitch=30):
    """Each row is a name, and then its prices."""
    return "".join(
        text(x + (price_at + 60 * (at - 1) if at else 0), top + pitch * row, cell)
        for row, cells in enumerate(rows)
        for at, cell in enumerate(cells)
    )


def downwards(x, top, words, size=16):
    return "".join(text(x, top + 1.1 * size * at, character, size) for at, character in enumerate(words))


def pdf(*pages, size=(600, 400)):
    width, height = size
    style = (
        f"@page {{size: {width}px {height}px; margin: 0}} body {{margin: 0; font-family: sans-serif}}"
        f"section {{position: relative; height: {height}px}} div {{position: absolute; white-space: pre}}"
    )
    book, stream = plutoprint.Book(), io.BytesIO()
    book.load_html(f"<style>{style}</style>" + "".join(f"<section>{page}</section>" for page in pages))
    book.write_to_pdf_stream(stream)
    return stream.getvalue()


def photo(page, size=(600, 400)):
    """Two pixels to each of the page's."""
    return pypdfium2.PdfDocument(pdf(page, size=size))[0].render(scale=8 / 3).to_pil().convert("RGB")


def paragraph(words, style=None):
    styled = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    runs = "<w:tab/>".join(f"<w:t>{escape(part)}</w:t>" for part in words.split("\t"))
    return f"<w:p>{styled}<w:r>{runs}</w:r></w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(*blocks):
    stream, namespace = io.BytesIO(), "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(stream, "w") as archive:
        body = f'<w:document xmlns:w="{namespace}"><w:body>{"".join(blocks)}</w:body></w:document>'
        archive.writestr("word/document.xml", body)
    return stream.getvalue()
