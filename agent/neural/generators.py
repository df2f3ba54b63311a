"""Beam search over batches of like length: in CTranslate2, or in PyTorch for a model with entity vectors."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...documents import InputError
from ..redaction import describe_error
from . import runtime
from .hub import read_config
from .tokeniser import END, Tokeniser

_TOKENS_IN_A_BATCH = {"cpu": 1_024, "cuda": 32_768}
"""Counted over all beams."""

Tokens = list[str]


class Batch(NamedTuple):
    sources: list[Tokens]
    vectors: list[Sequence[Any]]
    longest: int
    """The most tokens to write: room for any translation, but an end to one that loops."""


class Generator:
    tokeniser: Tokeniser

    def _search(self, batches: Sequence[Batch], forced: Sequence[str], beams: int) -> Iterator[Tokens]:
        raise NotImplementedError

    def generate(
        self,
        sources: Sequence[Tokens],
        vectors: Sequence[Sequence[Any]],
        forced: Sequence[str],
        beams: int,
        most_tokens: int,
    ) -> list[tuple[Tokens, bool]]:
        """Each source's translation, and whether it came to its own end."""
        groups = runtime.by_length(sources, _TOKENS_IN_A_BATCH[runtime.device()] // beams)
        batches = [
            Batch(
                [sources[at] for at in group],
                [vectors[at] for at in group],
                min(3 * len(sources[group[0]]) + 10, most_tokens - 2),
            )
            for group in groups
        ]
        places = (at for group in groups for at in group)
        outputs = dict(zip(places, self._search(batches, forced, beams), strict=True))
        return [(outputs[at], END in outputs[at]) for at in range(len(sources))]


class Converted(Generator):
    def __init__(self, name: str, folder: Path, home: Path) -> None:
        import ctranslate2

        converted = runtime.converted(name, folder, home)
        self.tokeniser = Tokeniser(converted)
        self._model: Any = ctranslate2.Translator(
            str(converted), max_queued_batches=-1, **runtime.options(folder)
        )

    def _search(self, batches: Sequence[Batch], forced: Sequence[str], beams: int) -> Iterator[Tokens]:
        pending = [
            self._model.translate_batch(
                batch.sources,
                [list(forced)] * len(batch.sources) if forced else None,
                beam_size=beams,
                max_input_length=0,
                max_decoding_length=batch.longest,
                return_end_token=True,
                asynchronous=True,
            )
            for batch in batches
        ]
        try:
            yield from (result.result().hypotheses[0] for batch in pending for result in batch)
        except RuntimeError as error:
            raise InputError(
                f"The model failed on the {runtime.device()} ({describe_error(error)}); "
                "free some memory, or set TRANSCREATE_DEVICE=cpu."
            ) from error


class Fused(Generator):
    """CTranslate2 has no way to add to the encoder's states."""

    def __init__(self, folder: Path) -> None:
        import torch

        from .fusion import load_seq2seq

        self.tokeniser = Tokeniser(folder)
        self._vocabulary = runtime.load_tokenizer(folder)
        on_gpu = runtime.device() == "cuda" and torch.cuda.is_available()
        self._model = load_seq2seq(folder, dtype=runtime.precision(folder) if on_gpu else "float32")
        self._model.to("cuda" if on_gpu else "cpu").eval()

    def _search(self, batches: Sequence[Batch], forced: Sequence[str], beams: int) -> Iterator[Tokens]:
        import torch

        from .fusion import collate

        model, ids = self._model, self._vocabulary.convert_tokens_to_ids
        for batch in batches:
            inputs = collate(model.config, [ids(tokens) for tokens in batch.sources], batch.vectors)
            with torch.inference_mode():
                outputs = model.generate(
                    **model.fuse(**{name: tensor.to(model.device) for name, tensor in inputs.items()}),
                    num_beams=beams,
                    max_length=batch.longest + 1,
                    forced_bos_token_id=ids(forced[0]) if forced else None,
                    forced_eos_token_id=None,
                    do_sample=False,
                    early_stopping=True,
                )
            yield from (self._vocabulary.convert_ids_to_tokens(row) for row in outputs[:, 1:].tolist())


def load_generator(name: str, folder: Path, home: Path) -> Generator:
    return (
        Fused(folder)
        if read_config(folder).get("kg_mt", {}).get("vector_size")
        else Converted(name, folder, home)
    )
