"""Which way up a picture is, going by which way its longest lines can be read."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...lexicon import has_chinese
from ..layout.geometry import Box
from .engine import Pixels, Quad, cut_strip, recognise, sides
from .strips import is_tall, quad_of, read_line

_SAMPLE = 12
_PLAINLY_LEGIBLE = 0.95


def find_turn(pixels: Pixels, quads: Sequence[Quad]) -> int:
    """The degrees, anticlockwise, that set it upright."""
    long = [quad for quad in quads if max(sides(quad)) > 2 * min(sides(quad))]
    votes: Counter[int] = Counter()
    for quad in long[:: max(len(long) // _SAMPLE, 1)]:
        quarter = int(is_tall(quad))
        legible = _legibility(pixels, quad, quarter)
        if legible < _PLAINLY_LEGIBLE and (flipped := _legibility(pixels, quad, quarter + 2)) > legible:
            legible, quarter = flipped, quarter + 2
        if legible > 0.8:
            votes[0 if quarter == 1 and _is_vertical_text(pixels, quad) else quarter] += 1
    return 90 * max(range(4), key=votes.__getitem__)


def _legibility(pixels: Pixels, quad: Quad, quarter: int) -> float:
    characters = recognise(cut_strip(pixels, np.roll(quad, -quarter, axis=0)))
    return float(np.mean([character.confidence for character in characters])) if len(characters) > 1 else 0.0


def _is_vertical_text(pixels: Pixels, quad: Quad) -> bool:
    """The recogniser reads a column and a line on its side alike, but only a column's characters one by one."""
    line, width = read_line(pixels, quad), sides(quad)[0]
    glyphs = [glyph for glyph in line.glyphs if has_chinese(glyph.text)][:3] if line else []
    cells = (quad_of(Box.centred(glyph.box.x, glyph.box.y, width, width)) for glyph in glyphs)
    alone = ("".join(character.text for character in recognise(cut_strip(pixels, cell))) for cell in cells)
    return sum(text == glyph.text for text, glyph in zip(alone, glyphs, strict=True)) * 2 > len(glyphs)
