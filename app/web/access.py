"""Who may use the server, and how much they may send it."""

import os
import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...agent import InputError

MAX_UPLOAD_BYTES = 50 * 2**20
MAX_JSON_BYTES = 2**20
_SHORTEST_TOKEN = 16
_COOKIE = "transcreate_token"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}


def _as_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host == "localhost"


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    names: frozenset[str] = frozenset()
    token: str | None = field(default=None, repr=False)

    @classmethod
    def at(cls, host: str, allowed_hosts: Iterable[str] = ()) -> "Access":
        """A host name on loopback means a proxy in front, which other machines can reach just as well."""
        names, token = {name.lower() for name in allowed_hosts}, os.environ.get("TRANSCREATE_TOKEN") or None
        if token and (len(token) < _SHORTEST_TOKEN or not token.isascii()):
            raise InputError(
                f"TRANSCREATE_TOKEN is easy to guess; use {_SHORTEST_TOKEN} or more ASCII characters."
            )
        if not _is_loopback(host):
            machine = socket.gethostname().lower()
            names |= {host.lower(), machine, f"{machine}.local"}
        return cls(host, frozenset(names), token or (secrets.token_urlsafe(24) if names else None))

    def answers_to(self, host_header: str) -> bool:
        """A stranger's name that resolves to this machine is how a web page would reach it."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        by_address = _as_address(name) is not None and not _is_loopback(self.host)
        return _is_loopback(name) or name in self.names or by_address

    def accepts(self, token: str | None) -> bool:
        return self.token is None or secrets.compare_digest((token or "").encode(), self.token.encode())


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


def _from_another_site(request: Request) -> bool:
    origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site", "none")
    if origin is not None and origin.partition("://")[2] != request.headers["host"]:
        return True
    # A link from elsewhere may open the page, but nothing behind it.
    return site not in ("none", "same-origin") and request.scope["path"] != "/"


def _too_large(request: Request) -> Response | None:
    if "transfer-encoding" in request.headers:
        return refusal(411, "The request does not state its size; send a Content-Length.")
    limit = MAX_UPLOAD_BYTES if request.scope["path"] == "/api/menus" else MAX_JSON_BYTES
    if int(request.headers.get("content-length", 0)) > limit:
        return refusal(413, f"That is over the limit of {limit >> 20} MB; split it, or use the command line.")
    return None


@dataclass(frozen=True)
class Guard:
    """Middleware that turns a request away before any of it is read, and marks every response."""

    app: ASGIApp
    access: Access

    def _intercept(self, request: Request) -> Response | None:
        if not self.access.answers_to(request.headers.get("host", "")):
            return refusal(403, "This server does not answer to that host name; see --allow-host.")
        if _from_another_site(request):
            return refusal(403, "Requests from other sites are refused.")
        offered = request.query_params.get("token")
        if offered and self.access.token and request.scope["path"] == "/" and self.access.accepts(offered):
            # The token leaves the address bar, and stays where no script can read it.
            response = RedirectResponse("/", 303)
            response.set_cookie(_COOKIE, offered, httponly=True, secure=request.url.scheme == "https")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not (self.access.accepts(bearer) or self.access.accepts(request.cookies.get(_COOKIE))):
            return refusal(401, "This server needs its token; open the address that it printed at its start.")
        return _too_large(request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marking(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        intercepted = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (intercepted or self.app)(scope, receive, marking)
