"""Time the offline engine: one dish from a cold start against importing litellm, and then in bulk.

python -m benchmarks.offline_speed DISHES.csv
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from transcreate.eval import read_examples

RUNS = 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dishes", type=Path)
    parser.add_argument("--bulk", type=int, default=20_000, help="how many names to make by recombining them")
    options = parser.parse_args()
    names, dice = [example.source for example in read_examples(options.dishes)], random.Random(0)
    with tempfile.TemporaryDirectory() as home:
        # The price list is not fetched, which only makes the peer faster.
        environment = os.environ | {"TRANSCREATE_HOME": home, "LITELLM_LOCAL_MODEL_COST_MAP": "True"}

        def seconds(*arguments: str, text: str = "") -> float:
            started = time.perf_counter()
            subprocess.run(
                [sys.executable, *arguments],
                input=text.encode(),
                env=environment,
                capture_output=True,
                check=True,
            )
            return time.perf_counter() - started

        menu = ("-m", "transcreate.app", "menu", "-", "--format", "jsonl")
        pairs = [
            (seconds(*menu, text=name), seconds("-c", "import litellm")) for name in dice.sample(names, RUNS)
        ]
        ours, peer = zip(*pairs, strict=True)
        middle, slowest, theirs = statistics.median(ours), max(ours), statistics.median(peer)
        print(f"one dish: median {middle:.2f} s, slowest {slowest:.2f} s; import litellm: {theirs:.2f} s")
        print(f"as a share of that: median {middle / theirs:.2f}, slowest {slowest / theirs:.2f}")
        bulk = "\n".join(dice.choice(names)[:2] + dice.choice(names) for _ in range(options.bulk))
        print(f"{options.bulk} names: {options.bulk / seconds(*menu, text=bulk):.0f} a second")


if __name__ == "__main__":
    main()
