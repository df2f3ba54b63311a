"""The restaurant's own terms, and dish names, in running text."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from ...lexicon import FOODS, MODIFIERS, Lexicon, Part, load_lexicon, split_terms
from ...lexicon.patterns import fill
from ...lexicon.text import HAN_RUN
from ..dishes.doubts import doubts_about
from ..dishes.glossary import with_glossary
from ..dishes.reading import read_name
from ..dishes.wording import title_case
from ..languages import Language
from ..settings import Settings
from ..workspace import HouseBook, Workspace, dish_key
from .entity import Entity
from .graph.words import Word, name_key, runs_of_words
from .rarity import zipf

_EVERYDAY_PHRASE = 3.0
_SHORTEST_DISH, _SHORTEST_COMPOSED = 3, 4


class Terms:
    def __init__(self, settings: Settings, workspace: Workspace, source: Language, target: Language) -> None:
        self._source, self._target, self._american = source, target, settings.locale == "en-US"
        self._english: dict[str, str] = {}
        self.wordings = {key: ("dish", name, "lexicon") for key, name in self._dishes_into_chinese()}
        """By a term's key: its kind, its target form and where that is from."""
        for book in ("glossary", "memory") if settings.restaurant else ():
            entries = HouseBook(workspace, book, settings.restaurant or "").entries()
            into = {dish_key(e.chinese): e.translation for e in entries if e.language == target.tag}
            self._english = self._english if book == "memory" else into
            for entry in entries:
                there = into.get(dish_key(entry.chinese)) or (target.writes(entry.chinese) and entry.chinese)
                # Two translations of one Chinese term are translations of each other.
                for here in (entry.chinese, *([entry.translation] if entry.language == source.tag else [])):
                    if there and (
                        target.code == "zh" or there != entry.chinese or entry.language == target.tag
                    ):
                        self.wordings[name_key(here)] = "term", target.in_script(fill(there, "")), "glossary"
        self._beginnings = {key.rsplit(" ", n)[0] for key in self.wordings for n in range(key.count(" ") + 1)}

    def _dishes_into_chinese(self) -> Iterator[tuple[str, str]]:
        if (self._source.code, self._target.code) == ("en", "zh"):
            for dish in load_lexicon().dishes.values():
                if dish.level and " " in dish.english:
                    yield name_key(dish.english), self._target.in_script(dish.spellings[0])

    def listed(self, line: str, words: Sequence[Word]) -> Iterator[Entity]:
        for run, key in runs_of_words(words, lambda key: (key in self.wordings, key in self._beginnings)):
            start, end = run[0].start, run[-1].end
            yield Entity(line[start:end], start, end, *self.wordings[key])

    @cached_property
    def _lexicon(self) -> Lexicon:
        return with_glossary(load_lexicon(), self._english)

    def _is_dish(self, parts: Sequence[Part]) -> bool:
        text = "".join(part.text for part in parts)
        if any(part.term.dish and len(part.text) >= _SHORTEST_DISH for part in parts):
            return zipf(text, self._source) < _EVERYDAY_PHRASE or not any(
                part.term.level > 1 for part in parts
            )
        is_cooked = any(part.role in ("method", "flavour", "sauce") and len(part.text) > 1 for part in parts)
        return len(text) >= _SHORTEST_COMPOSED and is_cooked and parts[-1].role in FOODS

    def dishes(self, line: str) -> Iterator[Entity]:
        """Established dishes, and runs of the lexicon's words that say how a food is cooked."""
        if (self._source.code, self._target.code) != ("zh", "en"):
            return
        for run in HAN_RUN.finditer(line):
            culinary = groupby(
                split_terms(run[0], self._lexicon), lambda p: p.role in FOODS | MODIFIERS | {"cut"}
            )
            for parts in ([*parts] for is_culinary, parts in culinary if is_culinary):
                established = [[part] for part in parts if part.term.dish]
                # Beside an established name, a lone character is more likely the sentence's than the dish's.
                is_whole = not established or (
                    parts[-1].role in FOODS and min(len(p.text) for p in parts) > 1
                )
                for dish in filter(
                    self._is_dish, [parts] if is_whole and len(established) < 2 else established
                ):
                    start, end = run.start() + dish[0].start, run.start() + dish[-1].end
                    reading = read_name(line[start:end], self._lexicon, american=self._american)
                    if not any(doubts_about(reading)):
                        yield Entity(
                            line[start:end], start, end, "dish", title_case(reading.english), "lexicon"
                        )
