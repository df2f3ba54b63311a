"""Put the voters together: the paper's two votes of three, with or without the lexicon's."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from ...documents import InputError
from ...documents.extras import require_extra
from ...lexicon import has_chinese, normalise, search_words
from ...prompts import render_task
from ..llm import Models
from ..llm.replies import read_answer, read_spans
from ..results import Identification, Progress, Span, no_progress
from ..service import Service
from ..settings import Settings
from ..translators import SERVICES, Segment, open_translator
from ..workspace import Workspace
from . import online
from .figurative import Proposal, propose
from .history import GENERIC_FROM, names_person_place_or_legend
from .round_trip import dictionary_round_trip, lost_in
from .uniqueness import WordFrequencies

Votes = dict[str, bool | None]
_SERVICE_TIMEOUT = 15.0
_LOCAL = "nmt"
_WIKIPEDIA = "zh.wikipedia"


def _carried(votes: Votes) -> bool:
    """Two of three. An abstention is never a no, so a word with a yes falls only to two noes."""
    cast = list(votes.values())
    return True in cast and cast.count(False) < min(2, len(cast))


def is_llm(engine: str) -> bool:
    """A round trip's translator may also be google, deepl, or a local model: nmt, nmt:NAME or a folder."""
    return not (engine in SERVICES or engine.partition(":")[0] == _LOCAL or Path(engine).is_dir())


