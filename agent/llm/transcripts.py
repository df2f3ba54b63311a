"""The dishes in a vision model's reply."""

from .replies import UnusableReply, clean, json_values, without_reasoning
from .request import TRANSCRIBED, Reply

_LONGEST_TEXT = 200


def read_transcript(reply: Reply) -> list[dict[str, str]]:
    if reply.cut_off:
        raise UnusableReply("Its reply was cut off.")
    rows = [
        {field: (clean(_as_text(value.get(field))) or "")[:_LONGEST_TEXT] for field in TRANSCRIBED}
        for value in json_values(without_reasoning(reply.text), r'\{\s*"(?!dishes")')
        if isinstance(value, dict)
    ]
    if not (named := [row for row in rows if any(map(str.isalpha, row["name"]))]):
        raise UnusableReply("Its reply names no dish.")
    return named


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value
