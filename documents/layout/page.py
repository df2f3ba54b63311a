"""One page's lines, read as sections and dishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..lines import parse_heading
from ..records import Dish
from ..sections import decorated_heading
from .cutting import cut_lines
from .doubts import as_dish, mended, usual_price
from .english import pair_english, paragraphs
from .geometry import Box, Line
from .joining import join_pieces
from .lists import join_wrapped_names, list_prices
from .ordering import Group, group_dishes
from .pieces import Item, Nearby, Piece
from .pricing import pair_prices
from .roles import assign_roles, items_from
from .sizes import add_further_prices, label_prices
from .slant import Slant
from .vertical import split_by_direction, without_false_columns
from .wording import heads_a_price, is_badge, is_banquet

_SHARED = "The price is that of its whole list."


@dataclass(frozen=True)
class Placed:
    """A dish, the box around all of its text, and those around its name and its own prices."""

    dish: Dish
    box: Box
    name_box: Box
    price_box: Box | None


@dataclass(frozen=True)
class Page:
    dishes: tuple[Placed, ...]
    skipped: tuple[tuple[str, Box], ...]
    """Chinese text and prices that belong to no dish."""
    text: tuple[Box, ...]


def read_page(lines: Sequence[Line], section: str | None = None) -> Page:
    """`section` is the one that the page before ended in."""
    slant = Slant(lines)
    pieces = join_pieces(cut_lines(list(without_false_columns(lines, slant)), slant), slant)
    across, down = split_by_direction(pieces)
    parts = [_read_part(down, Slant([]), section), _read_part(across, slant, section)]
    used = {glyph for _, own in parts for piece in own for glyph in piece.glyphs}
    skipped = (p for p in pieces if p.kind in ("chinese", "price", "notice") and used.isdisjoint(p.glyphs))
    return Page(
        tuple(dish for dishes, _ in parts for dish in dishes),
        tuple((piece.text, _printed([piece])) for piece in skipped),
        tuple(_printed([piece]) for piece in pieces),
    )


def _read_part(
    pieces: Sequence[Piece], slant: Slant, section: str | None
) -> tuple[list[Placed], list[Piece]]:
    """The dishes of text that runs across, and the pieces that went into them."""
    prices = [piece for piece in pieces if piece.kind == "price"]
    items = items_from([p for p in pieces if p.kind == "chinese" and not is_badge(p.text)], prices)
    english = pair_english(items, paragraphs(pieces), pieces)
    items += [Item(line) for line in english if line.text[0].isalnum() and not line.text[0].islower()]
    matches = pair_prices(items, prices, slant)
    shared = list_prices(matches, items, prices)
    add_further_prices([match for match in matches if match.item.prices], pieces)
    items = join_wrapped_names(items)
    named = {item.name for item in items if item.prices}
    roles = assign_roles(items, [line for line in english if line not in named], slant)
    _add_numbers(roles.dishes, pieces)
    groups = group_dishes(roles.dishes, roles.headings)
    used = [p for group in groups for item in (group.heading, *group.dishes) if item for p in item.pieces]
    labels = [piece for piece in pieces if piece.kind == "size"]
    used += shared.values()
    # Figures that found no dish may be prices all the same, in a form that was not understood.
    spare = sum(p.kind != "notice" and any(map(str.isdigit, p.text)) for p in set(pieces) - set(used))
    has_prices = (sum(bool(dish.prices) for dish in roles.dishes) + spare) * 4 > len(roles.dishes)
    return _dishes(groups, labels, shared, section, has_prices=has_prices), used


def _add_numbers(dishes: Sequence[Item], pieces: Sequence[Piece]) -> None:
    owners = {piece.glyphs[0]: dish for dish in dishes for piece in dish.wording}
    nearby = Nearby(pieces)
    for number in (piece for piece in pieces if piece.kind == "number"):
        following = nearby.right_of(number, 5)
        if following and (dish := owners.get(following.glyphs[0])):
            dish.number = dish.number or number


def _dishes(
    groups: Sequence[Group],
    labels: Sequence[Piece],
    by_list: Mapping[Piece, Piece],
    section: str | None,
    *,
    has_prices: bool,
) -> list[Placed]:
    usual = usual_price([item for group in groups for item in group.dishes])
    placed: list[Placed] = []
    for group in groups:
        heading = group.heading
        section = _section_name(heading) if heading else section
        label_prices(group.dishes, labels, heading.name.box.top if heading else -float("inf"))
        for item in group.dishes:
            boxes = (
                _printed(item.pieces),
                _printed([item.name]),
                _printed(item.prices) if item.prices else None,
            )
            own_section = section
            shared = by_list.get(item.name) or next(iter(heading.prices if heading else ()), None)
            if shared and not item.prices:
                if is_banquet(f"{section} {shared.text}"):
                    own_section = " ".join(filter(None, [section, shared.text]))
                else:
                    item.prices, item.price_doubt = [shared], _SHARED
            dish = as_dish(item, usual, should_have_price=has_prices and not shared)
            placed.append(Placed(replace(dish, section=own_section), *boxes))
    return placed


def _section_name(heading: Item) -> str | None:
    text = mended(heading.name)
    return None if heads_a_price(text) else parse_heading(decorated_heading(text) or text).source


def _printed(pieces: Sequence[Piece]) -> Box:
    return Box.around(glyph.box for piece in pieces for glyph in piece.glyphs)
