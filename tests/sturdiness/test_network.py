"""The audit hook sees Python's sockets, and not those that a compiled library opens itself."""

from pathlib import Path
from signal import SIGKILL

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "menu.csv"


def test_the_watch_notices_a_connection(suffer, model):
    finished = suffer("forbid_network", "", "doctor", "--api-base", model.url)
    assert finished.returncode == -SIGKILL
    assert "NETWORK" in finished.stderr


@pytest.mark.parametrize(
    ("command", "printed"),
    [(("menu", EXAMPLE), "Cold Dishes"), (("explain", "东坡肉"), "Dongpo"), (("doctor",), "not tried")],
    ids=["menu", "explain", "doctor"],
)
def test_a_default_run_opens_no_connection(suffer, command, printed):
    finished = suffer("forbid_network", "", *command)
    assert finished.returncode == 0, finished.stderr
    assert printed in finished.stdout


def test_nor_does_reading_a_photo(suffer):
    from drawing import column, photo

    photo(column(20, 20, [("麻婆豆腐", "22元")]), size=(300, 80)).save("menu.png")
    finished = suffer("forbid_network", "", "menu", "menu.png")
    assert finished.returncode == 0, finished.stderr
    assert "Mapo Tofu" in finished.stdout


def test_nor_does_text_with_a_model_that_is_downloaded(suffer, write, tmp_path, monkeypatch):
    import tiny_models

    cached = tmp_path / "hub" / "models--own--tiny"
    tiny_models.nllb(cached / "snapshots" / ("0" * 40))
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text("0" * 40)
    monkeypatch.setenv("HF_HUB_CACHE", str(cached.parent))
    options = ("--from", "en", "--to", "de", "--nmt", "own/tiny", "--no-tagger", "--format", "jsonl")
    finished = suffer("forbid_network", "", "text", write("in.txt", ["Good day."]), *options)
    assert "Converting own/tiny" in finished.stderr
    assert finished.returncode >= 0, finished.stderr
    assert '"Good day."' in finished.stdout
