"""The one process that opens the workspace and counts the money, and its stand-ins in the workers."""

import itertools
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import ray

from ..llm.budget import Budget
from ..results import Usage
from ..settings import Settings
from ..workspace import Workspace

CHUNK_BYTES = 2**26
_STORES = (
    "recipes.sqlite",
    "recipes.sqlite-wal",
    "entities.sqlite",
    "dense/index.json",
    "dense/*.usearch",
    "strategies/*.j2",
)


class Keeper:
    def __init__(self, settings: Settings, spool: Path) -> None:
        self._home, self._spool, self._workspace = settings.home, spool, Workspace(settings.home)
        self._budget = Budget(settings.max_cost, settings.max_requests)
        self._lease = 2 * settings.timeout
        self._bookings: dict[int, ExitStack] = {}
        self._tickets = itertools.count()

    def part(self, number: int) -> bytes:
        return (self._spool / str(number)).read_bytes()

    def stores(self) -> list[tuple[str, int, int]]:
        """The files that workers only read: each one's name, size and time."""
        paths = sorted(path for pattern in _STORES for path in self._home.glob(pattern))
        return [(p.relative_to(self._home).as_posix(), p.stat().st_size, p.stat().st_mtime_ns) for p in paths]

    def read(self, name: str, offset: int) -> bytes:
        with (self._home / name).open("rb") as file:
            file.seek(offset)
            return file.read(CHUNK_BYTES)

    def query(self, sql: str, parameters: Sequence[object]) -> list[Any]:
        return self._workspace.query(sql, parameters)

    def remember(self, kind: str, values: Mapping[str, object]) -> None:
        self._workspace.remember(kind, values)

    def check_room(self) -> None:
        self._workspace.check_room()

    def book(self, worst_case: float | None) -> int:
        booking, ticket = ExitStack(), next(self._tickets)
        booking.enter_context(self._budget.booking(worst_case))
        # A worker that was killed never settles, and its request may have been billed.
        lapse = threading.Timer(self._lease, self.settle, (ticket, Usage(1, cost=worst_case)))
        booking.callback(lapse.cancel)
        self._bookings[ticket] = booking
        lapse.start()
        return ticket

    def settle(self, ticket: int, unpaid: Usage | None = None) -> None:
        if booking := self._bookings.pop(ticket, None):
            self._budget.charge(unpaid or Usage())
            booking.close()

    def charge(self, usage: Usage) -> None:
        self._budget.charge(usage)

    def take_usage(self) -> Usage:
        return self._budget.take_usage()


def ask(call: Any, *arguments: object) -> Any:
    """The keeper's answer, or its own exception without Ray's traceback in the message."""
    try:
        return ray.get(call.remote(*arguments))
    except ray.exceptions.RayTaskError as error:  # pyright: ignore[reportAttributeAccessIssue]
        raise error.cause from None


class KeptWorkspace(Workspace):
    def __init__(self, keeper: Any, home: Path) -> None:
        super().__init__(home)
        self._keeper = keeper

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return ask(self._keeper.query, sql, parameters)

    def remember(self, kind: str, values: Mapping[str, object]) -> None:
        ask(self._keeper.remember, kind, values)

    def check_room(self) -> None:
        ask(self._keeper.check_room)


class KeptBudget(Budget):
    def __init__(self, keeper: Any) -> None:
        super().__init__(0, 0)
        self._keeper = keeper

    @contextmanager
    def booking(self, worst_case: float | None) -> Iterator[None]:
        ticket = ask(self._keeper.book, worst_case)
        try:
            yield
        finally:
            ask(self._keeper.settle, ticket)

    def charge(self, usage: Usage) -> None:
        ask(self._keeper.charge, usage)
