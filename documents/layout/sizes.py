"""A dish's further prices, and the sizes that head their columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..prices import SIZE, has_currency
from .alignment import Match
from .geometry import Glyph
from .pieces import Item, Nearby, Piece

_SIZED = re.compile(rf"(?<![/\d]){SIZE}")
# In type sizes.
_NEAR, _FAR = 6, 25
_UNLABELLED = "Several prices stand beside it, and nothing says what each is for."


def add_further_prices(matches: Sequence[Match], pieces: Sequence[Piece]) -> None:
    """A price with no name of its own follows the one before it in its row, or a sized one over or under it."""
    owners = {match.piece: match.item for match in matches}
    stacked = {match.item for match in matches if match.side in ("below", "above")}
    nearby = Nearby(piece for piece in pieces if piece.kind in ("price", "chinese", "size"))
    prices = Nearby(piece for piece in pieces if piece.kind == "price")
    labels = [piece for piece in pieces if piece.kind == "size"]
    spare = sorted((p for p in pieces if p.kind == "price" and p not in owners), key=lambda p: p.box.left)
    for price in (*spare, *reversed(spare)):
        if price in owners:
            continue
        has_header = any(label.box.y < price.box.y and label.box.x_overlap(price.box) > 0 for label in labels)
        before, after = nearby.left_of(price, _FAR if has_header else _NEAR), nearby.right_of(price, 2)
        neighbours = [before, after if owners.get(after or price) in stacked else None]
        column = filter(None, [prices.above(price, 1.2), prices.below(price, 1.2)])
        neighbours += sorted(
            (other for other in column if _SIZED.search(price.text)),
            key=lambda other: abs(other.box.y - price.box.y),
        )
        if item := next((owners[other] for other in neighbours if other in owners), None):
            owners[price] = item
            item.prices.append(price)
    for price in (price for price in spare if price not in owners):
        if item := owners.get(nearby.left_of(price, _FAR) or price):
            item.price_doubt = item.price_doubt or f"{price.text} stands in its row too."


def label_prices(items: Sequence[Item], labels: Sequence[Piece], ceiling: float) -> None:
    """Put before each price the size that heads its column, looking no higher than `ceiling`."""
    # A footnote's "130元" under a column of bare figures is not in that column.
    bare = sum(price.text.isdigit() for item in items for price in item.prices)
    mostly_bare = bare * 2 > sum(len(item.prices) for item in items)
    for item in items:
        item.prices.sort(key=lambda price: (round((price.box.y - item.name.box.y) / price.size), price.box.x))
        item.prices[:] = [
            p if mostly_bare and has_currency(p.text) else _labelled(p, labels, ceiling) for p in item.prices
        ]
        if len(item.prices) > 1 and not any(_SIZED.search(p.text) for p in item.prices):
            explained = "/" in item.name.text or all("/" in price.text for price in item.prices)
            item.price_doubt = item.price_doubt or (None if explained else _UNLABELLED)


def _labelled(price: Piece, labels: Sequence[Piece], ceiling: float) -> Piece:
    over = [
        label
        for label in labels
        if ceiling < label.box.y < price.box.top and label.box.x_overlap(price.box) > -0.3 * price.size
    ]
    if not over or _SIZED.search(price.text):
        return price
    lowest = max(label.box.y for label in over)
    row = sorted((label for label in over if lowest - label.box.y < label.size / 2), key=lambda p: p.box.x)
    if "/" not in price.text:
        row = [min(row, key=lambda label: abs(label.box.x - price.box.x))]
    text = "/".join(label.text for label in row) + " "
    return replace(price, glyphs=(*(Glyph(letter, price.glyphs[0].box) for letter in text), *price.glyphs))
