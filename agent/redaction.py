"""Keep keys out of anything that is shown or stored."""

import os
import re

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_SECRET_TEXT = re.compile(
    r"\bsk-[\w*.-]{6,}|(?<=://)[^/@\s]+(?=@)|(?:(?<=key=)|(?<=token=)|(?<=Bearer ))[^&\s'\"]+", re.IGNORECASE
)
_SHORTEST_SECRET = 8
_HIDDEN: set[str] = set()


def hide(value: str) -> None:
    """Treat this as a secret from now on."""
    _HIDDEN.add(value)


def redact(text: str) -> str:
    for value in _HIDDEN:
        text = text.replace(value, "[hidden]")
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET_NAME.search(name):
            text = text.replace(value, "[hidden]")
    return _SECRET_TEXT.sub("[hidden]", text)


def describe_error(error: BaseException) -> str:
    """A library's error as one short line, without its class names."""
    line = next(iter(redact(str(error)).strip().splitlines()), "") or type(error).__name__
    return (
        re.sub(r"^(?:[\w.]*(?:Error|Exception|Timeout)\s*[:-]\s*)+", "", line)
        .partition("Traceback")[0][:200]
        .rstrip(". ")
    )
