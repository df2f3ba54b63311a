"""`transcreate serve`. FastAPI is imported only when it runs, as it would slow every other command."""

from typing import Annotated

import typer

from . import options
from .options import DEFAULTS


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs a token.")
    ] = "127.0.0.1",
    allowed_hosts: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A host name to answer to. Repeatable."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the workbench in a browser, from a terminal.")] = True,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model", metavar="M", envvar="TRANSCREATE_MODEL", help="A LiteLLM model to offer. Repeatable."
        ),
    ] = None,
    api_base: options.ApiBase = None,
    nmt: options.Nmt = None,
    tagger: options.Tagger = True,
    max_cost: Annotated[
        float, typer.Option(metavar="USD", help="The ceiling on all spending until the server stops.")
    ] = DEFAULTS.max_cost,
    max_requests: options.MaxRequests = None,
    concurrency: options.Concurrency = DEFAULTS.concurrency,
    timeout: options.Timeout = DEFAULTS.timeout,
    online: options.Online = False,
) -> None:
    """Open the web workbench."""
    from .web.access import Access
    from .web.server import run
    from .web.workbench import Workbench

    with Workbench(options.settings_from(context), models or ()) as workbench:
        run(workbench, Access.at(host, allowed_hosts or ()), port, open_browser=browser)
