"""Each feature's rows of the speed table."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from transcreate.agent import Settings
from transcreate.agent.neural.hub import model_folder

from . import measure, peers
from .inputs import RECIPES, Inputs
from .measure import Measured
from .workbench_speed import MODEL, finished, workbench

T5 = "google-t5/t5-small"
_IMPORTS = "import sys\nfrom transcreate.agent import *\n"


class Row(NamedTuple):
    feature: str
    size: str
    command: Measured
    python: Measured | None = None
    http: Measured | None = None
    peer: str = ""
    theirs: Measured | None = None

    def __str__(self) -> str:
        ratio = f"{self.theirs.seconds / self.command.seconds:.1f}" if self.theirs else ""
        return f"| {' | '.join(str(cell or '') for cell in (*self, ratio))} |"


def _median(run: Callable[[], Measured], times: int) -> Measured:
    return sorted(run() for _ in range(times))[times // 2]


def _script(code: str, *arguments: str | Path, home: Path | None = None) -> Measured:
    return measure.python("-c", code, *arguments, home=home)


def _served(inputs: Inputs, home: Path, ask: Callable[[httpx.Client], object], *options: str) -> Measured:
    """The first request to a new server, so that no cache is warm; only the server's start is left out."""
    with workbench(home, inputs.api_base, *options) as api:
        started = time.perf_counter()
        ask(api)
        seconds = time.perf_counter() - started
        server = next(child for child in psutil.Process().children() if "serve" in child.cmdline())
        status = Path(f"/proc/{server.pid}/status").read_text()
    return Measured(seconds, int(status.partition("VmHWM:")[2].split()[0]) / 1024)


def _menu(
    inputs: Inputs, files: Sequence[Path], home: Callable[[], Path], model: str | None, times: int = 1
) -> list[Measured]:
    """From files to a workbook."""
    out, chosen = (
        inputs.folder / "menu.xlsx",
        ("--model", model, "--api-base", inputs.api_base) if model else (),
    )
    settings = f"Settings(model={model!r}, api_base={inputs.api_base!r})"
    script = f"{_IMPORTS}translate_menu(sys.argv[2:], sys.argv[1], {settings}, force=True)"

    def by_http(api: httpx.Client) -> None:
        menu = api.post("menus", files=[("files", (file.name, file.read_bytes())) for file in files]).json()[
            "id"
        ]
        finished(
            api, api.post(f"menus/{menu}/translation", json={"restaurant": "R", "model": model}).json()["id"]
        )
        api.get(f"menus/{menu}/download", params={"format": "xlsx"})

    return [
        _median(
            lambda: measure.transcreate("menu", *files, "-o", out, "--force", *chosen, home=home()), times
        ),
        _median(lambda: _script(script, out, *files, home=home()), times),
        _median(lambda: _served(inputs, home(), by_http), times),
    ]


def start(inputs: Inputs) -> Iterator[Row]:
    home, dish = inputs.new_home(), inputs.dishes(1)
    commands = {
        "`--help`": ("--help",),
        "one offline dish": ("menu", dish),
        "`explain`": ("explain", "夫妻肺片"),
    }
    for name, command in commands.items():
        turns = [(measure.transcreate(*command, home=home), _script(peers.IMPORT_LITELLM)) for _ in range(5)]
        ours, theirs = (sorted(side)[2] for side in zip(*turns, strict=True))
        yield Row("Start", name, ours, peer="`import litellm`", theirs=theirs)


def recipes(inputs: Inputs) -> Iterator[Row]:
    script = (
        _IMPORTS
        + "from transcreate.recipes_db import *\nimport_recipes(Settings().recipes_path, sys.argv[1:])"
    )
    for count in (1_000, RECIPES):
        corpus = inputs.corpus(count)
        command = measure.transcreate("recipes", "import", corpus, home=inputs.new_home())
        python, theirs = _script(script, corpus, home=inputs.new_home()), _script(peers.BM25S_INDEX, corpus)
        yield Row("Import recipes", f"{count:,}", command, python, None, "rjieba and bm25s, unsaved", theirs)


def offline_menu(inputs: Inputs) -> Iterator[Row]:
    each = inputs.folder / "seconds"
    peer = _script(peers.RANK_BM25_QUERY, inputs.corpus(), inputs.dishes(10_000), each)
    for count, times in ((100, 3), (10_000, 1)):
        ours = _menu(inputs, [inputs.dishes(count)], lambda: inputs.recipes_home, None, times)
        theirs = peer._replace(seconds=float(each.read_text()) * count)
        yield Row(
            f"Offline menu, {RECIPES:,} recipes",
            f"{count:,} dishes",
            *ours,
            "jieba and a rank-bm25 query",
            theirs,
        )


