"""Choosing among scored pairs. A menu keeps to one side, so each side is tried for the whole page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .pieces import Item, Piece

Side = Literal["right", "left", "below", "above"]

_LEAST_SCORE, _WEAK_SCORE = 0.15, 0.4
_CLOSE_RIVAL, _CLOSE_LAYOUT = 0.12, 0.4


class Candidate(NamedTuple):
    """A piece that may belong to an item, on that side of it. A perfect fit scores about 1."""

    item: Item
    piece: Piece
    side: Side
    score: float


@dataclass(frozen=True)
class Match:
    item: Item
    piece: Piece
    side: Side
    doubtful: bool


def align(candidates: Sequence[Candidate], rarity: Mapping[Side, float]) -> list[Match]:
    """The best one-to-one pairing. `rarity` is what a side costs on a page that favours another."""
    layouts: list[tuple[float, list[Candidate], list[Candidate]]] = []
    for favoured in rarity:
        scored = [
            c._replace(score=c.score - (0 if c.side == favoured else rarity[c.side])) for c in candidates
        ]
        chosen = _greedy(scored)
        layouts.append((sum(c.score for c in chosen) - rarity[favoured], chosen, scored))
    layouts.sort(key=lambda layout: -layout[0])
    best, chosen, scored = layouts[0]
    pairs = {c.piece: c.item for c in chosen}
    contested = {
        c.piece
        for total, others, _ in layouts[1:]
        if best - total < _CLOSE_LAYOUT
        for c in others
        if pairs.get(c.piece) is not c.item
    }
    rivals: defaultdict[Piece, float] = defaultdict(float)
    paired = set(pairs.values())
    for c in scored:
        if c.item not in paired:
            rivals[c.piece] = max(rivals[c.piece], c.score)
    return [
        Match(
            c.item,
            c.piece,
            c.side,
            c.piece in contested or c.score < max(_WEAK_SCORE, rivals[c.piece] + _CLOSE_RIVAL),
        )
        for c in chosen
    ]


def _greedy(candidates: Sequence[Candidate]) -> list[Candidate]:
    taken: set[Item | Piece] = set()
    chosen: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        if candidate.score >= _LEAST_SCORE and candidate.item not in taken and candidate.piece not in taken:
            taken.update((candidate.item, candidate.piece))
            chosen.append(candidate)
    return chosen
