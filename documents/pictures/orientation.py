"""Which way up a picture is, going by which way its longer lines can be read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...lexicon import has_chinese
from .engine import STRIP_HEIGHT, Character, Pixels, Quad, cut_strip, recognise, sides
from .strips import is_tall

_SAMPLE, _CHARACTERS_TRIED = 7, 5
_LEGIBLE, _PLAINLY_LEGIBLE = 0.8, 0.95


class _Reading(NamedTuple):
    """A line, read as if the picture had made that many quarter turns anticlockwise."""

    quarters: int
    strip: Pixels
    characters: list[Character]

    @property
    def legibility(self) -> float:
        return float(np.mean([c.confidence for c in self.characters])) if len(self.characters) > 1 else 0.0


def find_turn(pixels: Pixels, quads: Sequence[Quad]) -> int:
    """The degrees, anticlockwise, that set it upright."""
    long = [quad for quad in quads if max(sides(quad)) > 2 * min(sides(quad))]
    readings = [_best_reading(pixels, quad) for quad in long[:: len(long) // _SAMPLE + 1]]
    legible = [reading for reading in readings if reading.legibility > _LEGIBLE]
    ways = ([reading for reading in legible if reading.quarters == quarters] for quarters in range(4))
    most = max(ways, key=len)
    return 90 * ((most[0].quarters - _are_columns(most)) % 4) if most else 0


def _best_reading(pixels: Pixels, quad: Quad) -> _Reading:
    def read(quarters: int) -> _Reading:
        strip = cut_strip(pixels, np.roll(quad, -quarters, axis=0))
        return _Reading(quarters, strip, recognise(strip))

    first = read(int(is_tall(quad)))
    if first.legibility > _PLAINLY_LEGIBLE:
        return first
    return max(first, read(first.quarters + 2), key=lambda reading: reading.legibility)


def _are_columns(readings: Sequence[_Reading]) -> bool:
    """The recogniser reads vertical text on its side, so its characters stand upright a quarter turn back."""
    cells = [
        (character.text, _cell(reading.strip, character))
        for reading in readings
        for character in reading.characters[:2]
        if has_chinese(character.text)
    ][:_CHARACTERS_TRIED]
    upright = sum(text == "".join(c.text for c in recognise(np.rot90(cell, -1))) for text, cell in cells)
    return upright * 2 > len(cells)


def _cell(strip: Pixels, character: Character) -> Pixels:
    left = max(round(character.along * strip.shape[1] - STRIP_HEIGHT / 2), 0)
    left = min(left, strip.shape[1] - STRIP_HEIGHT)
    return strip[:, left : left + STRIP_HEIGHT]
