"""Positioned text, as OCR or a PDF gives it. The y axis points down."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

UNREADABLE = "\ufffd"
"""Stands for a character that a PDF draws and does not name."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def transposed(self) -> "Box":
        """With the axes swapped, so that vertical text can be treated as horizontal."""
        return Box(self.top, self.left, self.bottom, self.right)

    def x_overlap(self, other: "Box") -> float:
        """The width that the two share; below zero, the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def y_overlap(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def shared_area(self, other: "Box") -> float:
        return max(self.x_overlap(other), 0) * max(self.y_overlap(other), 0)


@dataclass(frozen=True, slots=True)
class Glyph:
    """One character. `rivals` are OCR's other guesses, each with its probability."""

    text: str
    box: Box
    confidence: float = 1.0
    rivals: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    """Characters that were read in one go. `angle` is in radians, clockwise from upright."""

    glyphs: tuple[Glyph, ...]
    angle: float = 0.0
    vertical: bool = False

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    @property
    def box(self) -> Box:
        return Box.around(glyph.box for glyph in self.glyphs)
