"""Importing: public recipes in batches, each whole or not at all, and a kitchen's in one go."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ..documents import InputError
from .database import digest, open_for_writing, read_totals, restaurant_key, transaction
from .formats import Read
from .names import exact_key, lexicon_signature
from .records import ENTRY_COLUMNS, Entry, ImportReport
from .sources import Progress, find_files, read_files
from .title_index import index_titles, reindex_titles

if TYPE_CHECKING:
    from sqlite_utils import Database

MAX_KITCHEN_RECIPES = 50_000
# Larger batches make fewer rows of postings to read; smaller ones need less memory.
_BATCH_RECIPES, _BATCH_CHARACTERS = 25_000, 8_000_000
_SKIPS_NAMED = 5


@dataclass
class _Intake:
    """What has been read so far, other than the public recipes, which stream through."""

    usable: int = 0
    skipped: int = 0
    first_skipped: list[str] = field(default_factory=list)
    kitchen: dict[str, Entry] = field(default_factory=dict)


def import_recipes(
    store_path: str | Path,
    files: Iterable[str | Path],
    *,
    restaurant: str | None = None,
    progress: Progress | None = None,
) -> ImportReport:
    """Add recipes to the store, creating it if need be. `progress` is told the bytes read and the total.

    With a restaurant, every recipe is that kitchen's own. Without, tables are the user's and the rest public.
    """
    owner, intake = restaurant_key(restaurant), _Intake()
    batches = _public_batches(read_files(find_files(files), progress), intake, all_kitchen=bool(owner))
    batches = chain([next(batches)], batches)  # Read before opening, so that a wrong file creates no store.
    if not intake.usable:
        where = f" (first tried: {intake.first_skipped[0]})" if intake.first_skipped else ""
        raise InputError(
            f"No usable recipe was found{where}; each needs a name and ingredients or steps, as a line of "
            "UTF-8 JSON (name, recipeIngredient, recipeInstructions), a Markdown file or a table's row."
        )
    with open_for_writing(Path(store_path)) as database:
        added = _add_public(database, batches)
        changed, replaced = _add_to_kitchen(database, owner, intake.kitchen)
    added += changed
    return ImportReport(added, intake.usable - added, intake.skipped, replaced, tuple(intake.first_skipped))


def _public_batches(
    records: Iterable[tuple[Read, bool]], intake: _Intake, *, all_kitchen: bool
) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    characters = 0
    for read, from_table in records:
        if isinstance(read, str):
            intake.skipped += 1
            if intake.skipped <= _SKIPS_NAMED:
                intake.first_skipped.append(read)
            continue
        intake.usable += 1
        if all_kitchen or from_table:
            intake.kitchen[exact_key(read.name)] = read
            if len(intake.kitchen) > MAX_KITCHEN_RECIPES:
                raise InputError(
                    f"One import takes at most {MAX_KITCHEN_RECIPES:,} of a kitchen's own recipes; "
                    "import a public corpus as JSON Lines, naming no restaurant."
                )
            continue
        batch.append(read)
        characters += sum(map(len, read))
        if len(batch) == _BATCH_RECIPES or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    yield batch


def _add_public(database: "Database", batches: Iterable[list[Entry]]) -> int:
    added: list[int] = []
    for batch in filter(None, batches):
        added.append(_add_batch(database, batch))
        batch.clear()  # Or two batches would be in memory while the next is read.
    if added:
        _update_mean_idf(database)
    return sum(added)


def _add_batch(database: "Database", batch: list[Entry]) -> int:
    from .bm25 import index_documents

    connection, signature = database.conn, lexicon_signature()
    with transaction(database):
        first_id, checksum, _, indexed_with = read_totals(connection)
        if indexed_with != signature:
            reindex_titles(connection)
        new: list[Entry] = []
        for entry in batch:
            recipe_id, content = first_id + len(new), digest(entry)
            insert = "INSERT OR IGNORE INTO recipes VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            if connection.execute(insert, (recipe_id, content, *entry)).rowcount:
                new.append(entry)
                # The order is part of the content, because it breaks ties.
                checksum = (checksum + content * (2 * recipe_id + 1)) % 2**63
        if new:
            titles = index_titles(connection, new, first_id)
            documents = (f"{title}\n{entry.instructions}" for title, entry in zip(titles, new, strict=True))
            index_documents(connection, documents, first_id)
        totals = [first_id + len(new), checksum, signature]
        database.execute("UPDATE totals SET recipes = ?, checksum = ?, lexicon = ?", totals)
    return len(new)


def _update_mean_idf(database: "Database") -> None:
    from .bm25 import mean_idf

    with transaction(database):
        mean = mean_idf(database.conn, read_totals(database.conn).recipes)
        database.execute("UPDATE totals SET mean_idf = ?", [mean])


def _add_to_kitchen(database: "Database", owner: str, entries: dict[str, Entry]) -> tuple[int, int]:
    """How many recipes were written, and how many of those replaced an earlier one."""
    with transaction(database):
        rows = database.execute(f"SELECT key, {ENTRY_COLUMNS} FROM kitchen WHERE restaurant = ?", [owner])
        old = {key: Entry(*columns) for key, *columns in rows}
        changed = {
            key: entry
            for key, entry in entries.items()
            if key not in old or old[key]._replace(corpus=entry.corpus) != entry
        }
        database.table("kitchen").insert_all(
            ({"restaurant": owner, "key": key, **entry._asdict()} for key, entry in changed.items()),
            replace=True,
        )
    return len(changed), len(changed.keys() & old.keys())
