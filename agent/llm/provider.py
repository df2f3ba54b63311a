"""LiteLLM, loaded only when needed and with its start-up traffic off, and what it knows about a model."""

import logging
import os
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...documents import InputError
from ..results import Usage
from .request import IMAGE_TOKENS, Request

THINKING_TOKENS = 8_000


@cache
def litellm() -> Any:
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    # In any other mode it reads keys from a .env file that the user never named.
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm as library

    library.suppress_debug_info = True
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    return library


@dataclass(frozen=True)
class ModelFacts:
    provider: str
    name: str
    """The model's name without its provider."""
    prices: tuple[float, float] | None
    """Dollars per input and per output token."""
    reasons: bool

    def body(self, request: Request) -> dict[str, Any]:
        body = request.body()
        if self.reasons:
            body["max_tokens"] += THINKING_TOKENS
            if self.provider in ("openai", "azure"):
                del body["temperature"]
        return body

    def usage(self, input_tokens: int, output_tokens: int) -> Usage:
        cost = self.prices and input_tokens * self.prices[0] + output_tokens * self.prices[1]
        return Usage(1, input_tokens, output_tokens, cost)


def count_tokens(text: str) -> int:
    """By LiteLLM's bundled OpenAI tokeniser, which is near enough for other models and needs no download."""
    return len(litellm().encoding.encode(text, disallowed_special=()))


def input_tokens(request: Request) -> int:
    return count_tokens(request.prompt) + (IMAGE_TOKENS if request.jpeg else 0)


@cache
def model_facts(model: str, self_hosted: bool) -> ModelFacts:
    """A bare name with an address of its own is taken for an OpenAI-compatible server."""
    library = litellm()
    provider, _, name = model.partition("/")
    if provider not in library.provider_list:
        listed = library.model_cost.get(model, {}).get("litellm_provider")
        provider, name = ("openai" if self_hosted else listed), model
    if not provider or not name:
        raise InputError(
            f"The model {model} is unknown; name it with its provider, as in openai/gpt-4o-mini."
        )
    known = library.model_cost.get(f"{provider}/{name}") or library.model_cost.get(name) or {}
    prices = (known.get("input_cost_per_token"), known.get("output_cost_per_token"))
    priced = (float(prices[0]), float(prices[1])) if prices[0] and prices[1] else None
    return ModelFacts(provider, name, priced, bool(known.get("supports_reasoning")))
