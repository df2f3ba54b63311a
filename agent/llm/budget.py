"""The spending ceiling. A request books its worst case before it leaves, so those in flight count."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..results import Usage

REQUESTS_WHEN_PRICE_UNKNOWN = 2_000


class RunStopped(Exception):
    """Nothing more can be asked in this run. The message gives the cause and the way out."""


class Budget:
    def __init__(self, max_cost: float, max_requests: int | None) -> None:
        self._max_cost, self._max_requests = max_cost, max_requests
        self._changed = threading.Condition()
        self._in_flight: list[float] = []
        self._charged = 0.0
        self._unreported = Usage()
        self._sent = 0

    def _refusal(self, worst_case: float | None) -> str | None:
        max_requests = self._max_requests
        if max_requests is None and worst_case is None:
            max_requests = REQUESTS_WHEN_PRICE_UNKNOWN if self._max_cost else 0
        if max_requests is not None and self._sent >= max_requests:
            return (
                f"The ceiling of {max_requests:,} requests was reached; run again, or raise --max-requests."
            )
        if self._charged + sum(self._in_flight) + (worst_case or 0.0) > self._max_cost:
            return (
                f"The next request could pass the ceiling of ${self._max_cost:g}; raise --max-cost to go on."
            )
        return None

    @contextmanager
    def booking(self, worst_case: float | None) -> Iterator[None]:
        with self._changed:
            # Requests in flight usually cost less than they booked, so wait for them before giving up.
            while refusal := self._refusal(worst_case):
                if not self._in_flight:
                    raise RunStopped(refusal)
                self._changed.wait()
            self._in_flight.append(worst_case or 0.0)
            self._sent += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight.remove(worst_case or 0.0)
                self._changed.notify_all()

    def charge(self, usage: Usage) -> None:
        with self._changed:
            self._unreported += usage
            self._charged += usage.cost or 0.0

    def take_usage(self) -> Usage:
        """What has been charged since this was last called."""
        with self._changed:
            usage, self._unreported = self._unreported, Usage()
        return usage
