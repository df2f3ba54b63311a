"""Bytes from a file, text from bytes, and a file written whole."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from .records import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_FILE_BYTES = 200 * 2**20
CHINESE_ENCODINGS = ("gb18030", "cp950")

_SAMPLE_BYTES = 2**20
_BINARY = re.compile("[\x00-\x06]")


def display_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_bytes(path: str | Path) -> bytes:
    """A file's content, or standard input's for "-"."""
    name = display_name(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        elif Path(path).is_dir():
            raise InputError(f"{name} is a folder; name the files inside it instead.")
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name} does not exist; check the path.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read ({error.strerror}); check its path and mode.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES >> 20} MB; split it into parts.")
    if not data or data.isspace():
        raise InputError(f"{name} is empty; check that it was saved.")
    return data


def _best_match(data: bytes, name: str, legacy: Sequence[str]) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    # At the default threshold, a menu's stars, rules and dot leaders rule out the right encoding.
    matches = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", *legacy], threshold=1.0, preemptive_behaviour=False
    )
    # They come best first, but its scoring ranks a line of UTF-8 with an emoji below the GBK misreading.
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None or _BINARY.search(str(match)):
        known = "UTF-8, UTF-16, GBK or Big5" if legacy == CHINESE_ENCODINGS else "an encoding of its language"
        raise InputError(f"{name} is not text in {known}; save it as UTF-8.")
    return match


def decode(data: bytes, name: str = "The file") -> str:
    """Text from UTF-8, UTF-16, GBK or Big5."""
    return str(_best_match(data, name, CHINESE_ENCODINGS)).lstrip("\ufeff")


def open_text(stream: IO[bytes], name: str, legacy: Sequence[str] = CHINESE_ENCODINGS) -> IO[str]:
    """A stream of any length as text, in the encoding of its start. Reading raises UnicodeError if that changes."""
    start = stream.read(_SAMPLE_BYTES)
    # A sample that ends inside a character is valid in no encoding.
    whole = len(start) if len(start) < _SAMPLE_BYTES else max(map(start.rfind, b"\n ,")) + 1 or len(start)
    sample = start[: whole + whole % 2] if start.startswith((b"\xff\xfe", b"\xfe\xff")) else start[:whole]
    encoding = _best_match(sample, name, legacy).encoding
    rewound = io.BufferedReader(_Rewound(start, stream))
    return io.TextIOWrapper(rewound, "utf_8_sig" if encoding in ("utf_8", "ascii") else encoding)


class _Rewound(io.RawIOBase):
    """Bytes already read, then the rest: a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path), display_name(path))


def write_whole(path: str | Path, data: bytes | Iterable[bytes]) -> None:
    """Replace a file at once and durably, through any symlink and keeping its mode. Raises OSError."""
    target = Path(os.path.realpath(path))
    chunks = [data] if isinstance(data, bytes) else data
    mode = target.stat().st_mode if target.exists() else None
    if mode is not None and not stat.S_ISREG(mode):
        with target.open("wb") as file:  # A pipe or a device must not be replaced by a file.
            file.writelines(chunks)
        return
    draft = target.with_name(f".transcreate-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    # Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
