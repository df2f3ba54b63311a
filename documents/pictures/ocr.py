"""A picture's text. It is searched twice, because the detector misses different lines at different shapes."""

import math
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import median

import numpy as np
from PIL import Image

from ..layout.geometry import Line
from .engine import Pixels, Quad, detect
from .merging import merge
from .orientation import find_turn
from .strips import read_lines

_SHORTEST_SIDE, _MOST_PIXELS, _LONGEST_SIDE = 736, 2_400_000, 6000
# Drawn out downwards, a list of short names is no longer taken for vertical text.
_STRETCH = 2.0
_BEST_TYPE_HEIGHT = 34
_MOST_THREADS = 8
# What the second search may cost, so that the whole takes well under twice RapidOCR's own time.
_SPARE_SHARE, _SPARE_PIXELS_PER_LINE = 0.6, 25_000


@dataclass(frozen=True)
class Scan:
    """`pixels` have been turned upright, by `turn` degrees anticlockwise, and `lines` are placed on them."""

    pixels: Pixels
    turn: int
    lines: Sequence[Line]


def scan(image: Image.Image) -> Scan:
    pixels = np.ascontiguousarray(np.asarray(image)[:, :, ::-1])
    area = image.width * image.height
    largest = min(math.sqrt(_MOST_PIXELS / area), _LONGEST_SIDE / max(image.size))
    scale = min(max(1, _SHORTEST_SIDE / min(image.size)), largest)
    quads = detect(pixels, scale, scale)
    if turn := find_turn(pixels, quads):
        quads = [_turned(quad, turn, *image.size) for quad in quads]
        pixels = np.ascontiguousarray(np.rot90(pixels, turn // 90))
    first = _read(pixels, quads)
    if not first:
        return Scan(pixels, turn, [])
    spare = min(_SPARE_SHARE * area * scale**2 + _SPARE_PIXELS_PER_LINE * len(first), 1.3 * _MOST_PIXELS)
    type_height = median(glyph.box.height for line in first for glyph in line.glyphs)
    y_scale = min(_BEST_TYPE_HEIGHT / type_height, math.sqrt(spare * _STRETCH / area))
    return Scan(pixels, turn, merge(first, _read(pixels, detect(pixels, y_scale / _STRETCH, y_scale))))


def _read(pixels: Pixels, quads: Iterable[Quad]) -> list[Line]:
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return [line for lines in pool.map(partial(read_lines, pixels), quads) for line in lines]


def _turned(quad: Quad, turn: int, width: int, height: int) -> Quad:
    for _ in range(turn // 90):
        quad = np.roll(np.stack([quad[:, 1], width - quad[:, 0]], axis=1), -1, axis=0)
        width, height = height, width
    return quad
