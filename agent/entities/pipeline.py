"""Lines in, translated lines out. Every interface to running text runs this."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from typing import Self

from ...documents import InputError
from ..languages import language
from ..llm import Models
from ..llm.budget import Budget
from ..llm.request import digest
from ..results import Status, status_of
from ..settings import Settings
from ..translators import Draft, Knowledge, open_translator
from ..workspace import Workspace
from .entity import Entity
from .graph.items import Item
from .graph.store import Graph
from .graph.words import Word, words
from .guarantee import Guarantee, Job
from .recogniser import Passage, Recogniser, sentence_spans

_ENOUGH_TO_JUDGE = 6
_SHORTEST_SHARE, _LONGEST_SHARE = 0.4, 3.0
_LIMITS = ("concurrency", "timeout", "max_cost", "max_requests", "api_base", "ray", "home")


@dataclass(frozen=True, slots=True)
class TextLine:
    source: str
    translation: str | None
    notes: tuple[str, ...] = ()
    entities: tuple[Entity, ...] = ()
    retrieved: tuple[str, ...] = ()
    """The ids of the graph's entities, best first."""

    @property
    def status(self) -> Status:
        return status_of(self.translation, self.notes)

    def as_record(self) -> dict[str, object]:
        return {
            "source": self.source,
            "translation": self.translation,
            "status": self.status,
            "notes": list(self.notes),
            "entities": [entity.as_record() for entity in self.entities],
        }


def _weight(text: Sequence[Word]) -> int:
    """Length, in a measure that is about the same in every script."""
    return sum(word.end - word.start if word.key.isascii() or len(word.key) > 1 else 3 for word in text)


class TextPipeline:
    """Holds the workspace and the graph open; use it in a `with` block."""

    def __init__(
        self, settings: Settings, budget: Budget | None = None, workspace: Workspace | None = None
    ) -> None:
        if not settings.source:
            raise InputError("Name the text's language with --from.")
        self._source, self._target = language(settings.source), language(settings.to)
        if self._source == self._target:
            raise InputError(
                f"The text is in {self._source.name} already; choose another language with --to."
            )
        if settings.anonymise and not (settings.tagger and settings.guarantee and settings.entities):
            raise InputError("--anonymise needs the tagger and the guarantee; leave them on.")
        self.settings = settings
        with ExitStack() as opened:
            self.workspace = workspace or opened.enter_context(Workspace(settings.home))
            self.budget = budget or Budget(settings.max_cost, settings.max_requests)
            self.translator = open_translator(
                settings, self.workspace, Models(settings, self.workspace, self.budget)
            )
            self._graph = opened.enter_context(Graph(settings.graph_path))
            self._recogniser = (
                Recogniser(settings, self.workspace, self._graph) if settings.entities else None
            )
            if self._recogniser:
                opened.callback(self._recogniser.close)
            self._opened = opened.pop_all()
        self._guarantee = Guarantee(self.translator, self._source, self._target, settings.anonymise)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @property
    def notices(self) -> list[str]:
        return self._recogniser.notices if self._recogniser else []

    @property
    def identity(self) -> str:
        """Differs whenever a line's translation may."""
        chosen = {name: str(value) for name, value in asdict(self.settings).items() if name not in _LIMITS}
        recogniser = self._recogniser and self._recogniser.identity
        return digest(chosen, self.translator.identity, recogniser, version("transcreate"))

    def translate(
        self, lines: Sequence[str], gold: Mapping[str, Sequence[str]] | None = None
    ) -> list[TextLine]:
        """`gold` gives, by line, the ids to use in place of those that KG-MT's retriever finds."""
        distinct = list(dict.fromkeys(lines))
        if self._recogniser:
            found = self._recogniser.recognise(distinct)
        else:
            found = [
                [Passage(*span) for span in sentence_spans(line, self._source.code)] for line in distinct
            ]
        passages = dict(zip(distinct, found, strict=True))
        for line in distinct if gold else ():
            items = list(self._graph.by_id((gold or {})[line]).values())
            passages[line] = [passage._replace(retrieved=items) for passage in passages[line]]
        drafts = iter(
            self._guarantee.translate([self._job(line, p) for line in distinct for p in passages[line]])
        )
        done = {
            line: self._line(line, found, [next(drafts) for _ in found]) for line, found in passages.items()
        }
        return [done[line] for line in lines]

    def _knowledge(self, items: Sequence[Item]) -> tuple[Knowledge, ...]:
        wanted = items if self.translator.reads == "graph" else ()
        return tuple(known for item in wanted if (known := Knowledge.of(item, self._source, self._target)))

    def _job(self, line: str, passage: Passage) -> Job:
        protected = passage.entities if self.settings.guarantee else ()
        entities = [replace(e, start=e.start - passage.start, end=e.end - passage.start) for e in protected]
        return Job(line[passage.start : passage.end], entities, self._knowledge(passage.retrieved))

    def _doubts(self, line: str, passage: Passage, translation: str) -> Iterator[str]:
        """Faults of the sentence around its entities."""
        source = line[passage.start : passage.end]
        yield from (entity.doubt for entity in passage.entities if entity.doubt and self.settings.guarantee)
        for entity in passage.entities:
            source, translation = source.replace(entity.text, " "), translation.replace(entity.target, " ")
        here, there = words(source), words(translation)
        if len(here) < _ENOUGH_TO_JUDGE:
            return
        same = self._source.code != self._target.code and [w.key for w in here] == [w.key for w in there]
        if same or (there and not self._target.writes(translation)):
            yield f"A sentence does not seem to be in {self._target.name}."
        elif (share := _weight(there) / _weight(here)) < _SHORTEST_SHARE:
            yield "Part of a sentence seems to be missing."
        elif share > _LONGEST_SHARE:
            yield "A sentence is far longer than its source."

    def _line(self, line: str, passages: Sequence[Passage], drafts: Sequence[Draft]) -> TextLine:
        text, notes, done = "", [note for draft in drafts for note in draft.notes], 0
        for passage, draft in zip(passages, drafts, strict=True):
            gap = line[done : passage.start]
            text += (self._target.space if done and gap in ("", " ") else gap) + (draft.text or "")
            notes += self._doubts(line, passage, draft.text) if draft.text else ()
            done = passage.end
        return TextLine(
            line,
            text + line[done:] if all(draft.text is not None for draft in drafts) else None,
            tuple(dict.fromkeys(notes)),
            tuple(entity for passage in passages for entity in passage.entities),
            tuple(dict.fromkeys(item.id for passage in passages for item in passage.retrieved)),
        )
