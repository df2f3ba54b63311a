import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest

DATA = "source,references\n炒饭,Fried Rice; Rice\n炒饭,Fried Rice\n孜然羊肉,Cumin Lamb\n"
SPEC = """metrics = ["comet", "chrf"]
data = [{name = "d", path = "data.csv"}]
system = [{name = "a"}, {name = "b"}]
"""

# Stands in for the two packages that the worker imports. A segment scores its reference's length.
STAND_INS = {
    "torch.py": """
from types import SimpleNamespace
cuda = SimpleNamespace(is_available=lambda: False)
load = lambda *_, **__: {"state_dict": {}}
""",
    "comet.py": """
from types import SimpleNamespace
def predict(batch, **_):
    with open("scored.log", "a") as log:
        log.write("segment\\n" * len(batch))
    return SimpleNamespace(scores=[len(segment["ref"]) / 100 for segment in batch])
def load_from_checkpoint(path):
    if open(path).read() == "damaged":
        raise RuntimeError("the checkpoint is damaged")
    return SimpleNamespace(predict=predict, named_parameters=list)
""",
}

TINY_CHECKPOINT = """
import os, torch, yaml, pytorch_lightning
from comet.models import RegressionMetric
from transformers import AutoConfig, AutoTokenizer
sizes = dict(hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=32)
AutoConfig.from_pretrained("FacebookAI/xlm-roberta-base", **sizes).save_pretrained("encoder")
AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base").save_pretrained("encoder")
torch.manual_seed(0)
model = RegressionMetric(pretrained_model=os.path.abspath("encoder"), load_pretrained_weights=False, hidden_sizes=[8])
os.makedirs("tiny/checkpoints")
saved = {"state_dict": model.state_dict(), "hyper_parameters": dict(model.hparams)}
torch.save(saved | {"pytorch-lightning_version": pytorch_lightning.__version__}, "tiny/checkpoints/model.ckpt")
yaml.safe_dump(dict(model.hparams) | {"class_identifier": "regression_metric"}, open("tiny/hparams.yaml", "w"))
"""
CALLED_DIRECTLY = """
import json, sys, comet
model = comet.load_from_checkpoint("tiny/checkpoints/model.ckpt")
json.dump(model.predict(json.load(sys.stdin), gpus=0, progress_bar=False).scores, open("direct.json", "w"))
"""


@pytest.fixture
def run(cli):
    Path("data.csv").write_text(DATA, encoding="utf-8")
    Path("spec.toml").write_text(SPEC)

    def finish(checkpoint):
        finished = cli("eval", "run", "spec.toml", "--comet-model", checkpoint, "--json")
        report = json.loads(finished.out)
        return (
            finished,
            report,
            {m["metric"]: m["lines"][0]["scores"]["overall"]["value"] for m in report["scores"]},
        )

    return finish


@pytest.fixture
def stand_in(run, monkeypatch, tmp_path):
    venv.create("env")
    for name, code in STAND_INS.items():
        (next(Path("env").rglob("site-packages")) / name).write_text(code)
    python = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    monkeypatch.setenv("TRANSCREATE_COMET_PYTHON", str(python))


def test_each_distinct_segment_is_scored_once_and_the_best_reference_counts(run, stand_in):
    Path("model.ckpt").write_text("weights")
    assert [run("model.ckpt")[2]["comet"] for _ in range(2)] == pytest.approx([10, 10])
    assert Path("scored.log").read_text().count("segment") == 3
    Path("model.ckpt").write_text("retrained weights")
    run("model.ckpt")
    assert Path("scored.log").read_text().count("segment") == 6


def test_when_comet_cannot_load_the_run_says_why_and_keeps_its_translations(run, stand_in):
    Path("model.ckpt").write_text("damaged")
    finished, report, scores = run("model.ckpt")
    assert (finished.status, list(scores)) == (1, ["chrf"])
    assert "the checkpoint is damaged" in finished.err
    assert report["run"]["data"][0]["systems"][0]["predictions"][0]["translation"] == "Fried Rice"


@pytest.mark.comet
def test_the_real_package_gives_what_calling_it_directly_gives(run, home):
    Path("empty.ckpt").write_text("not a checkpoint")
    assert "Installing COMET" in run("empty.ckpt")[0].err
    python = home / "comet" / "bin" / "python"
    subprocess.run([python, "-c", TINY_CHECKPOINT], check=True)
    _, report, scores = run("tiny")
    (data,) = report["run"]["data"]
    pairs = zip(data["examples"], data["systems"][0]["predictions"], strict=True)
    segments = [
        {"src": e["source"], "mt": p["translation"], "ref": ref} for e, p in pairs for ref in e["references"]
    ]
    subprocess.run([python, "-c", CALLED_DIRECTLY], input=json.dumps(segments), text=True, check=True)
    first, second, *rest = json.loads(Path("direct.json").read_text())
    assert scores["comet"] == pytest.approx(100 * (max(first, second) + sum(rest)) / 3, abs=1e-4)
