"""What one restaurant has approved, in one language, ready for look-up."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..documents import Dish
from ..lexicon import load_lexicon, split_terms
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
        self._memory = {(dish_key(e.chinese), dish_key(e.section)): e.translation for e in memory}
        self._glossary = {dish_key(entry.chinese): entry.translation for entry in glossary}
        self._english = language == "en"
        self.lexicon = with_glossary(load_lexicon(), self._glossary if self._english else {})
        self._by_word: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in memory:
            for word in _words(entry.chinese):
                self._by_word[word].append(entry)

    def approved(self, dish: Dish) -> str | None:
        if not self._memory:
            return None
        name = dish_key(dish.source)
        return self._memory.get((name, dish_key(dish.section))) or self._memory.get((name, ""))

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
