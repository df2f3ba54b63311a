"""Lines in, sentences with their protected spans out."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from sentencex import get_sentence_boundaries  # pyright: ignore[reportAttributeAccessIssue]

from ...documents import InputError
from ..languages import language
from ..llm.request import digest
from ..neural.hub import ModelUnavailable, require_neural_extra
from ..settings import Settings
from ..workspace import Workspace
from . import cldr
from .entity import PERSONAL, Entity, longest_first, without_overlaps
from .graph.items import Item
from .graph.retriever import Line, Link, Retrieved, Retriever
from .graph.store import Graph
from .graph.words import name_key, words_of
from .names import Names
from .patterns import shaped_entities
from .tagger import Tag, Tagger, default_tagger, load_tagger
from .terms import Terms

if TYPE_CHECKING:
    from .graph.wikidata import Wikidata

_UNBREAKABLE = ("placeholder", "url", "email", "ip", "bank", "phone")
_WITHIN_NAMES = ("code", "number")
LONGEST_SENTENCE = 4_000
"""In characters. Masking costs a sentence's length times its entities, so a longer one is cut at a space."""
_LAYOUT = re.compile(r"\s*(?:[-*•>#]+\s+)*")
_SENTENCE = re.compile(
    rf"\S(?:.{{0,{LONGEST_SENTENCE - 1}}}(?<=\S)(?!\S)|.{{{LONGEST_SENTENCE - 1}}})", re.DOTALL
)


class Passage(NamedTuple):
    """A sentence of a line. Its entities' offsets are into the line."""

    start: int
    end: int
    entities: Sequence[Entity] = ()
    retrieved: Sequence[Item] = ()


def _sentence_ends(text: str, code: str) -> Iterator[int]:
    """All but the last. sentencex takes quadratic time over quotations, so it reads a window at a time."""
    start = 0
    while start < len(text):
        stop = start + 2 * LONGEST_SENTENCE
        ends = [start + found["end_index"] for found in get_sentence_boundaries(code, text[start:stop])[:-1]]
        yield from ends
        start = ends[-1] if ends and stop < len(text) else stop


def sentence_spans(line: str, code: str) -> list[tuple[int, int]]:
    """Without the space around them. Tabs part sentences too, so that columns stay where they are."""
    spans: list[tuple[int, int]] = []
    for cell in re.finditer(r"[^\t\u2028\u2029\x0b\x0c]+", line):
        for start, end in pairwise([0, *_sentence_ends(cell[0], code), len(cell[0])]):
            # A bullet or a quotation mark of Markdown's is layout, which a model would drop.
            start, end = cell.start() + start, cell.start() + end
            if layout := _LAYOUT.match(line, start, end):
                spans += (text.span() for text in _SENTENCE.finditer(line, layout.end(), end))
    return spans


