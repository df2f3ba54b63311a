"""Uploaded menus and their latest translations, kept so that work survives a restart."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, TypeAdapter

from ...documents import InputError, Menu, Origin, crop, read_menu, write_whole
from ..results import Run
from ..review_sheet import with_open_doubts
from .database import Workspace

_RUN = TypeAdapter(Run)
_KEPT_IN_MEMORY = 8
_UNFIT_FOR_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"|?*\ud800-\udfff]')
_LONGEST_FILE_NAME = 60

Restaurant = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class NotFound(InputError):
    pass


class MenuOptions(BaseModel):
    """The choices of `transcreate menu` that a person makes for each menu."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    restaurant: Restaurant
    to: str = "en"
    model: str | None = None
    strategy: str = "grounded"
    style: str = "descriptive"
    locale: str = "en-GB"
    describe: bool = False


class Upload(BaseModel):
    folder: str
    files: list[str]
    columns: dict[str, str]
    added: str
    dishes: int = 0
    is_photos: bool = False


@dataclass(frozen=True)
class SavedMenu:
    id: int
    upload: Upload
    options: MenuOptions | None
    """Those of its latest translation, if it has one."""
    started_with: MenuOptions | None
    """Those of a translation that was begun and never finished."""
    revision: int


def _file_names(given: Sequence[str]) -> list[str]:
    """Safe on every platform, and distinct: a phone calls each of its photos image.jpg."""
    names: dict[str, str] = {}
    for name in given:
        last = _UNFIT_FOR_A_FILE_NAME.sub("_", re.split(r"[\\/]", name)[-1]).strip(". ")
        name = last[-_LONGEST_FILE_NAME:] or "menu"
        while name.casefold() in names:
            name = f"{len(names) + 1}-{name}"
        names[name.casefold()] = name
    return list(names.values())


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._uploads = workspace, workspace.path.parent / "uploads"
        self._read = lru_cache(_KEPT_IN_MEMORY)(self._read_files)
        self._runs: dict[int, tuple[int, Run]] = {}

    def add(self, files: Sequence[tuple[str, bytes]], columns: Mapping[str, str]) -> SavedMenu:
        """Files that cannot be read as a menu are refused, and nothing of them is kept."""
        upload = Upload(
            folder=os.urandom(8).hex(),
            files=_file_names([name for name, _ in files]),
            columns=dict(columns),
            added=datetime.now(UTC).isoformat(timespec="seconds"),
        )
        folder = self._uploads / upload.folder
        folder.mkdir(parents=True)
        try:
            for name, (_, data) in zip(upload.files, files, strict=True):
                write_whole(folder / name, data)
            menus = self.menus(upload)
            upload.dishes = sum(len(menu.dishes) for menu in menus)
            upload.is_photos = all(any(scan.is_photo for scan in menu.scans) for menu in menus)
            with self._workspace.transaction() as connection:
                added = connection.execute(
                    "INSERT INTO menus (upload) VALUES (?)", [upload.model_dump_json()]
                )
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return SavedMenu(added.lastrowid or 0, upload, None, None, 0)

    def _select(self, menu_id: int | None) -> list[SavedMenu]:
        rows = self._workspace.query(
            "SELECT id, upload, options, started_with, revision FROM menus"
            " WHERE ?1 IS NULL OR id = ?1 ORDER BY id DESC",
            (menu_id,),
        )
        return [
            SavedMenu(
                number,
                Upload.model_validate_json(upload),
                options and MenuOptions.model_validate_json(options),
                started_with and MenuOptions.model_validate_json(started_with),
                revision,
            )
            for number, upload, options, started_with, revision in rows
        ]

    def all(self) -> list[SavedMenu]:
        """Newest first."""
        return self._select(None)

    def get(self, menu_id: int) -> SavedMenu:
        if not (found := self._select(menu_id)):
            raise NotFound(f"There is no menu {menu_id}; it may have been removed.")
        return found[0]

    def remove(self, saved: SavedMenu) -> None:
        """Its approvals stay in the restaurant's memory."""
        with self._workspace.transaction() as connection:
            connection.execute("DELETE FROM menus WHERE id = ?", (saved.id,))
            connection.execute("DELETE FROM corrections WHERE menu = ?", (saved.id,))
        shutil.rmtree(self._uploads / saved.upload.folder, ignore_errors=True)

    def crop(self, upload: Upload, origin: Origin) -> bytes:
        with self._hiding(upload.folder) as prefix:
            return crop(prefix + origin.file, origin)

    def menus(self, upload: Upload) -> list[Menu]:
        """The files as read, each known by its own name and not by where it is kept."""
        return self._read(upload.folder, tuple(upload.files), tuple(upload.columns.items()))

    @contextmanager
    def _hiding(self, folder: str) -> Iterator[str]:
        prefix = f"{self._uploads / folder}{os.sep}"
        try:
            yield prefix
        except InputError as error:
            raise InputError(str(error).replace(prefix, "")) from error

    def _read_files(
        self, folder: str, names: Sequence[str], columns: Sequence[tuple[str, str]]
    ) -> list[Menu]:
        with self._hiding(folder) as prefix:
            menus = {name: with_open_doubts(read_menu(prefix + name, dict(columns))) for name in names}
        return [
            replace(
                menu,
                file=name,
                notes=tuple(note.replace(prefix, "") for note in menu.notes),
                dishes=tuple(
                    replace(d, origin=d.origin and replace(d.origin, file=name)) for d in menu.dishes
                ),
            )
            for name, menu in menus.items()
        ]

    def begin(self, saved: SavedMenu, options: MenuOptions) -> None:
        with self._workspace.transaction() as connection:
            connection.execute(
                "UPDATE menus SET started_with = ? WHERE id = ?", (options.model_dump_json(), saved.id)
            )

    def keep(self, saved: SavedMenu, options: MenuOptions, run: Run) -> None:
        row = (options.model_dump_json(), _RUN.dump_json(run), saved.id)
        with self._workspace.transaction() as connection:
            connection.execute(
                "UPDATE menus SET options = ?, run = ?, started_with = NULL, revision = revision + 1 WHERE id = ?",
                row,
            )
            revision = self.get(saved.id).revision
        self._remember(saved.id, revision, run)

    def _remember(self, menu_id: int, revision: int, run: Run) -> None:
        self._runs = dict([*self._runs.items()][1 - _KEPT_IN_MEMORY :]) | {menu_id: (revision, run)}

    def translated(self, menu_id: int) -> tuple[SavedMenu, MenuOptions, Run]:
        """A menu with its latest translation, as the engine gave it."""
        with self._workspace.transaction() as connection:
            saved = self.get(menu_id)
            if saved.options is None:
                raise InputError("This menu is not translated yet; translate it first.")
            revision, run = self._runs.get(menu_id, (None, None))
            if run is None or revision != saved.revision:
                stored = connection.execute("SELECT run FROM menus WHERE id = ?", (menu_id,)).fetchone()[0]
                self._remember(menu_id, saved.revision, run := _RUN.validate_json(stored))
        return saved, saved.options, run
