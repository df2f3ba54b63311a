"""How many of MOTBench's dishes are read off their photos: python -m benchmarks.photos_accuracy FOLDER.

FOLDER has the photos and labels.jsonl, with `image`, `name` and `prices` for each dish. Every third photo by
name, from the second, is held out: its errors are not to be read.
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from transcreate.agent import InputError, Settings, translate_menu

from .photos_scoring import NEAR, Label, score


def main(folder: Path) -> None:
    labels: defaultdict[str, list[Label]] = defaultdict(list)
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        labels[label["image"]].append(label)
    totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as home:
        for at, image in enumerate(sorted(labels)):
            try:
                results = translate_menu(folder / image, settings=Settings(home=Path(home))).results
            except InputError:
                results = ()
            dishes, ok = [r.dish for r in results], [r.status == "ok" for r in results]
            for names, least in (("exact", 1.0), ("near", NEAR)):
                for photos in ("held out" if at % 3 == 1 else "tuned on", "all"):
                    totals[photos, names].update(score(labels[image], dishes, ok, least))
    for (photos, names), counts in sorted(totals.items()):
        dishes = counts.pop("dishes")
        shares = ", ".join(f"{name} {count / dishes:.1%}" for name, count in counts.items())
        print(f"{photos}, {names} names, {dishes} dishes: {shares}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