class Identifier:
    def __init__(
        self,
        settings: Settings,
        workspace: Workspace,
        models: Models,
        title_words: Callable[[], Mapping[str, int]],
    ) -> None:
        self._settings, self._workspace, self._models = settings, workspace, models
        self._title_words = title_words
        self._services: list[Service] = []
        self._notices: list[str] = []
        self._timeout = min(settings.timeout, _SERVICE_TIMEOUT)
        if settings.identifier == "llm" and not settings.model:
            raise InputError("--identifier llm needs a model; name one with --model.")
        if settings.online:
            require_extra("online", "--online", "deep_translator", "deepl", "wikipediaapi")
        self._back_again = self._round_trip()
        self._wikipedia = self._open_wikipedia() if settings.online else None
        self._named_frequencies = settings.frequencies and WordFrequencies.of_file(settings.frequencies)

    @property
    def notices(self) -> list[str]:
        failed = (service for service in self._services if service.failure)
        return [
            *self._notices,
            *(f"{s.name} did not always answer ({s.failure}), so its voter abstained." for s in failed),
        ]

    def identify_all(
        self, names: Iterable[str], progress: Progress = no_progress
    ) -> dict[str, Identification]:
        distinct = list(dict.fromkeys(names))
        waits_on_network = (
            self._settings.online or self._settings.round_trip or self._settings.identifier == "llm"
        )
        found: dict[str, Identification] = {}
        with ThreadPoolExecutor(self._settings.concurrency) as pool:
            for name, result in zip(
                distinct, (pool.map if waits_on_network else map)(self.identify, distinct), strict=True
            ):
                found[name] = result
                progress("Finding culture-specific items", len(found), len(distinct))
        return found

    def identify(self, source: str) -> Identification:
        name, method = normalise(source), self._settings.identifier
        proposals = propose(name)
        if method == "default":
            votes = {p: self._votes_on(name, p) for p in proposals}
            complete = all(None not in cast.values() for cast in votes.values())
            proposals = [p for p in proposals if not p.unsure_of or _carried(votes[p])]
            spans = {
                (p.start, p.end): votes[p] | {"lexicon": None if p.unsure_of else True} for p in proposals
            }
        else:
            ballots = self._prompted(name) if method == "llm" else self._as_the_paper(name, method)
            complete = all(None not in cast.values() for cast in ballots.values())
            spans = {place: cast for place, cast in ballots.items() if _carried(cast)}
        return Identification(
            tuple(Span(source[start:end], start, end, cast) for (start, end), cast in sorted(spans.items())),
            max((proposal.level for proposal in proposals), default=1) if spans else 0,
            complete,
        )

    def _votes_on(self, name: str, proposal: Proposal) -> Votes:
        """The food in a coinage survives any round trip, so that voter is asked about the unknown word."""
        votes = self._votes(name, name[proposal.start : proposal.end])
        return votes | self._votes(name, proposal.unsure_of, "round-trip") if proposal.unsure_of else votes

    def _as_the_paper(self, name: str, method: str) -> dict[tuple[int, int], Votes]:
        if method == "whole-name":
            return {(0, len(name)): {"whole_name": True}}
        places = [(start, end) for word, start, end in search_words(name) if has_chinese(word)]
        if method in ("vote", "history") and has_chinese(name):
            places.append((0, len(name)))
        return {(start, end): self._votes(name, name[start:end], method) for start, end in places}

    def _votes(self, name: str, word: str, method: str = "vote") -> Votes:
        votes: Votes = {}
        if method in ("vote", "round-trip"):
            votes["round_trip"] = lost_in(self._back_again, name, word)
        if method in ("vote", "uniqueness"):
            votes["uniqueness"] = self._frequencies.is_unique(word)
        if method in ("vote", "history"):
            votes |= self._history(word)
        return votes

    def _history(self, word: str) -> Votes:
        special = self._frequencies.count(word) < GENERIC_FROM
        if self._wikipedia:
            return {"history": special and self._wikipedia.ask(word)}
        if word in self.cached_history:
            return {"history": special and self.cached_history[word]}
        return {"person_place_or_legend": special and names_person_place_or_legend(word)}

    def _prompted(self, name: str) -> dict[tuple[int, int], Votes]:
        prompt = render_task("_spans", dish=name)
        words = self._models.ask_once(self._settings.model or "", prompt, "spans", read_spans)
        if words is None:
            return {(0, len(name)): {"llm": None}}
        found = ((name.find(word), word) for word in map(normalise, words) if word and word in name)
        return {(start, start + len(word)): {"llm": True} for start, word in found}

    @cached_property
    def _frequencies(self) -> WordFrequencies:
        return self._named_frequencies or WordFrequencies.of_lexicon(self._title_words())

    @cached_property
    def cached_history(self) -> dict[str, bool]:
        return self._workspace.all_cached(_WIKIPEDIA)

    def _open_wikipedia(self) -> Service | None:
        if contact := os.environ.get("TRANSCREATE_CONTACT"):
            fetch = online.wikipedia(contact, self._timeout)
            self._services.append(Service(_WIKIPEDIA, fetch, self._workspace, self._timeout))
            return self._services[-1]
        self._notices.append(
            "Wikipedia was not asked: its rules want your e-mail address in TRANSCREATE_CONTACT."
        )
        return None

    def _round_trip(self) -> Callable[[str], str | None]:
        chosen = self._settings.round_trip
        if not (chosen or self._settings.online):
            return dictionary_round_trip
        if not (chosen or os.environ.get("DEEPL_AUTH_KEY")):
            self._notices.append(
                "The round trip used Google both ways; set DEEPL_AUTH_KEY to return through DeepL."
            )
            chosen = ("google", "google")
        out, back = map(self._translator, chosen or ("google", "deepl"), (True, False))
        return lambda name: (english := out(name)) and back(english)

    def _translator(self, engine: str, into_english: bool) -> Callable[[str], str | None]:
        if engine in SERVICES and not self._settings.online:
            raise InputError(f"A round trip through {engine} sends dish names out; allow that with --online.")
        prefix, _, named = engine.partition(":")
        if is_llm(engine):
            return partial(
                self._translate_by_model, engine, "English" if into_english else "Simplified Chinese"
            )
        nmt = (named or self._settings.nmt) if prefix == _LOCAL else engine
        source, to = ("zh", "en") if into_english else ("en", "zh")
        settings = replace(self._settings, model=None, nmt=nmt, source=source, to=to)
        translator = open_translator(settings, self._workspace, self._models)
        self._services += filter(None, [translator.service])
        return lru_cache(maxsize=4_096)(lambda text: translator.translate([Segment(text)])[0].text)

    def _translate_by_model(self, model: str, language: str, text: str) -> str | None:
        prompt = render_task("_translate", text=text, language=language)
        return self._models.ask_once(
            model, prompt, "name", lambda reply: read_answer(reply, "name").translation
        )
