"""The lines of a text file of any length."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from .files import display_name, open_text
from .records import InputError

LONGEST_LINE = 100_000


class Lines:
    """A file is read through once when opened, so that a fault is refused before any line is paid for."""

    def __init__(self, stream: IO[bytes], name: str, encodings: Sequence[str]) -> None:
        self._stream, self._name, self._encodings = stream, name, encodings
        self.total = 0
        """Stays 0 for a pipe."""
        if stream.seekable():
            start = stream.tell()
            self.total = sum(1 for _ in self)
            stream.seek(start)

    def __iter__(self) -> Iterator[str]:
        text, has_text, number = open_text(self._stream, self._name, self._encodings), False, 0
        try:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
                if len(line := line.removesuffix("\n")) > LONGEST_LINE:
                    raise InputError(
                        f"{self._name}, line {number} is over the limit of {LONGEST_LINE:,} characters; break it up."
                    )
                has_text = has_text or bool(line.strip())
                yield line.lstrip("\ufeff")
        except UnicodeError:
            raise InputError(
                f"{self._name} changes its encoding after line {number:,}; save it as UTF-8."
            ) from None
        if not has_text:
            raise InputError(f"{self._name} is empty; check that it was saved.")

    def close(self) -> None:
        if self._stream is not sys.stdin.buffer:
            self._stream.close()


def read_lines(path: str | Path, encodings: Sequence[str]) -> Lines:
    """Of a file, or of standard input for "-". `encodings` are those to consider besides Unicode's."""
    name = display_name(path)
    try:
        return Lines(sys.stdin.buffer if str(path) == "-" else Path(path).open("rb"), name, encodings)
    except OSError as error:
        raise InputError(f"{name} cannot be read ({error.strerror}); check its path and mode.") from None
