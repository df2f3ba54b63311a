"""A model's transcript of a page, checked against OCR: only a price that OCR saw too can pass."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from ...lexicon import has_chinese, normalise
from ..layout.doubts import NO_PRICE
from ..lines import parse_name
from ..notes import is_notice
from ..prices import amounts, is_price
from ..records import Dish, Doubt, ScannedPage
from .crops import page_picture
from .images import encode, shrunk

_LONGEST_SIDE = 2000
_ALIKE = 0.6


def picture_for_model(scan: ScannedPage) -> bytes:
    """An upright JPEG, without the camera's record of where and when it was taken."""
    image = page_picture(scan.source, scan.origin.file, scan.origin.page or 1)[0]
    image.info.clear()
    return encode(shrunk(image, _LONGEST_SIDE).rotate(scan.origin.turn, expand=True), "JPEG")


def checked(rows: Sequence[Mapping[str, str]], by_ocr: Sequence[Dish], scan: ScannedPage) -> list[Dish]:
    """The model's dishes, and then any priced ones that only OCR found."""
    dishes = [_dish(row, scan) for row in rows if not is_notice(row["name"], priced=bool(row["price"]))]
    twins = _twins(dishes, by_ocr)
    left_out = Doubt("name", "OCR found this dish, and the model did not.")
    return [
        *(
            _held_against(dish, by_ocr[twins[at]] if at in twins else None, scan)
            for at, dish in enumerate(dishes)
        ),
        *(
            replace(dish, doubts=(left_out, *dish.doubts))
            for at, dish in enumerate(by_ocr)
            if dish.price and at not in twins.values()
        ),
    ]


def _dish(row: Mapping[str, str], scan: ScannedPage) -> Dish:
    named = parse_name(row["name"], numbered=bool(row["number"]))
    own = {field: row[field] or None for field in ("price", "section", "description", "english")}
    return replace(named, number=row["number"] or named.number, origin=scan.origin, **own)


def _plain(text: str) -> str:
    return re.sub(r"\W", "", normalise(text)).casefold()


def _twins(dishes: Sequence[Dish], by_ocr: Sequence[Dish]) -> dict[int, int]:
    """One to one, the most alike first; namesakes are told apart by their prices."""
    pairs = (
        (-alike, not _same_price(dish, other), at, other_at)
        for at, dish in enumerate(dishes)
        for other_at, other in enumerate(by_ocr)
        if (alike := SequenceMatcher(None, _plain(dish.source), _plain(other.source)).ratio()) >= _ALIKE
    )
    twins: dict[int, int] = {}
    for *_, at, other_at in sorted(pairs):
        if at not in twins and other_at not in twins.values():
            twins[at] = other_at
    return twins


def _same_price(one: Dish, other: Dish) -> bool:
    same_figures = sorted(amounts(one.price or "")) == sorted(amounts(other.price or ""))
    return same_figures and bool(one.price) == bool(other.price)


def _held_against(dish: Dish, twin: Dish | None, scan: ScannedPage) -> Dish:
    doubts = [*_name_doubts(dish, twin, scan)]
    printed = {amount for text in scan.text for amount in amounts(text)}
    if dish.price and not (is_price(dish.price) and printed.issuperset(amounts(dish.price))):
        doubts.append(
            Doubt("price", f"The model gave the price {dish.price}, which OCR saw nowhere on the page.")
        )
        dish = replace(dish, price=twin and twin.price)
    elif twin and not _same_price(dish, twin):
        doubts.append(
            Doubt("price", f"The model read {dish.price or 'no price'}, and OCR {twin.price or 'none'}.")
        )
    elif dish.price and not twin:
        doubts.append(Doubt("price", "OCR could not confirm that the price is this dish's."))
    elif twin and Doubt("price", NO_PRICE) in twin.doubts:
        doubts.append(Doubt("price", NO_PRICE))
    if dish.english and _plain(dish.english) not in _plain("".join(scan.text)) + _plain(
        (twin and twin.english) or ""
    ):
        doubts.append(Doubt("english", "OCR did not see that English on the page."))
    read_as = twin.source if twin and _plain(twin.source) != _plain(dish.source) else None
    return replace(dish, origin=twin.origin if twin else dish.origin, read_as=read_as, doubts=tuple(doubts))


def _name_doubts(dish: Dish, twin: Dish | None, scan: ScannedPage) -> Iterator[Doubt]:
    name = _plain(dish.source)
    if (twin and _plain(twin.source) == name) or (
        has_chinese(name) and any(name == _plain(t) for t in scan.text)
    ):
        return
    yield Doubt(
        "name", f"OCR read the name as {twin.source}." if twin else "OCR did not see this name on the page."
    )
