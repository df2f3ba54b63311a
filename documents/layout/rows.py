"""Following a row from a price to its name, across a page that is neither flat nor level."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .alignment import Candidate
from .pieces import Item, Nearby, Piece
from .slant import Slant

# In type sizes.
_SHIFTS = [step / 8 for step in range(-10, 11)]
_WIDEST_MISS, _SAME_ROW = 0.85, 0.6
_SHIFT_COST, _CLEAR_LEAD = 0.8, 0.5


class _Sighting(NamedTuple):
    """A name's line as seen from a price. `drop` is how far the price lies below it, in type sizes."""

    item: Item
    piece: Piece
    gap: float
    drop: float
    to_the_left: bool


class RowFinder:
    """A column of prices is slid up and down as one, until the most of them face a name."""

    def __init__(
        self,
        owners: Mapping[Piece, Item],
        handicaps: Mapping[Item, float],
        prices: Sequence[Piece],
        slant: Slant,
    ) -> None:
        self._owners, self._handicaps, self._slant = owners, handicaps, slant
        self._wording, self._prices = Nearby(owners), Nearby(prices)
        self._sightings = {price: list(self._sight(price)) for price in prices}
        self._shifts: dict[Piece, float] = {}
        self.shaky: set[Piece] = set()
        """Prices whose column would fit nearly as well one row higher or lower."""
        for column in self._columns(prices):
            self._slide(column)

    def candidates(self, price: Piece) -> Iterator[Candidate]:
        for seen in self._sightings[price]:
            miss = abs(seen.drop - (self._shifts[price] if seen.to_the_left else 0))
            together = seen.piece.line == price.line
            if together or miss < _WIDEST_MISS:
                fit = 1.05 if together else 1 - 0.7 * miss**1.5
                indirect = 0.0 if seen.piece is seen.item.name else 0.08
                side = "right" if seen.to_the_left else "left"
                yield Candidate(seen.item, price, side, fit - 0.012 * min(seen.gap, 25) - indirect)

    def _sight(self, price: Piece) -> Iterator[_Sighting]:
        """On each side, the lines near the price's height with nothing between."""
        box, reach = price.box, 4 * price.size
        band = self._wording.between(box.y - reach, box.y + reach)
        slope = self._slant.slope_at(box.x, box.y, price.size)
        others = [other for other in self._prices.between(box.y - reach, box.y + reach) if other is not price]
        walls = [
            piece for piece in band if self._handicaps[self._owners[piece]] < 0.35 and not piece.vertical
        ]
        for piece in band:
            item, to_the_left = self._owners[piece], piece.box.x < box.x
            size = max(item.size, price.size)
            if piece.box.x_overlap(box) > 0.8 * size or (piece.vertical and piece.line != price.line):
                continue

            def drop(other: Piece, piece: Piece = piece, size: float = size) -> float:
                return (other.box.y - piece.box.y - slope * (other.box.x - piece.box.x)) / size

            low, high = sorted((piece.box.x, box.x))
            between = (other for other in (*others, *walls) if low < other.box.x < high)
            if not any(
                self._owners.get(other) is not item
                and other.box.x_overlap(piece.box) < 0.5 * size
                and other.box.x_overlap(box) < 0.5 * size
                and other.size > 0.7 * item.size
                and min(abs(drop(other)), abs(drop(other) - drop(price))) < _SAME_ROW
                for other in between
            ):
                # A price may face any line of a paragraph, or stand midway between a name and its English.
                slack = max(piece.box.height - size, 0) / 2 / size
                own = drop(price)
                gap = max(-piece.box.x_overlap(box), 0) / size
                yield _Sighting(item, piece, gap, own - max(min(own, slack), -slack), to_the_left)

    def _columns(self, prices: Sequence[Piece]) -> list[list[Piece]]:
        columns: dict[Piece, list[Piece]] = {}
        for price in sorted(prices, key=lambda price: price.box.y):
            upper = self._prices.above(price, 3)
            column = columns.pop(upper) if upper in columns else []
            columns[price] = [*column, price]
        return list(columns.values())

    def _slide(self, column: Sequence[Piece]) -> None:
        drops = [
            [s.drop for s in self._sightings[price] if s.to_the_left and self._handicaps[s.item] < 0.35]
            for price in column
        ]

        def fit(shift: float) -> float:
            facing = (max((1 - (drop - shift) ** 2 / 0.3 for drop in own), default=0) for own in drops)
            return sum(max(each, 0) for each in facing) - _SHIFT_COST * abs(shift)

        fits = {shift: fit(shift) for shift in (_SHIFTS if len(column) > 2 else [0.0])}
        best = max(fits, key=fits.__getitem__)
        self._shifts |= dict.fromkeys(column, best)
        if any(abs(shift - best) > 1 and fits[best] - own < _CLEAR_LEAD for shift, own in fits.items()):
            self.shaky.update(column)
