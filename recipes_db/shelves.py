"""The two places that imported recipes are looked up in: the public corpus, and one kitchen's own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter
from sqlite3 import Connection

from .database import Totals
from .names import character_pairs, lexicon_signature, name_keys
from .records import ENTRY_COLUMNS, Entry, Source
from .title_index import entry_keys

# These bound the work for a name that thousands of recipes share.
_MOST_RECIPES, _MOST_KEYS = 200, 40


class PublicShelf:
    """The public recipes that the totals count, so that an import under way changes no answer."""

    source: Source = "public"

    def __init__(self, connection: Connection, totals: Totals) -> None:
        self._connection, self._size, self._indexed_with = connection, totals.recipes, totals.lexicon

    def entry(self, recipe_id: int) -> Entry:
        query = f"SELECT {ENTRY_COLUMNS} FROM recipes WHERE id = ?"
        return Entry(*self._connection.execute(query, (recipe_id,)).fetchone())

    def with_key(self, key: str) -> Iterator[tuple[Entry, int]]:
        """The recipes that answer to a key, and their distances from it, nearest first."""
        if self._indexed_with == lexicon_signature():
            return self._indexed_under(key)
        # Another lexicon made the index, and may have missed a decoration or taken a word for one.
        longer = (other for other in self._keys_matching(_phrase(key)) if key in name_keys(other)[1:])
        entries = dict.fromkeys(entry for other in (key, *longer) for entry, _ in self._indexed_under(other))
        return _nearest_first((entry, keys[key]) for entry in entries if key in (keys := entry_keys(entry)))

    def keys_with(self, span: str, name: str) -> list[str]:
        """The shortest dish names that have the span, and the shortest that have more of the name too."""
        keys = self._keys_matching(_phrase(span))
        more = " OR ".join(_phrase(pair) for pair in character_pairs(name) if pair not in span)
        if more and len(keys) == _MOST_KEYS:
            keys += self._keys_matching(f"{_phrase(span)} AND ({more})")
        return keys

    def _indexed_under(self, key: str) -> Iterator[tuple[Entry, int]]:
        rows = self._connection.execute(
            f"SELECT distance, {ENTRY_COLUMNS} FROM names JOIN recipes ON id = recipe"
            " WHERE key = ? AND recipe < ? ORDER BY distance, sketchy, recipe LIMIT ?",
            (key, self._size, _MOST_RECIPES),
        )
        return ((Entry(*columns), distance) for distance, *columns in rows)

    def _keys_matching(self, query: str) -> list[str]:
        rows = self._connection.execute(
            "SELECT key FROM dishes_fts JOIN dishes ON id = dishes_fts.rowid"
            " WHERE dishes_fts MATCH ? AND id & 0xFFFFFFFF < ? ORDER BY dishes_fts.rowid LIMIT ?",
            (query, self._size, _MOST_KEYS),
        )
        return [key for (key,) in rows]


def _phrase(key: str) -> str:
    """A key has only letters and digits, so nothing in it can end the quotation and become FTS5 syntax."""
    return f'"{" ".join(character_pairs(key))}"'


def _nearest_first(found: Iterable[tuple[Entry, int]]) -> Iterator[tuple[Entry, int]]:
    return iter(sorted(found, key=itemgetter(1)))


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
        return _nearest_first(self._by_key.get(key, ()))

    def keys_with(self, span: str, name: str) -> list[str]:
        return [key for key in self._by_key if span in key]


Shelf = KitchenShelf | PublicShelf
