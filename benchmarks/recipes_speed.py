"""Time the recipe store against bm25s and rank-bm25, side by side, on a corpus grown from real recipes.

    python benchmarks/recipes_speed.py RECIPE_FOLDER MENU_NAMES.csv --recipes 100000

Each contender runs in a process of its own, so that its peak memory is its own. All three get the same
words from the same segmenter. Times are CPU time; no query is asked twice of one process.
"""

import argparse
import csv
import gzip
import json
import random
import resource
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib import import_module
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median
from time import process_time
from typing import Any, NamedTuple

import rjieba

from transcreate.lexicon import INGREDIENTS, has_chinese, load_lexicon, normalise, parse
from transcreate.recipes_db import RecipeStore, import_recipes
from transcreate.recipes_db.bm25 import words
from transcreate.recipes_db.names import exact_key

BEFORE = [
    "超下饭的",
    "家常",
    "懒人",
    "妈妈的",
    "秘制",
    "零失败",
    "好吃到哭！",
    "宝宝爱吃的",
    "川味",
    "广式",
    "香辣",
]
AFTER = ["（家常版）", "的做法", "🔥", "～简单快手", "（少油）", "盖饭", "面", "煲", "｜新手必学"]
WARM_UP = 20
RANK_BM25_QUERIES = 40


class Query(NamedTuple):
    name: str
    spans: list[str]


Queries = dict[str, list[Query]]
Timings = dict[str, list[float]]


def real_recipes(folder: Path) -> list[dict[str, Any]]:
    lines = (
        line
        for path in sorted(folder.glob("*.jsonl.gz"))
        for line in gzip.decompress(path.read_bytes()).splitlines()
    )
    return [json.loads(line) for line in lines]


def grow_corpus(real: list[dict[str, Any]], size: int, path: Path, rng: random.Random) -> set[str]:
    """Write the real recipes, then copies under varied names, and return the titles' keys."""
    foods = [
        word
        for word, senses in load_lexicon().terms.items()
        if senses[0].role in INGREDIENTS and len(word) > 1
    ]
    titles: set[str] = set()
    with path.open("w", encoding="utf-8") as file:
        for number in range(size):
            recipe = real[number % len(real)]
            if number >= len(real):
                name = "".join(
                    (
                        rng.choice(BEFORE) * (rng.random() < 0.4),
                        rng.choice(foods) * (rng.random() < 0.5),
                        recipe["name"],
                        rng.choice(AFTER) * (rng.random() < 0.4),
                    )
                )
                steps = [
                    *recipe["recipeInstructions"],
                    f"静置{number // len(real)}分钟",
                ]  # Or it is a duplicate.
                recipe = {**recipe, "name": name, "recipeInstructions": steps}
            titles.add(exact_key(recipe["name"]))
            print(json.dumps(recipe, ensure_ascii=False), file=file)
    return titles


def prepare(options: argparse.Namespace, corpus: Path) -> Queries:
    """Names that are a recipe's title, and menu names that are not, with the lexicon's CSIs as spans."""
    rng, real = random.Random(options.seed), real_recipes(options.folder)
    titles = grow_corpus(real, options.recipes, corpus, rng)
    with options.menu_names.open(encoding="utf-8-sig") as file:
        menu = {row[options.column] for row in csv.DictReader(file)}
    groups = {
        "with a recipe": {recipe["name"] for recipe in real[: options.recipes] if recipe["name"].isalpha()},
        "without": {name for name in menu if exact_key(name) not in titles},
    }
    return {
        group: [
            Query(name, [part.text for part in parse(name) if part.term.level or part.role == "unknown"])
            for name in rng.sample(sorted(filter(has_chinese, names)), options.queries + WARM_UP)
        ]
        for group, names in groups.items()
    }


def time_queries(search: Callable[[Query], object], queries: Queries, most: int | None = None) -> Timings:
    def seconds(query: Query) -> float:
        start = process_time()
        search(query)
        return process_time() - start

    return {group: [seconds(query) for query in asked[:most]][WARM_UP:] for group, asked in queries.items()}


