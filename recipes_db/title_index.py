"""The indexes of public titles: by key, by the characters in them, and by word."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count
from operator import itemgetter
from sqlite3 import Connection

from ..lexicon import normalise, search_words
from .names import character_pairs, exact_key, name_keys
from .records import ENTRY_COLUMNS, Entry

# How far a key is from its title: 0 is the title itself, and each decoration removed adds 1.
LABEL_DISTANCE = 9
_BATCH = 20_000


def entry_keys(entry: Entry) -> dict[str, int]:
    """The keys that a recipe answers to, with their distances."""
    return _with_label(name_keys(normalise(entry.name)), entry.dish)


def _with_label(keys: list[str], label: str) -> dict[str, int]:
    distances = dict(zip(keys, range(LABEL_DISTANCE), strict=False))
    if label and label not in distances:
        distances.setdefault(exact_key(label), LABEL_DISTANCE)
    return distances


def index_titles(connection: Connection, entries: Sequence[Entry], first_id: int) -> list[str]:
    """Returns the titles, normalised."""
    titles = [normalise(entry.name) for entry in entries]
    names: list[tuple[str, int, int, int]] = []
    dishes: dict[str, int] = {}
    for recipe_id, entry, title in zip(count(first_id), entries, titles):
        keys = name_keys(title)
        sketchy = (not entry.ingredients) + (not entry.instructions)
        for key, distance in _with_label(keys, entry.dish).items():
            names.append((key, distance, sketchy, recipe_id))
        # FTS5 yields rows in the order of their ids, so these ids bring the shortest names first.
        dishes.setdefault(keys[-1], len(keys[-1]) << 32 | recipe_id)
    connection.executemany("INSERT INTO names VALUES (?, ?, ?, ?)", sorted(names, key=itemgetter(0)))

    new = connection.execute(
        "INSERT OR IGNORE INTO dishes SELECT value, key FROM json_each(?) RETURNING id, key",
        (json.dumps(dishes, ensure_ascii=False),),
    )
    pairs = [(at, " ".join(character_pairs(key))) for at, key in sorted(new, key=itemgetter(0))]
    connection.executemany("INSERT INTO dishes_fts (rowid, pairs) VALUES (?, ?)", pairs)
    _count_words(connection, titles)
    return titles


def _count_words(connection: Connection, titles: list[str]) -> None:
    new = connection.execute(
        "INSERT OR IGNORE INTO titles SELECT value FROM json_each(?) RETURNING title",
        (json.dumps(titles, ensure_ascii=False),),
    )
    counts = Counter(chain.from_iterable({found[0] for found in search_words(title)} for (title,) in new))
    connection.executemany(
        "INSERT INTO title_words VALUES (?, ?) ON CONFLICT DO UPDATE SET titles = titles + excluded.titles",
        counts.items(),
    )


def reindex_titles(connection: Connection) -> None:
    """Read every title again, as a new lexicon requires."""
    for table in ("names", "dishes", "titles", "title_words"):
        connection.execute(f"DELETE FROM {table}")
    connection.execute("INSERT INTO dishes_fts (dishes_fts) VALUES ('delete-all')")
    rows = connection.execute(f"SELECT {ENTRY_COLUMNS} FROM recipes ORDER BY id")
    first_id = 0
    while entries := [Entry(*row) for row in rows.fetchmany(_BATCH)]:
        index_titles(connection, entries, first_id)
        first_id += len(entries)
