"""Pieces that were read apart and belong together, and kinds that only their neighbours show."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..headers import role_of
from ..prices import SERVING, SIZE, is_price
from .cleaning import distance
from .pieces import Nearby, Piece, alike_in_size
from .slant import Slant

_SIZE = re.compile(rf"(?:{SIZE}|每道)(?:[(（][^()（）]*[)）])?")
_SIZES = re.compile(rf"[(（]?(?:{_SIZE.pattern}[\s/:：]*)+[)）]?")
_UNIT = re.compile(rf"(?:元|RMB)(?:/.{{0,2}})?|[{SERVING}]")
_WIDEST_SPACING = 6


def join_pieces(pieces: Sequence[Piece], slant: Slant) -> list[Piece]:
    priced = _join_rows([*map(_transposed, _join_rows(pieces, _as_price))], _as_price_over_unit)
    joined = _join_rows(_join_rows([*map(_transposed, priced)], _as_name), _as_unit_and_price)
    joined = _with_counts(joined)
    lone = [piece for piece in joined if piece.kind == "chinese" and len(piece.text) == 1]
    upright = [piece for piece in joined if piece not in lone]
    stacked = [_transposed(piece) for piece in _join_rows([*map(_transposed, lone)], _as_column)]
    sized = [part for piece in (*upright, *stacked) for part in _sizes_in(piece, slant)]
    return _with_numbers(_join_rows(sized, _as_sized_price))


def _transposed(piece: Piece) -> Piece:
    return replace(piece, box=piece.box.transposed)


def _join_rows(pieces: Sequence[Piece], join: Callable[[Piece, Piece, float], Piece | None]) -> list[Piece]:
    """From the left, offer each piece its neighbour and the gap between them, in type sizes."""
    nearby, taken = Nearby(pieces), set[Piece]()
    result: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.left):
        if piece in taken:
            continue
        last = piece
        while (following := nearby.right_of(last, _WIDEST_SPACING)) and following not in taken:
            gap = (following.box.left - piece.box.right) / max(piece.size, following.size)
            if not (both := join(piece, following, gap)):
                break
            taken.add(following)
            piece, last = both, following
        result.append(piece)
    return result


def _as_price(left: Piece, right: Piece, gap: float) -> Piece | None:
    if gap > (2 if right.text == "元" else 1.2):
        return None
    if left.kind == "price" and _UNIT.fullmatch(right.text):
        if _is_serving(right):
            return _per(left, right)
        return left.joined(right) if left.text[-1].isdigit() else None
    if left.kind == "latin" and right.kind == "price" and is_price(left.text + right.text):
        return replace(left.joined(right), kind="price", size=right.size)
    return None


def _is_serving(piece: Piece) -> bool:
    return len(piece.text) == 1 and piece.text in SERVING


def _per(price: Piece, serving: Piece) -> Piece | None:
    slash = replace(serving.glyphs[0], text="/")
    return None if "/" in price.text else price.joined(replace(serving, glyphs=(slash, *serving.glyphs)))


def _as_unit_and_price(left: Piece, right: Piece, gap: float) -> Piece | None:
    """A table's column of units, which may stand before its prices."""
    return _per(right, left) if _is_serving(left) and right.kind == "price" else None


def _with_counts(pieces: Sequence[Piece]) -> list[Piece]:
    """The 2 of "Dinner for 2" is part of the name, where a price follows in its row."""
    nearby = Nearby(pieces)

    def as_count(left: Piece, right: Piece, gap: float) -> Piece | None:
        is_close = left.kind == "latin" and left.line == right.line and right.text.isdigit() and gap < 0.7
        following = nearby.right_of(right, 30) if is_close else None
        return left.joined(right, spaced=True) if following and following.kind == "price" else None

    return _join_rows(pieces, as_count)


def _as_price_over_unit(upper: Piece, lower: Piece, gap: float) -> Piece | None:
    return _as_price(upper, lower, gap) if lower.text == "元" else None


def _as_name(left: Piece, right: Piece, gap: float) -> Piece | None:
    if left.vertical or right.vertical or "元" in (left.text, right.text):
        return None
    if left.kind == right.kind == "latin":
        return left.joined(right, spaced=True) if gap < 0.8 and alike_in_size(left, right, 1.4) else None
    if left.kind != "chinese" or right.kind == "price":
        return None
    if right.text[0] in "(（" and (right.kind == "chinese" or len(right.text) < 8):
        return left.joined(right) if gap < 1.5 else None
    if right.kind != "chinese" or not alike_in_size(left, right, 1.4):
        return None
    if len(left.text) > 2 and right.text in "份例位":
        return None
    # A name that is spread to fill its column keeps one pitch throughout.
    pitch = distance(left.glyphs[-1], right.glyphs[0])
    own = [_pitch(piece) for piece in (left, right) if len(piece.glyphs) > 1]
    return left.joined(right) if all(0.65 * each < pitch < 1.3 * each for each in own) else None


def _pitch(piece: Piece) -> float:
    return distance(piece.glyphs[0], piece.glyphs[-1]) / (len(piece.glyphs) - 1)


def _as_column(upper: Piece, lower: Piece, gap: float) -> Piece | None:
    if gap > 2 or not alike_in_size(upper, lower, 1.3) or _SIZE.fullmatch(lower.text):
        return None
    return replace(upper.joined(lower), vertical=True)


def _sizes_in(piece: Piece, slant: Slant) -> Iterator[Piece]:
    """The labels of "大份 小份", each on its own, or else the piece as it is."""
    may_be_sizes = (
        piece.kind in ("chinese", "latin") and len(piece.text) < 30 and role_of(piece.text) != "other"
    )
    if not (may_be_sizes and _SIZES.fullmatch(piece.text)):
        yield piece
        return
    for label in _SIZE.finditer(piece.text):
        glyphs = piece.glyphs[label.start() : label.end()]
        yield replace(piece, kind="size", glyphs=glyphs, box=slant.straighten(glyph.box for glyph in glyphs))


def _as_sized_price(left: Piece, right: Piece, gap: float) -> Piece | None:
    if left.kind == "size" and right.kind == "price" and gap < 2 and not _SIZE.match(right.text):
        return replace(left.joined(right, spaced=True), kind="price", size=right.size)
    return None


def _with_numbers(pieces: Sequence[Piece]) -> list[Piece]:
    """Bare figures are dishes' numbers, and not prices, where they count up just before the names."""
    nearby = Nearby(pieces)
    figures = [piece for piece in pieces if piece.kind == "price" and re.fullmatch(r"\d{1,6}", piece.text)]
    leading = {
        piece
        for piece in figures
        if (name := nearby.right_of(piece, 4)) and name.kind in ("chinese", "latin")
        if not (before := nearby.left_of(piece, (name.box.left - piece.box.right) / piece.size))
        or before.kind == "price"
    }
    column = Nearby(leading)
    steps = {piece: below for piece in leading if (below := column.below(piece, 8))}
    numbers = {piece for piece in figures if len(piece.text) > 4}
    for piece in sorted(leading - set(steps.values()), key=lambda piece: piece.box):
        run = [piece]
        while run[-1] in steps:
            run.append(steps[run[-1]])
        counting = sum(int(steps[each].text) == int(each.text) + 1 for each in run[:-1])
        if counting * 2 >= len(run):
            numbers.update(run)
    return [replace(piece, kind="number") if piece in numbers else piece for piece in pieces]