class Recogniser:
    def __init__(self, settings: Settings, workspace: Workspace, graph: Graph) -> None:
        self._settings, self._graph = settings, graph
        self._source, self._target = source, target = language(settings.source or "en"), language(settings.to)
        self._locale = settings.locale.replace("-", "_") if target.code == "en" else target.locale
        self._notices: list[str] = []
        self._terms = Terms(settings, workspace, source, target)
        self._names = Names(source, target, graph)
        self._retriever = Retriever(graph, settings)
        self._tagger = self._open_tagger() if settings.tagger else None
        self._wikidata = self._open_wikidata(workspace) if settings.online else None
        if settings.restaurant and not any(
            origin == "glossary" for *_, origin in self._terms.wordings.values()
        ):
            self._notices.append(f"{settings.restaurant} has no memory or glossary in {target.name} yet.")
        if not (graph.last_number or settings.online):
            self._notices.append(
                "The graph is empty, so titles keep no known name; run kg import, or pass --online."
            )

    def close(self) -> None:
        if self._wikidata:
            self._wikidata.close()

    @property
    def notices(self) -> list[str]:
        failure = self._wikidata and self._wikidata.service.failure
        return self._notices + [
            f"Wikidata did not always answer ({failure}), so names may be missing."
        ] * bool(failure)

    @property
    def identity(self) -> str:
        """Differs whenever what it recognises may. Online, the run itself makes the graph grow."""
        graph = self._settings.online or (self._graph.identity, self._graph.last_number)
        index = self._retriever.index and self._retriever.index.manifest.file
        return digest(graph, index, self._terms.wordings, self._tagger and self._tagger.fingerprint)

    def _open_tagger(self) -> Tagger | None:
        require_neural_extra("The tagger, which --no-tagger leaves out,")
        try:
            return load_tagger(
                self._settings.tagger_model or default_tagger(self._source), self._settings.home
            )
        except ModelUnavailable as error:
            if self._settings.tagger_model or self._settings.anonymise:
                raise
            self._notices.append(
                f"People are found only after a title or a greeting, for want of a tagger. {error}"
            )
            return None

    def _open_wikidata(self, workspace: Workspace) -> "Wikidata":
        from .graph.wikidata import Wikidata

        if not (contact := os.environ.get("TRANSCREATE_CONTACT")):
            raise InputError("Wikidata's rules want your e-mail address; put it in TRANSCREATE_CONTACT.")
        return Wikidata(contact, self._source, self._target, self._settings, workspace)

    def recognise(self, lines: Sequence[str]) -> list[list[Passage]]:
        spans = [sentence_spans(line, self._source.code) for line in lines]
        texts = [line[start:end] for line, found in zip(lines, spans, strict=True) for start, end in found]
        tagged = iter(self._tagger.tag(texts) if self._tagger and texts else [[] for _ in texts])
        tags = [
            [Tag(start + tag.start, start + tag.end, tag.label) for start, _ in found for tag in next(tagged)]
            for found in spans
        ]
        sentences = [
            Line(line, words_of(line, self._source), {tag[:2] for tag in found})
            for line, found in zip(lines, tags, strict=True)
        ]
        if self._wikidata:
            self._wikidata.fill(self._graph, self._unknown_names(sentences, tags))
        retrieved = self._retriever.retrieve(sentences, spans)
        return [self._passages(*line) for line in zip(sentences, spans, tags, retrieved, strict=True)]

    def _unknown_names(self, sentences: Sequence[Line], tags: Sequence[Sequence[Tag]]) -> Iterator[str]:
        from .graph.wikidata import possible_names

        for sentence, found in zip(sentences, tags, strict=True):
            line = sentence.text
            withheld = PERSONAL if self._settings.anonymise else _UNBREAKABLE
            for entity in (*shaped_entities(line, self._target), *self._names.tagged(line, found)):
                if entity.kind in withheld:
                    line = line[: entity.start] + "|" * len(entity.text) + line[entity.end :]
            for name in (*possible_names(line), *(line[tag.start : tag.end] for tag in found)):
                if "|" in name or name.casefold() in cldr.capitalised_words(self._source):
                    continue
                known = self._graph.named(name_key(name), self._source)
                if not any(item.name(self._target) for item in known):
                    yield name

    def _passages(
        self,
        sentence: Line,
        spans: Sequence[tuple[int, int]],
        tags: Sequence[Tag],
        found: Sequence[Retrieved],
    ) -> list[Passage]:
        entities = self._entities(sentence, tags, [link for retrieved in found for link in retrieved.links])
        starts, ends = [entity.start for entity in entities], [entity.end for entity in entities]
        passages: list[Passage] = []
        for (start, end), retrieved in zip(spans, found, strict=True):
            inside = entities[bisect_right(ends, start) : bisect_left(starts, end)]
            start, end = min([start, *(e.start for e in inside)]), max([end, *(e.end for e in inside)])
            passage = Passage(start, end, inside, retrieved.ranked)
            if (
                passages and start < passages[-1].end
            ):  # The full stop was a name's, as in "Mamma Mia! The Movie".
                last = passages.pop()
                passage = Passage(
                    last.start, end, [*dict.fromkeys((*last.entities, *inside))], last.retrieved
                )
            passages.append(passage)
        return passages

    def _entities(self, sentence: Line, tags: Sequence[Tag], links: Sequence[Link]) -> list[Entity]:
        line = sentence.text
        shaped, tagged = (
            list(shaped_entities(line, self._target)),
            longest_first(self._names.tagged(line, tags)),
        )
        people = [entity for entity in tagged if entity.kind == "person"]
        codes = {(entity.start, entity.end) for entity in shaped}
        named = [
            *self._terms.listed(line, sentence.words),
            *self._terms.dishes(line),
            *(entity for entity in shaped if entity.kind not in _WITHIN_NAMES),
            *cldr.dates(line, self._source, self._locale),
            *self._names.countries(line, tags if self._tagger else None),
            *(
                e
                for link in links
                if link[:2] not in codes and (e := self._names.linked(line, link, tags, people))
            ),
        ]
        # A code may be part of a name, but a name that cuts one in two is no name.
        within_codes = {at for start, end in codes for at in range(start + 1, end)} if tagged else set()
        tagged = [entity for entity in tagged if within_codes.isdisjoint((entity.start, entity.end))]
        return without_overlaps(
            [
                *(entity for entity in shaped if entity.kind in _UNBREAKABLE),
                *(entity for entity in people if self._settings.anonymise),
                *longest_first(named),
                *longest_first([*shaped, *tagged]),
            ]
        )