def documents(corpus: Path) -> Iterator[list[str]]:
    """The store's words, with each distinct token normalised once, as the store does it."""
    key = cache(exact_key)
    with corpus.open(encoding="utf-8") as file:
        for recipe in map(json.loads, file):
            text = "\n".join([normalise(recipe["name"]), *recipe["recipeInstructions"]])
            yield list(filter(None, map(key, rjieba.cut_for_search(text))))


def run_import(corpus: Path, store: Path) -> tuple[float, Timings]:
    import_module("sqlite_utils")  # No contender's clock includes loading its libraries.
    start = process_time()
    import_recipes(store, [corpus])
    return process_time() - start, {}


def run_store(store: Path, method: str, queries: Queries) -> tuple[None, Timings]:
    with RecipeStore(store) as recipes:
        return None, time_queries(lambda query: getattr(recipes, method)(*query), queries)


def run_bm25s(corpus: Path, queries: Queries) -> tuple[float, Timings]:
    import bm25s

    start = process_time()
    vocabulary: defaultdict[str, int] = defaultdict(count().__next__)
    ids = [list(map(vocabulary.__getitem__, document)) for document in documents(corpus)]
    index = bm25s.BM25()
    index.index((ids, dict(vocabulary)), show_progress=False)
    seconds = process_time() - start
    return seconds, time_queries(
        lambda query: index.retrieve([words(query.name)], k=5, show_progress=False), queries
    )


def run_rank_bm25(corpus: Path, queries: Queries) -> tuple[float, Timings]:
    from rank_bm25 import BM25Okapi

    start = process_time()
    index = BM25Okapi(documents(corpus))
    seconds = process_time() - start
    most = WARM_UP + RANK_BM25_QUERIES
    return seconds, time_queries(lambda query: index.get_scores(words(query.name)).argmax(), queries, most)


def with_peak_memory(job: Callable[..., Any], *arguments: object) -> tuple[Any, int]:
    return job(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def alone(job: Callable[..., Any], *arguments: object) -> tuple[Any, int]:
    """The job's result from a new process, and that process's peak memory in MB."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(with_peak_memory, job, *arguments).result()


def compare(options: argparse.Namespace, scratch: Path) -> None:
    corpus, store = scratch / "corpus.jsonl", scratch / "recipes.db"
    queries, _ = alone(prepare, options, corpus)
    jobs = {
        "import": (run_import, corpus, store),
        "default": (run_store, store, "search", queries),
        "paper": (run_store, store, "search_as_paper", queries),
        "bm25s": (run_bm25s, corpus, queries),
        "rank-bm25": (run_rank_bm25, corpus, queries),
    }
    means: dict[str, dict[str, float]] = {}
    for label in (label for label in jobs if label not in options.skip):
        (seconds, timings), megabytes = alone(*jobs[label])
        means[label] = {group: fmean(times) for group, times in timings.items()}
        print(f"{label}: peak {megabytes} MB" + (f", indexed in {seconds:.1f} s" if seconds else ""))
        for group, times in timings.items():
            print(
                f"  {group}: mean {fmean(times) * 1e3:.3f} ms, median {median(times) * 1e3:.3f} ms",
                flush=True,
            )
    print(f"corpus {corpus.stat().st_size >> 20} MB, store {store.stat().st_size >> 20} MB")
    for ours in ("default", "paper"):
        for peer in sorted(means.keys() & {"bm25s", "rank-bm25"}):
            ratios = (f"{means[peer][group] / mean:.1f}x {group}" for group, mean in means[ours].items())
            print(f"{ours} against {peer}: {', '.join(ratios)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="a folder of *.jsonl.gz in XiaChuFang's format")
    parser.add_argument("menu_names", type=Path, help="a CSV file of dish names from menus")
    parser.add_argument("--column", default="chinese_name")
    parser.add_argument("--recipes", type=int, default=100_000)
    parser.add_argument("--queries", type=int, default=500, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--skip", nargs="*", default=[], choices=["bm25s", "rank-bm25"])
    with tempfile.TemporaryDirectory() as scratch:
        compare(parser.parse_args(), Path(scratch))


if __name__ == "__main__":
    main()
