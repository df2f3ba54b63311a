"""Call one model from many threads: under the ceiling, within its rate limit, and stopping when it is futile."""

import os
import re
import threading
import time
from functools import cached_property
from typing import Any

from ..pacing import LONGEST_PAUSE, Pause, seconds_until
from ..redaction import describe_error, redact
from .budget import Budget, RunStopped
from .provider import THINKING_TOKENS, ModelFacts, count_tokens, input_tokens, litellm, model_facts
from .request import Reply, Request, digest, settings_sent

_TRIES = 4
_RATE_LIMITED_TRIES = 10
_FAILURES_IN_A_ROW = 24
_OPTIONAL_SETTINGS = {
    "response_format": re.compile(
        r"response.?format|schema|structured|json.?mode|grammar|tool.?(use|choice)", re.I
    ),
    "temperature": re.compile("temperature", re.I),
}
_NO_SUCH_MODEL = re.compile(r"model.{0,80}(not (be )?found|not exist)|(invalid|unknown|no such) model", re.I)
_NO_KEY = re.compile(
    r"(missing|invalid|incorrect|no) (\w+ )?(api.?key|credentials)"
    r"|api.?key.{0,40}(must be set|not (set|valid)|required)",
    re.I,
)
_MODERATED = re.compile(r"moderat|flagged|content|safety|policy", re.I)
_NO_CREDIT = re.compile(r"insufficient.quota|exceeded your current quota|credit balance", re.I)
_NO_CONNECTION = re.compile(r"connection error|connection refused|cannot connect|name resolution", re.I)


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    in_words = re.search(r"retry in ([\d.]+) ?s", str(error))
    return seconds_until(headers.get("retry-after") or (in_words and in_words[1]))


class CallFailed(Exception):
    """This request got no reply, though others may."""


