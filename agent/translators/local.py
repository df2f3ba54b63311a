"""NLLB, M2M-100, mBART-50 and T5 on this machine, plain or trained as KG-MT."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...documents import InputError
from ..languages import Language
from ..neural import runtime
from ..neural.framing import Framing, as_model_writes, check_family
from ..neural.generators import Generator, load_generator
from ..neural.hub import fingerprint, model_folder, read_config
from ..neural.tokeniser import UNKNOWN
from ..settings import Settings
from .base import Draft, Knowledge, Segment, Translator

MOST_TOKENS = 160
_MOST_POSITIONS = 512
_PLACES_TO_SPLIT = [
    re.compile(p) for p in (r"[;:；：](?:\s|(?<![;:]))", r",\s|[，、]", r"\s", r"[^\x00-\x7f]", r".")
]


@lru_cache(maxsize=2)
def _loaded(name: str, folder: Path, home: Path, *_: str) -> Generator:
    return load_generator(name, folder, home)


class LocalTranslator(Translator):
    def __init__(self, name: str, source: Language, target: Language, settings: Settings) -> None:
        folder = model_folder(name)
        config, stamp = read_config(folder), fingerprint(folder)
        check_family(name, config)
        self.name, self._source, self._target, self._beams = (
            name,
            as_model_writes(source),
            target,
            settings.beams,
        )
        self.identity = f"{stamp} {runtime.precision(folder)} {settings.beams}"
        self._generator = _loaded(name, folder, settings.home, stamp, runtime.device())
        self._framing = Framing.of(name, config, self._generator.tokeniser, source, target)
        self._positions = min(config.get("max_position_embeddings", _MOST_POSITIONS), _MOST_POSITIONS)
        trained = config.get("kg_mt", {})
        self._explicit, self._encoder = trained.get("explicit"), None
        if trained.get("vector_size"):
            from ..entities.graph.dense import chosen_encoder

            there = Path(trained["encoder"])
            is_gone = there.is_absolute() and not there.is_dir()
            self._encoder = chosen_encoder(
                settings if is_gone else replace(settings, encoder=trained["encoder"])
            )
            if self._encoder.fingerprint != trained["encoder_fingerprint"]:
                raise InputError(
                    f"{name} was trained on the vectors of {there}, which has moved or changed; name it with --encoder."
                )
        if self._explicit or self._encoder:
            self.reads = "graph"

    def unknown(self, text: str) -> str:
        return self._generator.tokeniser.unknown(self._source.in_script(text))

    def _pieces(self, text: str) -> Iterator[str]:
        """The sentence, split near its middle for as long as it is too long for the model."""
        limit = min(MOST_TOKENS, self._positions // 3)
        if len(text) < limit or len(self._generator.tokeniser.tokens(text)) <= limit:
            yield text
            return
        quarter = len(text) // 4
        places = (
            [m.end() for m in place.finditer(text, quarter, len(text) - quarter)]
            for place in _PLACES_TO_SPLIT
        )
        middle = min(next(filter(None, places)), key=lambda at: abs(2 * at - len(text)))
        yield from self._pieces(text[:middle].strip())
        yield from self._pieces(text[middle:].strip())

    def _tokens(self, text: str, knowledge: Sequence[Knowledge]) -> list[str]:
        there = as_model_writes(self._target).in_script
        names = [(self._source.in_script(k.source), there(k.target)) for k in knowledge if self._explicit]
        while len(tokens := self._framing.source(text, names)) > self._positions:
            names.pop()
        return tokens

    def translate(self, segments: Sequence[Segment]) -> list[Draft]:
        pieces = [[*self._pieces(self._source.in_script(segment.text))] for segment in segments]
        flat = [(text, s.knowledge) for s, texts in zip(segments, pieces, strict=True) for text in texts]
        passages = (
            sorted({k.passage for segment in segments for k in segment.knowledge}) if self._encoder else []
        )
        vectors = (
            dict(zip(passages, self._encoder.vectors(passages), strict=True))
            if self._encoder and passages
            else {}
        )
        outputs = iter(
            self._generator.generate(
                [self._tokens(*piece) for piece in flat],
                [[vectors[k.passage] for k in knowledge if vectors] for _, knowledge in flat],
                self._framing.before_target,
                self._beams,
                self._positions,
            )
        )
        return [
            self._draft(s.text, [next(outputs) for _ in texts])
            for s, texts in zip(segments, pieces, strict=True)
        ]

    def _draft(self, source: str, outputs: Sequence[tuple[list[str], bool]]) -> Draft:
        texts = [self._generator.tokeniser.text(tokens) for tokens, _ in outputs]
        if not any(texts):
            return Draft(None, (f"{self.name} gave no translation.",))
        doubts = {
            f"{self.name} cannot represent “{self.unknown(source)}”.": self.unknown(source),
            f"{self.name} could not write a character of the translation.": not self.unknown(source)
            and any(UNKNOWN in tokens for tokens, _ in outputs),
            f"A sentence was too long for {self.name}, and was translated in {len(texts)} parts.": len(texts)
            > 1,
            "The translation ran on, and was cut off.": not all(finished for _, finished in outputs),
        }
        text = self._target.in_script(self._target.space.join(filter(None, texts)))
        return Draft(text, tuple(doubt for doubt, applies in doubts.items() if applies))
