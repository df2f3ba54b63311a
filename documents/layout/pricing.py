"""Which price belongs to which name. Every price is an anchor, and looks to all four sides for its name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from .alignment import Candidate, Match, Side, align
from .geometry import Box
from .pieces import Item, Nearby, Piece, misalignment
from .rows import RowFinder
from .slant import Slant
from .wording import chinese_length, is_aside, is_patter, names_food, names_section

_RARITY: dict[Side, float] = {"right": 0.2, "below": 0.35, "above": 0.45, "left": 0.55}
_UNSURE = "The price may belong to another dish."
_FARTHEST_STACKED = 4.5


@dataclass(frozen=True)
class _Page:
    owners: Mapping[Piece, Item]
    wording: Nearby
    prices: Nearby
    handicaps: Mapping[Item, float]


def pair_prices(items: Sequence[Item], prices: Sequence[Piece], slant: Slant) -> list[Match]:
    """Give each item its first price."""
    owners = {piece: item for item in items for piece in item.wording}
    wording, placed, usual = Nearby(owners), Nearby(prices), median([item.size for item in items] or [1])
    page = _Page(owners, wording, placed, {item: _handicap(item, wording, placed, usual) for item in items})
    rows = RowFinder(owners, page.handicaps, prices, slant)
    candidates = [
        candidate._replace(score=candidate.score - page.handicaps[candidate.item] * _weight(candidate))
        for price in prices
        for candidate in (*rows.candidates(price), *_stacked(price, page))
    ]
    matches = align(candidates, _RARITY)
    for match in matches:
        match.item.prices.append(match.piece)
        if match.doubtful or (match.side == "right" and match.piece in rows.shaky):
            match.item.price_doubt = _UNSURE
    return matches


def _weight(candidate: Candidate) -> float:
    """Whatever was read in one line with a price is likely its name, however odd."""
    if candidate.side in ("below", "above"):
        return 1.5
    return 0.5 if candidate.item.name.line == candidate.piece.line else 1.0


def _handicap(item: Item, wording: Nearby, prices: Nearby, usual: float) -> float:
    """How unlike a dish's name it is, from 0 to about 1."""
    name, text = item.name, item.name.text
    if name.kind == "latin":
        return 0.3
    upper = wording.above(name, 1.2)
    before = wording.left_of(name, 3)
    follows_a_name = before and not any(
        before.box.x < price.box.x < name.box.x for price in prices.in_row(name)
    )
    is_small_print = any(
        other and other.kind == "chinese" and other.size > 1.25 * name.size and not names_section(other.text)
        for other in (upper, before if follows_a_name else None)
    )
    return (
        0.4 * (names_section(text) or is_patter(text)) * (0.5 if names_food(text) else 1)
        + 0.4 * is_aside(text)
        + 0.1 * (not names_food(text))
        + 0.4 * (chinese_length(text) < 2)
        + 0.3 * is_small_print
        + 0.3 * (name.size > 2.2 * usual)
        + (1 - name.confidence)
    )


def _stacked(price: Piece, page: _Page) -> Iterator[Candidate]:
    reach = (_FARTHEST_STACKED + 4) * price.size
    before = page.prices.left_of(price, 2.5)
    in_second_column = before is not None and page.wording.left_of(before, 12) is not None
    band = page.wording.between(price.box.y - reach, price.box.y + reach)
    for item in dict.fromkeys(page.owners[piece] for piece in band):
        name = item.name.box
        if item.name.kind == "latin" or name.y_overlap(price.box) > 0.5 * min(name.height, price.box.height):
            continue
        whole, size = Box.around(piece.box for piece in item.wording), max(item.size, price.size * 0.8)
        gap, aside = max(-whole.y_overlap(price.box), 0) / size, max(-whole.x_overlap(price.box), 0) / size
        if gap > _FARTHEST_STACKED or aside > 3 or _is_hidden(item, price, page):
            continue
        askew = min(misalignment(name, price.box) / size, 3)
        score = 0.95 - 0.12 * gap - 0.04 * askew - 0.15 * aside - 0.5 * in_second_column
        yield Candidate(item, price, "below" if price.box.y > name.y else "above", score)


def _is_hidden(item: Item, price: Piece, page: _Page) -> bool:
    """Whether another name or price stands between the two."""
    name = item.name.box
    top, bottom = (name.bottom, price.box.top) if price.box.y > name.y else (price.box.bottom, name.top)
    return any(other.box.x_overlap(price.box) > 0 for other in page.prices.between(top, bottom)) or any(
        page.owners[other] is not item and other.size > 0.85 * item.size and other.box.x_overlap(name) > 0
        for other in page.wording.between(top, bottom)
        if other.kind == "chinese"
    )
