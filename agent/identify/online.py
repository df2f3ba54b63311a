"""zh.wikipedia, as a function from a title to whether its page has a history."""

import os
import re
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from ...lexicon import normalise
from ..service import RateLimited

_HISTORY_HEADING = re.compile("历史|沿革|发展史")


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
