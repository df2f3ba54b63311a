"""Approvals made one at a time, by people who may be working at once, and undone in reverse order."""

import json
from dataclasses import replace

from ...documents import InputError
from .database import Workspace
from .house import Entry, HouseBook, dish_key


class EditConflict(InputError):
    """Somebody else changed it first. Nothing was written."""


def _place(book: HouseBook, entry: Entry) -> tuple[str, ...]:
    return (
        book.book,
        dish_key(book.restaurant),
        entry.language,
        dish_key(entry.chinese),
        dish_key(entry.section),
    )


def stored_wording(book: HouseBook, entry: Entry) -> str | None:
    """What the book now holds in this entry's place."""
    rows = book.workspace.query(
        "SELECT translation FROM entries"
        " WHERE book = ? AND restaurant = ? AND language = ? AND key = ? AND section_key = ?",
        _place(book, entry),
    )
    return rows[0][0] if rows else None


def _conflict(entry: Entry, current: str) -> EditConflict:
    return EditConflict(f"{entry.chinese} now stands as “{current}”; look at that, then try again.")


def approve(book: HouseBook, entry: Entry, seen: str | None) -> None:
    """`seen` is the wording that the person was looking at. Any other is never overwritten."""
    with book.workspace.transaction() as connection:
        current = stored_wording(book, entry)
        if current == entry.translation:
            return
        if current is not None:
            if current != seen:
                raise _conflict(entry, current)
            connection.execute(
                "INSERT INTO replaced (place, earlier, later) VALUES (?, ?, ?)",
                (json.dumps(_place(book, entry)), current, entry.translation),
            )
        else:
            connection.execute("DELETE FROM replaced WHERE place = ?", (json.dumps(_place(book, entry)),))
        book.approve([entry])


def undo(book: HouseBook, entry: Entry) -> None:
    """Bring back the wording that this entry replaced, or forget it if it was the first."""
    with book.workspace.transaction() as connection:
        current = stored_wording(book, entry)
        if current is None:
            raise InputError(f"{entry.chinese} has no approval of its own to undo; see the {book.book}.")
        if current != entry.translation:
            raise _conflict(entry, current)
        replaced = connection.execute(
            "SELECT id, earlier FROM replaced WHERE place = ? AND later = ? ORDER BY id DESC",
            (json.dumps(_place(book, entry)), current),
        ).fetchone()
        if replaced:
            connection.execute("DELETE FROM replaced WHERE id = ?", replaced[:1])
            book.approve([replace(entry, translation=replaced[1])])
        else:
            book.forget([entry])


def restaurants(workspace: Workspace) -> list[str]:
    """Those with a memory or glossary, as their names are matched: case-folded and without spaces."""
    return [name for (name,) in workspace.query("SELECT DISTINCT restaurant FROM entries ORDER BY 1")]
