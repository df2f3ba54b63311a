"""What the text with no price is: a description, a heading, a dish all the same, or none of those."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from ...lexicon import normalise
from ..notes import is_title
from ..prices import BRACKETS
from ..sections import looks_like_dish
from .geometry import Box
from .lists import listed_names
from .pieces import Item, Nearby, Piece, neighbour
from .slant import Slant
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


def items_from(names: Sequence[Piece], prices: Sequence[Piece]) -> list[Item]:
    """An item for each name, holding the lines under it that are plainly asides."""
    nearby, priced = Nearby(names), {price.line for price in prices}
    in_rows, owners = Nearby(prices), dict[Piece, Item]()
    for name in sorted(names, key=lambda name: name.box.y):
        upper = nearby.above(name, 1.3)
        item = owners.get(upper) if upper else None
        # What is printed in one line with a price is in that price's row, unless the name above has none.
        both_priced = name.line in priced and item and _has_price_in_row(item.name, in_rows)
        if item and is_aside(name.text) and name.size < 1.1 * item.size and not both_priced:
            owners[name] = item
            item.descriptions.append(name)
        else:
            owners[name] = Item(name)
    return list(dict.fromkeys(owners.values()))


def _has_price_in_row(name: Piece, prices: Nearby) -> bool:
    return prices.right_of(name, 30) is not None


def assign_roles(items: Sequence[Item], english: Sequence[Piece], slant: Slant) -> Roles:
    """`english` is what no name has claimed, which may describe a dish."""
    names = Nearby(item.name for item in items)
    unpriced = {item.name for item in items if not item.prices}
    roles = Roles()
    for item in (item for item in items if item.prices):
        text = item.name.text
        first = names.below(item.name, 3)
        opens_a_list = (first in unpriced and not is_aside(first.text)) or _listed_under(item, slant)
        heads = heads_a_price(text) or (names_section(text) and opens_a_list)
        (roles.headings if heads else roles.dishes).append(item)
    priced = list(roles.dishes)
    rest = [item for item in items if not item.prices and item.name.kind == "chinese"]
    priced_names = Nearby(item.name for item in priced)
    titles = [line for line in english if _heads_in_english(line, priced)]
    roles.headings += map(Item, titles)
    rest = _without_descriptions(rest, [line for line in english if line not in titles], priced)
    usual = median([item.size for item in priced or rest] or [1])
    listed = {_plain(item.name.text) for item in priced}
    for item in rest:
        text = item.name.text
        if item.name.confidence < _LEGIBLE or (is_patter(text) and not names_section(text)):
            continue
        if several := listed_names(item.name, slant):
            roles.dishes += [*several, *_listed_under(item, slant)]
        elif is_aside(text) or (_plain(text) in listed and not names_section(text)):
            continue  # The caption of a picture repeats a dish.
        elif _is_heading(item, names, priced_names, unpriced, usual):
            roles.headings.append(item)
        elif _is_dish(item, names, unpriced, usual):
            roles.dishes.append(item)
    roles.dishes += [dish for heading in roles.headings for dish in _listed_under(heading, slant)]
    for heading in roles.headings:
        heading.descriptions.clear()
    return roles


def _listed_under(item: Item, slant: Slant) -> list[Item]:
    return [dish for line in item.descriptions for dish in listed_names(line, slant)]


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
        # A line of English measures less than Chinese in the same type, and is spaced as widely.
        upper, before = nearby.above(piece, 2.4 if piece.kind == "latin" else 1.5), nearby.left_of(piece, 3)
        after = nearby.right_of(piece, 2)
        item = (
            (owners.get(before) if before and before.kind != "price" else None)
            or (owners.get(after) if after and after.line == piece.line else None)
            or owners.get(upper or piece)
        )
        if item is None or piece.confidence < _LEGIBLE or names_section(piece.text):
            continue
        if piece.kind == "latin" or piece.size < 0.82 * item.size or is_aside(piece.text):
            own = loose.pop(piece).wording if piece in loose else [piece]
            item.descriptions += own
            owners |= dict.fromkeys(own, item)
    return list(loose.values())


def _heads_in_english(line: Piece, dishes: Sequence[Item]) -> bool:
    """On a menu whose dishes have English, a few words in larger type just over one of them."""
    under = (dish for dish in dishes if 0 < dish.box.top - line.box.y < 4 * line.size)
    heights = [own.glyphs[0].box.height for dish in under if (own := dish.english)]
    is_short = line.text[0].isupper() and line.text.count(" ") < 4 and not is_title(line.text)
    return is_short and bool(heights) and line.glyphs[0].box.height > 1.25 * max(heights)


def _is_heading(item: Item, names: Nearby, priced: Nearby, unpriced: set[Piece], usual: float) -> bool:
    name, text = item.name, item.name.text
    if not 0 < chinese_length(text) <= _LONGEST_HEADING:
        return False
    wide = replace(name, box=Box.centred(name.box.x, name.box.y, 14 * name.size, name.box.height))
    under = priced.below(wide, 2.5)
    may_be_a_caption = names_food(text) and not (names_section(text) or names_an_animal(text))
    if may_be_a_caption and not names.below(name, 2.5) and not (under and name.size > 1.22 * under.size):
        return False
    upper, lower = (neighbour(name, names, upwards=upwards) for upwards in (True, False))
    larger = item.size / (under.size if under else usual)
    in_a_list = upper is not None and (upper in unpriced or lower is not None)
    signs = (
        2.5 * names_section(text)
        + (larger > 1.12)
        + (larger > 1.22)
        + 1.5 * names_an_animal(text)
        + 0.5 * (upper is None and lower is None)
        + 0.5 * (upper is None and not names_food(text))
        + 0.5 * (upper is None and under is not None)
        - looks_like_dish(text) * (0.5 if larger > 1.22 else 1)
        - in_a_list * (1.5 if names_food(text) or chinese_length(text) > 5 else 0.5)
    )
    return signs >= 2 and larger > 0.7


def _is_dish(item: Item, names: Nearby, unpriced: set[Piece], usual: float) -> bool:
    name, text = item.name, item.name.text
    if not 2 <= chinese_length(text) <= _LONGEST_NAME:
        return False
    around = [other for up in (True, False) if (other := neighbour(name, names, upwards=up))]
    if any(other not in unpriced for other in around):
        return True
    if any(names_food(other.text) for other in around):
        return names_food(text) or len(around) == 2 or chinese_length(text) > 2
    return names_food(text) and chinese_length(text) > 2 and 0.6 < item.size / usual < 2.5
