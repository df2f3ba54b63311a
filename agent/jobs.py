"""Work that runs in the background, where it can be watched and cancelled, under one shared ceiling."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Literal

from ..documents import InputError
from .llm.budget import Budget, RunStopped
from .redaction import describe_error, redact
from .results import Usage

State = Literal["running", "done", "failed", "cancelled"]
MOST_RUNNING = 32
_FINISHED_KEPT = 64


class Ceiling(Budget):
    """A budget that many jobs draw on."""

    def __init__(self, max_cost: float, max_requests: int | None) -> None:
        super().__init__(max_cost, max_requests)
        self.max_cost, self.spent, self.requests = max_cost, 0.0, 0

    def charge(self, usage: Usage) -> None:
        with self._changed:
            super().charge(usage)
            self.spent += usage.cost or 0.0
            self.requests += usage.requests


class _Share(Budget):
    """Books against the ceiling, keeps its own account, and sends nothing once its job is cancelled."""

    def __init__(self, ceiling: Ceiling, refuse_if_cancelled: Callable[[], None]) -> None:
        super().__init__(ceiling.max_cost, None)
        self._ceiling, self._refuse_if_cancelled = ceiling, refuse_if_cancelled

    @contextmanager
    def booking(self, worst_case: float | None) -> Iterator[None]:
        self._refuse_if_cancelled()
        with self._ceiling.booking(worst_case):
            self._refuse_if_cancelled()
            yield

    def charge(self, usage: Usage) -> None:
        super().charge(usage)
        self._ceiling.charge(usage)


class Job:
    def __init__(self, subject: str | None, ceiling: Ceiling) -> None:
        self.id, self.subject, self._ceiling = secrets.token_hex(8), subject, ceiling
        self.stage, self.done, self.total = "", 0, 0
        self.results: list[object] = []
        """What is ready so far. It only grows, so a watcher can ask for what it has not seen."""
        self.ended: Future[tuple[State, str | None]] = Future()
        self.ended.set_running_or_notify_cancel()
        self._ending = threading.RLock()

    @property
    def outcome(self) -> tuple[State, str | None]:
        """The state, and the reason for a failure."""
        return self.ended.result() if self.ended.done() else ("running", None)

    def end(self, state: State, error: str | None = None) -> None:
        """The first ending stands. A cancelled job's thread stops at its next step."""
        with self._ending:
            if not self.ended.done():
                self.ended.set_result((state, error))

    def refuse_if_cancelled(self) -> None:
        if self.ended.done():
            raise RunStopped("The job was cancelled.")

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """For the step that saves the work: a cancellation comes wholly before it, or too late."""
        with self._ending:
            self.refuse_if_cancelled()
            yield
            self.end("done")

    def progress(self, stage: str, done: int, total: int) -> None:
        self.refuse_if_cancelled()
        self.stage, self.done, self.total = stage, done, total

    def budget(self) -> Budget:
        return _Share(self._ceiling, self.refuse_if_cancelled)


def explain_failure(error: Exception) -> str:
    if isinstance(error, InputError | RunStopped):
        return redact(str(error))
    logging.getLogger(__name__).error("A job failed.", exc_info=error)
    return f"Something went wrong ({describe_error(error)}); the server's log has the details."


class Jobs:
    def __init__(self, ceiling: Ceiling) -> None:
        self.ceiling = ceiling
        self._jobs: dict[str, Job] = {}
        self._lock = threading.RLock()

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def running(self, subject: str | None = None) -> list[Job]:
        with self._lock:
            return [j for j in self._jobs.values() if not j.ended.done() and subject in (None, j.subject)]

    def start(self, work: Callable[[Job], None], subject: str | None = None) -> Job:
        """Only one job at a time may have a given `subject`."""
        with self._lock:
            if subject and self.running(subject):
                raise InputError("That is already under way; wait for it, or cancel it.")
            if len(self.running()) >= MOST_RUNNING:
                raise InputError(f"The limit of {MOST_RUNNING} jobs at once is reached; wait for one to end.")
            for old in [job for job in self._jobs.values() if job.ended.done()][:-_FINISHED_KEPT]:
                del self._jobs[old.id]
            job = Job(subject, self.ceiling)
            self._jobs[job.id] = job
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    @staticmethod
    def _run(job: Job, work: Callable[[Job], None]) -> None:
        try:
            work(job)
        except Exception as error:
            job.end("failed", explain_failure(error))
        else:
            job.end("done")

    def cancel(self, subject: str | None = None) -> None:
        for job in self.running(subject):
            job.end("cancelled")
