"""Training sentences from Mintaka, SemEval-2025 Task 2, or plain parallel text."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...documents import InputError
from ...documents.files import open_text
from ..entities.graph.importer import unpacked
from ..languages import Language, language


class Pair(NamedTuple):
    source: str
    target: str
    source_language: Language
    target_language: Language
    entities: tuple[str, ...] = ()


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return open_text(unpacked(file), str(path), ("cp1252",)).read()
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise InputError(f"{path} cannot be read ({error}); check its path, and save it as UTF-8.") from None


def _pairs(record: Mapping[str, Any]) -> Iterator[Pair]:
    if "question" in record:
        linked = (e["name"] for e in record["questionEntity"] if e["entityType"] == "entity" and e["name"])
        ids = tuple(dict.fromkeys(linked))
        for code, target in record["translations"].items():
            yield Pair(record["question"].strip(), target.strip(), language("en"), language(code), ids)
    else:
        languages = language(record["source_locale"]), language(record["target_locale"])
        yield Pair(
            record["source"].strip(), record["target"].strip(), *languages, tuple(record.get("entities", ()))
        )


def _files(named: Iterable[str | Path]) -> Iterator[Path]:
    for path in map(Path, named):
        yield from sorted(path.glob("*.json*")) if path.is_dir() else [path]


def read_pairs(files: Iterable[str | Path]) -> list[Pair]:
    """Each pair once, since SemEval's sentences come from Mintaka."""
    found: dict[tuple[object, ...], Pair] = {}
    for path in _files(files):
        text = _text(path).strip()
        try:
            lines = filter(str.strip, text.split("\n"))
            for record in json.loads(text) if text.startswith("[") else map(json.loads, lines):
                found |= {pair[:4]: pair for pair in _pairs(record) if pair.source and pair.target}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} is neither Mintaka nor SemEval training data ({error!r}); a JSON line needs "
                "source, target, source_locale, target_locale and entities."
            ) from None
    return list(found.values())


def read_parallel(path: Path, languages: set[tuple[Language, Language]]) -> list[Pair]:
    """JSON Lines that name their languages, or a source and its target on each line, split by a tab."""
    if ".json" in path.name.lower():
        return [pair._replace(entities=()) for pair in read_pairs([path]) if pair[2:4] in languages]
    if len(languages) > 1:
        raise InputError(
            f"{path} does not name its languages, and the data has several; choose one with --to."
        )
    rows = {at: line.split("\t") for at, line in enumerate(_text(path).split("\n"), 1) if line.strip()}
    if bad := next((at for at, row in rows.items() if len(row) != 2), None):
        raise InputError(f"{path}, line {bad} is not a source and a target with one tab between them.")
    return [Pair(source.strip(), target.strip(), *next(iter(languages))) for source, target in rows.values()]
