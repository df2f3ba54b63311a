"""Two readings of one picture, made into one: the better wins each place, and their quarrels become doubts."""

from collections.abc import Sequence
from dataclasses import replace

from ...lexicon import load_lexicon, normalise, split_terms
from ..layout.geometry import Box, Glyph, Line

_SAME_PLACE = 0.3
_QUARREL = 0.7


def merge(first: Sequence[Line], second: Sequence[Line]) -> list[Line]:
    lines = [*first, *second]
    boxes = [line.box for line in lines]
    clashes: list[set[int]] = [set() for _ in lines]
    for one in range(len(first)):
        for other in range(len(first), len(lines)):
            if boxes[one].shared_area(boxes[other]) and _overlap(lines[one], lines[other]):
                clashes[one].add(other)
                clashes[other].add(one)
    worth = [max(_worth(line), 0.01) for line in lines]
    chosen: set[int] = set()
    for tangle in _tangles(clashes):
        sides = [at for at in tangle if at < len(first)], [at for at in tangle if at >= len(first)]
        chosen.update(max(sides, key=lambda side: sum(worth[at] for at in side)))
    for at in (*range(len(lines)), *range(len(lines))):
        incoming = clashes[at] if at in chosen else {at}
        outgoing = chosen & set[int]().union(*(clashes[each] for each in incoming))
        if sum(worth[each] for each in incoming) > sum(worth[each] for each in outgoing):
            chosen = chosen - outgoing | incoming
    kept: list[int] = []
    # One reading can hold the same text twice, as a row and as part of a column.
    runs_down = sum(lines[at].vertical for at in chosen) * 2 > len(chosen)
    for at in sorted(chosen, key=lambda at: (lines[at].vertical != runs_down, -worth[at])):
        if not _repeats(lines[at], [lines[other] for other in kept if boxes[at].shared_area(boxes[other])]):
            kept.append(at)
    return _without_overlaps(
        [_checked(lines[at], [lines[o] for o in sorted(clashes[at])]) for at in sorted(kept)]
    )


def _repeats(line: Line, others: Sequence[Line]) -> bool:
    seen = [glyph.box for other in others for glyph in other.glyphs]
    return sum(any(_share(glyph.box, box) > 0.5 for box in seen) for glyph in line.glyphs) > 0.6 * len(
        line.glyphs
    )


def _without_overlaps(lines: Sequence[Line]) -> list[Line]:
    """Where one line's box runs into the next, the character that they share is kept where it is surer."""
    ends = [glyph for line in lines for glyph in (line.glyphs[0], line.glyphs[-1])]

    def is_borrowed(glyph: Glyph, line: Line) -> bool:
        return (glyph is line.glyphs[0] or glyph is line.glyphs[-1]) and any(
            other.confidence > glyph.confidence
            and _share(glyph.box, other.box) > 0.6
            and other not in line.glyphs
            for other in ends
        )

    kept = (replace(line, glyphs=tuple(g for g in line.glyphs if not is_borrowed(g, line))) for line in lines)
    return [line for line in kept if line.text.strip()]


def _tangles(clashes: Sequence[set[int]]) -> list[list[int]]:
    """Connected components."""
    unseen, tangles = set(range(len(clashes))), list[list[int]]()
    while unseen:
        tangle = [min(unseen)]
        unseen.remove(tangle[0])
        for at in tangle:
            tangle += sorted(clashes[at] & unseen)
            unseen -= clashes[at]
        tangles.append(tangle)
    return tangles


def _share(one: Box, other: Box) -> float:
    return one.shared_area(other) / max(min(one.width * one.height, other.width * other.height), 1e-6)


def _overlap(one: Line, other: Line) -> bool:
    """By characters, as the boxes of long slanting lines overlap their neighbours'."""
    return any(_share(a.box, b.box) > _SAME_PLACE for a in one.glyphs for b in other.glyphs)


def _worth(line: Line) -> float:
    """Sure characters count, and known words a little more, which tells a row from a column read across."""
    sure = sum(glyph.confidence**2 - 0.3 for glyph in line.glyphs if glyph.text.isalnum())
    words = split_terms(line.text[:60], load_lexicon())
    known = sum(len(word.text) - 1 for word in words if word.role not in ("unknown", "latin", "quantity"))
    # Such a line is a column of prices, read downwards as one figure.
    is_price_column = line.vertical and sum(map(str.isdigit, line.text)) > 4
    return (sure + 0.15 * known) * (0.3 if is_price_column else 1)


def _checked(line: Line, others: Sequence[Line]) -> Line:
    """Each character that the other reading surely saw as something else is doubted."""
    seen = [glyph for other in others if other.vertical == line.vertical for glyph in other.glyphs]
    return replace(line, glyphs=tuple(_doubted(glyph, seen) for glyph in line.glyphs))


def _doubted(glyph: Glyph, seen: Sequence[Glyph]) -> Glyph:
    here = [other for other in seen if other.text.isalnum() and _share(glyph.box, other.box) > 0]
    if not glyph.text.isalnum() or any(normalise(other.text) == normalise(glyph.text) for other in here):
        return glyph
    rival = max(here, key=lambda other: _share(glyph.box, other.box), default=None)
    if not rival or rival.confidence < _QUARREL or _share(glyph.box, rival.box) < 0.5:
        return glyph
    rivals = ((rival.text, rival.confidence / 2), *glyph.rivals)
    return replace(glyph, confidence=glyph.confidence / 2, rivals=rivals)
