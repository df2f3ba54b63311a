"""Reading the store."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from random import Random
from threading import Lock
from typing import TYPE_CHECKING, Self

from .database import open_for_reading, read_totals, restaurant_key, store_error
from .names import MAX_NAME_CHARACTERS
from .records import Hit, Recipe
from .search import find
from .shelves import KitchenShelf, PublicShelf

if TYPE_CHECKING:
    from .paper import PaperRanking


class RecipeStore:
    """The public recipes and one kitchen's own, as they stood when it was opened. Threads may share it."""

    def __init__(self, store_path: str | Path, restaurant: str | None = None) -> None:
        self._path, self._lock = Path(store_path), Lock()
        with self._reading():
            self._connection = open_for_reading(self._path)
            self._totals = read_totals(self._connection)
            self._kitchen = KitchenShelf(self._connection, restaurant_key(restaurant))
        self._public = PublicShelf(self._connection, self._totals)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def search(self, name: str, spans: Sequence[str] = (), limit: int = 5) -> list[Hit]:
        """This dish's recipes, best first; failing those, its starter and recipes that share a span."""
        with self._reading():
            shelves, spans = (self._kitchen, self._public), [_query(span) for span in spans]
            return list(islice(find(shelves, _query(name), spans), max(limit, 0)))

    def find_dish(self, name: str) -> Recipe | None:
        """The best recipe for this very dish."""
        return next((hit.recipe for hit in self.search(name, limit=1)), None)

    def search_as_paper(self, name: str, spans: Sequence[str] = ()) -> Hit | None:
        """The paper's top public recipe, however poor. None only if there are no public recipes."""
        if not self.count():
            return None
        with self._reading():
            recipe_id, score, match = self._paper.top(_query(name), [_query(span) for span in spans])
            return Hit(self._public.entry(recipe_id).recipe("public"), score, match)

    def random_recipe(self, seed: str) -> Recipe | None:
        """A public recipe, always the same one for this seed and this content."""
        if not self.count():
            return None
        with self._reading():
            return self._public.entry(Random(seed).randrange(self.count())).recipe("public")

    def count(self) -> int:
        """How many public recipes there are."""
        return self._totals.recipes

    def fingerprint(self) -> str:
        """Changes when the public recipes or this kitchen's do."""
        kitchen = [entry._replace(corpus="") for entry in self._kitchen.entries]
        content = (self.count(), self._totals.checksum, self._totals.lexicon, kitchen)
        return blake2b(repr(content).encode(), digest_size=8).hexdigest()

    def title_word_counts(self) -> Mapping[str, int]:
        """How many distinct public titles have each word."""
        with self._reading():
            return self._title_words

    @cached_property
    def _title_words(self) -> dict[str, int]:
        return dict(self._connection.execute("SELECT word, titles FROM title_words"))

    @cached_property
    def _paper(self) -> "PaperRanking":
        from .paper import PaperRanking  # numpy takes longer to import than a default search does in all.

        return PaperRanking(self._connection, self._totals)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError) as error:
                raise store_error(self._path, error) from None


def _query(text: str) -> str:
    return text[:MAX_NAME_CHARACTERS].encode(errors="ignore").decode()
