"""The stretches of text that a page is made of, and finding those that lie near one another."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import Literal

from .geometry import Box, Glyph

Kind = Literal["chinese", "latin", "price", "size", "number", "notice"]


@dataclass(frozen=True, eq=False)
class Piece:
    """Text of one kind. `box` is on the straightened page, while glyphs stay where they were printed."""

    kind: Kind
    glyphs: tuple[Glyph, ...]
    box: Box
    size: float
    vertical: bool = False
    # The line that it was read in.
    line: int = -1
    marks: str | None = None

    @cached_property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    @cached_property
    def confidence(self) -> float:
        return fmean([glyph.confidence for glyph in self.glyphs if glyph.text.isalnum()] or [0])

    def joined(self, following: "Piece", *, spaced: bool = False) -> "Piece":
        space = [Glyph(" ", self.glyphs[-1].box)] if spaced else []
        return replace(
            self,
            glyphs=(*self.glyphs, *space, *following.glyphs),
            box=Box.around([self.box, following.box]),
            marks=self.marks or following.marks,
        )


@dataclass(eq=False)
class Item:
    """A name with whatever has been found to belong to it. It may yet turn out to be a heading."""

    name: Piece
    english: Piece | None = None
    number: Piece | None = None
    descriptions: list[Piece] = field(default_factory=list)
    prices: list[Piece] = field(default_factory=list)
    name_doubt: str | None = None
    price_doubt: str | None = None
    english_doubt: str | None = None

    @property
    def size(self) -> float:
        return self.name.size

    @property
    def wording(self) -> list[Piece]:
        return [self.name, *filter(None, [self.english]), *self.descriptions]

    @property
    def pieces(self) -> list[Piece]:
        return [*self.wording, *filter(None, [self.number]), *self.prices]

    @property
    def box(self) -> Box:
        return Box.around(piece.box for piece in self.pieces)


class Nearby:
    """Pieces by their height on the page, so that a search looks at a band and not at all of them."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = sorted(pieces, key=lambda piece: piece.box.y)
        self._heights = [piece.box.y for piece in self._pieces]

    def between(self, top: float, bottom: float) -> Sequence[Piece]:
        return self._pieces[bisect_left(self._heights, top) : bisect_right(self._heights, bottom)]

    def in_row(self, piece: Piece) -> Iterator[Piece]:
        reach = max(piece.box.height, piece.size) * 0.55
        return (
            other for other in self.between(piece.box.y - reach, piece.box.y + reach) if other is not piece
        )

    def right_of(self, piece: Piece, reach: float) -> Piece | None:
        """The next piece in its row, within `reach` times its size."""
        row = (other for other in self.in_row(piece) if other.box.x > piece.box.right)
        return _within(piece, min(row, key=lambda other: other.box.left, default=None), reach)

    def left_of(self, piece: Piece, reach: float) -> Piece | None:
        row = (other for other in self.in_row(piece) if other.box.x < piece.box.left)
        return _within(piece, max(row, key=lambda other: other.box.right, default=None), reach)

    def above(self, piece: Piece, reach: float) -> Piece | None:
        """The nearest piece over it, with a gap of at most `reach` times its size."""
        band = self.between(piece.box.top - (reach + 4) * piece.size, piece.box.top)
        return _stacked(piece, reversed(band), reach)

    def below(self, piece: Piece, reach: float) -> Piece | None:
        return _stacked(
            piece, self.between(piece.box.bottom, piece.box.bottom + (reach + 4) * piece.size), reach
        )


def _within(piece: Piece, other: Piece | None, reach: float) -> Piece | None:
    return other if other and -piece.box.x_overlap(other.box) <= reach * piece.size else None


def _stacked(piece: Piece, others: Iterable[Piece], reach: float) -> Piece | None:
    other = next(
        (other for other in others if other is not piece and other.box.x_overlap(piece.box) > 0), None
    )
    return other if other and -piece.box.y_overlap(other.box) <= reach * piece.size else None


def misalignment(one: Box, other: Box) -> float:
    """How far two boxes are from sharing their left edges, their centres or their right edges."""
    return min(abs(one.left - other.left), abs(one.x - other.x), abs(one.right - other.right))


def alike_in_size(one: Piece, other: Piece, ratio: float = 1.25) -> bool:
    return max(one.size, other.size) <= ratio * min(one.size, other.size)


def neighbour(name: Piece, names: Nearby, *, upwards: bool) -> Piece | None:
    """The next name in its list: in line with it, and in the same type."""
    other = names.above(name, 2) if upwards else names.below(name, 2)
    in_line = (
        other and alike_in_size(name, other, 1.2) and misalignment(name.box, other.box) < 0.8 * name.size
    )
    return other if in_line else None
