"""Replace a file only if we wrote it and nobody has edited it since."""

import hashlib
import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, cast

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
    if force:
        return
    with path.open("rb") as file:
        fingerprint = _fingerprint(path, file)
    if not workspace.query("SELECT 1 FROM outputs WHERE path = ? AND sha256 = ?", fingerprint):
        raise InputError(
            f"{path} was edited or is not ours; choose another name, or pass --force to replace it."
        )


def _fingerprint(path: Path, data: IO[bytes]) -> tuple[str, str]:
    data.seek(0)
    return path.resolve().as_uri(), hashlib.file_digest(cast(Any, data), "sha256").hexdigest()


def write_output(workspace: Workspace, path: Path, data: bytes | IO[bytes], *, force: bool) -> None:
    check_writable(workspace, path, force=force)
    content = io.BytesIO(data) if isinstance(data, bytes) else data
    # Noted first, so that a kill between the two steps leaves a file that we still recognise.
    with workspace.transaction() as connection:
        connection.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?)", _fingerprint(path, content))
    content.seek(0)
    write_whole(path, iter(lambda: content.read(2**20), b""))