class Client:
    def __init__(self, model: str, api_base: str | None, budget: Budget, timeout: float) -> None:
        self.model, self._api_base, self._budget, self._timeout = model, api_base, budget, timeout
        self._pause = Pause()
        self._lock = threading.Lock()
        self._refused: set[str] = set()
        self._thinks_aloud = self._has_answered = False
        self._failures_in_a_row = 0
        self.stopped: str | None = None

    @property
    def facts(self) -> ModelFacts:
        return model_facts(self.model, self._api_base is not None)

    @cached_property
    def address(self) -> str | None:
        """The server, if it is not the provider's own. LiteLLM also takes one from the environment."""
        provider = self.model.partition("/")[0].upper() if "/" in self.model else "OPENAI"
        return (
            self._api_base or os.environ.get(f"{provider}_BASE_URL") or os.environ.get(f"{provider}_API_BASE")
        )

    def key(self, request: Request) -> str:
        """Identifies the whole request, and who answers it."""
        return digest(self.model, self.address, request.body())

    def stop(self, reason: str) -> RunStopped:
        self.stopped = self.stopped or reason
        self._pause.cancelled.set()
        return RunStopped(self.stopped)

    def send(self, request: Request) -> Reply:
        from openai import OpenAIError

        failures = rate_limits = 0
        while True:
            self._pause.wait()
            body = {
                name: value for name, value in self.facts.body(request).items() if name not in self._refused
            }
            if self._thinks_aloud:
                body["max_tokens"] += THINKING_TOKENS
            try:
                reply = self._call(body, input_tokens(request))
            except RunStopped as stopped:
                raise self.stop(str(stopped)) from None
            except OpenAIError as error:
                self._stop_if_futile(error)
                if getattr(error, "status_code", None) == 429:
                    rate_limits += 1
                    self._slow_down(error, rate_limits)
                elif not self._drop_refused_setting(error, body):
                    failures += 1
                    self._back_off(error, failures)
            else:
                self._failures_in_a_row, self._has_answered = 0, True
                return reply

    def _call(self, body: dict[str, Any], tokens_in: int) -> Reply:
        facts = self.facts
        # Other tokenisers can need half as many tokens again.
        worst_case = facts.usage(tokens_in * 3 // 2, body["max_tokens"])
        with self._budget.booking(worst_case.cost):
            self._pause.wait()
            if self.stopped:
                raise RunStopped(self.stopped)
            started = time.monotonic()
            try:
                response = litellm().completion(
                    model=f"{facts.provider}/{facts.name}",
                    timeout=self._timeout,
                    max_retries=0,
                    **self._connection(),
                    **body,
                )
            except litellm().Timeout:
                self._budget.charge(worst_case)  # The provider may have finished it, and billed it.
                raise
            choice = response.choices[0] if response.choices else None
            text = (choice and choice.message.content) or ""
            counted = getattr(response, "usage", None)
            usage = facts.usage(
                getattr(counted, "prompt_tokens", 0) or tokens_in,
                getattr(counted, "completion_tokens", 0) or count_tokens(text),
            )
            self._budget.charge(usage)
        cut_off = bool(choice and choice.finish_reason == "length")
        if cut_off and not facts.reasons and (not text or text.lstrip().startswith("<")):
            self._thinks_aloud = True
        return Reply(
            redact(text),
            cut_off,
            usage,
            {"model": self.model, **settings_sent(body)},
            time.monotonic() - started,
        )

    def _connection(self) -> dict[str, str]:
        if self._api_base is None:
            return {}
        # The OpenAI client insists on a key, though a local server needs none.
        keyless = self.facts.provider == "openai" and not os.environ.get("OPENAI_API_KEY")
        return {"api_base": self._api_base} | ({"api_key": "none"} if keyless else {})

    def _stop_if_futile(self, error: Exception) -> None:
        status, said = getattr(error, "status_code", None), describe_error(error)
        forbidden = status == 403 and not (self._has_answered or _MODERATED.search(said))
        if status == 401 or forbidden or (status in (400, 500) and _NO_KEY.search(said)):
            variable = f"{self.facts.provider.upper()}_API_KEY"
            raise self.stop(
                f"The key for {self.model} is missing or was refused; set {variable} to a valid one."
            )
        if status == 404 or (status == 400 and _NO_SUCH_MODEL.search(said)):
            raise self.stop(f"The server does not know {self.model} ({said}); check --model and --api-base.")
        if status == 402 or (_NO_CREDIT.search(str(error)) and _retry_after(error) is None):
            raise self.stop(f"The account for {self.model} is out of credit; add some and run again.")

    def _slow_down(self, error: Exception, times: int) -> None:
        asked = _retry_after(error)
        seconds = min(2.0 ** (times - 1), 60.0) if asked is None else asked
        if seconds > LONGEST_PAUSE or times >= _RATE_LIMITED_TRIES:
            raise self.stop(f"{self.model} is rate-limiting for too long; run again later to fetch the rest.")
        self._pause.extend(seconds)

    def _drop_refused_setting(self, error: Exception, body: dict[str, Any]) -> bool:
        refused = {
            name for name, said in _OPTIONAL_SETTINGS.items() if name in body and said.search(str(error))
        }
        if not refused and getattr(error, "status_code", None) in (400, 422) and not self._has_answered:
            refused = {"response_format"} & body.keys()  # Some servers refuse it without saying so.
        self._refused |= refused
        return bool(refused)

    def _back_off(self, error: Exception, failures: int) -> None:
        said = describe_error(error)
        with self._lock:
            self._failures_in_a_row += 1
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW or (
            failures >= _TRIES and _NO_CONNECTION.search(said)
        ):
            raise self.stop(f"{self.model} is not answering ({said}); check the server and run again.")
        status = getattr(error, "status_code", None) or 500
        if status == 408:
            raise CallFailed(f"The model did not answer within {self._timeout:g} seconds.")
        if status < 500 or failures >= _TRIES:
            raise CallFailed(f"The request failed ({said}).")
        self._pause.cancelled.wait(0.25 * 2**failures)
