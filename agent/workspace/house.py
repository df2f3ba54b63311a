"""A restaurant's two books: its memory of approved dishes, and its glossary of terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ...lexicon import dish_key
from .database import Workspace

Book = Literal["memory", "glossary"]


@dataclass(frozen=True)
class Entry:
    chinese: str
    translation: str
    language: str = "en"
    section: str = ""
    """Set only where the name means something else in another section."""


@dataclass(frozen=True)
class HouseBook:
    workspace: Workspace
    book: Book
    restaurant: str

    @property
    def _owner(self) -> tuple[str, str]:
        return self.book, dish_key(self.restaurant)

    def entries(self, language: str | None = None) -> list[Entry]:
        rows = self.workspace.query(
            "SELECT chinese, translation, language, section FROM entries"
            " WHERE book = ? AND restaurant = ? AND language = coalesce(?, language)"
            " ORDER BY language, key, section_key",
            (*self._owner, language),
        )
        return [Entry(*row) for row in rows]

    def approve(self, entries: Iterable[Entry]) -> None:
        rows = [
            (
                *self._owner,
                e.language,
                dish_key(e.chinese),
                dish_key(e.section),
                e.chinese,
                e.section,
                e.translation,
            )
            for e in entries
        ]
        with self.workspace.transaction() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO entries"
                " (book, restaurant, language, key, section_key, chinese, section, translation)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                rows,
            )

    def forget(self, entries: Iterable[Entry]) -> None:
        rows = [(*self._owner, e.language, dish_key(e.chinese), dish_key(e.section)) for e in entries]
        with self.workspace.transaction() as connection:
            connection.executemany(
                "DELETE FROM entries"
                " WHERE book = ? AND restaurant = ? AND language = ? AND key = ? AND section_key = ?",
                rows,
            )
