"""Pairing each Chinese name with its English, by distance and by meaning, after Zhang et al. (2024, A.2)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...lexicon import pinyin
from ...lexicon.synonyms import related_stems, stems
from .alignment import Candidate, Side, align
from .pieces import Item, Nearby, Piece, misalignment
from .wording import words_of

_RARITY: dict[Side, float] = {"below": 0.3, "right": 0.3, "above": 0.35, "left": 0.35}
_WORD = re.compile(r"[A-Za-zÀ-ɏ]{3}")
_UNFINISHED = re.compile(r"(?i)(?:\([^)]*|[,&/-]|\b(?:with|and|in|on|of|or))$")
_LEGIBLE = 0.8


def paragraphs(pieces: Sequence[Piece]) -> list[Piece]:
    """The page's English, with wrapped lines joined. A paragraph's size is that of its letters' pitch."""
    lines = [p for p in pieces if p.kind == "latin" and _WORD.search(p.text) and p.confidence >= _LEGIBLE]
    nearby, found = Nearby(pieces), dict[Piece, Piece]()
    for line in sorted(lines, key=lambda line: line.box.y):
        upper = nearby.above(line, 1.2)
        if upper in found and _continues(found[upper], upper, line, nearby):
            found[line] = found.pop(upper).joined(line, spaced=True)
        else:
            found[line] = replace(line, size=_type_size(line))
    return list(found.values())


def _type_size(line: Piece) -> float:
    # Ink varies with ascenders and descenders, while the average letter is about half an em wide.
    return max(line.box.width / len(line.text) * (1.6 if line.text.isupper() else 2.1), 1e-3)


def _continues(paragraph: Piece, upper: Piece, line: Piece, nearby: Nearby) -> bool:
    ratio = _type_size(line) / paragraph.size
    if misalignment(upper.box, line.box) > 1.5 * paragraph.size or not 0.7 < ratio < 1.4:
        return False
    if _UNFINISHED.search(paragraph.text) or line.text[0].islower() or line.text[0] == "&":
        return ratio > 0.82 or len(line.text) < 12 or upper.text[-1] in ",&"
    beside = [nearby.left_of(line, 6), nearby.right_of(line, 30)]
    starts_a_row = any(other and other.kind != "latin" for other in beside)
    return (
        not starts_a_row and 0.87 < ratio < 1.15 and line.box.width < upper.box.width and len(upper.text) > 20
    )


def likeness(chinese: str, english: str) -> float:
    """The share of the name's known words that the English speaks of."""
    glosses = [related_stems(word.term.english) for word in words_of(chinese) if word.term.english]
    said = stems(english)
    return sum(not said.isdisjoint(gloss) for gloss in glosses) / max(len(glosses), 1)


def pair_english(items: Sequence[Item], english: Sequence[Piece], pieces: Sequence[Piece]) -> list[Piece]:
    """Give items their English, and their English descriptions. Returns the paragraphs that are left."""
    if not english:
        return []
    nearby, names = Nearby(english), Nearby(piece for piece in pieces if piece.kind == "chinese")
    spelt = {p for item in items for p in _around(item, nearby) if _is_pinyin(item.name.text, p.text)}
    candidates = [
        candidate
        for item in items
        for candidate in _candidates(item, nearby, names)
        if candidate.piece not in spelt
    ]
    matches = align(candidates, _RARITY)
    for match in matches:
        match.item.english = match.piece
        if match.doubtful and not likeness(match.item.name.text, match.piece.text):
            match.item.english_doubt = "The English may belong to another dish."
    used = spelt | {match.piece for match in matches}
    return [paragraph for paragraph in english if paragraph not in used]


def _is_pinyin(chinese: str, latin: str) -> bool:
    """Only with tones: without them, Mapo Doufu is how the menu names the dish in English."""
    return not latin.isascii() and pinyin(chinese).replace(" ", "") == latin.lower().replace(" ", "")


def _around(item: Item, nearby: Nearby) -> Sequence[Piece]:
    return nearby.between(item.name.box.top - 4 * item.size, item.box.bottom + 4 * item.size)


def _candidates(item: Item, nearby: Nearby, names: Nearby) -> Iterator[Candidate]:
    name, size = item.name.box, item.size
    for paragraph in _around(item, nearby):
        box, side = paragraph.box, "right"
        if box.y_overlap(name) > 0.5 * min(box.height, name.height):
            side, gap = "right" if box.x > name.x else "left", -box.x_overlap(name) / size
            low, high = sorted((box.x, name.x))
            if any(low < other.box.x < high for other in names.in_row(item.name)):
                continue
            fit = 0.9 - 0.02 * gap
        else:
            side, gap = "below" if box.y > name.y else "above", -box.y_overlap(name) / size
            if gap > 2.5 or box.x_overlap(name) < 0:
                continue
            fit = 0.95 - 0.25 * gap - 0.08 * min(misalignment(box, name) / size, 3)
        is_description = paragraph.text[0] in "(（" or paragraph.text.count(" ") > 11
        fit += 0.6 * likeness(item.name.text, paragraph.text) - 0.5 * is_description
        yield Candidate(item, paragraph, side, fit + 0.4 * min(paragraph.size / size - 0.7, 0.2))
