"""Metrics on the words themselves: chrF and BLEU from sacrebleu, M-ETA, length, and the share marked ok."""

from statistics import fmean
from typing import Any

import numpy as np
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from .base import MetricUnavailable, Pairs, Scores, mean, ratio


def _signature(metric: Any, pairs: Pairs) -> str:
    counts = {len(example.references) for example, _ in pairs if example.references}
    if not counts:
        raise MetricUnavailable("The data has no reference translations.")
    metric.num_refs = counts.pop() if len(counts) == 1 else -1
    return str(metric.get_signature())


def _sentence_chrf(pairs: Pairs, status: str | None) -> Scores:
    metric = CHRF(lowercase=True)
    values = [
        metric.sentence_score(prediction.translation or "", list(example.references)).score / 100
        if example.references and status in (None, prediction.status)
        else None
        for example, prediction in pairs
    ]
    rows = f"the {status} rows' " if status else ""
    return mean(
        values,
        f"mean of {rows}sentence chrF2, best reference|{_signature(metric, pairs)}",
        None if status else True,
    )


def chrf(pairs: Pairs) -> Scores:
    return _sentence_chrf(pairs, None)


def chrf_of_status(status: str, pairs: Pairs) -> Scores:
    return _sentence_chrf(pairs, status)


def _corpus_level(metric: Any, pairs: Pairs, name: str) -> Scores:
    """sacrebleu's own two steps, kept apart as its paired tests keep them, so that items can be resampled."""
    _signature(metric, pairs)
    rows = [
        metric._extract_corpus_statistics(
            [prediction.translation or ""], [[text] for text in example.references]
        )[0]
        if example.references
        else None
        for example, prediction in pairs
    ]
    width = len(next(row for row in rows if row))
    return Scores(
        np.array([row or [0] * width for row in rows], dtype=float),
        lambda totals: metric._compute_score_from_stats(totals.tolist()).score,
        f"{name}|{_signature(metric, pairs)}",
    )


def corpus_chrf(pairs: Pairs) -> Scores:
    return _corpus_level(CHRF(), pairs, "corpus chrF2")


def bleu(pairs: Pairs) -> Scores:
    # Japanese and Korean would need MeCab; characters are the usual stand-in.
    tokeniser = {"zh": "zh", "ja": "char", "ko": "char", "th": "char"}.get(pairs[0][0].language[:2], "13a")
    return _corpus_level(BLEU(tokenize=tokeniser), pairs, "corpus BLEU")


def length(pairs: Pairs) -> Scores:
    rows = [
        (len(prediction.translation or ""), fmean(map(len, example.references)))
        if example.references
        else (0, 0)
        for example, prediction in pairs
    ]
    return ratio(rows, "characters, as a percentage of the references' mean", None)


def entity_accuracy(pairs: Pairs) -> Scores:
    if not any(example.mentions for example, _ in pairs):
        raise MetricUnavailable("M-ETA needs references with entity mentions, as XC-Translate has.")
    values = [
        any(mention.casefold() in (prediction.translation or "").casefold() for mention in example.mentions)
        if example.mentions
        else None
        for example, prediction in pairs
    ]
    return mean(values, "share of sentences that hold a reference mention, case-folded")


def ok_share(pairs: Pairs) -> Scores:
    if not any(prediction.status for _, prediction in pairs):
        raise MetricUnavailable("The predictions have no status.")
    return mean([prediction.status == "ok" for _, prediction in pairs], "share of rows marked ok", None)
