"""Metrics, by name. Each turns predictions into per-item statistics that can be summed and resampled."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ...documents import InputError
from ..datasets import Example
from ..record import Prediction
from . import meat, retrieval, spans, surface
from .base import MetricUnavailable, Scores
from .comet import Comet
from .human import human_ratings

_PLAIN = {
    "chrf": surface.chrf,
    "chrf-corpus": surface.corpus_chrf,
    "bleu": surface.bleu,
    "length": surface.length,
    "m-eta": surface.entity_accuracy,
    "hits@1": partial(retrieval.hits, 1),
    "hits@3": partial(retrieval.hits, 3),
    "span-precision": spans.precision,
    "span-recall": spans.recall,
    "span-f1": spans.f1,
    "spanned": spans.spanned,
    "wrong-meat": meat.wrong_meat,
    "stated-meat-errors": meat.stated_meat_errors,
    "ok-share": surface.ok_share,
    "chrf-ok": partial(surface.chrf_of_status, "ok"),
    "chrf-review": partial(surface.chrf_of_status, "review"),
}
METRICS = ("comet", *_PLAIN, "human")

__all__ = ["METRICS", "MetricUnavailable", "Scorer", "Scores", "metric_name"]


def metric_name(written: str) -> str:
    for name in METRICS:
        if name.replace("-", "") == written.lower().replace("-", "").replace("_", ""):
            return name
    raise InputError(f"There is no metric {written!r}; choose from {', '.join(METRICS)}.")


class Scorer:
    def __init__(self, home: Path, comet_model: str | None = None) -> None:
        self.comet = Comet(home, comet_model)
        self._metrics = {"comet": self.comet.scores, "human": partial(human_ratings, home), **_PLAIN}

    def score(self, name: str, examples: Sequence[Example], predictions: Sequence[Prediction]) -> Scores:
        return self._metrics[metric_name(name)](list(zip(examples, predictions, strict=True)))
