"""Find the graph's names in a sentence, and leave everyday words alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from ...languages import UNSPACED, Language
from ..cldr import capitalised_words
from ..rarity import is_measured, zipf
from .items import Item
from .store import Graph
from .words import Word, name_key, runs_of_words

# On the Zipf scale: "tofu" is 3.3, "ballot" 4.2 and "wine" 4.8.
_RARE, _UNCOMMON, _EVERYDAY = 3.3, 4.0, 4.4
_LONG_PHRASE, _LONG_UNSPACED = 4, 4
_STARTS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:] )[^\p{L}\p{N}]*$")
_OPENING_QUOTES, _CLOSING_QUOTES = '"“„«《「『〈', '"”“»》」』〉'
_BREAKS = regex.compile(r"(?<!\b(?:St|Mt|\p{Lu}))\. |[,;!?，。；！？、]")
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_NATIONALITY = regex.compile(r"(?:an|ese|ish|ic|ern)s?$")
_ACRONYM_BEFORE_NOUN = regex.compile(r"^\p{Lu}{2,}(?= \p{Ll}+$)")


class Candidate(NamedTuple):
    item: Item
    is_label: bool
    same_case: bool


class Mention(NamedTuple):
    start: int
    end: int
    candidates: Sequence[Candidate]
    weight: float
    """How unlikely these words are to be here by chance."""


def is_title_case(sentence: str, words: Sequence[Word]) -> bool:
    """In a headline, capitals say nothing."""
    return not any(sentence[word.start].islower() and len(word.key) > 3 for word in words) and not any(
        sentence[word.start].islower() for word in words[:2]
    )


class MentionFinder:
    def __init__(self, graph: Graph, source: Language) -> None:
        self._graph, self._source = graph, source

    def find(self, sentence: str, words: Sequence[Word], tagged: set[tuple[int, int]]) -> list[Mention]:
        """Every stretch that reads as a name; they may overlap. `tagged` are the tagger's spans."""
        codes = self._graph.codes_with_names(self._source)
        if not codes:
            return []
        headline = is_title_case(sentence, words)
        found = (
            self._mention(sentence, run, key, headline, tagged)
            for run, key in self._runs(sentence, words, codes)
        )
        merged: dict[tuple[int, int], Mention] = {}
        for mention in filter(None, found):
            others = merged.get(mention[:2], mention).candidates
            best = sorted((*others, *mention.candidates), key=lambda candidate: candidate[1:])
            merged[mention[:2]] = mention._replace(candidates=[*{c.item.id: c for c in best}.values()])
        return list(merged.values())

    def _runs(
        self, sentence: str, words: Sequence[Word], codes: list[str]
    ) -> Iterator[tuple[Sequence[Word], str]]:
        yield from runs_of_words(words, lambda key: self._graph.look_ahead(key, codes))
        if self._source.code == "en":
            singular = [
                word._replace(key=regex.sub("(?<=...)(?<!s)s$|(?<=o)es$", "", word.key)) for word in words
            ]
            for run, key in runs_of_words(singular, lambda key: self._graph.look_ahead(key, codes)):
                if len(run) > 1 and sentence[run[-1].end - 1] == "s":
                    yield run, key
            # People drop a title's article.
            for run, key in runs_of_words(words, lambda key: self._graph.look_ahead(f"the {key}", codes)):
                if len(run) > 1 and sentence[run[0].start].isupper():
                    yield run, f"the {key}"

    def _mention(
        self, sentence: str, run: Sequence[Word], key: str, headline: bool, tagged: set[tuple[int, int]]
    ) -> Mention | None:
        start, end = run[0].start, run[-1].end
        text, before, after = sentence[start:end], sentence[:start], sentence[end:]
        is_joined = regex.search(r"(?r)\w[-'’]$", before) or regex.match(r"-\w|['’](?!s\b)\w", after)
        if is_joined or not any(map(str.isalpha, text)):
            return None
        quoted = before.endswith(tuple(_OPENING_QUOTES)) and after.lstrip("!?").startswith(
            tuple(_CLOSING_QUOTES)
        )
        rarities = [zipf(sentence[word.start : word.end], self._source) for word in run]
        vouched = (start, end) in tagged
        if not text[0].isdigit() and text.upper() == text.lower():
            form = "name" if quoted or vouched else self._caseless_form(text)
        elif text.casefold().removeprefix("the ") in capitalised_words(self._source):
            form = "name" if quoted else None
        else:
            form = self._form(text, before, rarities, headline, vouched, quoted)
        if not form:
            return None
        candidates = [
            c for item in self._graph.named(key, self._source) if (c := self._fit(item, key, text, form))
        ]
        if len(run) == 1 and rarities[0] >= _UNCOMMON:
            candidates = [c for c in candidates if c.is_label and c.same_case]
        if not candidates:
            return None
        marks = {(c.item.name(self._source) or "")[-1:] for c in candidates} & set("!?)")
        end += (
            after[:1] in marks
            and (after[0] != ")" or "(" in text)
            and bool(after[1:].strip() or after[0] == ")")
        )
        weight = sum(9 - max(rarity, 3) for rarity in rarities) * (1 if form == "name" else 0.5)
        # The sentence's own article stays outside, so that "the Firebird" and "Firebird" are one mention.
        start = run[1].start if len(run) > 1 and text.startswith("the ") else start
        return Mention(start, end, candidates, weight)

    def _caseless_form(self, text: str) -> str | None:
        """With no capitals to go by, a word that is in use must be a proper noun in English."""
        if _UNSPACED.match(text):
            rarity, is_long = (
                zipf(text, self._source),
                len(text) >= _LONG_UNSPACED - is_measured(self._source),
            )
        else:
            rarity, is_long = (
                min(zipf(word, self._source) for word in text.split()),
                is_measured(self._source),
            )
        return None if not is_long or rarity >= _UNCOMMON else "proper noun" if rarity else "name"

    def _form(
        self, text: str, before: str, rarities: Sequence[float], headline: bool, vouched: bool, quoted: bool
    ) -> str | None:
        """ "name" if its capitals mark it as one, "term" if only its rarity can speak for it, or None."""
        rarest = min(rarities) if is_measured(self._source) else _EVERYDAY
        opens = _STARTS_SENTENCE.search(before) is not None
        # The capitals of "TV series" are the acronym's.
        has_capital = any(map(str.isupper, _ACRONYM_BEFORE_NOUN.sub("", text)[opens:]))
        if len(rarities) == 1 and self._source.code == "en" and _NATIONALITY.search(text) and rarest >= _RARE:
            return "name" if quoted else None
        if quoted or (vouched and not text.islower()):
            return "name"
        if has_capital and not headline and (len(rarities) > 1 or not self._source.capitalises_nouns):
            return "name"
        if not text.islower() and (has_capital or len(rarities) == 1):
            return "name" if rarest < _RARE or (len(rarities) > 1 and rarest < _UNCOMMON) else None
        if (len(rarities) >= _LONG_PHRASE and rarest < _UNCOMMON) or (
            len(rarities) > 1 and not max(rarities)
        ):
            return "phrase"
        return "term" if len(rarities) > 1 and rarest < _EVERYDAY else None

    def _fit(self, item: Item, key: str, text: str, form: str) -> Candidate | None:
        label = item.name(self._source)
        names = [
            name
            for name in item.names(self._source)
            if name_key(name) == key and len(_BREAKS.findall(text)) <= len(_BREAKS.findall(name))
        ]
        # Lower-case words are a lower-case concept, unless there are too many of them to be chance.
        if not names or (form == "term" and not (label in names and label[0].islower())):
            return None
        if form == "proper noun" and (item.kind == "work" or not item.labels.get("en", "")[:1].isupper()):
            return None
        return Candidate(item, label in names, any(name.endswith(text) for name in names))
