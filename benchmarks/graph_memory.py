"""Import many copies of a graph, each under new ids and half under new names, and query the result.

python -m benchmarks.graph_memory entities.jsonl.gz XC_TRANSLATE.jsonl
"""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

from . import measure

QUERY = """
import sys
from transcreate.agent import Settings, retrieve
from transcreate.eval import read_examples
assert any(retrieve([example.source for example in read_examples(sys.argv[1])], Settings(to="de", {})))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entities", type=Path)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        large = Path(home, "large.jsonl")
        with gzip.open(options.entities) as lines, large.open("w", encoding="utf-8") as file:
            for record in map(json.loads, lines):
                for copy in range(options.copies):
                    labels = {code: name + f" {copy}" * (copy % 2) for code, name in record["labels"].items()}
                    print(
                        json.dumps(record | {"id": f"{record['id']}{copy:03}", "labels": labels}), file=file
                    )
        runs = {"import": measure.transcreate("kg", "import", large, home=home)}
        for name, chosen in (
            ("the graph alone", 'tagger=False, encoder="none"'),
            ("with tagger and encoder", ""),
        ):
            measure.python("-c", QUERY.format(chosen), options.sentences, home=home)  # Converts the models.
            runs[f"query, {name}"] = measure.python("-c", QUERY.format(chosen), options.sentences, home=home)
        for name, run in runs.items():
            print(f"{name}: {run.seconds:.1f} s, {run.megabytes:.0f} MB")
        print(f"on disk: {Path(home, 'entities.sqlite').stat().st_size / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
