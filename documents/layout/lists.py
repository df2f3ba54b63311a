"""Names that only make sense together: one name on two lines, many on one line, or a list under one price."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .alignment import Match
from .pieces import Item, Nearby, Piece, neighbour
from .slant import Slant
from .wording import chinese_length, is_aside, is_banquet, names_food, names_section

_SHORTEST_LIST = 3
_LONGEST_WRAPPED = 16
_LISTED_NAME = re.compile(r"[^\s、，,/|。]+")


def join_wrapped_names(items: Sequence[Item]) -> list[Item]:
    """A line with no price is part of the priced name that it hugs, where other dishes keep their distance."""
    names, owners = Nearby(item.name for item in items), {item.name: item for item in items}
    absorbed: set[Item] = set()
    for upper in items:
        lower = owners.get(neighbour(upper.name, names, upwards=False) or upper.name, upper)
        if {upper, lower} & absorbed or bool(upper.prices) == bool(lower.prices):
            continue
        if _is_one_name(upper, lower, names):
            kept, dropped = (upper, lower) if upper.prices else (lower, upper)
            kept.name = upper.name.joined(lower.name)
            kept.english, kept.descriptions = (
                kept.english or dropped.english,
                upper.descriptions + lower.descriptions,
            )
            kept.name_doubt = "Two lines were read as one name."
            absorbed.add(dropped)
    return [item for item in items if item not in absorbed]


def _is_one_name(upper: Item, lower: Item, names: Nearby) -> bool:
    def gap(one: Piece, other: Piece | None) -> float:
        return -one.box.y_overlap(other.box) / upper.size if other else math.inf

    first, second = upper.name, lower.name
    if "latin" in (first.kind, second.kind) or names_section(first.text) or is_aside(second.text):
        return False
    inner = gap(first, second)
    outer = min(gap(first, names.above(first, 3)), gap(second, names.below(second, 3)))
    return inner < min(0.55, outer - 0.3) and chinese_length(first.text + second.text) <= _LONGEST_WRAPPED


def listed_names(piece: Piece, slant: Slant) -> list[Item]:
    """The dishes of "白菜、土豆、豆皮", or none if it is any other text."""
    found = list(_LISTED_NAME.finditer(piece.text))
    foods = sum(names_food(name[0]) and 1 < len(name[0]) < 8 for name in found)
    if piece.kind != "chinese" or foods < max(_SHORTEST_LIST, len(found) * 0.7) or piece.text[0] in "(（":
        return []
    parts = (piece.glyphs[name.start() : name.end()] for name in found if len(name[0]) > 1)
    return [Item(replace(piece, glyphs=own, box=slant.straighten(g.box for g in own))) for own in parts]


def list_prices(
    matches: Sequence[Match], items: Sequence[Item], prices: Sequence[Piece]
) -> Mapping[Piece, Piece]:
    """By name, the price that stands over or under its whole list. Its nearest dish gives it up."""
    names, unpriced = Nearby(item.name for item in items), {item.name for item in items if not item.prices}
    for match in matches:
        is_its_own = match.side in ("right", "left") and not is_banquet(match.piece.text)
        rest = [*_run(match.item.name, names, unpriced, upwards=match.side != "above")]
        if not is_its_own and len(rest) >= _SHORTEST_LIST:
            match.item.prices.clear()
            match.item.price_doubt = None
    unpriced = {item.name for item in items if not item.prices}
    taken = {price for item in items for price in item.prices}
    shared: dict[Piece, Piece] = {}
    # A bare figure under a list is more likely the number of the page.
    for price in (price for price in prices if price not in taken and not price.text.isdigit()):
        under, over = (_list_at(price, names, unpriced, upwards=upwards) for upwards in (False, True))
        # A banquet's price closes its list as often as it opens it.
        lists = sorted(filter(None, [under, over]), key=lambda own: -own[0].box.y_overlap(price.box))
        if members := (lists[0] if lists and is_banquet(price.text) else under or over):
            shared |= dict.fromkeys(members, price)
    return shared


def _list_at(price: Piece, names: Nearby, unpriced: set[Piece], *, upwards: bool) -> list[Piece]:
    wide = replace(price, box=price.box._replace(left=price.box.left - 2 * price.size))
    first = names.above(wide, 2.5) if upwards else names.below(wide, 2.5)
    members = [first, *_run(first, names, unpriced, upwards=upwards)] if first in unpriced else []
    return members if len(members) >= _SHORTEST_LIST else []


def _run(name: Piece, names: Nearby, unpriced: set[Piece], *, upwards: bool) -> Iterator[Piece]:
    """The names with no price that carry on its list, in the same type."""
    while (following := neighbour(name, names, upwards=upwards)) in unpriced:
        yield (name := following)
