"""Wikidata's API, which fills the graph with the names that a text mentions."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

import httpx
import regex

from ...languages import Language
from ...pacing import seconds_until
from ...service import RateLimited, Service
from ...settings import Settings
from ...workspace import Workspace
from .items import Item, codes_for, read_item
from .store import Graph
from .words import name_key

_API = "https://www.wikidata.org/w/api.php"
_HOMONYMS, _TIMEOUT, _LONGEST_NAME = 10, 30.0, 120
_CAPITALISED = r"[\p{Lu}\p{N}][\p{L}\p{M}\p{N}]*+(?:[-'’][\p{L}\p{N}]+)*+"
_RUN = regex.compile(rf"\b(?=\p{{Lu}}){_CAPITALISED}(?:[.:]? (?:\p{{Ll}}{{1,4}} ){{0,2}}{_CAPITALISED})*+")
_QUOTED = regex.compile(r'[“«《「『"]([^”»》」』"]+)[”»》」』"]')
_WORD = regex.compile(_CAPITALISED)


def possible_names(sentence: str) -> Iterator[str]:
    """Quoted text, and runs of capitalised words, whole and cut where small words join them."""
    yield from (match[1].strip(" ,.") for match in _QUOTED.finditer(sentence))
    for run in _RUN.finditer(sentence):
        words = [word.span() for word in _WORD.finditer(sentence, *run.span())]
        joined = [at for at in range(1, len(words)) if words[at][0] - words[at - 1][1] > 1]
        starts = {0, *joined, *([1] if run.start() == 0 else [])}
        for first in starts:
            for last in (last for last in (*joined, len(words)) if last > first and words[last - 1][0] > 0):
                yield regex.sub("['’]s$", "", sentence[words[first][0] : words[last - 1][1]])


class Wikidata:
    def __init__(
        self, contact: str, source: Language, target: Language, settings: Settings, workspace: Workspace
    ) -> None:
        self._source, self._concurrency = source, settings.concurrency
        self._codes = "|".join(dict.fromkeys((*codes_for(source), *codes_for(target), "en")))
        agent = f"Transcreate/{version('transcreate')} ({contact})"
        self._client = httpx.Client(headers={"User-Agent": agent}, timeout=_TIMEOUT)
        self.service = Service(f"wikidata {self._codes}", self._search, workspace, 2 * _TIMEOUT)

    def close(self) -> None:
        self._client.close()

    def _call(self, **query: Any) -> dict[str, Any]:
        address = os.environ.get("TRANSCREATE_WIKIDATA_URL", _API)
        response = self._client.get(address, params={"format": "json", "maxlag": 5, **query})
        answer = {} if response.status_code == 429 else response.raise_for_status().json()
        # Errors, lag among them, arrive with status 200.
        if not answer or (error := answer.get("error", {})).get("code") in ("maxlag", "ratelimited"):
            raise RateLimited(seconds_until(response.headers.get("Retry-After")))
        if error:
            raise ValueError(error.get("info", "Wikidata reported an error"))
        return answer

    def _search(self, name: str) -> list[Item]:
        """The API matches prefixes, so only whole names are kept. It is asked for no fallback labels."""
        code = "zh" if self._source.code == "zh" else codes_for(self._source)[-2]
        hits = self._call(action="wbsearchentities", search=name, language=code, type="item", limit=_HOMONYMS)
        ids = [hit["id"] for hit in hits["search"] if name_key(hit["match"]["text"]) == name_key(name)]
        if not ids:
            return []
        fields = "labels|aliases|descriptions|sitelinks|claims"
        records = self._call(action="wbgetentities", ids="|".join(ids), props=fields, languages=self._codes)
        items = (read_item(record) for record in records["entities"].values() if "missing" not in record)
        return [item for item in items if item.labels and item.kind != "wiki page"]

    def fill(self, graph: Graph, names: Iterable[str]) -> None:
        wanted = sorted({name for name in names if 1 < len(name) <= _LONGEST_NAME})
        with ThreadPoolExecutor(self._concurrency) as pool:
            found = [Item(*item) for items in pool.map(self.service.ask, wanted) for item in items or ()]
        if found:
            graph.add(found)
