"""Stream Wikidata's JSON dump, or simple JSON Lines, into the graph."""

import bz2
import gzip
import io
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import orjson

from ....documents import InputError
from ....documents.files import open_text
from ...languages import language
from ...results import Progress, no_progress
from ...settings import Settings
from .items import Item, base_code, codes_for, read_item
from .store import Graph

_ITEMS_IN_A_COMMIT = 200_000
_LINES_BETWEEN_REPORTS = 2_000
_LONGEST_LINE = 64 * 2**20
_FAULTS_SHOWN = 5


@dataclass
class GraphImport:
    added: int = 0
    """New or changed."""
    kept: int = 0
    filtered: int = 0
    skipped: int = 0
    ended_early: bool = False
    faults: list[str] = field(default_factory=list)
    """The first few lines that were skipped, and any file that ends early."""

    def skip(self, fault: str) -> None:
        self.skipped += 1
        if self.skipped <= _FAULTS_SHOWN:
            self.faults.append(fault)


def unpacked(file: io.BufferedReader) -> IO[bytes]:
    """The file's content, whether it is plain, gzip or bzip2."""
    opener: Any = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open}.get(file.peek(2)[:2])
    return opener(file) if opener else file


def _records(path: Path, report: GraphImport, progress: Progress) -> Iterator[tuple[int, Any]]:
    with path.open("rb") as file:
        try:
            text = open_text(unpacked(file), str(path))
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if number % _LINES_BETWEEN_REPORTS == 0 and file.seekable():
                    progress(f"Importing {path.name}", file.tell(), path.stat().st_size)
                if (record := line.strip().rstrip(",")) in ("", "[", "]"):
                    continue
                try:
                    value = orjson.loads(record)
                except ValueError:
                    report.skip(f"{path}, line {number} is not JSON.")
                    continue
                for entity in value if isinstance(value, list) else [value]:
                    yield number, entity
        except (EOFError, zlib.error, OSError, UnicodeError) as error:
            report.ended_early = True
            report.faults.append(f"{path} is damaged or ends early ({error}); what came before was imported.")


def _items(
    path: Path, languages: Collection[str], min_sitelinks: int, report: GraphImport, progress: Progress
) -> Iterator[Item]:
    before = report.kept + report.filtered
    for number, record in _records(path, report, progress):
        try:
            if not isinstance(record["labels"], dict | list):
                raise TypeError
            item = read_item(record, languages)
        except (KeyError, TypeError, ValueError, AttributeError):
            report.skip(f"{path}, line {number} is not an entity with an id and labels.")
            continue
        notable = item.sitelinks is None or item.sitelinks >= min_sitelinks
        if item.labels and notable and item.kind != "wiki page" and record.get("type", "item") == "item":
            report.kept += 1
            yield item
        else:
            report.filtered += 1
    if report.kept + report.filtered == before:
        raise InputError(
            f"{path} holds no entities; give Wikidata's JSON dump, or JSON Lines with id and labels."
        )


def import_graph(
    files: str | Path | Iterable[str | Path],
    settings: Settings | None = None,
    *,
    languages: Iterable[str] = (),
    min_sitelinks: int = 1,
    progress: Progress = no_progress,
) -> GraphImport:
    """Add entities, in every language unless some are named. One with no count of sitelinks is kept."""
    paths = [Path(file) for file in ([files] if isinstance(files, str | Path) else files)]
    if missing := next((path for path in paths if path.is_dir() or not path.exists()), None):
        raise InputError(f"{missing} is not a file; check the path.")
    wanted = {base_code(code) for name in languages for code in codes_for(language(name))}
    report = GraphImport()
    items = chain.from_iterable(_items(path, wanted, min_sitelinks, report, progress) for path in paths)
    with Graph((settings or Settings()).graph_path) as graph:
        for first in items:
            report.added += graph.add(chain([first], islice(items, _ITEMS_IN_A_COMMIT)))
    return report
