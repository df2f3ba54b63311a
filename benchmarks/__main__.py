"""Time every feature through each of its interfaces, on a small and a large input, beside its peer.

python -m benchmarks DATA_FOLDER [--only FEATURE...]

DATA_FOLDER is laid out as docs/speed.md says. It prints a Markdown table.
"""

import argparse
import tempfile
from pathlib import Path

from tests.loopback import serve

from . import features
from .inputs import Inputs
from .model_speed import delaying

FEATURES = {
    "start": features.start,
    "recipes": features.recipes,
    "menu": features.offline_menu,
    "model": features.model_menu,
    "photo": features.photo,
    "graph": features.graph,
    "text": features.text,
    "score": features.score,
    "growth": features.growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=FEATURES, default=list(FEATURES))
    parser.add_argument("--seed", type=int, default=0, help="draws the inputs")
    options = parser.parse_args()
    print("| Feature | Input | Command line | Python | HTTP | Peer | Its time | Times as fast |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder, serve(delaying(per_request=0.5, per_token=0.01)) as url:
        inputs = Inputs(options.data.resolve(), Path(folder), options.seed, f"{url}/v1")
        for name in options.only:
            for row in FEATURES[name](inputs):
                print(row, flush=True)


if __name__ == "__main__":
    main()
