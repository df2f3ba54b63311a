"""From the paths that a user names to a stream of records: folders, archives and progress."""

import gzip
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from ..documents import InputError
from .formats import Read, read_json_lines, read_markdown, read_table

Progress = Callable[[int, int], None]

_MARKDOWN = (".md", ".markdown")
_JSON_LINES = (".json", ".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_ARCHIVES = (".gz", ".zip")
_RECORDS_BETWEEN_REPORTS = 500


class SourceFile(NamedTuple):
    path: Path
    corpus: str
    size: int
    is_table: bool


def find_files(paths: Iterable[str | Path]) -> list[SourceFile]:
    """The files named, and the recipe files in the folders named. A wrong path stops the import here."""
    found: list[SourceFile] = []
    for named in map(Path, paths):
        try:
            for path in _in_folder(named) if named.is_dir() else [named]:
                corpus = (named.resolve() if path.suffix.lower() in _MARKDOWN else path).name
                printable = corpus.encode(errors="replace").decode()
                found.append(SourceFile(path, printable, path.stat().st_size, _is_table(path)))
        except FileNotFoundError as error:
            raise InputError(f"{error.filename} does not exist; check the path.") from None
        except OSError as error:
            raise InputError(f"{named} cannot be read ({error.strerror}); check its path and mode.") from None
    return found


def _in_folder(folder: Path) -> list[Path]:
    suffixes = _MARKDOWN + _JSON_LINES + _ARCHIVES + _TABLES
    paths = (path for path in folder.rglob("*") if _is_wanted(path.relative_to(folder), suffixes))
    return sorted(path for path in paths if path.is_file())


def _is_wanted(path: PurePath, suffixes: tuple[str, ...]) -> bool:
    hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    # HowToCook keeps a made-up dish among its recipes, for contributors to copy.
    return path.suffix.lower() in suffixes and not hidden and "template" not in path.parts


def _is_table(path: Path) -> bool:
    if not path.is_file() and path.exists():
        raise InputError(f"{path} is not a regular file; save the recipes to a file and name that.")
    with path.open("rb") as file:
        start = file.read(64).lstrip(b"\xef\xbb\xbf \t\r\n")
    suffix = path.suffix.lower()
    streamed = suffix in _MARKDOWN + _JSON_LINES + _ARCHIVES or start.startswith((b"{", b"\x1f\x8b"))
    return suffix in _TABLES or not streamed


def read_files(files: list[SourceFile], progress: Progress | None) -> Iterator[tuple[Read, bool]]:
    """Each record, and whether it is a table's."""
    report = progress or (lambda done, total: None)
    done, total = 0, sum(file.size for file in files)
    for file in files:
        for number, (read, position) in enumerate(_read_file(file)):
            if number % _RECORDS_BETWEEN_REPORTS == 0:
                report(done + min(position, file.size), total)
            yield read, file.is_table
        done += file.size
    report(total, total)


def _read_file(file: SourceFile) -> Iterator[tuple[Read, int]]:
    """Each record, and how many of the file's bytes have been read."""
    if file.is_table:
        yield from ((read, 0) for read in read_table(file.path, file.corpus))
        return
    try:
        with file.path.open("rb") as raw:
            for stream, name in _unpacked(raw, os.fspath(file.path)):
                reader = (
                    read_markdown if name.lower().removesuffix(".gz").endswith(_MARKDOWN) else read_json_lines
                )
                yield from ((read, raw.tell()) for read in reader(stream, name, file.corpus))
    except (OSError, EOFError, BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(
            f"{file.path} cannot be read to its end ({error}); fetch it again and repeat the import."
        ) from None


def _unpacked(raw: IO[bytes], name: str) -> Iterator[tuple[IO[bytes], str]]:
    magic = raw.read(2)
    raw.seek(0)
    if magic == b"PK":
        with ZipFile(raw) as archive:
            for member in archive.infolist():
                if _is_wanted(PurePath(member.filename), _MARKDOWN + _JSON_LINES):
                    with archive.open(member) as stream:
                        yield stream, f"{name}/{member.filename}"
    elif magic == b"\x1f\x8b":
        with gzip.open(raw) as stream:
            yield stream, name  # pyright: ignore[reportReturnType]
    else:
        yield raw, name
