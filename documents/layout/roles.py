"""What the text with no price is: a description, a heading, a dish all the same, or none of those."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from ...lexicon import normalise
from ..prices import BRACKETS
from ..sections import looks_like_dish
from .alignment import Match
from .pieces import Item, Nearby, Piece, alike_in_size, misalignment
from .wording import (
    chinese_length,
    heads_a_price,
    is_aside,
    is_patter,
    names_an_animal,
    names_food,
    names_section,
)

_LONGEST_NAME, _LONGEST_HEADING = 16, 10
_LEGIBLE = 0.75


@dataclass
class Roles:
    dishes: list[Item] = field(default_factory=list)
    headings: list[Item] = field(default_factory=list)


def items_from(names: Sequence[Piece], pieces: Sequence[Piece]) -> list[Item]:
    """An item for each name, holding the lines under it that are plainly asides."""
    nearby, priced = Nearby(names), {piece.line for piece in pieces if piece.kind == "price"}
    owners: dict[Piece, Item] = {}
    for name in sorted(names, key=lambda name: name.box.y):
        upper = nearby.above(name, 1.3)
        item = owners.get(upper) if upper else None
        both_priced = item and name.line in priced and item.name.line in priced
        if item and is_aside(name.text) and name.size < 1.1 * item.size and not both_priced:
            owners[name] = item
            item.descriptions.append(name)
        else:
            owners[name] = Item(name)
    return list(dict.fromkeys(owners.values()))


def list_below(item: Item, names: Nearby, unpriced: set[Piece], *, upwards: bool = False) -> list[Piece]:
    """The names with no price that carry on its list, in the same type."""
    found, last = list[Piece](), item.name
    while (last := _neighbour(last, names, upwards=upwards)) and last in unpriced:
        found.append(last)
    return found


def _neighbour(name: Piece, names: Nearby, *, upwards: bool) -> Piece | None:
    other = names.above(name, 2) if upwards else names.below(name, 2)
    in_line = (
        other and alike_in_size(name, other, 1.2) and misalignment(name.box, other.box) < 0.8 * name.size
    )
    return other if in_line else None


def release_list_prices(matches: Sequence[Match], items: Sequence[Item]) -> list[tuple[Piece, list[Piece]]]:
    """A price over or under a whole unpriced list is the list's, as a banquet's is, and not its nearest dish's."""
    names, unpriced = Nearby(item.name for item in items), {item.name for item in items if not item.prices}
    released: list[tuple[Piece, list[Piece]]] = []
    for match in matches:
        if match.side in ("below", "above"):
            rest = list_below(match.item, names, unpriced, upwards=match.side == "below")
            if len(rest) > 2:
                match.item.prices.clear()
                match.item.price_doubt = None
                released.append((match.piece, [match.item.name, *rest]))
    return released


def assign_roles(items: Sequence[Item], english: Sequence[Piece]) -> Roles:
    """`english` is what no name has claimed, which may describe a dish."""
    names = Nearby(item.name for item in items)
    unpriced = {item.name for item in items if not item.prices}
    roles = Roles()
    for item in (item for item in items if item.prices):
        text = item.name.text
        first = names.below(item.name, 3)
        heads = heads_a_price(text) or (
            names_section(text) and first in unpriced and not is_aside(first.text)
        )
        (roles.headings if heads else roles.dishes).append(item)
    priced = list(roles.dishes)
    rest = [item for item in items if not item.prices and item.name.kind == "chinese"]
    rest = _without_descriptions(rest, english, priced)
    usual = median([item.size for item in priced or rest] or [1])
    listed = {_plain(item.name.text) for item in priced}
    for item in rest:
        text = item.name.text
        if item.name.confidence < _LEGIBLE or is_aside(text) or (is_patter(text) and not names_section(text)):
            continue
        if _is_heading(item, names, unpriced, usual):
            roles.headings.append(item)
        elif _is_dish(item, names, unpriced, usual) and _plain(text) not in listed:
            roles.dishes.append(item)
    return roles


def _plain(name: str) -> str:
    return normalise(BRACKETS.sub("", name))


def _without_descriptions(
    rest: Sequence[Item], english: Sequence[Piece], priced: Sequence[Item]
) -> list[Item]:
    """Smaller text that follows a priced dish, under it or in its row, describes it."""
    owners = {piece: item for item in priced for piece in item.pieces}
    loose = {item.name: item for item in rest}
    nearby = Nearby([*owners, *loose, *english])
    for piece in sorted([*loose, *english], key=lambda piece: piece.box.y):
        upper, before = nearby.above(piece, 1.5), nearby.left_of(piece, 2)
        item = owners.get(upper or piece) or (
            owners.get(before) if before and before.kind != "price" else None
        )
        if item is None or piece.confidence < _LEGIBLE or names_section(piece.text):
            continue
        if piece.kind == "latin" or piece.size < 0.82 * item.size or is_aside(piece.text):
            own = loose.pop(piece).wording if piece in loose else [piece]
            item.descriptions += own
            owners |= dict.fromkeys(own, item)
    return list(loose.values())


def _is_heading(item: Item, names: Nearby, unpriced: set[Piece], usual: float) -> bool:
    name, text = item.name, item.name.text
    if not 0 < chinese_length(text) <= _LONGEST_HEADING:
        return False
    upper, lower = (_neighbour(name, names, upwards=upwards) for upwards in (True, False))
    under = names.below(name, 3)
    larger = item.size / min(usual, under.size) if under and under not in unpriced else item.size / usual
    in_a_list = upper is not None and (upper in unpriced or lower is not None)
    signs = (
        2.5 * names_section(text)
        + (larger > 1.12)
        + (larger > 1.3)
        + 1.5 * names_an_animal(text)
        + 0.5 * (upper is None and lower is None)
        + 0.5 * (upper is None and not names_food(text))
        + 0.5 * (upper is None and under is not None and under not in unpriced)
        - looks_like_dish(text)
        - in_a_list * (1.5 if names_food(text) or chinese_length(text) > 5 else 0.5)
    )
    return signs >= 2 and larger > 0.7


def _is_dish(item: Item, names: Nearby, unpriced: set[Piece], usual: float) -> bool:
    name, text = item.name, item.name.text
    if not 2 <= chinese_length(text) <= _LONGEST_NAME:
        return False
    around = [other for up in (True, False) if (other := _neighbour(name, names, upwards=up))]
    if any(other not in unpriced for other in around):
        return True
    if any(names_food(other.text) for other in around):
        return names_food(text) or len(around) == 2 or chinese_length(text) > 2
    return names_food(text) and chinese_length(text) > 2 and 0.6 < item.size / usual < 2
