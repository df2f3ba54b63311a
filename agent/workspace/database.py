"""The workspace file, its format versions, and its cache of anything fetched or paid for."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from ...documents import InputError

# Format version n is the first n migrations. Never edit a released one; append another.
MIGRATIONS = (
    (
        "CREATE TABLE cache (kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key)) WITHOUT ROWID",
        "CREATE TABLE outputs (path TEXT, sha256 TEXT, PRIMARY KEY (path, sha256)) WITHOUT ROWID",
        """CREATE TABLE entries (
            book TEXT, restaurant TEXT, language TEXT, key TEXT, section_key TEXT,
            chinese TEXT NOT NULL, section TEXT NOT NULL, translation TEXT NOT NULL,
            approved_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            PRIMARY KEY (book, restaurant, language, key, section_key))""",
        "CREATE TABLE runs (id INTEGER PRIMARY KEY, name TEXT NOT NULL, started TEXT NOT NULL, record TEXT)",
        "CREATE TABLE ratings (origin TEXT, source TEXT, translation TEXT, rater TEXT, rating REAL NOT NULL)",
        """CREATE TABLE replaced (
            id INTEGER PRIMARY KEY, place TEXT NOT NULL, earlier TEXT NOT NULL, later TEXT NOT NULL)""",
        """CREATE TABLE menus (
            id INTEGER PRIMARY KEY AUTOINCREMENT, upload TEXT NOT NULL, options TEXT,
            started_with TEXT, revision INTEGER NOT NULL DEFAULT 0, run BLOB)""",
        "CREATE TABLE corrections (menu INTEGER, row INTEGER, reading TEXT NOT NULL, PRIMARY KEY (menu, row))",
    ),
)
_WAIT_FOR_OTHER_PROCESSES = 60


class Workspace:
    """Safe to share between threads and processes. Reading a workspace that does not exist creates nothing."""

    def __init__(self, home: Path) -> None:
        self.path = home / "workspace.sqlite"
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.DatabaseError, OSError) as error:
                raise InputError(
                    f"The workspace {self.path} cannot be used ({error}); "
                    "check the file and the free space, or set TRANSCREATE_HOME to another folder."
                ) from error

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, timeout=_WAIT_FOR_OTHER_PROCESSES, isolation_level=None, check_same_thread=False
        )
        if connection.execute("PRAGMA user_version").fetchone()[0] != len(MIGRATIONS):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                version = connection.execute("PRAGMA user_version").fetchone()[0]
                if version > len(MIGRATIONS):
                    raise InputError(
                        f"The workspace {self.path} is from a newer Transcreate; upgrade to open it."
                    )
                for migration in MIGRATIONS[version:]:
                    for statement in migration:
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        return connection

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        if not (self._connection or self.path.exists()):
            return []
        with self._connected() as connection:
            return connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One opened inside another is part of it."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def check_room(self) -> None:
        """Fail on a full or read-only disk now, before paying for what could not be kept."""
        with self.transaction() as connection:
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def cached(self, kind: str, key: str) -> Any:
        rows = self.query("SELECT value FROM cache WHERE kind = ? AND key = ?", (kind, key))
        return json.loads(rows[0][0]) if rows else None

    def all_cached(self, kind: str) -> dict[str, Any]:
        rows = self.query("SELECT key, value FROM cache WHERE kind = ?", (kind,))
        return {key: json.loads(value) for key, value in rows}

    def remember(self, kind: str, values: Mapping[str, object]) -> None:
        with self.transaction() as connection:
            rows = ((kind, key, json.dumps(value)) for key, value in values.items())
            connection.executemany("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", rows)
