"""Reading photos against RapidOCR alone, in turns: python -m benchmarks.photos_speed PHOTO...

Both have their models loaded, and each photo's better time of two is taken.
"""

import os
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median

from transcreate.documents import read_menu


def timed(read: Callable[[str], object], photo: str) -> tuple[float, float]:
    wall, processor = time.perf_counter(), time.process_time()
    read(photo)
    return time.perf_counter() - wall, time.process_time() - processor


def main(photos: Sequence[str]) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from rapidocr import RapidOCR

    readers = [read_menu, RapidOCR(params={"Global.log_level": "error"})]
    for read in readers:
        read(photos[0])
    times = []
    for photo in photos:
        turns = [[timed(read, photo) for read in readers] for _ in range(2)]
        times.append([min(own) for own in zip(*turns, strict=True)])
    for at, clock in enumerate(("wall", "processor")):
        ratios = [ours[at] / peers[at] for ours, peers in times]
        ours, peers = (median(pair[side][at] for pair in times) for side in (0, 1))
        print(
            f"{clock} time: median {median(ratios):.2f}, worst {max(ratios):.2f}; {ours:.1f} s against {peers:.1f} s"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
