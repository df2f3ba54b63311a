"""A pause that every worker obeys, for services that say "too many requests"."""

import threading
import time
from email.utils import parsedate_to_datetime

LONGEST_PAUSE = 300.0


def seconds_until(retry_after: str | None) -> float | None:
    """A Retry-After header, which holds either seconds or a date."""
    if not retry_after:
        return None
    try:
        return max(float(retry_after), 0.0)
    except ValueError:
        pass
    try:
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0.0)
    except ValueError:
        return None


class Pause:
    def __init__(self) -> None:
        self._until = 0.0
        self._lock = threading.Lock()
        self.cancelled = threading.Event()

    def extend(self, seconds: float) -> None:
        with self._lock:
            self._until = max(self._until, time.monotonic() + seconds)

    def wait(self) -> None:
        while (left := self._until - time.monotonic()) > 0 and not self.cancelled.wait(left):
            pass
