"""Any LiteLLM model as a translator, told the names that it must use."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ...prompts import render_task
from ..languages import Language
from ..llm import Models
from ..llm.budget import RunStopped
from ..llm.client import CallFailed
from ..llm.replies import UnusableReply, read_sentence
from ..llm.request import Request
from ..settings import Settings
from ..workspace import Workspace
from .base import Draft, Segment, Translator

_KIND = "sentence"


class PromptedTranslator(Translator):
    reads = "names"

    def __init__(
        self,
        model: str,
        models: Models,
        source: Language,
        target: Language,
        settings: Settings,
        workspace: Workspace,
    ) -> None:
        self._models, self._client = models, models.client(model)
        self._source, self._target = source, target
        self._settings, self._workspace = settings, workspace
        self.name = model
        self.identity = self._client.key(self._request(Segment("")))

    @property
    def stopped(self) -> str | None:
        return self._client.stopped

    def _request(self, segment: Segment) -> Request:
        prompt = render_task(
            "_sentence",
            text=segment.text,
            source=self._source.name,
            language=self._target.name,
            locale=self._settings.locale if self._target.code == "en" else None,
            names={known.source: known.target for known in segment.knowledge},
        )
        return Request(prompt, "name", len(segment.text.encode()) // 3 + 10)

    def _ask(self, request: Request) -> Draft:
        """For a request that `translate` did not find in the cache."""
        try:
            return Draft(
                self._models.ask_cached(
                    self.name, request, _KIND, lambda reply: read_sentence(reply.text), refresh=True
                )
            )
        except RunStopped as stopped:
            return Draft(None, (f"Not asked. {stopped}",))
        except (CallFailed, UnusableReply) as failure:
            return Draft(None, (str(failure),))

    def translate(self, segments: Sequence[Segment]) -> list[Draft]:
        requests = [self._request(segment) for segment in segments]
        stored = () if self._settings.refresh else requests
        drafts = {
            r: Draft(text) for r in stored if (text := self._workspace.cached(_KIND, self._client.key(r)))
        }
        if missing := [request for request in dict.fromkeys(requests) if request not in drafts]:
            _ = self._client.facts  # Loads LiteLLM, and refuses an unknown model, before any thread starts.
            self._workspace.check_room()
            with ThreadPoolExecutor(self._settings.concurrency) as pool:
                try:
                    drafts |= zip(missing, pool.map(self._ask, missing), strict=True)
                except BaseException:
                    self._client.stop("The run was interrupted.")
                    raise
        return [
            drafts[r]._replace(text=(text := drafts[r].text) and self._target.in_script(text))
            for r in requests
        ]
