"""A restaurant's glossary and memory."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from ....agent import Entry, InputError, Settings, books
from ....agent.reviewing import one_line
from ....agent.workspace import Book, HouseBook, approvals
from ....lexicon import has_chinese
from ..workbench import Bench
from .shared import Body, download, suffix_of

router = APIRouter(prefix="/books/{book}", tags=["books"])


class Wording(Body):
    chinese: str = Field(max_length=200)
    translation: str = Field(max_length=500)
    section: str = Field(default="", max_length=200)
    seen: str | None = Field(default=None, description="The wording that this one is meant to replace.")


def _owner(bench: Bench, restaurant: Annotated[str, Query(max_length=100)], to: str = "en") -> Settings:
    return bench.settings_for(restaurant=restaurant, to=to)


Owner = Annotated[Settings, Depends(_owner)]


@router.get("")
def entries(book: Book, owner: Owner) -> list[Entry]:
    return [entry for entry in books.list_book(book, owner) if entry.language == owner.to]


@router.put("")
def put_entry(bench: Bench, book: Book, owner: Owner, wording: Wording) -> Entry:
    """Add an entry, or change one. 409 if it holds anything but `seen`."""
    section = wording.section if book == "memory" else ""
    entry = Entry(one_line(wording.chinese), one_line(wording.translation), owner.to, section)
    if not (entry.chinese and entry.translation) or (book == "glossary" and not has_chinese(entry.chinese)):
        raise InputError("An entry needs its Chinese and its wording, such as 豆腐 and bean curd.")
    approvals.approve(HouseBook(bench.workspace, book, owner.restaurant or ""), entry, wording.seen)
    return entry


@router.delete("", status_code=204)
def forget_entry(book: Book, owner: Owner, chinese: str, section: str = "") -> None:
    books.forget(book, [chinese], owner, section=section)


@router.get("/download")
def download_book(book: Book, owner: Owner, format: str = "csv") -> Response:
    """As CSV, TSV, XLSX or TMX, in every language."""
    suffix = suffix_of(format)
    return download(books.book_bytes(book, suffix, owner), book + suffix)
