"""Watch or cancel a job."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query

from ....agent.jobs import Job, State
from ....agent.workspace.shelf import NotFound
from ..workbench import Bench

router = APIRouter(prefix="/jobs", tags=["jobs"])


@dataclass(frozen=True)
class JobStatus:
    id: str
    state: State
    error: str | None
    stage: str
    done: int
    total: int
    results: Sequence[Any]


def status_of(job: Job, after: int = 0) -> JobStatus:
    # The state is read first, so that a job never looks finished while its last results are missing.
    return JobStatus(job.id, *job.outcome, job.stage, job.done, job.total, job.results[after:])


def _find(bench: Bench, job_id: str) -> Job:
    if job := bench.jobs.get(job_id):
        return job
    raise NotFound("The server no longer has that job; start it again. Answers already paid for are saved.")


@router.get("/{job_id}")
async def watch(
    bench: Bench,
    job_id: str,
    wait: Annotated[float, Query(ge=0, le=60, description="Seconds to wait for the job to end.")] = 0,
    after: Annotated[int, Query(ge=0, description="How many results to leave out, as already seen.")] = 0,
) -> JobStatus:
    job = _find(bench, job_id)
    await asyncio.wait([ended := asyncio.wrap_future(job.ended)], timeout=wait)
    ended.cancel()
    return status_of(job, after)


@router.delete("/{job_id}")
def cancel(bench: Bench, job_id: str) -> JobStatus:
    """No further request is sent. Replies already on their way are paid for, and are kept."""
    job = _find(bench, job_id)
    job.end("cancelled")
    return status_of(job, len(job.results))
