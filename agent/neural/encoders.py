"""Text encoders: a state for each token, or a vector for each text."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from . import runtime
from .hub import fingerprint, model_folder, read_config
from .tokeniser import END, fast_tokenizer, sentence_pieces

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CONVERTIBLE = ("bert", "distilbert", "roberta", "xlm-roberta", "camembert")
MOST_TOKENS = 128
_TOKENS_IN_A_BATCH = {"cpu": 256, "cuda": 16_384}


class TokenEncoder:
    def __init__(self, name: str, home: Path) -> None:
        folder = model_folder(name)
        import ctranslate2

        self.config = read_config(folder)
        self.folder = runtime.converted(name, folder, home)
        self._options = runtime.options(folder)
        self._model: Any = ctranslate2.Encoder(str(self.folder), **self._options)

    def states(self, texts: Sequence[Sequence[Any]]) -> Iterator[tuple[int, np.ndarray]]:
        """From tokens or their ids: each text's place in the input, and its last hidden states."""
        batches = runtime.by_length(texts, _TOKENS_IN_A_BATCH[self._options["device"]])
        with ThreadPoolExecutor(self._options["inter_threads"]) as pool:
            padded = pool.map(self._forward, ([texts[at] for at in batch] for batch in batches))
            for batch, states in zip(batches, padded, strict=True):
                yield from ((at, row[: len(texts[at])]) for at, row in zip(batch, states, strict=True))

    def _forward(self, batch: Sequence[Sequence[Any]]) -> np.ndarray:
        import ctranslate2

        library: Any = ctranslate2
        states = self._model.forward_batch(batch).last_hidden_state
        return np.array(states.to(library.DataType.float32).to_device(library.Device.cpu))


def _is_mean_pooled(folder: Path) -> bool:
    """True too of a bare encoder such as mContriever, as in sentence-transformers."""
    if not (folder / "modules.json").exists():
        return True
    modules = {
        m["type"].rpartition(".")[2]: m["path"] for m in json.loads((folder / "modules.json").read_bytes())
    }
    if not {"Pooling"} <= modules.keys() <= {"Transformer", "Pooling", "Normalize"}:
        return False
    pooling = read_config(folder / modules["Pooling"])
    modes = [key for key, on in pooling.items() if key.startswith("pooling_mode_") and on]
    return pooling.get("pooling_mode") == "mean" or modes == ["pooling_mode_mean_tokens"]


class SentenceEncoder:
    """Loads its weights only when first asked for a vector."""

    def __init__(self, name: str, home: Path) -> None:
        self.name, self._home, self._folder = name, home, model_folder(name)
        self.fingerprint = fingerprint(self._folder)

    @cached_property
    def _model(self) -> Any:
        if read_config(self._folder).get("model_type") in CONVERTIBLE and _is_mean_pooled(self._folder):
            return TokenEncoder(self.name, self._home)
        runtime.quiet_transformers()
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(str(self._folder), device=runtime.device())

    @cached_property
    def _tokenise(self) -> Callable[[list[str]], list[Any]]:
        # XLM-R's vocabulary takes 290 MB and a second in tokenizers, and a tenth of that in SentencePiece.
        if (model := self._folder / "sentencepiece.bpe.model").exists():
            pieces = sentence_pieces(model)
            return lambda texts: [
                ["<s>", *cut[: MOST_TOKENS - 2], END] for cut in pieces.encode(texts, out_type=str)
            ]
        tokenizer = fast_tokenizer(self._model.folder)
        tokenizer.enable_truncation(MOST_TOKENS)
        return lambda texts: [encoding.ids for encoding in tokenizer.encode_batch(texts)]

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Of unit length, so that a dot product is the cosine."""
        if isinstance(self._model, TokenEncoder):
            means = {
                at: states.mean(axis=0) for at, states in self._model.states(self._tokenise(list(texts)))
            }
            vectors = np.stack([means[at] for at in range(len(texts))])
        else:
            vectors = self._model.encode(list(texts), show_progress_bar=False)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def _loaded(name: str, home: Path, *_: str) -> SentenceEncoder:
    return SentenceEncoder(name, home)


def sentence_encoder(name: str, home: Path) -> SentenceEncoder:
    return _loaded(name, home, fingerprint(model_folder(name)), runtime.device())
