"""How often the top hit is the dish asked for, over every title of a corpus, in both scripts.

python benchmarks/recipes_accuracy.py RECIPE_FOLDER
"""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

from opencc import OpenCC

from transcreate.lexicon import has_chinese
from transcreate.recipes_db import RecipeStore, import_recipes


def letters(title: str) -> str:
    return "".join(filter(str.isalnum, title)).casefold()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="a folder of *.jsonl.gz in XiaChuFang's format")
    files = sorted(parser.parse_args().folder.glob("*.jsonl.gz"))
    lines = (line for path in files for line in gzip.decompress(path.read_bytes()).splitlines())
    names = sorted(filter(has_chinese, {json.loads(line)["name"] for line in lines}))
    simplify = OpenCC("t2s").convert
    scripts = {"as written": str, "Traditional": OpenCC("s2t").convert, "Taiwan": OpenCC("s2tw").convert}
    with tempfile.TemporaryDirectory() as scratch:
        print(import_recipes(Path(scratch, "recipes.db"), files))
        with RecipeStore(Path(scratch, "recipes.db")) as store:
            searches = {
                "default": lambda name: next(iter(store.search(name)), None),
                "paper": store.search_as_paper,
            }
            for mode, search in searches.items():
                for script, convert in scripts.items():
                    hits = ((name, search(convert(name))) for name in names)
                    right = sum(
                        hit is not None and letters(simplify(hit.recipe.name)) == letters(simplify(name))
                        for name, hit in hits
                    )
                    print(f"{mode}, {script}: {right / len(names):.2%} of {len(names):,} names")


if __name__ == "__main__":
    main()
