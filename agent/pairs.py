"""The Chinese and English names that a bilingual menu pairs: export them, or audit the English."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..documents import Dish, InputError, render_table
from ..lexicon import has_chinese
from .dishes.checks import complaints
from .dishes.surroundings import doubting_meat, seems_porkless
from .menus import Files, dishes_of, read_menus
from .pipeline import Pipeline, item_of
from .results import Outcome
from .settings import Settings
from .workspace import Workspace, check_writable, write_output

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
# A printed name is whole, and may give a count that its Chinese leaves out.
_ONLY_A_MODELS_FAULT = ("seems to be cut off.", "is not in the name.")
_COLUMNS = ("chinese", "english", "price", "section", "status", "notes", "origin")


@dataclass(frozen=True)
class Pair:
    dish: Dish
    notes: tuple[str, ...]
    """Doubts about the reading and, after an audit, faults in the English."""

    @property
    def status(self) -> str:
        return "review" if self.notes else "ok"

    def as_record(self) -> dict[str, str]:
        dish = self.dish
        values = (
            dish.source,
            dish.english,
            dish.price,
            dish.section,
            self.status,
            " ".join(self.notes),
            dish.origin,
        )
        return {column: str(value or "") for column, value in zip(_COLUMNS, values, strict=True)}


def read_pairs(files: Files) -> list[Pair]:
    menus = read_menus(files)
    pairs = [
        Pair(dish, tuple(reason for about, reason in dish.doubts if about != "price"))
        for dish in dishes_of(menus)
        if dish.english and has_chinese(dish.source)
    ]
    if not pairs:
        names = ", ".join(menu.file for menu in menus)
        raise InputError(f"No dish in {names} has English beside it; to translate it, run transcreate menu.")
    return pairs


def audit_pairs(pairs: Sequence[Pair], settings: Settings | None = None) -> list[Pair]:
    """Put the menu's own English through the checks that a model's answer gets. No model is called."""
    offline = replace(settings or Settings(), model=None, to="en")
    with Pipeline(offline, may_call=False) as pipeline:
        gathered = pipeline.gather([pair.dish for pair in pairs], related_recipes=False)
    porkless = seems_porkless(gathered.values())

    def faults(dish: Dish) -> tuple[str, ...]:
        evidence, english = gathered[item_of(dish)], dish.english or ""
        found = (fault for fault in complaints(evidence, english) if not fault.endswith(_ONLY_A_MODELS_FAULT))
        return doubting_meat(Outcome(english, "menu", tuple(found)), evidence, porkless).notes

    return [replace(pair, notes=(*pair.notes, *faults(pair.dish))) for pair in pairs]


def pairs_bytes(pairs: Sequence[Pair], suffix: str) -> bytes:
    records = [pair.as_record() for pair in pairs]
    if suffix.lower() not in SUFFIXES:
        raise InputError(f"Pairs cannot be written as '{suffix}'; use one of {', '.join(SUFFIXES)}.")
    if suffix.lower() == ".jsonl":
        return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records).encode()
    return render_table(_COLUMNS, [list(record.values()) for record in records], suffix)


def write_pairs(
    pairs: Sequence[Pair], output: str | Path, settings: Settings | None = None, *, force: bool = False
) -> None:
    path, inputs = Path(output), {pair.dish.origin.file for pair in pairs if pair.dish.origin}
    with Workspace((settings or Settings()).home) as workspace:
        check_writable(workspace, path, force=force, inputs=inputs)
        write_output(workspace, path, pairs_bytes(pairs, path.suffix), force=force)
