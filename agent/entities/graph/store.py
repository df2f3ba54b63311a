"""The graph's SQLite file. Nothing is held in memory, so its size does not matter to a query."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Self

import orjson

from ....documents import InputError
from ...languages import Language
from .items import Item, base_code, codes_for
from .words import name_key

_VERSION, _APPLICATION_ID = 1, int.from_bytes(b"TCkg")
_WAIT_SECONDS = 600
_ITEMS_AT_ONCE = 500
_SCHEMA = (
    "CREATE TABLE items (number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, item BLOB NOT NULL)",
    "CREATE TABLE names (language TEXT, key TEXT, item INTEGER, PRIMARY KEY (language, key, item)) WITHOUT ROWID",
    "CREATE TABLE identity (stamp TEXT)",
    "INSERT INTO identity VALUES (hex(randomblob(8)))",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {_VERSION}",
)


def _merged(old: Item, new: Item) -> Item:
    """A later source adds languages, and replaces those that it has too."""

    def field(before: Any, after: Any) -> Any:
        return before | after if isinstance(before, dict) else before if after is None else after

    return Item._make(map(field, old, new))


def _keys(item: Item) -> set[tuple[str, str]]:
    codes = {*item.labels, *item.aliases}
    return {
        (base_code(code), key) for code in codes for name in item.names_in(code) if (key := name_key(name))
    }


class Graph:
    """Reading a graph that does not exist creates nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._following = lru_cache(maxsize=2**17)(self._first_key_from)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._connection:
            self._connection.close()

    def _error(self, error: Exception) -> InputError:
        return InputError(
            f"The graph {self.path} cannot be used ({error}); check the free space, or delete it and import again."
        )

    def _open(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        marks = (
            "SELECT (SELECT count(*) FROM sqlite_master), * FROM pragma_application_id, pragma_user_version"
        )
        with connection:
            if not connection.execute(marks).fetchone()[0]:
                connection.execute("BEGIN IMMEDIATE")
                for statement in () if connection.execute(marks).fetchone()[0] else _SCHEMA:
                    connection.execute(statement)
        if connection.execute(marks).fetchone()[1:] != (_APPLICATION_ID, _VERSION):
            connection.close()
            raise sqlite3.DatabaseError("it is another program's, or another version's")
        connection.execute("PRAGMA cache_size = -65536")
        self._connection = connection
        return connection

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            exists = self._connection or self.path.exists()
            return self._open().execute(sql, parameters).fetchall() if exists else []
        except (sqlite3.Error, OSError) as error:
            raise self._error(error) from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._open() as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        except sqlite3.Error as error:
            raise self._error(error) from None
        self._following.cache_clear()

    def add(self, items: Iterable[Item]) -> int:
        """All or none. Returns how many were new or changed."""
        changed, remaining = 0, iter(items)
        with self._transaction() as connection:
            connection.execute("CREATE TEMP TABLE arriving (language, key, item)")
            while batch := list(islice(remaining, _ITEMS_AT_ONCE)):
                changed += self._add_batch(connection, batch)
            # In key order, the index is written once instead of at random.
            connection.execute("INSERT OR IGNORE INTO names SELECT * FROM arriving ORDER BY 1, 2, 3")
            connection.execute("DROP TABLE arriving")
        return changed

    def _add_batch(self, connection: sqlite3.Connection, batch: Sequence[Item]) -> int:
        stored = self.by_id([item.id for item in batch])
        latest = dict(stored)
        for item in batch:
            latest[item.id] = _merged(latest[item.id], item) if item.id in latest else item
        changed = [item for item in latest.values() if item != stored.get(item.id)]
        names: list[tuple[str, str, int]] = []
        for item in changed:
            # A changed item takes a new number, which tells the dense index to encode it again.
            number = connection.execute(
                "INSERT OR REPLACE INTO items (id, item) VALUES (?, ?)", (item.id, orjson.dumps(tuple(item)))
            ).lastrowid
            names += [(*key, number or 0) for key in _keys(item)]
        connection.executemany("INSERT INTO arriving VALUES (?, ?, ?)", names)
        return len(changed)

    def _items(self, sql: str, *parameters: object) -> dict[int, Item]:
        return {number: Item(*orjson.loads(item)) for number, item in self._query(sql, *parameters)}

    def by_id(self, ids: Iterable[str]) -> dict[str, Item]:
        sql = "SELECT number, item FROM items WHERE id IN (SELECT value FROM json_each(?))"
        return {item.id: item for item in self._items(sql, orjson.dumps(list(ids)).decode()).values()}

    def by_number(self, numbers: Iterable[int]) -> dict[int, Item]:
        sql = "SELECT number, item FROM items WHERE number IN (SELECT value FROM json_each(?))"
        return self._items(sql, orjson.dumps(list(numbers)).decode())

    def after(self, number: int, limit: int) -> dict[int, Item]:
        return self._items(
            "SELECT number, item FROM items WHERE number > ? ORDER BY number LIMIT ?", number, limit
        )

    def named(self, key: str, wanted: Language) -> list[Item]:
        sql = (
            "SELECT number, items.item FROM names JOIN items ON number = names.item"
            " WHERE language IN (?, 'mul') AND key = ?"
        )
        return list(self._items(sql, base_code(codes_for(wanted)[0]), key).values())

    def _first_key_from(self, key: str, code: str) -> str:
        rows = self._query(
            "SELECT key FROM names WHERE language = ? AND key >= ? ORDER BY key LIMIT 1", code, key
        )
        return rows[0][0] if rows else ""

    def look_ahead(self, key: str, codes: Sequence[str]) -> tuple[bool, bool]:
        """Whether these words are a name, and whether they are or begin one."""
        found = [self._following(key, code) for code in codes]
        return key in found, key in found or any(name.startswith(key + " ") for name in found)

    def codes_with_names(self, wanted: Language) -> list[str]:
        return [
            code for code in dict.fromkeys(map(base_code, codes_for(wanted))) if self._following("", code)
        ]

    def count(self) -> int:
        return sum(count for (count,) in self._query("SELECT count(*) FROM items"))

    @property
    def last_number(self) -> int:
        return next((number or 0 for (number,) in self._query("SELECT max(number) FROM items")), 0)

    @property
    def identity(self) -> str:
        """Tells this file from one that was deleted and imported again. With `last_number`, it names a state."""
        return next((stamp for (stamp,) in self._query("SELECT stamp FROM identity")), "")
