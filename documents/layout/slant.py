"""How a page's lines lean: as a whole, and from place to place, as perspective and curl make them."""

import math
from collections.abc import Iterable, Sequence

from .geometry import Box, Line

_STEEPEST_LOCAL = math.radians(12)
# How far, in type sizes, a line speaks for the slope around it.
_REACH = 7


class Slant:
    def __init__(self, lines: Sequence[Line]) -> None:
        long = [line for line in lines if len(line.glyphs) > 2]
        self.angle = _weighted_median([(line.angle, len(line.glyphs)) for line in long])
        self._cos, self._sin = math.cos(self.angle), math.sin(self.angle)
        self._samples = [
            (self.straighten([line.box]), math.tan(line.angle - self.angle), min(len(line.glyphs), 10) ** 2)
            for line in long
            if not line.vertical and abs(line.angle - self.angle) < _STEEPEST_LOCAL
        ]
        self._level = not any(slope for _, slope, _ in self._samples)

    def straighten(self, boxes: Iterable[Box]) -> Box:
        """The box around these, once the page is level."""
        cos, sin = self._cos, self._sin
        return Box.around(
            Box.centred(box.x * cos + box.y * sin, box.y * cos - box.x * sin, box.width, box.height)
            for box in boxes
        )

    def slope_at(self, x: float, y: float, size: float) -> float:
        """The slope that is left at a place on the straightened page."""
        if self._level:
            return 0.0
        total, weights = 0.0, 1e-3
        for box, slope, length in self._samples:
            weight = length / (1 + ((box.x - x) ** 2 + (box.y - y) ** 2) / (_REACH * size) ** 2) ** 3
            total, weights = total + weight * slope, weights + weight
        return total / weights


def _weighted_median(values: Sequence[tuple[float, int]]) -> float:
    half = sum(weight for _, weight in values) / 2
    for value, weight in sorted(values):
        if (half := half - weight) <= 0:
            return value
    return 0.0
