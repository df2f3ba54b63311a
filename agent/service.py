"""A network service that we depend on: cached, timed out, rate-limited, and abstaining when it fails."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from .pacing import LONGEST_PAUSE, Pause
from .redaction import describe_error
from .workspace import Workspace

_AT_ONCE = 3
_TRIES = 4
_FAILURES_BEFORE_GIVING_UP = 6


class RateLimited(Exception):
    def __init__(self, seconds: float | None = None) -> None:
        super().__init__("too many requests")
        self.seconds = seconds


def _within(seconds: float, fetch: Callable[[str], Any], query: str) -> Any:
    """deep-translator sets no time-out, so the call runs on a thread that can be abandoned."""
    answer: Future[Any] = Future()

    def run() -> None:
        try:
            answer.set_result(fetch(query))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer.result(seconds)


class Service:
    def __init__(self, name: str, fetch: Callable[[str], Any], workspace: Workspace, timeout: float) -> None:
        self.name, self._fetch, self._workspace, self._timeout = name, fetch, workspace, timeout
        self._slots = threading.Semaphore(_AT_ONCE)
        self._pause = Pause()
        self._locks: dict[str, threading.Lock] = {}
        self._answers: dict[str, Any] = {}
        self._failures_in_a_row = 0
        self.failure: str | None = None

    @property
    def has_given_up(self) -> bool:
        return self._failures_in_a_row >= _FAILURES_BEFORE_GIVING_UP

    def ask(self, query: str) -> Any:
        """The service's answer, or None if it gave none."""
        with self._locks.setdefault(query, threading.Lock()):
            if query not in self._answers:
                answer = self._workspace.cached(self.name, query)
                if answer is None and (answer := self._call(query)) is not None:
                    self._workspace.remember(self.name, {query: answer})
                self._answers[query] = answer
            return self._answers[query]

    def _call(self, query: str) -> Any:
        with self._slots:
            for attempt in range(_TRIES):
                self._pause.wait()
                if self.has_given_up:
                    return None
                try:
                    answer = _within(self._timeout, self._fetch, query)
                except RateLimited as limit:
                    seconds = 2.0**attempt if limit.seconds is None else limit.seconds
                    if seconds > LONGEST_PAUSE or attempt == _TRIES - 1:
                        self.failure, self._failures_in_a_row = str(limit), _FAILURES_BEFORE_GIVING_UP
                        return None
                    self._pause.extend(seconds)
                except Exception as error:  # Each library has its own errors; any of them is an abstention.
                    self.failure = describe_error(error)
                    self._failures_in_a_row += 1
                    return None
                else:
                    self._failures_in_a_row = 0
                    return answer
        return None
