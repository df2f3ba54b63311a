"""How many real reference translations the meat check flags, and how many planted swaps it catches.

python -m benchmarks.meat_check TEST_SET...
"""

import argparse
import random
import re
from pathlib import Path

from transcreate.agent.dishes.meat_check import meat_complaints
from transcreate.agent.evidence import Evidence
from transcreate.eval import read_examples

MEATS = ("pork", "beef", "lamb", "chicken", "duck")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_sets", type=Path, nargs="+")
    dice = random.Random(0)
    for path in parser.parse_args().test_sets:
        flagged: list[bool] = []
        caught: list[bool] = []
        for example in read_examples(path):
            evidence = Evidence.of_name(example.source)
            for reference in map(str.lower, example.references):
                flagged.append(any(meat_complaints(evidence, reference)))
                # A swap is planted only in a reference that passes, or the catch would prove nothing.
                if not flagged[-1] and (meat := re.search(rf"\b(?:{'|'.join(MEATS)})\b", reference)):
                    other = dice.choice([name for name in MEATS if name not in reference] or ["goose"])
                    caught.append(any(meat_complaints(evidence, reference.replace(meat[0], other))))
        print(
            f"{path.name}: flags {sum(flagged)} of {len(flagged)} references ({sum(flagged) / len(flagged):.1%}); "
            f"catches {sum(caught)} of {len(caught)} swaps ({sum(caught) / len(caught):.1%})"
        )


if __name__ == "__main__":
    main()
