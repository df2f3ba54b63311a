"""Put the application together, and run it."""

import mimetypes
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ...agent import InputError, RunStopped, Settings, translate_dishes
from ...agent.llm.provider import model_facts
from ...agent.redaction import describe_error, redact
from ...agent.workspace.approvals import EditConflict
from ...agent.workspace.shelf import NotFound
from ..terminal import say
from .access import Access, Guard, refusal
from .api import books, comparisons, jobs, menus, reviews, runs, setup, strategies, texts
from .workbench import Workbench

_STATIC = Path(__file__).parent / "static"
_STATUSES = {NotFound: 404, EditConflict: 409}


async def _explain(_: Request, error: Exception) -> Response:
    """Every refusal is {"error": one sentence}."""
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return refusal(422, f"{' '.join(map(str, first['loc'][1:])) or 'The request'}: {first['msg']}.")
    if isinstance(error, HTTPException):
        return refusal(error.status_code, f"{error.detail.rstrip('.')}.")
    if isinstance(error, OSError):
        return refusal(500, f"The system refused ({error.strerror}); mend that and try again.")
    if isinstance(error, OverflowError | UnicodeError):
        return refusal(422, "The request holds a number or a character that cannot be stored.")
    return refusal(_STATUSES.get(type(error), 400), redact(str(error)))


def create_app(workbench: Workbench, access: Access) -> FastAPI:
    # FastAPI's own documentation pages would load their scripts from a CDN.
    app = FastAPI(
        title="Transcreate",
        version=version("transcreate"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.workbench = workbench
    for module in (setup, menus, reviews, books, comparisons, strategies, texts, runs, jobs):
        app.include_router(module.router, prefix="/api")
    refusals = (InputError, RunStopped, RequestValidationError, HTTPException)
    for kind in (*refusals, OSError, OverflowError, UnicodeError):
        app.add_exception_handler(kind, _explain)
    # Windows may have .js registered as plain text, which a browser refuses to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    app.add_middleware(Guard, access=access)
    return app


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port} ({describe_error(error)}); choose another with --port."
        ) from error
    # Connections inherit this; without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(access: Access, port: int) -> str:
    host = socket.gethostname() if access.host in ("0.0.0.0", "::") else access.host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" + (
        f"?token={access.token}" if access.token else ""
    )


def _warm_up(settings: Settings) -> None:
    """Load the lexicon and dictionaries while the person is still looking at the page."""
    with suppress(InputError):
        translate_dishes("师傅的东坡肉", Settings(home=settings.home))


def run(workbench: Workbench, access: Access, port: int, *, open_browser: bool) -> None:
    """Serve until interrupted. An unknown model is refused first."""
    for model in workbench.models:
        model_facts(model, workbench.settings.api_base is not None)
    config = uvicorn.Config(
        create_app(workbench, access), log_level="warning", ws="none", timeout_graceful_shutdown=2
    )
    with _listen(access.host, port) as listener:
        address = _address(access, listener.getsockname()[1])
        say(f"The workbench is at {address} (Ctrl-C stops it).")
        if access.names:
            say("Other machines can reach it, over plain HTTP; give that address only to people you trust.")
        threading.Thread(target=_warm_up, args=(workbench.settings,), daemon=True).start()
        if open_browser and sys.stderr.isatty():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
