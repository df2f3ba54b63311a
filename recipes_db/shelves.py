"""The two places that imported recipes are looked up in: the public corpus, and one kitchen's own."""

from collections import defaultdict
from collections.abc import Iterator
from sqlite3 import Connection

from .names import character_pairs
from .records import ENTRY_COLUMNS, Entry, Source
from .title_index import entry_keys

# These bound the work for a name that thousands of recipes share.
_MOST_RECIPES_PER_KEY = 200
_MOST_KEYS_PER_SPAN = 60


class PublicShelf:
    """The first `size` public recipes, so that an import under way changes no answer."""

    source: Source = "public"

    def __init__(self, connection: Connection, size: int) -> None:
        self._connection, self._size = connection, size

    def entry(self, recipe_id: int) -> Entry:
        query = f"SELECT {ENTRY_COLUMNS} FROM recipes WHERE id = ?"
        return Entry(*self._connection.execute(query, (recipe_id,)).fetchone())

    def with_key(self, key: str) -> Iterator[tuple[Entry, int]]:
        """The recipes that answer to a key, and their distances from it, nearest first."""
        rows = self._connection.execute(
            f"SELECT distance, {ENTRY_COLUMNS} FROM names JOIN recipes ON id = recipe"
            " WHERE key = ? AND recipe < ? ORDER BY distance, sketchy, recipe LIMIT ?",
            (key, self._size, _MOST_RECIPES_PER_KEY),
        )
        return ((Entry(*columns), distance) for distance, *columns in rows)

    def keys_with(self, span: str) -> list[str]:
        """The shortest dish names that contain the span. A key has no quotation marks to end the phrase."""
        rows = self._connection.execute(
            "SELECT key FROM dishes_fts JOIN dishes ON id = dishes_fts.rowid"
            " WHERE dishes_fts MATCH ? AND id & 0xFFFFFFFF < ? ORDER BY dishes_fts.rowid LIMIT ?",
            (f'"{character_pairs(span)}"', self._size, _MOST_KEYS_PER_SPAN),
        )
        return [key for (key,) in rows]


class KitchenShelf:
    """A kitchen has few recipes, so they are held in memory."""

    source: Source = "kitchen"

    def __init__(self, connection: Connection, restaurant: str) -> None:
        query = f"SELECT {ENTRY_COLUMNS} FROM kitchen WHERE restaurant = ? ORDER BY key"
        self.entries = [Entry(*row) for row in connection.execute(query, (restaurant,))]
        self._by_key: defaultdict[str, list[tuple[Entry, int]]] = defaultdict(list)
        for entry in self.entries:
            for key, distance in entry_keys(entry).items():
                self._by_key[key].append((entry, distance))

    def with_key(self, key: str) -> Iterator[tuple[Entry, int]]:
        return iter(sorted(self._by_key.get(key, ()), key=lambda found: found[1]))

    def keys_with(self, span: str) -> list[str]:
        return [key for key in self._by_key if span in key]


Shelf = KitchenShelf | PublicShelf
