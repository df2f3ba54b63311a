"""Import, export, list and forget a restaurant's memory or glossary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..documents import InputError, Origin, Sheet, read_records, read_sheets, read_text, render_table
from ..documents.reading import is_document
from ..lexicon import has_chinese
from .pairs import read_pairs
from .review_sheet import APPROVE, Reviewed, read_review, read_tick
from .settings import Settings, find_language
from .tmx import read_tmx, write_tmx
from .workspace import Book, Entry, HouseBook, Workspace, dish_key, write_output

_HEADER = ("Chinese", "Translation", "Language", "Only in section")
_FIELDS = {
    "chinese": [
        "chinese",
        "zh",
        "source",
        "term",
        "dish",
        "name",
        "中文",
        "中文名",
        "中文名称",
        "菜名",
        "菜品名",
        "菜品",
        "名称",
        "术语",
        "词",
        "原文",
    ],
    "language": ("language", "语言"),
    "only": ("only in section",),
    "section": ("section", "category", "类别", "分类"),
    "approve": (APPROVE, "approve", "approved", "确认"),
    "status": ("status",),
}
_ANY_LANGUAGE = ("translation", "target", "译文", "翻译", "译名")
_ENGLISH = ("english name", "英文", "英文名", "英文名称", "英语")


@dataclass(frozen=True)
class BookImport:
    entries: tuple[Entry, ...]
    skipped: tuple[str, ...]


def _open(book: Book, settings: Settings, workspace: Workspace) -> HouseBook:
    if not settings.restaurant:
        raise InputError(f"A {book} belongs to a restaurant; name it with --restaurant.")
    return HouseBook(workspace, book, settings.restaurant)


def _bare_pairs(file: str, sheets: Sequence[Sheet], language: str) -> list[Reviewed]:
    """A table with no header, if it is plainly Chinese on the left and translations on the right."""
    rows = [
        (Origin(file, sheet.name, number), cells)
        for sheet in sheets
        for number, row in enumerate(sheet.rows, 1)
        if (cells := [cell for cell in row if cell.strip()])
    ]
    if all(
        len(c) == 2 and has_chinese(c[0]) and not has_chinese(c[1]) and any(map(str.isalpha, c[1]))
        for _, c in rows
    ):
        return [Reviewed(Entry(*cells, language=language), origin, True) for origin, cells in rows]
    return []


def _table_rows(path: Path, language: str) -> Iterator[Reviewed]:
    own = (*find_language(language), *(_ENGLISH if language == "en" else ()))
    for record in read_records(
        path, {**_FIELDS, "translation": (*own, *_ANY_LANGUAGE)}, ("chinese", "translation")
    ):
        values = defaultdict(str, record.values)
        # Machine output that has lost its key column is still machine output: only a tick approves it.
        needs_tick = "approve" in record.values or values["status"] in ("ok", "review", "failed")
        tag = find_language(values["language"] or language)[0]
        entry = Entry(
            values["chinese"],
            " ".join(values["translation"].split()),
            tag,
            values["only"] or values["section"],
        )
        approved = bool(read_tick(values["approve"])) or not needs_tick
        yield Reviewed(entry, record.origin, approved, only_this_section=bool(values["only"]))


def _menu_pairs(path: Path) -> list[Reviewed]:
    """A bilingual menu's own English is the restaurant's word, wherever it was read without doubt."""
    return [
        Reviewed(
            Entry(pair.dish.source, pair.dish.english or "", "en", pair.dish.section or ""),
            pair.dish.origin or Origin(str(path)),
            True,
            f"{pair.dish.source} is in doubt ({' '.join(pair.notes).rstrip('.')})" if pair.notes else None,
        )
        for pair in read_pairs(path)
    ]


def _rows(path: Path, language: str) -> list[Reviewed]:
    if path.suffix.lower() == ".tmx":
        entries = read_tmx(str(path), read_text(path))
        return [
            Reviewed(entry, Origin(str(path)), True, only_this_section=bool(entry.section))
            for entry in entries
        ]
    if is_document(path):
        return _menu_pairs(path)
    sheets = read_sheets(path)
    if reviewed := read_review(str(path), sheets):
        return reviewed
    try:
        return list(_table_rows(path, language))
    except InputError:
        if pairs := _bare_pairs(str(path), sheets, language):
            return pairs
        raise


def _entries(rows: Sequence[Reviewed], stored: Sequence[Entry], book: Book) -> list[Entry]:
    """An entry keeps its section only where the name means something else in another."""
    uses: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for row in rows:
        uses[row.entry.language, dish_key(row.entry.chinese)].append(row.entry)
    by_section = {(e.language, dish_key(e.chinese), dish_key(e.section)) for e in stored if e.section}
    chosen: dict[tuple[str, str, str], Reviewed] = {}
    for row in (row for row in rows if row.approved):
        entry, name = row.entry, (row.entry.language, dish_key(row.entry.chinese))
        two_meanings = any(
            o.section != entry.section and o.translation != entry.translation for o in uses[name]
        )
        keeps = row.only_this_section or two_meanings or (*name, dish_key(entry.section)) in by_section
        entry = entry if keeps and book == "memory" else replace(entry, section="")
        first = chosen.get(place := (*name, dish_key(entry.section)))
        if first and first.entry.translation != entry.translation:
            raise InputError(
                f"{entry.chinese} has two translations ({first.origin} and {row.origin}); keep one."
            )
        chosen[place] = replace(row, entry=entry)
    return [row.entry for row in chosen.values()]


def _problem(row: Reviewed) -> str | None:
    if row.approved and not row.problem and not (row.entry.chinese.strip() and row.entry.translation):
        return "the Chinese or the translation is empty"
    if row.approved and re.fullmatch(r"#[A-Z0-9/]+[!?]?", row.entry.translation):
        return f"{row.entry.translation} is a spreadsheet error"
    return row.problem


def import_book(book: Book, files: Iterable[str | Path], settings: Settings) -> BookImport:
    """Take in what a person approved. From a menu that we wrote, that is the rows they changed or ticked."""
    usable: list[Reviewed] = []
    skipped: list[str] = []
    with Workspace(settings.home) as workspace:
        house_book = _open(book, settings, workspace)
        for path in map(Path, files):
            rows = _rows(path, settings.to)
            problems = [f"Skipped {row.origin}: {problem}." for row in rows if (problem := _problem(row))]
            rows = [row for row in rows if not _problem(row)]
            if not any(row.approved for row in rows):
                way_out = problems[0] if problems else f"Correct a translation, or put y under “{APPROVE}”."
                raise InputError(f"{path} has no entry to import. {way_out}")
            usable += rows
            skipped += problems
        entries = _entries(usable, house_book.entries(), book)
        house_book.approve(entries)
    return BookImport(tuple(entries), tuple(skipped))


def list_book(book: Book, settings: Settings) -> list[Entry]:
    with Workspace(settings.home) as workspace:
        return _open(book, settings, workspace).entries()


def book_bytes(book: Book, suffix: str, settings: Settings) -> bytes:
    entries = list_book(book, settings)
    if suffix.lower() == ".tmx":
        return write_tmx(entries)
    if suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"A {book} cannot be written as '{suffix}'; use .csv, .tsv, .xlsx or .tmx.")
    return render_table(
        _HEADER, [(e.chinese, e.translation, e.language, e.section) for e in entries], suffix.lower()
    )


def export_book(book: Book, output: str | Path, settings: Settings, *, force: bool = False) -> None:
    path = Path(output)
    with Workspace(settings.home) as workspace:
        write_output(workspace, path, book_bytes(book, path.suffix, settings), force=force)


def forget(
    book: Book, names: Iterable[str] | None, settings: Settings, *, section: str | None = None
) -> list[Entry]:
    """Forget these names, or all of them if `names` is None, in the settings' language."""
    with Workspace(settings.home) as workspace:
        house_book = _open(book, settings, workspace)
        entries = [
            entry
            for entry in house_book.entries(settings.to)
            if section is None or dish_key(entry.section) == dish_key(section)
        ]
        if names is not None:
            wanted = {dish_key(name): name for name in names}
            entries = [entry for entry in entries if dish_key(entry.chinese) in wanted]
            if absent := wanted.keys() - {dish_key(entry.chinese) for entry in entries}:
                listed = ", ".join(wanted[key] for key in sorted(absent))
                raise InputError(
                    f"The {book} has no {settings.language} entry for {listed}; see {book} list."
                )
        house_book.forget(entries)
    return entries
