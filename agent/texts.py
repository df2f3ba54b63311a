"""The jobs on running text: translate a passage or a file of any length, or see what the graph retrieves."""

import io
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from ..documents import InputError
from ..documents.text_files import read_lines
from ..documents.writing import json_line
from .llm.budget import Budget
from .llm.request import digest
from .results import Progress, Usage, no_progress
from .settings import Settings
from .workspace import Workspace, check_writable, write_output

if TYPE_CHECKING:
    from .entities.pipeline import TextLine, TextPipeline

TEXT_SUFFIXES = (".txt", ".md", ".jsonl")
NOT_TRANSLATED = "[not translated] "
_FIRST_BLOCK, _LARGEST_BLOCK = 8_000, 64_000
"""In characters. Blocks grow, so that output starts soon and batches then fill."""
_DOUBTS_KEPT = 20


@dataclass(frozen=True)
class TextRun:
    lines: tuple["TextLine", ...]
    usage: Usage
    notices: tuple[str, ...] = ()
    stopped: str | None = None

    @property
    def text(self) -> str:
        return "\n".join(map(as_text, self.lines))


@dataclass
class TextReport:
    """What became of a file, whose lines are not kept."""

    lines: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    """Of the lines that are not blank."""
    doubts: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """The notes of the first few lines that have any, by line number."""
    usage: Usage = field(default_factory=Usage)
    notices: tuple[str, ...] = ()
    stopped: str | None = None

    @property
    def complete(self) -> bool:
        return not (self.stopped or self.statuses["failed"])


class Retrieval(NamedTuple):
    id: str
    passage: str
    name: str | None
    """In the target language."""


def as_text(line: "TextLine") -> str:
    return NOT_TRANSLATED + line.source if line.translation is None else line.translation


def blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    block, size, limit = list[str](), 0, _FIRST_BLOCK
    for line in lines:
        block.append(line)
        size += len(line) + 1
        if size >= limit:
            yield block
            block, size, limit = [], 0, min(4 * limit, _LARGEST_BLOCK)
    if block:
        yield block


def translate_text(text: str, settings: Settings, progress: Progress = no_progress) -> TextRun:
    """From `settings.source` to `settings.to`, a result for each line."""
    from .entities.pipeline import TextPipeline

    given, lines = io.StringIO(text, newline=None).read().split("\n"), list["TextLine"]()
    with TextPipeline(settings) as pipeline:
        for block in blocks(given):
            progress("Translating", len(lines), len(given))
            lines += pipeline.translate(block)
        usage = pipeline.budget.take_usage()
        return TextRun(tuple(lines), usage, tuple(pipeline.notices), pipeline.translator.stopped)


class _Block(NamedTuple):
    lines: list["TextLine"]
    notices: list[str]
    stopped: str | None
    kept_as: str | None
    """Where the workspace holds this file's finished lines, if it does."""


def _resumable(file: str, settings: Settings, workspace: Workspace, budget: Budget) -> "_Resumable":
    from .entities.pipeline import TextPipeline

    return _Resumable(TextPipeline(settings, budget, workspace), file)


class _Resumable:
    """Keeps finished lines in the workspace until the whole file is done."""

    def __init__(self, pipeline: "TextPipeline", file: str) -> None:
        self.pipeline, self._kind = pipeline, f"unfinished {digest(pipeline.identity, file)}"
        self._resumed = pipeline.workspace.query("SELECT 1 FROM cache WHERE kind = ? LIMIT 1", (self._kind,))

    def __call__(self, block: list[str]) -> _Block:
        from .entities.entity import Entity
        from .entities.pipeline import TextLine

        pipeline, workspace = self.pipeline, self.pipeline.workspace
        stored = filter(None, (workspace.cached(self._kind, digest(line)) for line in block if self._resumed))
        done = {
            source: TextLine(source, translation, tuple(notes), tuple(Entity(**e) for e in entities))
            for source, translation, notes, entities in stored
        }
        fresh = pipeline.translate([line for line in block if line not in done])
        worth_keeping = sum(map(len, block)) + len(block) >= _FIRST_BLOCK and not pipeline.translator.stopped
        if worth_keeping:
            rows = (
                (s.source, s.translation, s.notes, [*map(asdict, s.entities)]) for s in fresh if s.translation
            )
            workspace.remember(self._kind, {digest(row[0]): row for row in rows})
        done |= {line.source: line for line in fresh}
        kept_as = self._kind if worth_keeping or self._resumed else None
        return _Block([done[line] for line in block], pipeline.notices, pipeline.translator.stopped, kept_as)