def model_menu(inputs: Inputs) -> Iterator[Row]:
    for count in (20, 500):
        dishes = inputs.dishes(count)
        theirs = _script(peers.BATCH_COMPLETION, dishes, inputs.api_base)
        yield Row(
            "Menu by an LLM",
            f"{count} dishes",
            *_menu(inputs, [dishes], inputs.new_home, MODEL),
            "`batch_completion`",
            theirs,
        )


def photo(inputs: Inputs) -> Iterator[Row]:
    photos = sorted(
        path for path in (inputs.data / "photos").rglob("*") if path.suffix.lower() in (".jpg", ".png")
    )
    for count in (1, 5):
        ours = _menu(inputs, photos[:count], inputs.new_home, None)
        yield Row(
            "Menu from photos", str(count), *ours, "RapidOCR alone", _script(peers.RAPIDOCR, *photos[:count])
        )


def graph(inputs: Inputs) -> Iterator[Row]:
    script = "import sys\nfrom transcreate.agent.entities.graph import *\nimport_graph(sys.argv[1])"
    for count in (1_000, None):
        file = inputs.entities(count)
        command = measure.transcreate("kg", "import", file, home=inputs.new_home())
        python = _script(script, file, home=inputs.new_home())
        theirs = _script(peers.SQLITE_UTILS, file, inputs.new_home() / "peer.sqlite")
        size = f"{len(file.read_bytes().splitlines()):,}"
        yield Row("Import entities", size, command, python, None, "sqlite-utils with FTS5", theirs)


def text(inputs: Inputs) -> Iterator[Row]:
    home, chosen = inputs.graph_home, ("--from", "en", "--to", "de", "--nmt", T5)
    script = f"{_IMPORTS}translate_text_file(sys.argv[1], None, Settings(source='en', to='de', nmt={T5!r}))"
    measure.transcreate("text", inputs.sentences(100), *chosen, home=home)  # Converts the models.
    for count in (10, 1_500):
        file = inputs.sentences(count)

        def by_http(api: httpx.Client, passage: str = file.read_text(encoding="utf-8")) -> None:
            finished(api, api.post("texts", json={"text": passage, "source": "en", "to": "de"}).json()["id"])

        command, python = (
            measure.transcreate("text", file, *chosen, home=home),
            _script(script, file, home=home),
        )
        http = _served(inputs, home, by_http, "--nmt", T5)
        theirs = _script(peers.GENERATE, file, model_folder(T5), str(Settings.beams))
        yield Row("Text, with entities", f"{count:,} lines", command, python, http, "bare `generate`", theirs)


def score(inputs: Inputs) -> Iterator[Row]:
    lines = (inputs.xc_translate / "validation" / "de_DE.jsonl").read_text(encoding="utf-8").splitlines()
    script = "import sys\nfrom transcreate.eval import *\nscore_file(sys.argv[1], sys.argv[2], ['chrf'])"
    for count in (100, 10_000):
        records = [json.loads(lines[n % len(lines)]) | {"id": str(n)} for n in range(count)]
        references = inputs.file("references.jsonl", [*map(json.dumps, records)])
        given = inputs.file(
            "given.jsonl", [json.dumps({"id": r["id"], "prediction": r["source"]}) for r in records]
        )
        command = measure.transcreate("eval", "score", given, "--references", references, "--metric", "chrf")
        python, theirs = (_script(code, given, references) for code in (script, peers.SACREBLEU))
        yield Row("Score by chrF", f"{count:,}", command, python, None, "sacrebleu", theirs)


def growth(inputs: Inputs) -> Iterator[Row]:
    """The text's translator is a tiny one, which leaves the product's own work to be seen."""
    from tests import tiny_models

    tiny = tiny_models.teach(
        tiny_models.nllb(inputs.folder / "tiny"), [("eng_Latn", "X1?", "deu_Latn", "X1?")]
    )
    chosen = ("--from", "en", "--to", "de", "--nmt", tiny, "--no-tagger", "--encoder", "none", "--beams", "1")
    out = ("-o", inputs.folder / "out.jsonl", "--force")
    measure.transcreate("text", inputs.sentences(1), *chosen, home=inputs.graph_home)
    for count in (10_000, 100_000):
        yield Row(
            "Offline menu to JSON Lines",
            f"{count:,} dishes",
            measure.transcreate("menu", inputs.dishes(count), *out, home=inputs.new_home()),
        )
    for count in (10_000, 100_000):
        yield Row(
            "Text by a tiny model",
            f"{count:,} lines",
            measure.transcreate("text", inputs.sentences(count), *chosen, *out, home=inputs.graph_home),
        )
