"""What the API's files have in common."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from fastapi import Response
from pydantic import BaseModel, ConfigDict

_LOSSES_TOLD = 10


class Body(BaseModel):
    """An unknown key is refused, so nobody can think that a key or an address they sent was used."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def suffix_of(written: str) -> str:
    """A format may be named with or without its dot."""
    return f".{written.lstrip('.').lower()}"


def download(data: bytes | str, name: str, losses: Sequence[str] = ()) -> Response:
    """Always saved and never shown, so that no page made from a user's file runs at this origin."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "X-Losses": json.dumps(losses[:_LOSSES_TOLD]),
    }
    return Response(data, media_type="application/octet-stream", headers=headers)
