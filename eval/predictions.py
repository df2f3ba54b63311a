"""What a system produced for each example, and scoring a file of that."""

import math
import re
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..agent import Settings
from ..documents import InputError, read_records, read_text
from .datasets import SOURCE_HEADERS, SPAN_SEPARATOR, Example, as_list, is_json, json_lines, read_examples
from .metrics import MetricUnavailable, Scorer, metric_name
from .record import Prediction

_FIELDS = {
    "id": ("id",),
    "source": SOURCE_HEADERS,
    "translation": ("prediction", "translation", "hypothesis", "output", "english"),
    "spans": ("spans",),
    "status": ("status",),
}
# KG-MT's released ids end in the language pair, as in Q42_0-eng_Latn-deu_Latn.
_LANGUAGE_PAIR = re.compile(r"(?:-[a-z]{3}_[A-Z][a-z]{3}){2}$")


def _rows(path: Path, expected: int) -> list[Mapping[str, Any]]:
    if is_json(path):
        records = list(json_lines(path))
        rows = [
            {f: r[key] for f, keys in _FIELDS.items() for key in reversed(keys) if key in r} for r in records
        ]
        if not any("translation" in row or "spans" in row for row in rows):
            raise InputError(
                f"{path} holds no predictions; give each record a prediction or translation key."
            )
        return list(rows)
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        lines = read_text(path).replace("\r\n", "\n").removesuffix("\n").split("\n")
        # A blank line is a failed item, unless there is no item left for it.
        while len(lines) > expected and not lines[-1].strip():
            lines.pop()
        return [{"translation": line} for line in lines]
    try:
        return [record.values for record in read_records(path, _FIELDS, ("translation",))]
    except InputError:
        return [record.values for record in read_records(path, _FIELDS, ("spans",))]


def _prediction(row: Mapping[str, Any]) -> Prediction:
    spans, given = row.get("spans"), row.get("translation")
    if isinstance(spans, list):
        spans = [span.get("text", "") if isinstance(span, dict) else span for span in spans]
    text = given.strip() if isinstance(given, str) else None
    return Prediction(
        text or None, None if spans is None else as_list(spans, SPAN_SEPARATOR), row.get("status") or None
    )


def read_predictions(path: Path, examples: Sequence[Example]) -> list[Prediction]:
    """One for each example, matched by source, by id, or else by position. A missing one has no translation."""
    rows = _rows(path, len(examples))
    for key in ("source", "id"):
        wanted = Counter(getattr(example, key) for example in examples)
        waiting: dict[str, deque[Prediction]] = {}
        for row in (row for row in rows if row.get(key) not in (None, "")):
            name = _LANGUAGE_PAIR.sub("", str(row[key]).strip()).removesuffix(".0")
            # Where a file answers an item more often than it was asked, the later answers stand.
            waiting.setdefault(name, deque(maxlen=wanted[name])).append(_prediction(row))
        if any(getattr(example, key) in waiting for example in examples):
            # A repeated source takes its predictions in order, and the last one again if they run out.
            found = (waiting.get(getattr(example, key)) for example in examples)
            return [
                (queue.popleft() if len(queue) > 1 else queue[0]) if queue else Prediction(None)
                for queue in found
            ]
    if any(row.get("source") or (row.get("id") and examples[0].id) for row in rows):
        raise InputError(f"Nothing in {path} is in the references; check that the two files belong together.")
    if len(rows) != len(examples):
        raise InputError(
            f"{path} has {len(rows)} predictions for {len(examples)} references; give each an id or its source."
        )
    return [_prediction(row) for row in rows]


@dataclass(frozen=True)
class FileScores:
    scores: dict[str, float]
    signatures: dict[str, str]
    unavailable: dict[str, str]
    missing: int
    """How many references have no translation."""


def score_file(
    predictions: str | Path,
    references: str | Path,
    metrics: Sequence[str],
    *,
    comet_model: str | None = None,
    settings: Settings | None = None,
) -> FileScores:
    examples = read_examples(references)
    predicted = read_predictions(Path(predictions), examples)
    scorer = Scorer((settings or Settings()).home, comet_model)
    scored = FileScores({}, {}, {}, sum(prediction.translation is None for prediction in predicted))
    for name in metrics:
        metric_name(name)  # Refuse a misspelt one before a slow one is computed.
    for name in dict.fromkeys(metrics):
        try:
            scores = scorer.score(name, examples, predicted)
            if math.isnan(value := scores.over()):
                raise MetricUnavailable("It applies to none of these items.")
        except MetricUnavailable as error:
            scored.unavailable[name] = str(error)
        else:
            scored.scores[name], scored.signatures[name] = value, scores.signature
    return scored
