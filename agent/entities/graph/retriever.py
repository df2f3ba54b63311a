"""The entities of a sentence, by their names and by dense similarity, with homonyms settled by context."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....documents import InputError
from ...languages import language
from ...neural.hub import log
from ...settings import Settings
from ...translators import MOST_KNOWLEDGE
from ..rarity import FUNCTION_WORD, zipf
from .dense import DenseIndex, chosen_encoder, read_manifest
from .homonyms import ranked
from .items import Item
from .mentions import Candidate, Mention, MentionFinder
from .store import Graph
from .words import Word, name_key

NO_ENCODER = "none"
_TOO_CLOSE_TO_CALL = 0.5
_NEIGHBOURS, _RELEVANT_COSINE = 10, 0.5
_SAME_NAME, _LONGEST_RUN = 90, 8


Span = tuple[int, int]


class Line(NamedTuple):
    text: str
    words: Sequence[Word]
    tagged: set[Span]


@dataclass
class _Sentence:
    line: str
    text: str
    words: Sequence[Word]
    mentions: Sequence[Mention]
    near: Sequence[Item] = ()


class Link(NamedTuple):
    start: int
    end: int
    items: Sequence[Item]
    """The homonyms, likeliest first."""
    rivals: Sequence[Item]
    """Those that are about as likely as the first."""


class Retrieved(NamedTuple):
    links: Sequence[Link]
    """Names that stand in the sentence, the most telling first."""
    ranked: Sequence[Item]
    """At most three entities, as KG-MT gives its translator."""


def _apart(mentions: Sequence[Mention]) -> list[Mention]:
    kept: list[Mention] = []
    taken: set[int] = set()
    for mention in sorted(mentions, key=lambda m: (m.start - m.end, -m.weight)):
        if taken.isdisjoint(places := range(mention.start, mention.end)):
            taken.update(places)
            kept.append(mention)
    return sorted(kept, key=lambda mention: -mention.weight)


class Retriever:
    def __init__(self, graph: Graph, settings: Settings) -> None:
        self._settings, self._source = settings, language(settings.source or "en")
        self._finder = MentionFinder(graph, self._source)
        self._may_encode = settings.encoder != NO_ENCODER
        manifest = read_manifest(settings) if settings.retrieval != "names" and self._may_encode else None
        self.index = manifest and DenseIndex(manifest, graph, settings)
        if settings.retrieval == "dense" and not self.index:
            raise InputError("There is no dense index to retrieve from; run transcreate kg index first.")

    def retrieve(self, lines: Sequence[Line], spans: Sequence[Sequence[Span]]) -> list[list[Retrieved]]:
        """For each sentence of each line. Names are sought in the whole line, as one may hold a full stop."""
        sentences: list[_Sentence] = []
        for line, places in zip(lines, spans, strict=True):
            named = _apart(self._finder.find(*line)) if self._settings.retrieval != "dense" else []
            starts = [word.start for word in line.words]
            for start, end in places:
                inside = line.words[bisect_left(starts, start) : bisect_left(starts, end)]
                own = [mention for mention in named if start <= mention.start < end]
                sentences.append(_Sentence(line.text, line.text[start:end], inside, own))
        vectors: dict[str, Any] = {}
        if self.index and sentences:
            matrix = self.index.encoder.vectors([sentence.text for sentence in sentences])
            for sentence, vector, hits in zip(
                sentences, matrix, self.index.nearest(matrix, _NEIGHBOURS), strict=True
            ):
                vectors[sentence.text] = vector
                sentence.near = [item for item, cosine in hits if cosine >= _RELEVANT_COSINE]
                sentence.mentions = _apart([*sentence.mentions, *self._anchored(sentence)])
        vectors |= self._context_vectors(sentences, vectors)
        found = (self._retrieved(sentence, vectors) for sentence in sentences)
        return [[next(found) for _ in places] for places in spans]

    def _small_words(self, key: str) -> set[str]:
        """Henry VII is not Henry VIII, however alike."""
        return {word for word in key.split() if len(word) < 5 and zipf(word, self._source) < FUNCTION_WORD}

    def _anchored(self, sentence: _Sentence) -> Iterator[Mention]:
        """Where a dense hit's name stands, spelt or worded a little differently. Only a span can be masked."""
        from rapidfuzz.fuzz import token_sort_ratio

        edges = [at for at, word in enumerate(sentence.words) if sentence.line[word.start].isupper()]
        runs = (
            sentence.words[a : b + 1] for at, a in enumerate(edges) for b in edges[at + 1 : at + _LONGEST_RUN]
        )
        keys = {(run[0].start, run[-1].end): " ".join(word.key for word in run) for run in runs}
        for item in sentence.near if keys else ():
            name = name_key(item.name(self._source) or "")
            likeness, (start, end) = max((token_sort_ratio(name, key), span) for span, key in keys.items())
            is_new = not any(m.start <= start and end <= m.end for m in sentence.mentions)
            if (
                is_new
                and likeness >= _SAME_NAME
                and self._small_words(name) == self._small_words(keys[start, end])
            ):
                yield Mention(start, end, [Candidate(item, True, False)], likeness / 10)

    def _passages(self, mention: Mention) -> dict[str, str]:
        """By id, those of its homonyms that context can tell apart."""
        described = [c.item for c in mention.candidates if c.item.description(self._source)]
        return {item.id: item.passage(self._source) for item in described} if len(described) > 1 else {}

    def _context_vectors(self, sentences: Sequence[_Sentence], known: dict[str, Any]) -> dict[str, Any]:
        texts = {
            text
            for sentence in sentences
            for mention in sentence.mentions
            for passage in self._passages(mention).values()
            for text in (sentence.text, passage)
        }
        if not (self._may_encode and (missing := sorted(texts - known.keys()))):
            return {}
        try:
            return dict(zip(missing, chosen_encoder(self._settings).vectors(missing), strict=True))
        except InputError as error:
            if self._settings.encoder:
                raise
            log.warning(f"Homonyms are settled by shared words alone. {error}")
            self._may_encode = False
            return {}

    def _link(self, sentence: _Sentence, mention: Mention, vectors: dict[str, Any]) -> Link:
        if len(mention.candidates) == 1:
            return Link(mention.start, mention.end, [mention.candidates[0].item], [])
        passages = self._passages(mention) if self._may_encode else {}
        cosines = {id_: float(vectors[passage] @ vectors[sentence.text]) for id_, passage in passages.items()}
        scored = ranked(mention, sentence.words, cosines, self._source)
        rivals = [item for score, item in scored[1:] if scored[0][0] - score < _TOO_CLOSE_TO_CALL]
        return Link(mention.start, mention.end, [item for _, item in scored], rivals)

    def _retrieved(self, sentence: _Sentence, vectors: dict[str, Any]) -> Retrieved:
        links = [self._link(sentence, mention, vectors) for mention in sentence.mentions]
        named = [*(link.items[0] for link in links), *(item for link in links for item in link.items[1:])]
        best = sentence.near if self._settings.retrieval == "dense" else named or sentence.near[:1]
        return Retrieved(links, list({item.id: item for item in best}.values())[:MOST_KNOWLEDGE])
