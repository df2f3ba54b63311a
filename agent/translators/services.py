"""Google Translate and DeepL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from ...documents import InputError
from ...documents.extras import require_extra
from ..languages import Language
from ..service import RateLimited, Service
from ..settings import Settings
from ..workspace import Workspace
from .base import Draft, Segment, Translator

_LONGEST_WAIT = 15.0
_GOOGLE_CODES = {"he": "iw", "nb": "no", "fil": "tl", "jv": "jw"}


def _google(source: Language, target: Language) -> Callable[[str], str]:
    from deep_translator import GoogleTranslator
    from deep_translator.constants import GOOGLE_LANGUAGES_TO_CODES
    from deep_translator.exceptions import TooManyRequests

    def code(wanted: Language) -> str:
        found = {"Hans": "zh-CN", "Hant": "zh-TW"}.get(wanted.script) or _GOOGLE_CODES.get(
            wanted.code, wanted.code
        )
        if found not in GOOGLE_LANGUAGES_TO_CODES.values():
            raise InputError(f"Google does not know {wanted.name}; choose another translator.")
        return found

    codes = code(source), code(target)

    def translate(text: str) -> str:
        # An instance keeps its query in itself, so threads cannot share one.
        translator = GoogleTranslator(*codes)
        translator._base_url = os.environ.get("TRANSCREATE_GOOGLE_URL", translator._base_url)
        try:
            return translator.translate(text) or text
        except TooManyRequests as error:
            raise RateLimited from error

    return translate


def _deepl(source: Language, target: Language, locale: str) -> Callable[[str], str]:
    import deepl

    if not (key := os.environ.get("DEEPL_AUTH_KEY")):
        raise InputError("DeepL needs a key; set DEEPL_AUTH_KEY, or choose google in its place.")
    known = {code for name, code in vars(deepl.Language).items() if name.isupper()}
    if lacking := next((wanted for wanted in (source, target) if wanted.code not in known), None):
        raise InputError(f"DeepL does not know {lacking.name}; choose another translator.")
    regional = {
        "en": locale,
        "zh": f"zh-{target.script}",
        "pt": "pt-PT" if target.territory == "PT" else "pt-BR",
    }
    into = regional.get(target.code, target.code).upper()
    client = deepl.DeepLClient(key, server_url=os.environ.get("DEEPL_SERVER_URL"), send_platform_info=False)
    return lambda text: str(client.translate_text(text, source_lang=source.code.upper(), target_lang=into))


class ServiceTranslator(Translator):
    def __init__(
        self, name: str, source: Language, target: Language, settings: Settings, workspace: Workspace
    ) -> None:
        require_extra("online", name, "deep_translator", "deepl")
        fetch = _google(source, target) if name == "google" else _deepl(source, target, settings.locale)
        into = settings.locale if name == "deepl" and target.code == "en" else target.tag
        self.name, self.identity = name, f"{name} from {source.tag} to {into}"
        self.service = self._service = Service(
            self.identity, fetch, workspace, min(settings.timeout, _LONGEST_WAIT)
        )
        self._concurrency = settings.concurrency

    @property
    def stopped(self) -> str | None:
        if not self._service.has_given_up:
            return None
        return f"{self.name} is not answering ({self._service.failure}); run again later to fetch the rest."

    def translate(self, segments: Sequence[Segment]) -> list[Draft]:
        with ThreadPoolExecutor(self._concurrency) as pool:
            answers = list(pool.map(self._service.ask, (segment.text for segment in segments)))
        failed = Draft(
            None, (f"{self.name} did not answer ({self._service.failure or 'its reply was empty'}).",)
        )
        return [Draft(answer) if answer else failed for answer in answers]
