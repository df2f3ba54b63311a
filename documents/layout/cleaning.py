"""A line's characters, made fit for the readers of typed text: spaced as printed, with OCR's slips put right."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ...lexicon import has_chinese
from ..prices import MEASURE, SERVING, is_price
from .geometry import Glyph

_ASCII_FORMS = str.maketrans("０１２３４５６７８９／．\u3000\u00a0", "0123456789/.  ")
_LEADER = re.compile(r"[.。·…⋯‧・•_—─–-]{2,}|[…⋯]")
# Half a currency code or a chilli after the figures, and a yuan sign that was taken for a letter.
_AFTER_FIGURES = re.compile(rf"(?<=\d)(?:\s?[)）]+|(?!{MEASURE}$)[.]?[A-Za-z]{{1,3}}[68]?)$")
_BEFORE_FIGURES = re.compile(r"(?<![A-Za-z\d])[vVxXyY羊半夫](?=\d)")
_STRAY_FIRST = re.compile(r"[a-zVXY羊半夫]\s?\d+(?:\.\d+)?(?:元|/.)*")
# A scrap of the numbered disc before an English name.
_STRAY_BADGE = re.compile(r"(?:\d|[B-HJ-Z] )[A-Z][a-z]{2}")
_SURE = 0.9


def text_of(glyphs: Sequence[Glyph]) -> str:
    return "".join(glyph.text for glyph in glyphs)


def distance(one: Glyph, other: Glyph) -> float:
    return math.hypot(one.box.x - other.box.x, one.box.y - other.box.y)


def runs(glyphs: Sequence[Glyph], *, vertical: bool) -> Iterator[list[Glyph]]:
    """The line, cut at dot leaders and at gaps that are wider than its letter spacing."""
    plain = [replace(glyph, text=glyph.text.translate(_ASCII_FORMS)) for glyph in glyphs]
    start = 0
    for end, resume in [*(leader.span() for leader in _LEADER.finditer(text_of(plain))), (len(plain), 0)]:
        for run in _cut_at_gaps(plain[start:end], vertical):
            yield _without_slips(run)
        start = resume


def _cut_at_gaps(glyphs: Sequence[Glyph], vertical: bool) -> Iterator[list[Glyph]]:
    inked = [(at, glyph) for at, glyph in enumerate(glyphs) if not glyph.text.isspace()]
    if not inked:
        return
    pairs = list(pairwise(inked))
    gaps = [_gap(before, after, vertical) for (_, before), (_, after) in pairs]
    chinese = [has_chinese(before.text) and has_chinese(after.text) for (_, before), (_, after) in pairs]
    spacing = median([gap for gap, both in zip(gaps, chinese, strict=True) if both] or [0])
    run = [inked[0][1]]
    for ((at, before), (next_at, after)), gap, both in zip(pairs, gaps, chinese, strict=True):
        is_spaced = next_at > at + 1
        if both:
            # A table's unit stands only a little apart from its name.
            is_unit = after.text in SERVING and not has_chinese(text_of(glyphs[next_at + 1 : next_at + 2]))
            is_cut = gap > (spacing + 0.45 if is_unit else max(spacing, 0) * 1.5 + 0.9)
            is_spaced = is_spaced and gap > spacing + 0.3
        elif before.text.isdigit() and after.text == "元":
            is_cut = is_spaced = False
        elif re.search("[A-Za-z]", before.text + after.text) and not has_chinese(before.text + after.text):
            is_cut = gap > 2.5
        else:
            is_cut, is_spaced = gap > 1.3, is_spaced or gap > 0.85
        if is_cut:
            yield run
            run = []
        elif is_spaced:
            run.append(Glyph(" ", before.box))
        run.append(after)
    yield run


def _gap(before: Glyph, after: Glyph, vertical: bool) -> float:
    """In type sizes."""
    one, other = (glyph.box.transposed if vertical else glyph.box for glyph in (before, after))
    return (distance(before, after) - (one.width + other.width) / 2) / max(one.height, other.height, 1e-6)


def _without_slips(run: list[Glyph]) -> list[Glyph]:
    for at in range(1, len(run)):
        before, glyph = run[at - 1].text, run[at]
        if before.isdigit() and glyph.text in "OoIl" and not text_of(run[at + 1 : at + 2]).encode().isalpha():
            run[at] = _rival_among(glyph, "01")
        elif before == "X" and glyph.text == "0" and has_chinese(text_of(run[at + 1 : at + 2])):
            run[at] = replace(glyph, text="O")
        elif before.isdigit() and has_chinese(glyph.text) and glyph.text not in SERVING:
            run[at] = _rival_among(glyph, "元")
        elif before == "/" and re.search(r"[\d元]\s?$", text_of(run[: at - 1])) and glyph.text not in SERVING:
            run[at] = _rival_among(glyph, SERVING)
    for sign in _BEFORE_FIGURES.finditer(text_of(run)):
        run[sign.start()] = _rival_among(run[sign.start()], "¥￥")
    if _STRAY_FIRST.fullmatch(text_of(run)) and (run[0].confidence < _SURE or run[0].text in "vxy"):
        run = run[1:]
    if _STRAY_BADGE.match(text_of(run)) and run[0].confidence < 0.98:
        run = run[1:]
    text = text_of(run)
    if (tail := _AFTER_FIGURES.search(text)) and not (tail[0].isalpha() and is_price(f"1{tail[0]}")):
        stray = run[tail.start() :]
        unopened = not tail[0][-1].isalnum() and not re.search("[(（]", text)
        if unopened or (
            tail[0][-1].isalnum() and (tail[0][-1].isdigit() or min(g.confidence for g in stray) < _SURE)
        ):
            return run[: tail.start()]
    return run


def _rival_among(glyph: Glyph, expected: str) -> Glyph:
    """OCR's own other guess, where it was unsure and the place calls for that one."""
    rival = next((rival for rival in glyph.rivals if rival[0] in expected), None)
    return Glyph(rival[0], glyph.box, rival[1]) if rival and glyph.confidence < _SURE else glyph
