"""One detected line, read and put back on the page character by character."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..layout.geometry import Box, Glyph, Line
from .engine import STRIP_HEIGHT, Pixels, Quad, cut_strip, recognise, sides

_TALL, _SQUAT = 1.5, 0.3
_NARROW_GLYPH = 0.55


def is_tall(quad: Quad) -> bool:
    width, height = sides(quad)
    return height >= _TALL * width


def quad_of(box: Box) -> Quad:
    left, top, right, bottom = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def read_lines(pixels: Pixels, quad: Quad) -> list[Line]:
    """One line, or several if the detector ran short lines together, as it does a column of prices.

    Figures in a tall quad are always read row by row: on its side, the recogniser takes 88 for 8.
    """
    line, (width, height) = read_line(pixels, quad), sides(quad)
    whole = [line] if line else []
    has_figures = line is not None and any(map(str.isdigit, line.text))
    is_sure = line is not None and _sureness(whole) > 0.9 * len(line.glyphs)
    if height < _SQUAT * width or (is_sure and not (has_figures and height > 0.8 * width)):
        return whole
    rows = [row for cell in _rows(pixels, quad) if (row := _read(pixels, cell, vertical=False)).text.strip()]
    figures = sum(any(map(str.isdigit, row.text)) for row in rows)
    if len(rows) < 2 or _sureness(rows) < (0.8 if figures else 1.3) * _sureness(whole):
        return whole
    runs_down = all(len(row.glyphs) == 1 or row.text.isdigit() for row in rows)
    if runs_down and not (figures == len(rows) or sum(len(row.glyphs) > 1 for row in rows) > 1):
        # In a column, a glyph's width stands for its size.
        glyphs = (glyph for row in rows for glyph in row.glyphs)
        square = (replace(g, box=Box.centred(g.box.x, g.box.y, g.box.height, g.box.height)) for g in glyphs)
        return [Line(tuple(square), rows[0].angle, vertical=True)]
    return rows


def _sureness(lines: Sequence[Line]) -> float:
    return sum(glyph.confidence**2 for line in lines for glyph in line.glyphs)


def _rows(pixels: Pixels, quad: Quad) -> Iterator[Quad]:
    """The quad, cut wherever no ink crosses it."""
    strip = (
        cut_strip(pixels, np.roll(quad, -1, axis=0)).transpose(1, 0, 2)
        if is_tall(quad)
        else cut_strip(pixels, quad)
    )
    edges = _edge_strength(strip)
    changes = np.flatnonzero(np.diff(edges > edges.min() + 0.2 * np.ptp(edges), prepend=False, append=False))
    for start, end in changes.reshape(-1, 2):
        if end - start > STRIP_HEIGHT / 5:
            margin = (end - start) / 4
            top, bottom = (start - margin) / len(edges), (end + margin) / len(edges)
            left, right = quad[3] - quad[0], quad[2] - quad[1]
            corners = [
                quad[0] + left * top,
                quad[1] + right * top,
                quad[1] + right * bottom,
                quad[0] + left * bottom,
            ]
            yield np.array(corners, np.float32)


def read_line(pixels: Pixels, quad: Quad) -> Line | None:
    """A tall quad is vertical text, unless it reads better as one narrow character, as 1 does."""
    width, height = sides(quad)
    readings = [_read(pixels, np.roll(quad, -1, axis=0), vertical=True)] if is_tall(quad) else []
    if not readings or (height < 2.5 * width and len(readings[0].glyphs) < 2):
        readings.insert(0, _read(pixels, quad, vertical=False))
    best = max(readings, key=lambda line: sum(glyph.confidence for glyph in line.glyphs))
    return best if best.text.strip() else None


def _read(pixels: Pixels, quad: Quad, *, vertical: bool) -> Line:
    strip = cut_strip(pixels, quad)
    characters = recognise(strip)
    top, bottom = _inked_rows(strip, len(characters))
    across = (top + bottom) / 2
    start, end = quad[0] + (quad[3] - quad[0]) * across, quad[1] + (quad[2] - quad[1]) * across
    size = sides(quad)[1] * (bottom - top)
    glyphs: list[Glyph] = []
    for character in characters:
        x, y = map(float, start + (end - start) * character.along)
        length = size * (_NARROW_GLYPH if character.text.isascii() else 1)
        box = Box.centred(x, y, size, length) if vertical else Box.centred(x, y, length, size)
        glyphs.append(Glyph(character.text, box, character.confidence, character.rivals))
    across_x, across_y = map(float, end - start)
    angle = math.atan2(-across_x, across_y) if vertical else math.atan2(across_y, across_x)
    return Line(tuple(glyphs), angle, vertical)


def _edge_strength(strip: Pixels) -> NDArray[np.float32]:
    """For each row of pixels."""
    edges = np.abs(np.diff(strip.astype(np.int16), axis=1)).max(axis=2).astype(np.float32)
    return np.sqrt((edges**2).mean(axis=1))


def _inked_rows(strip: Pixels, characters: int) -> tuple[float, float]:
    """Where the type starts and ends, from 0 to 1. The detector's margin varies too much to compare sizes by."""
    profile = _edge_strength(strip)
    inked = profile > profile.min() + 0.25 * np.ptp(profile)
    # A lone 一 or 三 has blank rows inside its own square.
    middle, least = len(inked) // 2, len(inked) // (5 if characters > 2 else 3)
    above, below = inked[: middle - least][::-1], inked[middle + least :]
    reach = [least + int(np.append(side, False).argmin()) for side in (above, below)]
    return (middle - reach[0]) / len(inked), (middle + reach[1]) / len(inked)
