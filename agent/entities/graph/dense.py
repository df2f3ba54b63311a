"""The dense index: a vector for each entity's "name: description", searched with USearch."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ....documents import InputError, write_whole
from ...languages import Language, language
from ...llm.budget import Budget
from ...neural.hub import lasting_name
from ...results import Progress, no_progress
from ...settings import Settings
from .items import Item
from .store import Graph

if TYPE_CHECKING:
    import numpy as np

    from ...neural.encoders import SentenceEncoder

_ITEMS_AT_ONCE, _BATCHES_BETWEEN_SAVES = 8_192, 64
_SEARCH_BREADTH = 256


@dataclass(frozen=True)
class Manifest:
    """Names the index's file, so that replacing this one file switches both at once."""

    encoder: str
    fingerprint: str
    language: str
    graph: str
    last_number: int
    file: str


def _manifest_path(settings: Settings) -> Path:
    return settings.home / "dense" / "index.json"


def _damaged(settings: Settings) -> InputError:
    folder = _manifest_path(settings).parent
    return InputError(f"The dense index is damaged; delete {folder} and build it again.")


def read_manifest(settings: Settings) -> Manifest | None:
    path = _manifest_path(settings)
    try:
        return Manifest(**json.loads(path.read_bytes())) if path.exists() else None
    except (ValueError, TypeError):
        raise _damaged(settings) from None


def chosen_encoder(settings: Settings) -> "SentenceEncoder":
    """The one named, or else the index's own, or else the default."""
    from ...neural.encoders import DEFAULT_ENCODER, sentence_encoder

    manifest = read_manifest(settings)
    return sentence_encoder(
        settings.encoder or (manifest and manifest.encoder) or DEFAULT_ENCODER, settings.home
    )


def _library() -> Any:
    from usearch.index import Index

    return Index


def _restored(manifest: Manifest, settings: Settings, *, view: bool) -> Any:
    try:
        index = _library().restore(str(_manifest_path(settings).with_name(manifest.file)), view=view)
    except (ValueError, RuntimeError):
        index = None
    if index is None:
        raise _damaged(settings)
    return index


def _save(index: Any, manifest: Manifest, settings: Settings) -> None:
    path = _manifest_path(settings)
    file = path.with_name(manifest.file)
    try:
        index.save(str(file))
        with file.open("r+b") as saved:
            os.fsync(saved.fileno())
        # USearch does not notice when its last write fails.
        if file.stat().st_size < index.serialized_length:
            raise OSError("it was cut short")
    except (RuntimeError, OSError) as error:
        file.unlink(missing_ok=True)
        raise InputError(
            f"The dense index cannot be saved in {path.parent} ({error}); check the free space."
        ) from None
    write_whole(path, json.dumps(asdict(manifest), indent=2).encode())
    for old in path.parent.glob("*.usearch"):
        if old.name != manifest.file:
            old.unlink()


def _passages(graph: Graph, after: int, wanted: Language) -> Iterator[dict[int, str]]:
    while items := graph.after(after, _ITEMS_AT_ONCE):
        yield {number: item.passage(wanted) for number, item in items.items()}
        after = max(items)


def _encoding(settings: Settings, *_: object) -> Callable[[dict[int, str]], tuple[list[int], Any]]:
    encoder = chosen_encoder(settings)
    return lambda passages: (list(passages), encoder.vectors(list(passages.values())))


def _encoded(
    parts: Iterator[dict[int, str]], settings: Settings, encoder: str
) -> Iterator[tuple[list[int], Any]]:
    settings = replace(settings, encoder=lasting_name(encoder))
    if not settings.ray:
        return map(_encoding(settings), parts)
    from ...cluster import on_ray

    return on_ray(_encoding, parts, settings, Budget(0, 0), neural=True)


def build_index(settings: Settings | None = None, progress: Progress = no_progress) -> int:
    """Encode, in `settings.source` or English, what the index lacks. Another encoder starts it afresh."""
    settings = settings or Settings()
    path, wanted = _manifest_path(settings), language(settings.source or "en")
    with Graph(settings.graph_path) as graph:
        if not (last := graph.last_number):
            raise InputError("The graph is empty; run transcreate kg import first.")
        encoder = chosen_encoder(settings)
        from filelock import FileLock

        path.parent.mkdir(exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            old, same = read_manifest(settings), (encoder.fingerprint, wanted.tag, graph.identity)
            index, done, added, batches = None, 0, 0, 0
            if old and (old.fingerprint, old.language, old.graph) == same:
                index, done = _restored(old, settings, view=False), old.last_number
            for numbers, vectors in _encoded(_passages(graph, done, wanted), settings, encoder.name):
                index = (
                    _library()(ndim=vectors.shape[1], metric="cos", dtype="i8") if index is None else index
                )
                index.add(numbers, vectors)
                done, added, batches = numbers[-1], added + len(numbers), batches + 1
                progress("Encoding entities", done, last)
                if batches % _BATCHES_BETWEEN_SAVES == 0 or not graph.after(done, 1):
                    file = f"{os.urandom(6).hex()}.usearch"
                    _save(index, Manifest(lasting_name(encoder.name), *same, done, file), settings)
    return added


class DenseIndex:
    def __init__(self, manifest: Manifest, graph: Graph, settings: Settings) -> None:
        self.manifest, self._graph, self.encoder = manifest, graph, chosen_encoder(settings)
        if manifest.graph != graph.identity:
            raise InputError("The dense index was built from another graph; run transcreate kg index again.")
        if manifest.fingerprint != self.encoder.fingerprint:
            raise InputError(
                f"The dense index was built by another encoder than {self.encoder.name} as it is now; "
                f"run transcreate kg index --encoder {self.encoder.name}."
            )
        self._index = _restored(manifest, settings, view=True)
        self._index.expansion_search = _SEARCH_BREADTH

    def nearest(self, sentences: "np.ndarray", count: int) -> list[Sequence[tuple[Item, float]]]:
        """For each sentence's vector, entities and their cosines, best first."""
        found = self._index.search(sentences, count)
        matches = (
            [found.to_list()]
            if len(sentences) == 1
            else [found[at].to_list() for at in range(len(sentences))]
        )
        items = self._graph.by_number({number for match in matches for number, _ in match})
        return [[(items[n], 1 - distance) for n, distance in match if n in items] for match in matches]
