"""Across a menu, a term is rendered one way, and different dishes get different names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ...lexicon import MODIFIERS, Part, Term
from ...lexicon.patterns import fill, plural
from ...lexicon.synonyms import groups, stems
from ..evidence import Evidence
from .checks import words_for


def with_one_spelling(translations: Sequence[str], fixed: Sequence[str] = ()) -> list[str]:
    """Where a menu has both Szechuan and Sichuan, the house's choice wins, and otherwise the commoner."""
    menu, house = "\n".join(translations), "\n".join(fixed)
    for group in groups("same"):
        pattern = re.compile(rf"\b(?<!mented )(?:{'|'.join(group)})(?=s?\b)", re.IGNORECASE)
        used, chosen = Counter(pattern.findall(menu)), {word.lower() for word in pattern.findall(house)}
        spellings = {word.lower() for word in used} | chosen
        if used and len(spellings) > 1 and len(chosen) < 2:
            best = next(iter(chosen), None) or max(used, key=lambda word: used[word]).lower()
            menu = pattern.sub(lambda m, best=best: best.title() if m[0][0].isupper() else best, menu)
    return menu.split("\n") if translations else []


def _meaning(evidence: Evidence) -> frozenset[str]:
    """Equal for two spellings of one dish."""
    return frozenset(evidence.reading.english.lower().split())


def _namesakes(dishes: Sequence[tuple[Evidence, str]]) -> Iterator[tuple[int, str]]:
    by_name: defaultdict[str, list[int]] = defaultdict(list)
    for at, (_, translation) in enumerate(dishes):
        by_name[translation.casefold()].append(at)
    for sharing in by_name.values():
        examples = {_meaning(dishes[at][0]): dishes[at][0].dish.source for at in sharing}
        for at in sharing if len(examples) > 1 else ():
            other = next(source for meaning, source in examples.items() if meaning != _meaning(dishes[at][0]))
            yield at, f"{other} has the same name on this menu, but is a different dish."


def _rendering(part: Part, evidence: Evidence, translation: str) -> frozenset[str]:
    others = (words_for(other) for other in evidence.reading.parts if other is not part)
    return stems(translation).difference(stems("stir-fried sautéed"), *others)


def _inconsistent_terms(dishes: Sequence[tuple[Evidence, str]]) -> Iterator[tuple[int, str]]:
    uses: defaultdict[Term, list[tuple[int, Part, frozenset[str]]]] = defaultdict(list)
    for at, (evidence, translation) in enumerate(dishes):
        for part in evidence.reading.parts:
            if (
                part.term.level
                and part.role in MODIFIERS
                and (words := _rendering(part, evidence, translation))
            ):
                uses[part.term].append((at, part, words))
    for term, used in uses.items():
        counts = Counter(word for _, _, words in used for word in words)
        lexicons = stems(plural(fill(term.english, "")))
        example, _, usual = max(
            used, key=lambda use: (max(counts[w] for w in use[2]), len(use[2] & lexicons))
        )
        for at, part, words in used:
            if words.isdisjoint(usual):
                yield at, f"{part.text} is rendered differently here than in “{dishes[example][1]}”."


def menu_complaints(dishes: Sequence[tuple[Evidence, str]], language: str) -> dict[int, list[str]]:
    """Complaints by position in the list."""
    found: defaultdict[int, list[str]] = defaultdict(list)
    for at, complaint in (*_namesakes(dishes), *(_inconsistent_terms(dishes) if language == "en" else ())):
        found[at].append(complaint)
    return found
