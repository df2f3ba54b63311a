"""The jobs on running text: translate a passage or a file of any length, or see what the graph retrieves."""

import io
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from ..documents import InputError
from ..documents.text_files import read_lines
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


def _pipeline(settings: Settings) -> "TextPipeline":
    from .entities.pipeline import TextPipeline

    return TextPipeline(settings)


def translate_text(text: str, settings: Settings, progress: Progress = no_progress) -> TextRun:
    """From `settings.source` to `settings.to`, a result for each line."""
    given, lines = io.StringIO(text, newline=None).read().split("\n"), list["TextLine"]()
    with _pipeline(settings) as pipeline:
        for block in blocks(given):
            progress("Translating", len(lines), len(given))
            lines += pipeline.translate(block)
        usage = pipeline.budget.take_usage()
        return TextRun(tuple(lines), usage, tuple(pipeline.notices), pipeline.translator.stopped)


def _resumable(pipeline: "TextPipeline", file: str, lines: Iterable[str]) -> Iterator["TextLine"]:
    """Finished lines are kept in the workspace until the whole file is done."""
    from .entities.entity import Entity
    from .entities.pipeline import TextLine

    workspace, is_whole = pipeline.workspace, True
    kind = f"unfinished {digest(pipeline.identity, str(Path(file).resolve()))}"
    kept = workspace.query("SELECT 1 FROM cache WHERE kind = ? LIMIT 1", (kind,))
    for number, block in enumerate(blocks(lines)):
        stored = filter(None, (workspace.cached(kind, digest(line)) for line in block if kept))
        done = {
            source: TextLine(source, translation, tuple(notes), tuple(Entity(**e) for e in entities))
            for source, translation, notes, entities in stored
        }
        fresh = pipeline.translate([line for line in block if line not in done])
        is_whole = is_whole and all(line.translation is not None for line in fresh)
        if (number or sum(map(len, block)) + len(block) >= _FIRST_BLOCK) and not pipeline.translator.stopped:
            rows = (
                (s.source, s.translation, s.notes, [*map(asdict, s.entities)]) for s in fresh if s.translation
            )
            workspace.remember(kind, {digest(row[0]): row for row in rows})
        done |= {line.source: line for line in fresh}
        yield from map(done.__getitem__, block)
    if is_whole and workspace.path.exists():
        with workspace.transaction() as connection:
            connection.execute("DELETE FROM cache WHERE kind = ?", (kind,))


def _write(
    lines: Iterable["TextLine"], sink: IO[bytes], as_json: bool, on_line: Callable[[], None]
) -> TextReport:
    report = TextReport()
    for number, line in enumerate(lines, 1):
        written = json.dumps(line.as_record(), ensure_ascii=False) if as_json else as_text(line)
        sink.write(f"{written}\n".encode())
        report.statuses[line.status] += bool(line.source.strip())
        if line.notes and len(report.doubts) < _DOUBTS_KEPT:
            report.doubts[number] = line.notes
        on_line()
    return report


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
    if path:
        with Workspace(settings.home) as workspace:
            check_writable(workspace, path, force=force, inputs=[file])
    encodings = language(settings.source or "en").encodings
    with (
        closing(read_lines(file, encodings)) as lines,
        _pipeline(settings) as pipeline,
        tempfile.TemporaryFile(dir=path.parent) if path else nullcontext(sys.stdout.buffer) as sink,
    ):
        as_json = path.suffix.lower() == ".jsonl" if path else as_json
        done = iter(range(1, sys.maxsize))

        def on_line() -> None:
            progress("Translating", number := next(done), max(lines.total, number))
            if not path:
                sink.flush()

        report = _write(_resumable(pipeline, str(file), lines), sink, as_json, on_line)
        notices, report.stopped = pipeline.notices, pipeline.translator.stopped
        if path and path.exists() and report.stopped:
            notices = [*notices, f"The run stopped early, so {path} is left as it was."]
        elif path:
            write_output(pipeline.workspace, path, sink, force=force)
            notices = [*notices, f"Wrote {path}."]
        return replace(report, usage=pipeline.budget.take_usage(), notices=tuple(notices))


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
