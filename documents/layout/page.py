"""One page's lines, read as sections and dishes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ..lines import parse_heading
from ..records import Dish
from ..sections import decorated_heading
from .cutting import cut_lines
from .doubts import as_dish, mended, usual_price
from .english import pair_english, paragraphs
from .geometry import Box, Line
from .joining import join_pieces
from .ordering import Group, group_dishes
from .pieces import Item, Nearby, Piece
from .pricing import pair_prices
from .roles import assign_roles, items_from, release_list_prices
from .sizes import add_further_prices, label_prices
from .slant import Slant
from .wording import heads_a_price, is_badge, is_banquet, names_section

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
    pieces = join_pieces(cut_lines(lines, slant), slant)
    if _is_set_vertically(pieces):
        pieces, slant = _turned(pieces), Slant([])
    names = [piece for piece in pieces if piece.kind == "chinese" and not is_badge(piece.text)]
    items = items_from(names, pieces)
    english = pair_english(items, paragraphs(pieces), pieces)
    items += [Item(line) for line in english if line.text[0].isalnum() and not line.text[0].islower()]
    matches = pair_prices(items, [piece for piece in pieces if piece.kind == "price"], slant)
    lists = release_list_prices(matches, items)
    add_further_prices([match for match in matches if match.item.prices], pieces)
    named = {item.name for item in items if item.prices}
    roles = assign_roles(items, [line for line in english if line not in named])
    _add_numbers(roles.dishes, pieces)
    groups = group_dishes(roles.dishes, roles.headings)
    used = {piece.glyphs[-1] for item in roles.dishes for piece in item.pieces}
    used |= {piece.glyphs[-1] for group in groups if group.heading for piece in group.heading.pieces}
    used |= {price.glyphs[-1] for price, _ in lists}
    skipped = [
        (p.text, _printed([p]))
        for p in pieces
        if p.kind in ("chinese", "price", "notice") and p.glyphs[-1] not in used
    ]
    list_prices = {name: price for price, members in lists for name in members}
    dishes = _dishes(groups, [piece for piece in pieces if piece.kind == "size"], list_prices, section)
    return Page(tuple(dishes), tuple(skipped), tuple(_printed([piece]) for piece in pieces))


def _is_set_vertically(pieces: Sequence[Piece]) -> bool:
    names = [piece for piece in pieces if piece.kind == "chinese" and len(piece.text) > 1]
    return sum(name.vertical for name in names) * 2 > len(names)


def _turned(pieces: Sequence[Piece]) -> list[Piece]:
    """The page with its columns as rows. They run from the right, unless headings stand on the left."""
    names = [piece for piece in pieces if piece.kind == "chinese" and piece.vertical]
    headings = [name.box.x for name in names if names_section(name.text)]
    from_left = bool(headings) and fmean(headings) < fmean(name.box.x for name in names)

    def turn(box: Box) -> Box:
        return box.transposed if from_left else Box(box.top, -box.right, box.bottom, -box.left)

    return [replace(p, box=turn(p.box), vertical=not p.vertical and p.kind == "chinese") for p in pieces]


def _add_numbers(dishes: Sequence[Item], pieces: Sequence[Piece]) -> None:
    owners = {piece.glyphs[0]: dish for dish in dishes for piece in dish.wording}
    nearby = Nearby(pieces)
    for number in (piece for piece in pieces if piece.kind == "number"):
        following = nearby.right_of(number, 5)
        if following and (dish := owners.get(following.glyphs[0])):
            dish.number = dish.number or number


def _dishes(
    groups: Sequence[Group], labels: Sequence[Piece], list_prices: dict[Piece, Piece], section: str | None
) -> list[Placed]:
    items = [item for group in groups for item in group.dishes]
    usual, priced = usual_price(items), sum(bool(item.prices) for item in items)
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
            shared = list_prices.get(item.name) or next(iter(heading.prices if heading else ()), None)
            if shared and not item.prices:
                if is_banquet(f"{section} {shared.text}") or item.name in list_prices:
                    own_section = " ".join(filter(None, [section, shared.text]))
                else:
                    item.prices, item.price_doubt = [shared], _SHARED
            dish = as_dish(item, usual, should_have_price=priced * 3 > len(items) and not shared)
            placed.append(Placed(replace(dish, section=own_section), *boxes))
    return placed


def _section_name(heading: Item) -> str | None:
    text = mended(heading.name)
    return None if heads_a_price(text) else parse_heading(decorated_heading(text) or text).source


def _printed(pieces: Sequence[Piece]) -> Box:
    return Box.around(glyph.box for piece in pieces for glyph in piece.glyphs)
