"""Inputs drawn at random from real data, and the data folders that hold its stores."""

import gzip
import random
import tempfile
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from transcreate.eval import read_examples

from . import measure
from .recipes_speed import grow_corpus, real_recipes

RECIPES = 100_000


@dataclass(frozen=True)
class Inputs:
    data: Path
    folder: Path
    seed: int
    api_base: str

    def file(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return self.folder / name

    def dishes(self, count: int) -> Path:
        """Distinct names: real food words, most with the start of another before them."""
        rows = (self.data / "dishes" / "thuocl_food_words.txt").read_text(encoding="utf-8").splitlines()
        words, dice = [row.split()[0] for row in rows if row.strip()], random.Random(self.seed + count)
        names = dict.fromkeys(dice.sample([word for word in words if len(word) > 3], min(count, 1_000)))
        while len(names) < count:
            names[dice.choice(words)[:2] + dice.choice(words)] = None
        return self.file(f"dishes-{count}.csv", ["菜名,价格", *(f"{name},38" for name in names)])

    @property
    def xc_translate(self) -> Path:
        return self.data / "entities" / "xc-translate"

    def sentences(self, count: int) -> Path:
        """XC-Translate's questions, numbered where there are too few to be distinct."""
        paths = sorted(self.xc_translate.glob("validation/*.jsonl"))
        known, dice = (
            sorted({e.source for path in paths for e in read_examples(path)}),
            random.Random(self.seed),
        )
        lines = (
            dice.sample(known, count)
            if count <= len(known)
            else [f"{n}: {dice.choice(known)}" for n in range(count)]
        )
        return self.file(f"sentences-{count}.txt", lines)

    @cache  # noqa: B019
    def corpus(self, count: int = RECIPES) -> Path:
        path = self.folder / f"recipes-{count}.jsonl"
        grow_corpus(real_recipes(self.data / "recipes"), count, path, random.Random(self.seed))
        return path

    def entities(self, count: int | None = None) -> Path:
        whole = self.data / "entities" / "entities.jsonl.gz"
        lines = gzip.decompress(whole.read_bytes()).decode().split("\n")[:count]
        return self.file(f"entities-{count}.jsonl", list(filter(None, lines)))

    def new_home(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    @cached_property
    def recipes_home(self) -> Path:
        measure.transcreate("recipes", "import", self.corpus(), home=(home := self.new_home()))
        return home

    @cached_property
    def graph_home(self) -> Path:
        measure.transcreate("kg", "import", self.entities(), home=(home := self.new_home()))
        return home
