"""An item as a dish, with look-alike characters mended and every doubt about it said."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from ...lexicon import has_chinese, normalise
from ...lexicon.look_alikes import mend_look_alikes
from ..prices import SIZE, amounts
from ..records import Dish, Doubt
from .geometry import UNREADABLE, Glyph
from .pieces import Item, Piece
from .wording import chinese_length

_SURE_CHARACTER, _SURE_FIGURE, _SURE_SMALL_PRINT = 0.75, 0.9, 0.6
# A lost decimal point, or two prices read as one, is off by more than this.
_OUTLIER = 12
_SIZE_FIRST = re.compile(rf"^{SIZE}(?=[¥￥$£€]?\d)")
NO_PRICE = "No price was found for it."


def mended(piece: Piece) -> str:
    guesses = [{} if g.confidence == 1 else {**dict(g.rivals), g.text: g.confidence} for g in piece.glyphs]
    return mend_look_alikes(piece.text, guesses) if piece.kind == "chinese" else piece.text


def usual_price(items: Sequence[Item]) -> float | None:
    figures = [amount for item in items for price in item.prices for amount in amounts(price.text)]
    return median(figures) if len(figures) > 4 else None


def as_dish(item: Item, usual: float | None, *, should_have_price: bool) -> Dish:
    name = mended(item.name)
    doubts = [
        Doubt("name", reason) for reason in filter(None, [item.name_doubt, *_name_doubts(item.name, name)])
    ]
    if any(_is_unsure(piece, _SURE_SMALL_PRINT) for piece in item.descriptions):
        doubts.append(Doubt("name", "The description may be misread."))
    doubts += [Doubt("price", reason) for reason in _price_doubts(item, usual)]
    if should_have_price and not item.prices:
        doubts.append(Doubt("price", NO_PRICE))
    doubts += [Doubt("english", reason) for reason in _english_doubts(item)]
    return Dish(
        name,
        item.number and item.number.text.rstrip(".、"),
        " / ".join(_SIZE_FIRST.sub(r"\g<0> ", price.text) for price in item.prices) or None,
        description=" ".join(piece.text for piece in item.descriptions) or None,
        marks=item.name.marks,
        english=item.english and item.english.text,
        read_as=None if name == item.name.text else item.name.text,
        doubts=tuple(doubts),
    )


def _certainty(glyph: Glyph) -> float:
    """Wavering between 块 and 塊 is no doubt about the word."""
    same = (odds for rival, odds in glyph.rivals if normalise(rival).lower() == normalise(glyph.text).lower())
    return glyph.confidence + sum(same)


def _is_unsure(piece: Piece, least: float) -> bool:
    return any(glyph.text.isalnum() and _certainty(glyph) < least for glyph in piece.glyphs)


def _name_doubts(piece: Piece, name: str) -> Iterator[str]:
    unsure = [g.text for g in piece.glyphs if has_chinese(g.text) and _certainty(g) < _SURE_CHARACTER]
    if name != piece.text:
        yield f"The name was read as {piece.text}, and mended."
    elif UNREADABLE in name:
        yield f"The file does not say which character {UNREADABLE} is."
    elif unsure:
        yield f"{', '.join(unsure)} may be misread."
    elif piece.kind == "chinese" and chinese_length(name) < 2:
        yield "Part of the name may be missing."


def _price_doubts(item: Item, usual: float | None) -> Iterator[str]:
    if item.price_doubt:
        yield item.price_doubt
    for price in item.prices:
        figures = [glyph for glyph in price.glyphs if glyph.text.isdigit()]
        by_ocr = any(glyph.confidence < 1 for glyph in figures)
        odd = any(
            not amount or (usual and not usual / _OUTLIER / 3 < amount < usual * _OUTLIER)
            for amount in amounts(price.text)
        )
        if any(glyph.confidence < _SURE_FIGURE for glyph in figures) or (by_ocr and odd):
            yield f"The price {price.text} may be misread."


def _english_doubts(item: Item) -> Iterator[str]:
    if item.english_doubt:
        yield item.english_doubt
    if item.english and _is_unsure(item.english, _SURE_CHARACTER):
        yield "The English may be misread."
