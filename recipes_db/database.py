"""The store's file: its tables, its version, and connections to it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..documents import InputError
from ..lexicon import dish_key
from .records import Entry

if TYPE_CHECKING:
    from sqlite_utils import Database

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"TCrc")
_WAIT_SECONDS = 600

_ENTRY = "name TEXT, ingredients TEXT, instructions TEXT, description TEXT, corpus TEXT, dish TEXT"
_SCHEMA = (
    # Public recipes are only ever appended, and their ids count from 0 without gaps.
    f"CREATE TABLE recipes (id INTEGER PRIMARY KEY, digest INTEGER UNIQUE, {_ENTRY})",
    f"CREATE TABLE kitchen (restaurant TEXT, key TEXT, {_ENTRY}, PRIMARY KEY (restaurant, key))",
    "CREATE TABLE totals (recipes INTEGER, checksum INTEGER, mean_idf REAL, lexicon TEXT)",
    "INSERT INTO totals VALUES (0, 0, 0, '')",
    "CREATE TABLE names (key TEXT, distance INTEGER, sketchy INTEGER, recipe INTEGER,"
    " PRIMARY KEY (key, distance, sketchy, recipe)) WITHOUT ROWID",
    "CREATE TABLE titles (title TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE title_words (word TEXT PRIMARY KEY, titles INTEGER) WITHOUT ROWID",
    "CREATE TABLE dishes (id INTEGER PRIMARY KEY, key TEXT UNIQUE)",
    "CREATE VIRTUAL TABLE dishes_fts USING fts5(pairs, content='', columnsize=0, tokenize='ascii')",
    "CREATE TABLE lengths (first_recipe INTEGER PRIMARY KEY, words BLOB)",
    "CREATE TABLE postings (word TEXT, first_recipe INTEGER, size INTEGER, recipes BLOB, counts BLOB)",
    "CREATE INDEX postings_by_word ON postings (word, first_recipe, size)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class Totals(NamedTuple):
    """The public corpus in figures, and the signature of the lexicon that its titles were read with."""

    recipes: int
    checksum: int
    mean_idf: float
    lexicon: str


def read_totals(connection: sqlite3.Connection) -> Totals:
    return Totals(*connection.execute("SELECT * FROM totals").fetchone())


def restaurant_key(restaurant: str | None) -> str:
    """The empty key is the kitchen of a user who names no restaurant."""
    return dish_key(restaurant).encode(errors="replace").decode()


def digest(entry: Entry) -> int:
    """The same for two copies of a recipe, whichever corpus each came from."""
    content = f"{entry.name}\0{entry.ingredients}\0{entry.instructions or entry.description}"
    return int.from_bytes(sha256(content.encode("utf-16-le")).digest()[:8], signed=True)


def store_error(path: Path, error: sqlite3.Error | OSError) -> InputError:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
        return InputError(f"{path} is damaged or is not a recipe store; move it away and import again.")
    return InputError(f"The recipe store {path} cannot be used ({error}); check its folder and free space.")


def _has_tables(connection: sqlite3.Connection, path: Path) -> bool:
    tables, application, version = connection.execute(
        "SELECT (SELECT count(*) FROM sqlite_master), * FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if tables and application != _APPLICATION_ID:
        raise InputError(f"{path} is not a recipe store; move it away and import again.")
    if tables and version != VERSION:
        raise InputError(
            f"{path} was built by another version of Transcreate; upgrade, or delete it and import again."
        )
    return tables > 0


def open_for_reading(path: Path) -> sqlite3.Connection:
    """A connection to the store, or to an empty one in memory if nothing has been imported."""
    if path.exists():
        # SQLite needs to put its shared-memory file beside the store, unless told that nobody writes.
        mode = "mode=rw" if os.access(path.resolve().parent, os.W_OK) else "immutable=1"
        uri = f"{path.resolve().as_uri()}?{mode}"
        connection = sqlite3.connect(uri, _WAIT_SECONDS, uri=True, check_same_thread=False)
        try:
            if _has_tables(connection, path):
                return connection
        except BaseException:
            connection.close()
            raise
        connection.close()
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.executescript(";".join(_SCHEMA))
    return connection


@contextmanager
def open_for_writing(path: Path) -> Iterator["Database"]:
    from sqlite_utils import Database

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as connection:
            _has_tables(connection, path)  # Somebody else's database must be refused before it is touched.
            database = Database(connection, execute_plugins=False)
            connection.executescript(
                "PRAGMA page_size = 16384; PRAGMA cache_size = -32768; PRAGMA synchronous = NORMAL"
            )
            _enable_wal(database)
            with transaction(database):
                if not _has_tables(connection, path):
                    for statement in _SCHEMA:
                        database.execute(statement)
            yield database
    except (sqlite3.Error, OSError) as error:
        raise store_error(path, error) from None


def _enable_wal(database: "Database") -> None:
    """SQLite does not wait its turn for this one change, so two first imports would collide."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            return database.enable_wal()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


@contextmanager
def transaction(database: "Database") -> Iterator[None]:
    """Takes the write lock at once, so that what is read inside still holds at the commit."""
    with database.conn:
        database.conn.execute("BEGIN IMMEDIATE")
        yield
