"""Lines, cut into pieces of one kind each by the readers of typed lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from ...lexicon import HAN, has_chinese
from ..lines import FILLER, parse_name, with_english
from ..notes import is_notice
from ..prices import SERVING, SIZE, find_prices, has_currency
from .cleaning import distance, runs, text_of
from .geometry import Glyph, Line
from .pieces import Kind, Piece
from .slant import Slant

# The price finder wants a name first, and here the name may be anywhere on the page.
_ANY_NAME = "菜 "
_BETWEEN_PRICES = re.compile(rf"(?<=[\d元])\s+(?=[¥￥$£€]?\d)|(?<=[\d元])\s*(?={SIZE}\s?[¥￥$£€]?\d)")
_IN_WORDS = re.compile(rf"[一二两三四五六七八九十百廿卅]*[一二两三四五六七八九十百]元(?:/[{SERVING}])?$")
_SIZE_AT_END = re.compile(rf"(?<=[{HAN})）])(?:\s{SIZE}|每[{SERVING}道]|[大中小][份碗杯]?)[:：]?$")
_UNIT_AT_END = re.compile(rf"[{HAN}]{{2}}(?<![大中小半全整单單双雙一每人座餐茶])[份例位]$")
_PER_SERVING_AFTER = re.compile(rf"\s?(?:/\s?[{HAN}]?|[一每1][{SERVING}](?![{HAN}]))")
_CODE = re.compile(r"(?:[A-Z]{1,2}-?\d{1,4}[a-z]?|0\d+|\d{1,3}(?=[.、]))[.、]?|[①-⒛❶-➓]")
_NUMBER_FIRST = re.compile(r"\W*(?:\d{1,4}[.、)）]\s?|[A-Z]{1,2}-?\d{1,4}[.、\s]?|0\d+\s?)(?=[^\W\d])")
_IN_BRACKETS = re.compile(r"[(（][^()（）]*$")
_EDGES = FILLER + "*＊●○◎◆◇■□▪▲△▶►'\"“”`"
_FAINTEST = 0.5


@dataclass(frozen=True)
class _Cutter:
    slant: Slant
    line: int
    vertical: bool

    def piece(self, kind: Kind, glyphs: Sequence[Glyph]) -> Piece:
        size = median(glyph.box.width if self.vertical else glyph.box.height for glyph in glyphs)
        chinese = [glyph for glyph in glyphs if has_chinese(glyph.text)]
        if len(chinese) == len(glyphs) > 2 and not self.vertical:
            # Small print that was read in one line with a name shows only in its pitch.
            size = min(size, 1.15 * distance(glyphs[0], glyphs[-1]) / (len(glyphs) - 1))
        box = self.slant.straighten(glyph.box for glyph in glyphs)
        return Piece(kind, tuple(glyphs), box, max(size, 1e-3), self.vertical, self.line)

    def cut(self, run: Sequence[Glyph]) -> Iterator[Piece]:
        text, start = text_of(run), 0
        if is_notice(text, priced=has_currency(text)):
            yield self.piece("notice", run)
            return
        if _CODE.fullmatch(text) and not has_currency(text):
            yield self.piece("number", run)
            return
        for price_start, price_end in _price_spans(text.rstrip(_EDGES)):
            label = _SIZE_AT_END.search(text[start:price_start].rstrip())
            name_end = start + label.start() if label else price_start
            yield from self._wording(run[start:name_end])
            if label:
                yield self.piece("size", _trimmed(run[name_end:price_start]))
            serving = _PER_SERVING_AFTER.match(text, price_end)
            start = serving.end() if serving else price_end
            yield self.piece("price", _trimmed(run[price_start:start]))
        yield from self._wording(run[start:])

    def _wording(self, glyphs: Sequence[Glyph]) -> Iterator[Piece]:
        comma = [glyphs[-1]] if text_of(glyphs[-1:]) == "," else []
        glyphs = _trimmed(glyphs)
        text = text_of(glyphs)
        if not any(map(str.isalnum, text)):
            if text in ("¥", "￥", "$", "£", "€"):
                yield self.piece("latin", glyphs)
            return
        if _UNIT_AT_END.search(text):
            yield self.piece("chinese", glyphs[-1:])
            text = text_of(glyphs := _trimmed(glyphs[:-1]))
        dish = with_english(parse_name(text, numbered=False))
        if dish.number:
            yield self.piece("number", _spelling(dish.number, glyphs))
        for part in filter(None, [dish.source, dish.english]):
            if own := _trimmed(_spelling(part, glyphs)):
                piece = self.piece(
                    "chinese" if has_chinese(part) else "latin", own if has_chinese(text) else [*own, *comma]
                )
                yield replace(piece, marks=dish.marks)


def cut_lines(lines: Sequence[Line], slant: Slant) -> list[Piece]:
    pieces = (
        piece
        for at, line in enumerate(lines)
        for run in runs(line.glyphs, vertical=line.vertical)
        for piece in _Cutter(slant, at, line.vertical).cut(run)
    )
    return [piece for piece in pieces if piece.confidence >= _FAINTEST or not piece.text[0].isalnum()]


def _price_spans(text: str) -> Iterator[tuple[int, int]]:
    number = _NUMBER_FIRST.match(text)
    offset = (number.end() if number and not has_currency(number[0]) else 0) - len(_ANY_NAME)
    spans = find_prices(_ANY_NAME + text[offset + len(_ANY_NAME) :])
    if not spans and (in_words := _IN_WORDS.search(text)):
        yield in_words.span()
    for start, end in spans:
        start, end = max(start + offset, 0), end + offset
        is_remark = _IN_BRACKETS.search(text, 0, start) and not has_currency(text[start:end])
        if is_remark or (start and re.search(r"\d{7}", text[start:end])):
            continue
        for gap in _BETWEEN_PRICES.finditer(text, start, end):
            yield start, gap.start()
            start = gap.end()
        yield start, end


def _trimmed(glyphs: Sequence[Glyph]) -> Sequence[Glyph]:
    text = text_of(glyphs)
    return glyphs[len(text) - len(text.lstrip(_EDGES)) : len(text.rstrip(_EDGES))]


def _spelling(part: str, glyphs: Sequence[Glyph]) -> Sequence[Glyph]:
    """The glyphs of a part of their text, from which marks may have been taken out."""
    if (start := text_of(glyphs).find(part)) >= 0:
        return glyphs[start : start + len(part)]
    remaining = iter(glyphs)
    found = (next((glyph for glyph in remaining if glyph.text == character), None) for character in part)
    return list(filter(None, found))
