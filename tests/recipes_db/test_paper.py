import json
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rank_bm25 import BM25Okapi

from transcreate.recipes_db import RecipeStore, import_recipes

WORDS = ["salt", "wok", "tofu", "pork", "leek", "rice", "broth"]
PHRASES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=9)


def build(folder, *imports):
    """Each import is a list of (title, steps), and adds its own rows of postings."""
    for recipes in filter(None, imports):
        records = ({"name": name, "recipeInstructions": [steps]} for name, steps in recipes)
        (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, records)))
        import_recipes(folder / "recipes.db", [folder / "corpus.jsonl"])
    return RecipeStore(folder / "recipes.db")


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(PHRASES, min_size=1, max_size=12), PHRASES, st.lists(st.sampled_from(WORDS), max_size=2))
def test_scores_are_rank_bm25s_weighted_and_penalised(steps, name, span):
    documents = [[f"title{number}", *words] for number, words in enumerate(steps)]
    reference = BM25Okapi(documents)
    scores = 15 * reference.get_scores(set(name)) + 3 * reference.get_scores(set(span))
    scores /= 1 + abs(np.array(reference.doc_len) - reference.avgdl) / reference.avgdl
    with_span = [at for at, words in enumerate(steps) if span and set(span) <= set(words)]
    pool = with_span or [at for at, words in enumerate(steps) if {*name, *span} & set(words)] or [0]

    recipes = [(title, ", ".join(words)) for title, *words in documents]
    with tempfile.TemporaryDirectory() as folder, build(Path(folder), recipes[:5], recipes[5:]) as store:
        hit = store.search_as_paper(" ".join(name), [" ".join(span)])
    assert hit.match == ("csi" if with_span else "nearest")
    assert hit.score == pytest.approx(scores[pool].max())
    assert hit.score == pytest.approx(scores[int(hit.recipe.name.removeprefix("title"))])


def test_the_name_comes_first_then_the_span_then_anything(tmp_path):
    recipes = [
        ("东坡肉", "五花肉切块，加黄酒焖两小时"),
        ("东坡肉盖饭", "东坡肉切片，东坡肉盖在米饭上"),
        ("清蒸鲈鱼", "鲈鱼蒸八分钟"),
        ("炒青菜", "青菜大火快炒"),
        ("蛋花汤", "水开后淋入蛋液"),
    ]
    with build(tmp_path, recipes) as store:

        def top(name, *spans):
            hit = store.search_as_paper(name, spans)
            return hit.recipe.name[:3], hit.match

        assert store.search_as_paper("東坡肉", ["東坡"]).recipe.instructions == (recipes[0][1],)
        assert top("东坡肉") == ("东坡肉", "dish")
        assert top("东坡鲈鱼", "东坡") == ("东坡肉", "csi")
        assert top("红烧鲈鱼") == ("清蒸鲈", "nearest")
        assert top("可乐")[1] == "nearest"
