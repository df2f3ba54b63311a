"""A dish's English under construction: what goes before its noun, and the phrases that follow it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...lexicon.patterns import PREPOSITION, attributive, plural

_PHRASE_START = re.compile(
    rf"(?<!stuffed)(?<!topped)(?<!served)(?<!filled)(?<!wrapped)(?<!coated) (?={PREPOSITION} )"
)
_COOKED = re.compile(
    r"\b(?:fried|steamed|braised|stewed|boiled|baked|roast|roasted|grilled|poached|sautéed|smoked|simmered"
    r"|cooked|barbecued|chargrilled|tossed)\b"
)
_PLAIN_FRYING = ("stir-fried", "sautéed", "fried")


def listed(items: Iterable[str]) -> str:
    *most, last = list(dict.fromkeys(items)) or [""]
    if " and " in last and most:
        return ", ".join((*most, last))
    return f"{', '.join(item.replace(' and ', ', ') for item in most)} and {last}" if most else last


def _words(text: str) -> set[str]:
    return {word.rstrip("s") for word in re.findall(r"[^\W_]+", text.lower())}


def says_how_cooked(text: str) -> bool:
    return _COOKED.search(text) is not None


@dataclass
class Phrase:
    noun: str = ""
    adjectives: list[tuple[int, str]] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)
    sauces: list[str] = field(default_factory=list)
    tails: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, english: str) -> "Phrase":
        noun, *phrases = _PHRASE_START.split(english)
        phrase = cls(noun)
        for following in phrases:
            phrase.follow(following)
        return phrase

    def follow(self, following: str) -> None:
        preposition, _, rest = following.partition(" ")
        if preposition == "with":
            self.sides.append(rest)
        elif preposition == "in":
            self.sauces.append(rest)
        else:
            self.tails.append(following)

    def wrap(self, pattern: str, rank: int, *, keep_sauce: bool = True) -> None:
        """Take in a modifier's pattern. Adjectives of lower rank stand further from the noun."""
        before, _, after = plural(pattern).partition("{}")
        if before.strip():
            self.adjectives.append((rank, before.strip()))
        ending, *phrases = _PHRASE_START.split(after)
        if not _words(ending) <= _words(self.noun):
            self.noun = (attributive(self.noun) + ending).strip()
        for following in phrases:
            if keep_sauce or not following.startswith("in "):
                self.follow(following)

    def drop_method(self) -> None:
        """Make way for a method that the name gives outright."""
        first, _, rest = self.noun.partition(" ")
        if rest and says_how_cooked(first) and first != "twice-cooked":
            self.noun = rest

    def _opening(self) -> str:
        opening = self.noun
        outermost_first = sorted(self.adjectives, key=lambda ranked: ranked[0])
        for _, adjective in reversed(outermost_first):
            if "-style" in opening:
                adjective = adjective if adjective.startswith("home") else adjective.removesuffix("-style")
                opening = opening.replace("-style", "", 1) if adjective.endswith("-style") else opening
            others = " ".join(other for _, other in self.adjectives if other not in _PLAIN_FRYING)
            fried_twice = adjective in _PLAIN_FRYING and "fried" in f"{others} {opening}"
            if opening and adjective.endswith(f" {opening.split()[0]}"):
                opening = " ".join(opening.split()[1:])
            if not fried_twice and not _words(adjective) <= _words(" ".join((opening, *self.sauces))):
                opening = f"{adjective} {opening}".strip()
        return opening

    def __str__(self) -> str:
        english = self._opening()
        sauces = list(dict.fromkeys(self.sauces))
        said = _words(" ".join((english, *sauces)))
        sides = [side for side in self.sides if not _words(side) <= said]
        sides = [side for side in sides if not any(_words(side) < _words(other) for other in sides)]
        if not self.noun:
            # Nothing is served, so a sauce or side is itself the item.
            return " ".join(filter(None, (english, listed(sides + sauces), *self.tails)))
        pieces = [english, *(tail for tail in self.tails if not tail.startswith(("on ", "over ")))]
        if sides:
            pieces += ("and" if " with " in " ".join(pieces) else "with", listed(sides))
        if sauces:
            sauces[:-1] = (
                s.removesuffix(" sauce") if sauces[-1].endswith(" sauce") else s for s in sauces[:-1]
            )
            pieces += ("in", listed(sauces))
        return " ".join((*pieces, *(tail for tail in self.tails if tail.startswith(("on ", "over ")))))