def _translated(
    file: str, lines: Iterable[str], settings: Settings, workspace: Workspace, budget: Budget
) -> Iterator[_Block]:
    if settings.ray:
        from .cluster import on_ray

        yield from on_ray(
            partial(_resumable, file), blocks(lines), settings, budget, neural=not settings.model
        )
    else:
        with (translate := _resumable(file, settings, workspace, budget)).pipeline:
            yield from map(translate, blocks(lines))


def _write(block: _Block, sink: IO[bytes], as_json: bool, report: TextReport) -> None:
    for line in block.lines:
        written = json_line(line.as_record()) if as_json else as_text(line)
        sink.write(f"{written}\n".encode())
        report.lines += 1
        report.statuses[line.status] += bool(line.source.strip())
        if line.notes and len(report.doubts) < _DOUBTS_KEPT:
            report.doubts[report.lines] = line.notes
    sink.flush()
    report.notices = tuple(dict.fromkeys((*report.notices, *block.notices)))
    report.stopped = report.stopped or block.stopped


def translate_text_file(
    file: str | Path,
    output: str | Path | None,
    settings: Settings,
    *,
    as_json: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> TextReport:
    """To `output`, in the format of its extension, or to standard output. A stopped run carries on if repeated."""
    from .languages import language

    path = None if output is None else Path(output)
    if path and path.suffix.lower() not in TEXT_SUFFIXES:
        raise InputError(f"{path.name} names no format for text; end it in {', '.join(TEXT_SUFFIXES)}.")
    as_json = path.suffix.lower() == ".jsonl" if path else as_json
    budget, report, kept = Budget(settings.max_cost, settings.max_requests), TextReport(), set[str | None]()
    with Workspace(settings.home) as workspace, ExitStack() as opened:
        if path:
            check_writable(workspace, path, force=force, inputs=[file])
        lines = opened.enter_context(closing(read_lines(file, language(settings.source or "en").encodings)))
        sink = opened.enter_context(tempfile.TemporaryFile(dir=path.parent)) if path else sys.stdout.buffer
        for block in _translated(str(Path(file).resolve()), lines, settings, workspace, budget):
            _write(block, sink, as_json, report)
            kept.add(block.kept_as)
            if report.lines < lines.total:
                progress("Translating", report.lines, lines.total)
        if path and path.exists() and report.stopped:
            report.notices += (f"The run stopped early, so {path} is left as it was.",)
        elif path:
            write_output(workspace, path, sink, force=force)
            report.notices += (f"Wrote {path}.",)
        for kind in filter(None, kept) if report.complete else ():
            with workspace.transaction() as connection:
                connection.execute("DELETE FROM cache WHERE kind = ?", (kind,))
    return replace(report, usage=budget.take_usage())


def retrieve(sentences: Sequence[str], settings: Settings) -> list[list[Retrieval]]:
    """For each sentence, the graph's entities that KG-MT would give its translator."""
    from .entities.graph.store import Graph
    from .entities.recogniser import Recogniser
    from .languages import language

    source, target = language(settings.source or "en"), language(settings.to)
    with Workspace(settings.home) as workspace, Graph(settings.graph_path) as graph:
        if not (graph.last_number or settings.online):
            raise InputError("The graph is empty; run transcreate kg import first.")
        with closing(Recogniser(settings, workspace, graph)) as recogniser:
            found = [passages for block in blocks(sentences) for passages in recogniser.recognise(block)]
    return [
        [
            Retrieval(item.id, item.passage(source), item.name(target))
            for p in passages
            for item in p.retrieved
        ]
        for passages in found
    ]
