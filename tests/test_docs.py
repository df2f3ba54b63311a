"""Every page's commands, run in order as a new user would, with local stand-ins for what is outside."""

import json
import re
import shlex
import shutil
from pathlib import Path

import drawing
import openpyxl
import pytest
import tiny_models
from loopback import Asked

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need GitHub, a provider's batch service, Wikidata or a cluster, and have tests of their own against stand-ins.
ELSEWHERE = re.compile(r"eval fetch|eval run table|batch (submit|status|collect)|--online|--ray")
ROWS = [
    ("宫保鸡丁", "Kung Pao Chicken", "38元"),
    ("麻婆豆腐", "Mapo Tofu", "22元"),
    ("清蒸鲈鱼", "Steamed Sea Bass", "68元"),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = (
        line.removeprefix("python bootstrap.py ")
        for block in blocks(page, "sh")
        for line in block.splitlines()
    )
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("transcreate ")]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    lessons = [("eng_Latn", "Good day.", "deu_Latn", "Guten Tag.")]
    return {
        "nllb|t5": tiny_models.teach(tiny_models.nllb(folder / "nllb"), lessons),
        "ner": tiny_models.encoder(folder / "tagger", labels=["O"]),
        "": tiny_models.encoder(folder / "encoder"),
    }


def write_files():
    shutil.copytree(ROOT / "examples", "examples")
    page = drawing.column(
        20, 30, [(f"{chinese} {english}", price) for chinese, english, price in ROWS], price_at=330
    )
    Path("scan.pdf").write_bytes(drawing.pdf(page, size=(400, 150)))
    drawing.photo(page, (400, 150)).save("photo.jpg")
    entities = [
        {"id": f"Q{n}", "labels": {"en": f"Night Train {n}", "de": f"Nachtzug {n}"}} for n in range(3)
    ]
    linked = [{"name": "Q1", "entityType": "entity"}]
    targets = [{"translation": "Guten Tag.", "mention": "Tag"}]
    recipe = {"name": "宫保鸡丁", "recipeIngredient": ["鸡肉"], "recipeInstructions": ["炒"]}
    files = {
        "entities.jsonl.gz latest-all.json.gz": "\n".join(map(json.dumps, entities)),
        "mintaka_train.json": json.dumps(
            [{"question": "Good day.", "translations": {"de": "Guten Tag."}, "questionEntity": linked}]
        ),
        "de_DE.jsonl": json.dumps(
            {"id": "1", "wikidata_id": "Q1", "source": "Good day.", "targets": targets, "target_locale": "de"}
        ),
        "recipe_corpus_full.json": json.dumps(recipe),
        "story.txt": "Good day.",
        "messages.txt": "你好。",
        "plain.tsv": "Good day.\tGuten Tag.",
        "terms.csv": "chinese,english\n豆腐,bean curd",
        "test.csv": "source,reference\n麻婆豆腐,Mapo Tofu",
        "out.jsonl": json.dumps({"source": "麻婆豆腐", "translation": "Mapo Tofu"}),
    }
    for names, text in files.items():
        for name in names.split():
            Path(name).write_text(text, encoding="utf-8")
    workbook = openpyxl.Workbook()
    for row in Path("examples/menu.csv").read_text(encoding="utf-8").splitlines():
        workbook.active.append(row.split(","))
    workbook.save("my-menu.xlsx")


def approve_everything(name):
    workbook = openpyxl.load_workbook(name)
    for header, *cells in workbook.active.columns:
        for cell in cells if header.value == "Approve (y)" else ():
            cell.value = "y"
    workbook.save(name)


@pytest.fixture
def newcomer(cli, model, models, monkeypatch):
    def answer(asked):
        if not isinstance(asked.prompt, str):
            return json.dumps({"dishes": []})
        return Asked.reply(asked)

    model.script = answer
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "a-key-for-the-stand-in")
    monkeypatch.setattr(
        "transcreate.agent.neural.hub.downloaded",
        lambda name: next(folder for pattern, folder in models.items() if re.search(pattern, name.lower())),
    )
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    write_files()
    return cli


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_a_pages_commands_run(newcomer, model, page):
    for words in commands(page):
        if ELSEWHERE.search(" ".join(words)):
            usage = newcomer(*words[: 1 if words[0] in ("menu", "text") else 2], "--help")
            assert all(re.search(rf"{word}\b", usage.out) for word in words if word.startswith("--")), words
            assert usage.status == 0
            continue
        if words[:2] == ["memory", "import"]:
            approve_everything(words[2])
        if words[:2] == ["eval", "compare"]:
            newcomer("eval", "run", "quick")  # In place of the page's second run, whose data is on GitHub.
        words = [model.url if word.startswith("http://127.0.0.1") else word for word in words]
        redirected = words.index(">") if ">" in words else len(words)
        done = newcomer(*words[:redirected], *(["--port", "0"] if words[0] == "serve" else []))
        assert done.status == 0, f"{shlex.join(words)}\n{done.err}"
        for name in words[redirected + 1 :]:
            Path(name).write_text(done.out, encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_a_pages_python_runs(newcomer, page, capfd):
    for block in blocks(page, "python"):
        exec(block, {})
    assert capfd.readouterr().out


def test_the_config_files_example_is_valid(cli, home):
    (home / "config.toml").write_text(blocks(ROOT / "docs" / "setup.md", "toml")[0])
    assert "openai/gpt-4o-mini" in cli("doctor").out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings
        ]
