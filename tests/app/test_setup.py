import socket
import subprocess
import sys

import pytest

from transcreate.agent import Settings, import_book


@pytest.fixture
def dish(tmp_path):
    (tmp_path / "menu.txt").write_text("清炒茄子\n", encoding="utf-8")
    return "menu", "menu.txt", "--format", "jsonl"


def test_a_config_file_sets_defaults_that_the_command_line_outranks(cli, home, dish, model, monkeypatch):
    (home / "config.toml").write_text(
        f'model = "openai/scripted"\napi_base = "{model.url}"\nlocale = "en-US"\n'
        '[menu]\nstrategy = "baseline"\npaper = "Letter"\n'
    )
    assert cli(*dish).records[0]["engine"] == "openai/scripted (baseline)"
    assert "Eggplant" in cli(*dish, "--model", "offline").out
    assert "Aubergine" in cli(*dish, "--model", "offline", "--locale", "en-GB").out
    assert "openai/scripted" in cli("compare", "清炒茄子").out
    monkeypatch.setenv("TRANSCREATE_MODEL", "offline")
    assert cli(*dish).records[0]["engine"] == "offline"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('modle = "x"', "sets modle, which is no such option"),
        ("[kg.import]\nlimit = 3", "sets kg.import.limit"),
        ("[nothing]\na = 1", "sets nothing"),
        ("model = ", "is not valid TOML"),
        ('max-cost = "lots"', "--max-cost"),
    ],
)
def test_a_mistake_in_the_config_file_is_named(cli, home, dish, text, said):
    (home / "config.toml").write_text(text)
    done = cli(*dish)
    assert (done.status, said in done.err) == (2, True)


def test_doctor_reports_without_a_connection_and_without_a_key(cli, tmp_path, home, monkeypatch):
    (tmp_path / "a.csv").write_text("chinese,english\n茄子,Brinjal\n", encoding="utf-8")
    import_book("glossary", [tmp_path / "a.csv"], Settings(restaurant="Lotus"))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection was opened"))
    done = cli("doctor")
    assert done.status == 0 and "very-secret" not in done.out
    assert all(
        said in done.out
        for said in ("1 approved for 1 restaurant", "OPENAI_API_KEY", "see transcreate kg import")
    )
    (home / "workspace.sqlite").write_bytes(b"scribble" * 100)
    assert cli("doctor").status == 1


def test_doctor_tries_a_server_and_sends_it_nothing(cli):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        assert f"{address} answers" in cli("doctor", "--api-base", f"http://{address}/v1").out
        with server.accept()[0] as connection:
            assert connection.recv(100) == b""
    assert "does not answer" in cli("doctor", "--api-base", f"http://{address}/v1").out


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ("documents", "menu photo.png"),
        ("documents", "menu scan.pdf"),
        ("documents", "menu menu.docx"),
        ("documents", "menu menu.txt -o menu.pdf"),
        ("neural", "text menu.txt --from zh --to en"),
        ("online", "menu menu.txt --online"),
        ("ray", "menu menu.txt --ray local"),
        ("train", "kg train-retriever menu.txt --out m"),
    ],
)
def test_a_missing_extra_names_its_install_command(dish, tmp_path, extra, arguments):
    """In a process of its own, where nothing has imported the extras yet."""
    for name in ("photo.png", "scan.pdf", "menu.docx"):
        (tmp_path / name).write_text("content")
    absent = "cv2 rapidocr pypdfium2 mammoth plutoprint torch ctranslate2 deepl ray accelerate".split()
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({absent})); import transcreate.app.main as m; m.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, f'pip install ".[{extra}]"' in done.stderr) == (2, True), done.stderr
