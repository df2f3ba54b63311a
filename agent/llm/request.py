"""A request to a model, and the reply."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..results import Usage


def _object(**properties: object) -> dict[str, object]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


EQUIVALENTS = ("cultural", "functional", "descriptive")
TRANSCRIBED = ("name", "price", "section", "number", "description", "english")
# What a picture is taken to cost. Most providers count a page as one to three thousand tokens.
IMAGE_TOKENS = 3_000
_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
SCHEMAS = {
    "name": _object(translation=_TEXT),
    "explained": _object(explanation=_TEXT, translation=_TEXT),
    "equivalents": _object(**dict.fromkeys(EQUIVALENTS, _TEXT), choice={**_TEXT, "enum": [*EQUIVALENTS]}),
    "packed": _object(dishes={"type": "array", "items": _TEXTS}),
    "spans": _object(spans=_TEXTS),
    "transcript": _object(dishes={"type": "array", "items": _object(**dict.fromkeys(TRANSCRIBED, _TEXT))}),
}


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Request:
    prompt: str
    shape: str
    """A key of SCHEMAS."""
    answer_tokens: int
    """About how long a good reply is."""
    jpeg: bytes | None = field(default=None, repr=False)

    def _content(self) -> object:
        if self.jpeg is None:
            return self.prompt
        url = f"data:image/jpeg;base64,{base64.b64encode(self.jpeg).decode()}"
        return [{"type": "text", "text": self.prompt}, {"type": "image_url", "image_url": {"url": url}}]

    def body(self) -> dict[str, Any]:
        return {
            "messages": [{"role": "user", "content": self._content()}],
            "temperature": 0,
            # Room for a wordy reply in any language, but an end to one that loops.
            "max_tokens": 128 + 4 * self.answer_tokens,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": self.shape, "strict": True, "schema": SCHEMAS[self.shape]},
            },
        }


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    usage: Usage = field(default_factory=Usage)
    sent: Mapping[str, object] = field(default_factory=dict)
    seconds: float = 0.0


def settings_sent(body: Mapping[str, Any]) -> dict[str, object]:
    sent = {name: value for name, value in body.items() if name != "messages"}
    return sent | ({"response_format": body["response_format"]["type"]} if "response_format" in body else {})
