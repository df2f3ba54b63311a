"""Draw sentences with no names or figures from the Ding dictionary, and count the entities forced into them.

python -m benchmarks.ordinary_sentences /usr/share/trans/de-en FOLDER

The dictionary is Debian's package trans-de-en. FOLDER gets ordinary.jsonl, a test set of 1,000, and
parallel.tsv for training. The 2,000 between them are for development.
"""

import argparse
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from transcreate.agent import Settings, translate_text

SENTENCE = re.compile(r"[A-ZÄÖÜ][\w ,’'-]+[.?!]")
NAME_OR_FIGURE = re.compile(r"(?<!^)\b(?!I\b)[A-Z]|\d")


def examples(dictionary: Path) -> Iterator[tuple[str, str]]:
    for line in dictionary.read_text(encoding="utf-8").split("\n"):
        german, _, english = (side.split(" | ") for side in line.partition(" :: "))
        for pair in (
            zip(english, german, strict=True) if len(english) == len(german) and line[:1] != "#" else ()
        ):
            source, target = (side.split("; ")[0].strip() for side in pair)
            if SENTENCE.fullmatch(source) and SENTENCE.fullmatch(target) and len(source.split()) >= 6:
                yield source.replace("’", "'"), target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--nmt", default="google-t5/t5-small")
    options = parser.parse_args()
    pairs = sorted(dict(reversed([*examples(options.dictionary)])).items())
    random.Random(0).shuffle(pairs)
    plain = [pair for pair in pairs if not NAME_OR_FIGURE.search(pair[0])]
    test = [json.dumps({"source": source, "reference": target}) for source, target in plain[:1_000]]
    options.folder.mkdir(exist_ok=True)
    (options.folder / "ordinary.jsonl").write_text("\n".join(test))
    (options.folder / "parallel.tsv").write_text("\n".join(map("\t".join, plain[3_000:])), encoding="utf-8")
    text = "\n".join(source for source, _ in plain[:1_000])
    lines = translate_text(text, Settings(source="en", to="de", nmt=options.nmt)).lines
    forced = [[(entity.text, entity.origin) for entity in line.entities] for line in lines if line.entities]
    print(f"{len(forced)} of {len(lines)} sentences got an entity:", *forced)


if __name__ == "__main__":
    main()
