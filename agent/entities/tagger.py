"""A neural tagger of people, organisations, places and other names."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...documents import InputError
from ..languages import Language
from ..neural import runtime
from ..neural.encoders import CONVERTIBLE, TokenEncoder
from ..neural.hub import fingerprint, model_folder, read_config
from ..neural.tokeniser import fast_tokenizer

_ENGLISH, _MULTILINGUAL = "dslim/bert-base-NER", "Davlan/bert-base-multilingual-cased-ner-hrl"
_WINDOW = 254
_SURE_ENOUGH = 0.6
_WORDS = re.compile(r"(?:(?:Hi|Hello|Hey|Dear|Thanks),? )?+(\w(?:.*\w)?)")
_LABELS = {"PERSON": "PER", "GPE": "LOC", "PRODUCT": "ORG"}


class Tag(NamedTuple):
    start: int
    end: int
    label: str
    """PER, ORG, LOC or MISC."""


def default_tagger(source: Language) -> str:
    return _ENGLISH if source.code == "en" else _MULTILINGUAL


class Tagger:
    def __init__(self, name: str, home: Path) -> None:
        folder = model_folder(name)
        config, self.fingerprint = read_config(folder), fingerprint(folder)
        is_tagger = any(kind.endswith("ForTokenClassification") for kind in config.get("architectures", ()))
        if not is_tagger or config.get("model_type") not in CONVERTIBLE:
            raise InputError(
                f"{name} is not a token classifier of the BERT or RoBERTa families; choose another."
            )
        self._encoder = TokenEncoder(name, home)
        self._tokenizer = fast_tokenizer(self._encoder.folder)
        self._tokenizer.enable_truncation(min(_WINDOW, config["max_position_embeddings"] - 2))
        with np.load(self._encoder.folder / runtime.CLASSIFIER) as head:
            self._weight, self._bias = head["weight"].T, head["bias"]
        self._labels = [config["id2label"][str(at)] for at in range(len(self._bias))]

    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]:
        encodings = self._tokenizer.encode_batch(list(sentences))
        windows = [
            (at, window) for at, first in enumerate(encodings) for window in (first, *first.overflowing)
        ]
        tags: list[list[Tag]] = [[] for _ in sentences]
        for place, states in self._encoder.states([window.ids for _, window in windows]):
            at, window = windows[place]
            tags[at] += self._spans(sentences[at], window, states @ self._weight + self._bias)
        return [sorted(found) for found in tags]

    def _words(self, window: Any, logits: np.ndarray) -> Iterator[tuple[int, int, str, float]]:
        """Each word takes the label of its first token."""
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        best, sureness = logits.argmax(axis=1).tolist(), (1 / odds.sum(axis=1)).tolist()
        word_ids = window.word_ids
        for at, word in enumerate(word_ids):
            if word is not None and word != word_ids[at - 1] and self._labels[best[at]] != "O":
                yield *window.word_to_chars(word), self._labels[best[at]], sureness[at]

    def _spans(self, sentence: str, window: Any, logits: np.ndarray) -> list[Tag]:
        spans: list[tuple[Tag, float]] = []
        for start, end, label, sureness in self._words(window, logits):
            kind = label.rpartition("-")[2].upper()
            kind, last = _LABELS.get(kind, kind), spans[-1][0] if spans else None
            start += len(sentence[start:end]) - len(sentence[start:end].lstrip())
            gap = sentence[last.end : start] if last else None
            if last and last.label == kind and (gap == "" or (gap == " " and not label.startswith("B"))):
                spans[-1] = last._replace(end=end), max(spans[-1][1], sureness)
            else:
                spans.append((Tag(start, end, kind), sureness))
        trimmed = ((_WORDS.search(sentence, tag.start, tag.end), tag, sureness) for tag, sureness in spans)
        return [
            Tag(*words.span(1), tag.label) for words, tag, sure in trimmed if words and sure >= _SURE_ENOUGH
        ]


@cache
def load_tagger(name: str, home: Path) -> Tagger:
    return Tagger(name, home)
