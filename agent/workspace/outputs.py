"""Replace a file only if we wrote it and nobody has edited it since."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from ...documents import InputError, write_whole
from .database import Workspace


def check_writable(
    workspace: Workspace, path: Path, *, force: bool, inputs: Iterable[str | Path] = ()
) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file to write.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError(
            f"The folder {path.parent} is missing or read-only; choose another place for {path.name}."
        )
    if not path.exists():
        return
    if any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is an input, which is never changed; choose another name for the output.")
    ours = "SELECT 1 FROM outputs WHERE path = ? AND sha256 = ?"
    if not force and not workspace.query(ours, _fingerprint(path, path.read_bytes())):
        raise InputError(
            f"{path} was edited or is not ours; choose another name, or pass --force to replace it."
        )


def _fingerprint(path: Path, data: bytes) -> tuple[str, str]:
    return path.resolve().as_uri(), hashlib.sha256(data).hexdigest()


def write_output(workspace: Workspace, path: Path, data: bytes, *, force: bool) -> None:
    check_writable(workspace, path, force=force)
    # Noted first, so that a kill between the two steps leaves a file that we still recognise.
    with workspace.transaction() as connection:
        connection.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?)", _fingerprint(path, data))
    write_whole(path, data)
