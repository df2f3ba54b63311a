"""Training sentences from Mintaka, SemEval-2025 Task 2, or plain parallel text."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ...documents import InputError
from ...documents.files import open_text
from ..entities.graph.importer import unpacked
from ..languages import Language, language

_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)+"')


class Pair(NamedTuple):
    source: str
    target: str
    source_language: Language
    target_language: Language
    entities: tuple[str, ...] = ()


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            text = open_text(unpacked(file), str(path), ("cp1252",)).read()
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise InputError(f"{path} cannot be read ({error}); check its path, and save it as UTF-8.") from None
    if not text.strip():
        raise InputError(f"{path} is empty; check that it was saved.")
    return text


def _pairs(record: Mapping[str, Any]) -> Iterator[Pair]:
    if "question" in record:
        linked = (e["name"] for e in record["questionEntity"] if e["entityType"] == "entity" and e["name"])
        ids = tuple(dict.fromkeys(linked))
        for code, target in record["translations"].items():
            yield Pair(record["question"].strip(), target.strip(), language("en"), language(code), ids)
    else:
        languages = language(record["source_locale"]), language(record["target_locale"])
        listed = record.get("entities") or ()
        if isinstance(listed, str) or not all(isinstance(id_, str) for id_ in listed):
            raise TypeError("entities is not a list of ids")
        yield Pair(record["source"].strip(), record["target"].strip(), *languages, tuple(listed))


def _files(named: Iterable[str | Path]) -> Iterator[Path]:
    for path in map(Path, named):
        yield from sorted(path.glob("*.json*")) if path.is_dir() else [path]


def _pairs_in(path: Path) -> Iterator[Pair]:
    text, place = _text(path), ""
    try:
        is_list = text.lstrip().startswith("[")
        records: list[Any] = json.loads(text) if is_list else text.split("\n")
        for number, record in enumerate(records, 1):
            place = f", {'record' if is_list else 'line'} {number}"
            if is_list or record.strip():
                yield from _pairs(record if is_list else json.loads(record))
    except InputError as error:
        raise InputError(f"{path}{place}: {error}") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path}{place} is neither Mintaka nor SemEval training data ({error!r}); a JSON line needs "
            "source, target, source_locale, target_locale and entities."
        ) from None


def read_pairs(files: Iterable[str | Path]) -> list[Pair]:
    """Each pair once, since SemEval's sentences come from Mintaka."""
    pairs = (pair for path in _files(files) for pair in _pairs_in(path) if pair.source and pair.target)
    return list({pair[:4]: pair for pair in pairs}.values())


def _cell(text: str) -> str:
    """Corpora quote nothing, so quotation marks stay unless doubled ones show that a spreadsheet added them."""
    return (text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text).strip()


def read_parallel(path: Path, languages: set[tuple[Language, Language]]) -> list[Pair]:
    """JSON Lines that name their languages, or a source and its target on each line, split by a tab."""
    if ".json" in path.name.lower():
        return [pair._replace(entities=()) for pair in read_pairs([path]) if pair[2:4] in languages]
    if len(languages) > 1:
        raise InputError(
            f"{path} does not name its languages, and the data has several; choose one with --to."
        )
    rows = {at: [*map(_cell, line.split("\t"))] for at, line in enumerate(_text(path).split("\n"), 1)}
    if bad := next((at for at, row in rows.items() if any(row[2:]) or (len(row) == 1 and row[0])), None):
        raise InputError(f"{path}, line {bad} is not a source and a target with one tab between them.")
    return [Pair(row[0], row[1], *next(iter(languages))) for row in rows.values() if all(row[:2])]
