"""What one restaurant has approved, in one language, ready for look-up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..documents import Dish
from ..lexicon import Lexicon, load_lexicon, split_terms
from .dishes.asides import split_portions
from .dishes.glossary import with_glossary
from .dishes.reading import Reading
from .workspace import Entry, HouseBook, Workspace, dish_key

_SIMILAR_DISHES = 2


def _words(name: str) -> set[str]:
    return {part.text for part in split_terms(name, load_lexicon()) if len(part.text) > 1}


class HouseKnowledge:
    def __init__(self, workspace: Workspace, restaurant: str | None, language: str) -> None:
        memory: Sequence[Entry] = (
            HouseBook(workspace, "memory", restaurant).entries(language) if restaurant else ()
        )
        glossary = HouseBook(workspace, "glossary", restaurant).entries(language) if restaurant else ()
        self._memory: dict[str, dict[str, str]] = {}
        for entry in memory:
            self._memory.setdefault(dish_key(entry.chinese), {})[dish_key(entry.section)] = entry.translation
        self._glossary = {dish_key(entry.chinese): entry.translation for entry in glossary}
        self._english = language == "en"
        self._entries = memory

    @cached_property
    def lexicon(self) -> Lexicon:
        return with_glossary(load_lexicon(), self._glossary if self._english else {})

    @cached_property
    def _by_word(self) -> dict[str, list[Entry]]:
        by_word: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in self._entries:
            for word in _words(entry.chinese):
                by_word[word].append(entry)
        return by_word

    @property
    def is_empty(self) -> bool:
        return not (self._memory or self._glossary)

    def approved(self, dish: Dish) -> str | None:
        """The approved name; in English, that of 水煮鱼 also serves 水煮鱼(大/小)."""
        if not self._memory:
            return None
        sections = self._memory.get(dish_key(dish.source), {})
        if exact := sections.get(dish_key(dish.section)) or sections.get(""):
            return exact
        name, portions = split_portions(dish.source) if self._english else ("", "")
        whole_dish = portions and self.approved(replace(dish, source=name))
        return whole_dish + portions if whole_dish else None

    def approved_elsewhere(self, dish: Dish) -> str | None:
        sections = self._memory.get(dish_key(dish.source)) if self._memory else None
        return (
            f"In another section this name is approved as “{next(iter(sections.values()))}”."
            if sections
            else None
        )

    def terms_in(self, source: str, reading: Reading) -> dict[str, str]:
        """The glossary's terms in this name. 虾 is not one of them in 龙虾."""
        if not self._glossary:
            return {}
        name = dish_key(source)
        present = {word: wording for word, wording in self._glossary.items() if word in name}
        english = reading.english.casefold()
        words = {part.text for part in split_terms(source, self.lexicon)}
        return {
            word: wording
            for word, wording in present.items()
            if word in words
            or (
                wording.casefold() in english
                if self._english
                else len(word) > 1 and not any(word != longer and word in longer for longer in present)
            )
        }

    def similar_to(self, source: str) -> dict[str, str]:
        """Approved dishes that share this one's rarest words."""
        scores: Counter[Entry] = Counter()
        for word in sorted(_words(source)) if self._by_word else ():
            sharing = self._by_word.get(word, [])
            scores.update(dict.fromkeys(sharing, 1000 // max(len(sharing), 1) + 1))
        return {entry.chinese: entry.translation for entry, _ in scores.most_common(_SIMILAR_DISHES)}
