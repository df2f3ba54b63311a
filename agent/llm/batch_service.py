"""Submit an exported file to OpenAI's Batch service, or a compatible one, and collect its results."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...documents import InputError
from ..redaction import describe_error
from ..workspace import Workspace
from .batch import ENDPOINT, read_requests
from .budget import RunStopped
from .request import digest

if TYPE_CHECKING:
    from openai import OpenAI
    from openai.types import Batch

_TIMEOUT = 120.0
_ENDED = ("completed", "failed", "expired", "cancelled")


@dataclass(frozen=True)
class BatchStatus:
    id: str
    state: str
    completed: int
    failed: int
    total: int

    def __str__(self) -> str:
        return (
            f"{self.id}: {self.state}; {self.completed} of {self.total} requests done, {self.failed} failed"
        )


def _status(batch: "Batch") -> BatchStatus:
    counts = batch.request_counts
    return BatchStatus(
        batch.id, batch.status, *((counts.completed, counts.failed, counts.total) if counts else (0, 0, 0))
    )


@dataclass(frozen=True)
class BatchService:
    """A batch is known by its requests file, so there is no id to keep and no way to pay for it twice."""

    workspace: Workspace
    requests: Path
    api_base: str | None = None

    @property
    def _key(self) -> str:
        return digest(self.api_base, read_requests(self.requests))

    @contextmanager
    def _client(self) -> Iterator["OpenAI"]:
        import openai

        if not (key := os.environ.get("OPENAI_API_KEY") or (self.api_base and "none")):
            raise InputError("The batch service needs a key; set OPENAI_API_KEY.")
        try:
            with openai.OpenAI(api_key=key, base_url=self.api_base, timeout=_TIMEOUT) as client:
                yield client
        except openai.OpenAIError as error:
            raise RunStopped(
                f"The batch service failed ({describe_error(error)}); check the key and address."
            ) from None

    def _submitted(self, client: "OpenAI") -> "Batch":
        if not (batch_id := self.workspace.cached("batch", self._key)):
            raise InputError(f"{self.requests} has not been submitted; run transcreate batch submit first.")
        return client.batches.retrieve(batch_id)

    def submit(self) -> BatchStatus:
        key = self._key
        with self._client() as client:
            if self.workspace.cached("batch", key):
                earlier = self._submitted(client)
                collected = self.workspace.cached("collected", earlier.id)
                if earlier.status not in _ENDED or (earlier.output_file_id and not collected):
                    return _status(earlier)
            upload = client.files.create(
                file=(self.requests.name, self.requests.read_bytes()), purpose="batch"
            )
            # Creating a batch is not idempotent, so it is never retried.
            batches = client.with_options(max_retries=0).batches
            batch = batches.create(input_file_id=upload.id, endpoint=ENDPOINT, completion_window="24h")
        self.workspace.remember("batch", {key: batch.id})
        return _status(batch)

    def status(self) -> BatchStatus:
        with self._client() as client:
            return _status(self._submitted(client))

    def results(self) -> bytes:
        with self._client() as client:
            batch = self._submitted(client)
            files = [file for file in (batch.output_file_id, batch.error_file_id) if file]
            if batch.status not in _ENDED or not files:
                raise RunStopped(f"There is nothing to collect yet ({_status(batch)}).")
            data = b"\n".join(client.files.content(file).content for file in files)
        self.workspace.remember("collected", {batch.id: True})
        return data
