"""Translate a passage of running text."""

import re
import threading

from fastapi import APIRouter
from pydantic import Field

from ....agent import RunStopped
from ....agent.jobs import Job
from ....agent.texts import blocks
from ..workbench import Bench
from .jobs import JobStatus, status_of
from .shared import Body

router = APIRouter(prefix="/texts", tags=["texts"])

MAX_TEXT_CHARACTERS = 100_000
# Passages take turns, since they share the loaded tagger and translator, which use every core.
_ONE_AT_A_TIME = threading.Lock()


class Passage(Body):
    text: str = Field(min_length=1, max_length=MAX_TEXT_CHARACTERS)
    source: str
    to: str
    model: str | None = Field(default=None, description="With none, the server's own translator.")
    restaurant: str | None = None
    anonymise: bool = False


@router.post("", status_code=202)
def translate(bench: Bench, passage: Passage) -> JobStatus:
    """Start a job. Its results are the objects of `text -o OUT.jsonl`, one a line, and then any notices."""
    from ....agent.entities.pipeline import TextPipeline

    nmt = None if passage.model else bench.settings.nmt
    settings = bench.settings_for(**passage.model_dump(exclude={"text"}), nmt=nmt)
    lines = re.split(r"\r\n?|\n", passage.text)

    def work(job: Job) -> None:
        job.progress("Loading the models", 0, 0)
        with _ONE_AT_A_TIME, TextPipeline(settings, job.budget()) as pipeline:
            for block in blocks(lines):
                job.progress("Translating", len(job.results), len(lines))
                job.results.extend(line.as_record() for line in pipeline.translate(block))
            job.results.extend({"notice": notice} for notice in pipeline.notices)
            if stopped := pipeline.translator.stopped:
                raise RunStopped(stopped)

    return status_of(bench.jobs.start(work))
