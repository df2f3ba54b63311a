"""The models of one run, which share one spending ceiling."""

import threading
from collections.abc import Callable
from typing import TypeVar

from ..results import Usage
from ..settings import Settings
from ..workspace import Workspace
from .budget import Budget, RunStopped
from .client import CallFailed, Client
from .provider import input_tokens
from .replies import UnusableReply
from .request import Reply, Request

T = TypeVar("T")


class Models:
    def __init__(
        self, settings: Settings, workspace: Workspace, budget: Budget, *, may_call: bool = True
    ) -> None:
        self._settings, self._workspace, self._may_call = settings, workspace, may_call
        self.budget = budget
        self._clients: dict[str, Client] = {}
        self._unanswered: dict[str, str] = {}
        self._withheld: dict[str, tuple[Client, Request]] = {}
        self._lock = threading.Lock()

    def client(self, model: str) -> Client:
        with self._lock:
            if model not in self._clients:
                self._clients[model] = Client(
                    model, self._settings.api_base, self.budget, self._settings.timeout
                )
            return self._clients[model]

    @property
    def notices(self) -> list[str]:
        count, reason = len(self._unanswered), next(iter(self._unanswered.values()), "")
        return [f"A model abstained on {count} question(s) about spans. {reason}"] if count else []

    @property
    def stopped(self) -> str | None:
        return next(filter(None, (client.stopped for client in self._clients.values())), None)

    def withheld(self) -> Usage:
        """What the voters' questions, and any pictures, would have cost, in a run that makes no calls."""
        asked = self._withheld.values()
        return sum((client.facts.usage(input_tokens(r), r.answer_tokens) for client, r in asked), Usage())

    def ask_once(self, model: str, prompt: str, shape: str, read: Callable[[str], T]) -> T | None:
        """A cached answer to a voter's question, or None for an abstention."""
        request = Request(prompt, shape, 40)
        key = self.client(model).key(request)
        try:
            if key not in self._unanswered:
                return self.ask_cached(model, request, "vote", lambda reply: read(reply.text))
        except (RunStopped, CallFailed, UnusableReply) as error:
            self._unanswered[key] = str(error)
        return None

    def ask_cached(
        self, model: str, request: Request, kind: str, read: Callable[[Reply], T], *, refresh: bool = False
    ) -> T:
        """Raises RunStopped, CallFailed or UnusableReply if there is no answer."""
        client = self.client(model)
        key = client.key(request)
        answer = None if refresh else self._workspace.cached(kind, key)
        if answer is None:
            if not self._may_call:
                self._withheld[key] = client, request
                raise RunStopped("This run makes no calls.")
            answer = read(client.send(request))
            self._workspace.remember(kind, {key: answer})
        return answer
