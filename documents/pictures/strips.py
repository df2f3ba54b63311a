"""One detected line, read and put back on the page character by character."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..layout.geometry import Box, Glyph, Line
from .engine import STRIP_HEIGHT, Pixels, Quad, cut_strip, recognise, sides

_TALL = 1.5
_NARROW_GLYPH = 0.55


def is_tall(quad: Quad) -> bool:
    width, height = sides(quad)
    return height >= _TALL * width


def quad_of(box: Box) -> Quad:
    left, top, right, bottom = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def read_lines(pixels: Pixels, quad: Quad) -> list[Line]:
    """One line, or several if the detector took a column of short prices for vertical text."""
    line = read_line(pixels, quad)
    whole = [line] if line else []
    if not is_tall(quad) or (line and _sureness(whole) > 0.9 * len(line.glyphs) and line.text.isalpha()):
        return whole
    rows = [row for cell in _rows(pixels, quad) if (row := _read(pixels, cell, vertical=False)).text.strip()]
    figures = sum(any(map(str.isdigit, row.text)) for row in rows)
    if line and line.vertical and figures < 2 and line.text == "".join(row.text for row in rows):
        again = (glyph for row in rows for glyph in row.glyphs)
        surer = (
            replace(g, confidence=max(g.confidence, a.confidence))
            for g, a in zip(line.glyphs, again, strict=True)
        )
        return [replace(line, glyphs=tuple(surer))]
    return rows if figures > 1 and _sureness(rows) > 0.8 * _sureness(whole) else whole


def _sureness(lines: Sequence[Line]) -> float:
    return sum(glyph.confidence**2 for line in lines for glyph in line.glyphs)


def _rows(pixels: Pixels, quad: Quad) -> Iterator[Quad]:
    """A tall quad, cut wherever no ink crosses it."""
    edges = _edge_strength(cut_strip(pixels, np.roll(quad, -1, axis=0)).transpose(1, 0, 2))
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
    top, bottom = _inked_rows(strip)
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


def _inked_rows(strip: Pixels) -> tuple[float, float]:
    """Where the type starts and ends, from 0 to 1. The detector's margin varies too much to compare sizes by."""
    profile = _edge_strength(strip)
    inked = profile > profile.min() + 0.25 * np.ptp(profile)
    middle, least = len(inked) // 2, len(inked) // 5
    above, below = inked[: middle - least][::-1], inked[middle + least :]
    reach = [least + int(np.append(side, False).argmin()) for side in (above, below)]
    return (middle - reach[0]) / len(inked), (middle + reach[1]) / len(inked)
