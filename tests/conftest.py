import itertools
import json
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings
from loopback import ScriptedModel, serve

from transcreate.agent import Settings, translate_dishes
from transcreate.app.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has a data folder of its own, and none of the developer's keys or settings."""
    for name in list(os.environ):
        if name.startswith(("TRANSCREATE_", "OPENAI_", "DEEPL_")):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TRANSCREATE_HOME", str(folder))
    return folder


@pytest.fixture
def model():
    scripted = ScriptedModel()
    with serve(scripted) as url:
        scripted.url = f"{url}/v1"
        scripted.options = ("--model", "openai/scripted", "--api-base", scripted.url)
        yield scripted


@pytest.fixture
def ask(model):
    """Translate names through the scripted model."""

    def translate(dishes, **options):
        return translate_dishes(
            dishes, Settings(**{"model": "openai/scripted", "api_base": model.url, **options})
        )

    return translate


@pytest.fixture
def offline():
    return lambda dish, **options: translate_dishes([dish], Settings(**options)).results[0]


@pytest.fixture
def many_dishes():
    methods = ["清蒸", "红烧", "白灼", "椒盐", "干锅", "铁板", "香煎", "酥炸", "咖喱", "黑椒"]
    sides = ["土豆", "茄子", "西兰花", "南瓜", "芹菜", "莲藕", "山药", "芦笋", "冬瓜", "木耳"]
    mains = ["牛肉", "羊肉", "鸡翅", "鸭片", "大虾", "鱿鱼", "带子", "鲈鱼", "排骨", "豆腐"]
    return ["".join(words) for words in itertools.product(methods, sides, mains)]


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(monkeypatch, capfd, tmp_path):
    """Run the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["transcreate", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        return Finished(exit_.value.code, *capfd.readouterr())

    return run
