"""Which heading each dish stands under, and the order in which a person would read them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from .geometry import Box
from .pieces import Item

T = TypeVar("T")

# In the heading's type sizes: a title far above the first dish heads nothing.
_FARTHEST_DISH = 14


@dataclass(eq=False)
class Group:
    """Dishes under one heading, or a single dish under none."""

    heading: Item | None
    dishes: list[Item] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return Box.around(dish.box for dish in self.dishes)


def group_dishes(dishes: Sequence[Item], headings: Sequence[Item]) -> list[Group]:
    boxes = {item: item.box for item in (*dishes, *headings)}
    over = {h: _reach(h, boxes, headings) for h in headings if not h.name.vertical}
    beside = [heading for heading in headings if heading.name.vertical]
    groups = {heading: Group(heading) for heading in headings}
    loose: list[Group] = []
    for dish in dishes:
        name = dish.name.box
        above = [h for h, (left, right) in over.items() if left < name.x < right and h.name.box.y < name.y]
        heading = max(above, key=lambda heading: heading.name.box.y, default=None) or _at_side(name, beside)
        if heading:
            groups[heading].dishes.append(dish)
        else:
            loose.append(Group(None, [dish]))
    for heading, group in groups.items():
        if group.dishes and -group.box.y_overlap(boxes[heading]) > _FARTHEST_DISH * heading.size:
            loose += [Group(None, [dish]) for dish in group.dishes]
            group.dishes = []
        group.dishes = reading_order(group.dishes, boxes.__getitem__)
    return reading_order([*loose, *(group for group in groups.values() if group.dishes)], lambda g: g.box)


def _reach(heading: Item, boxes: dict[Item, Box], headings: Sequence[Item]) -> tuple[float, float]:
    """A heading spreads sideways until it meets a dish, or halfway to another heading."""
    own, left, right = boxes[heading], -math.inf, math.inf
    for other, box in boxes.items():
        is_heading = other in headings
        is_beside = box.y_overlap(own) > (-0.6 if is_heading else 0.1) * heading.size
        if other.name.vertical or box.x_overlap(own) > 0 or not is_beside:
            continue
        if box.x < own.x:
            left = max(left, _border(box, own, boxes) if is_heading else box.right)
        else:
            right = min(right, _border(own, box, boxes) if is_heading else box.left)
    return left, right


def _border(first: Box, second: Box, boxes: dict[Item, Box]) -> float:
    """Between two headings: where the second starts, if dishes start there too, or else midway."""
    flush = any(
        abs(box.left - second.left) < second.height and 0 < box.top - second.top < 4 * second.height
        for box in boxes.values()
    )
    return second.left - second.height if flush else (first.x + second.x) / 2


def _at_side(name: Box, headings: Sequence[Item]) -> Item | None:
    """The vertical heading that stands at the left of its block."""
    near = [h for h in headings if h.name.box.x < name.left and -h.name.box.y_overlap(name) < 4 * h.size]
    return min(near, key=lambda h: max(-h.name.box.y_overlap(name), 0) * 5 - h.name.box.x, default=None)


def reading_order(things: Sequence[T], box_of: Callable[[T], Box]) -> list[T]:
    """XY-cut: columns from the left where a gutter runs right through, or else the widest gap across."""
    ordered: list[T] = []
    waiting = [[(box_of(thing), thing) for thing in things]]
    while waiting:
        block = waiting.pop()
        if halves := _split(block, across=False) or _split(block, across=True):
            waiting += reversed(halves)
        else:
            ordered += [thing for _, thing in sorted(block, key=lambda placed: placed[0].top)]
    return ordered


def _split(block: Sequence[tuple[Box, T]], *, across: bool) -> list[list[tuple[Box, T]]] | None:
    def extent(placed: tuple[Box, T]) -> tuple[float, float]:
        box = placed[0].transposed if across else placed[0]
        # Perspective lets neighbouring columns overlap a little.
        return box.left + 0.04 * box.width, box.right - 0.04 * box.width

    placed = sorted(block, key=extent)
    gaps, reached = list[tuple[float, int]](), -math.inf
    for at, (before, after) in enumerate(pairwise(map(extent, placed)), 1):
        reached = max(reached, before[1])
        if after[0] > reached:
            gaps.append((after[0] - reached, at))
    return [placed[: max(gaps)[1]], placed[max(gaps)[1] :]] if gaps else None
