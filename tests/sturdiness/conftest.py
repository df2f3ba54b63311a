import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from transcreate.agent.translators import Draft, Translator

os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture
def start(cli):
    """Start the command line as accident.py describes, in the folder and workspace of `cli`."""
    started = []

    def start(*arguments):
        command = [sys.executable, "-B", Path(__file__).with_name("accident.py"), *map(str, arguments)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen(command, encoding="utf-8", **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def suffer(start):
    def run(*arguments):
        process = start(*arguments)
        out, err = process.communicate(timeout=300)
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    return run


@pytest.fixture
def write(cli):
    """Write lines, or objects as JSON Lines, in the folder of `cli`."""

    def write(name, lines):
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        Path(name).write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
        return name

    return write


@pytest.fixture
def book(cli):
    def entries(kind="memory"):
        listed = json.loads(cli(kind, "list", "--restaurant", "Lotus", "--json").out)
        return {entry["chinese"]: entry["translation"] for entry in listed}

    return entries


@pytest.fixture
def entities(write):
    def file(name, numbers):
        return write(name, ({"id": f"Q{n}", "labels": {"en": f"Night Train {n}"}} for n in numbers))

    return file


@pytest.fixture
def recipes(write):
    def file(name, dishes):
        return write(
            name, ({"name": dish, "recipeInstructions": [f"把{dish}炒熟。" * 20]} for dish in dishes)
        )

    return file


@pytest.fixture(scope="session")
def encoder_and_conversions(tmp_path_factory):
    import tiny_models

    return tiny_models.encoder(tmp_path_factory.mktemp("encoder")), tmp_path_factory.mktemp("models")


@pytest.fixture
def encoder(encoder_and_conversions, home):
    folder, conversions = encoder_and_conversions
    (home / "models").symlink_to(conversions)
    return folder


class Copier(Translator):
    name = identity = "copier"

    def __init__(self):
        self.seen = []

    def translate(self, segments):
        self.seen += [segment.text for segment in segments]
        return [Draft(segment.text) for segment in segments]


@pytest.fixture
def copier(monkeypatch):
    translator = Copier()
    monkeypatch.setattr("transcreate.agent.entities.pipeline.open_translator", lambda *_: translator)
    return translator
