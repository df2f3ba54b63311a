import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOP_DOWN = ["app", "eval", "agent", "prompts", "recipes_db", "documents", "lexicon"]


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
