"""Google Translate, DeepL and zh.wikipedia, each as a function from a query to its answer."""

import os
import re
from collections.abc import Callable
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from ...documents import InputError
from ...lexicon import normalise
from .service import RateLimited

_HISTORY_HEADING = re.compile("历史|沿革|发展史")


def require_online_extra() -> None:
    if not all(find_spec(module) for module in ("deep_translator", "deepl", "wikipediaapi")):
        raise InputError('--online needs its extra; run pip install ".[online]" in the Transcreate folder.')


def google(into_english: bool) -> Callable[[str], str]:
    from deep_translator import GoogleTranslator
    from deep_translator.exceptions import TooManyRequests

    def translate(text: str) -> str:
        # An instance keeps its query in itself, so threads cannot share one.
        translator = GoogleTranslator(*(("zh-CN", "en") if into_english else ("en", "zh-CN")))
        translator._base_url = os.environ.get("TRANSCREATE_GOOGLE_URL", translator._base_url)
        try:
            return translator.translate(text) or text
        except TooManyRequests as error:
            raise RateLimited from error

    return translate


def deepl(into_english: bool) -> Callable[[str], str]:
    import deepl as library

    if not (key := os.environ.get("DEEPL_AUTH_KEY")):
        raise InputError("DeepL needs a key; set DEEPL_AUTH_KEY, or choose --round-trip google,google.")
    client = library.DeepLClient(key, server_url=os.environ.get("DEEPL_SERVER_URL"), send_platform_info=False)
    source, target = ("ZH", "EN-GB") if into_english else ("EN", "ZH-HANS")
    return lambda text: str(client.translate_text(text, source_lang=source, target_lang=target))


def wikipedia(contact: str, timeout: float) -> Callable[[str], bool]:
    """Whether the page of that title has a History section."""
    import httpx
    import wikipediaapi

    class Transport(httpx.HTTPTransport):
        def handle_request(self, request: httpx.Request) -> httpx.Response:
            if mirror := os.environ.get("TRANSCREATE_WIKIPEDIA_URL"):
                request.url = httpx.URL(mirror).copy_with(query=request.url.query)
            response = super().handle_request(request)
            # MediaWiki reports errors with status 200, which would otherwise read as "no such page".
            if code := response.headers.get("MediaWiki-API-Error"):
                response.status_code = 429 if code in ("ratelimited", "maxlag") else 502
            return response

    site = wikipediaapi.Wikipedia(
        f"Transcreate/{version('transcreate')} ({contact})",
        "zh",
        extra_api_params={"converttitles": 1},
        max_retries=0,
        timeout=timeout,
        transport=Transport(),
    )

    def any_history(sections: list[Any]) -> bool:
        return any(_HISTORY_HEADING.search(normalise(s.title)) or any_history(s.sections) for s in sections)

    def has_history(title: str) -> bool:
        try:
            return any_history(site.page(title).sections)
        except wikipediaapi.WikiRateLimitError as error:
            raise RateLimited(error.retry_after) from error

    return has_history
