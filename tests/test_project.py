import ast
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOP_DOWN = ["app", "eval", "agent", "prompts", "recipes_db", "documents", "lexicon"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("folder", TOP_DOWN)
def test_a_folder_imports_only_from_those_below_it(folder):
    imported = {
        (node.module or node.names[0].name).split(".")[0]
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level == len(path.relative_to(ROOT).parts)
    }
    assert imported <= set(TOP_DOWN[TOP_DOWN.index(folder) + 1 :])
    assert imported or folder == TOP_DOWN[-1]


def test_the_docs_use_only_commands_and_options_that_exist(cli):
    lines = [line for block in blocks("sh") for line in block.splitlines() if line.startswith("transcreate ")]
    assert lines
    for line in lines:
        words = shlex.split(line, comments=True)[1:]
        command = words[: 1 if words[0] in ("menu", "explain", "compare", "text", "serve") else 2]
        usage = cli(*command, "--help")
        assert usage.status == 0, line
        assert all(re.search(rf"{word}\b", usage.out) for word in words if word.startswith("--")), line


def test_the_docs_python_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("examples").mkdir()
    Path("examples/menu.csv").write_bytes((ROOT / "examples" / "menu.csv").read_bytes())
    for block in blocks("python"):
        exec(block, {})
    assert Path("bilingual.xlsx").exists()
