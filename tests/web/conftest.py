import os
import shutil
import socket
import threading
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from transcreate.agent import Settings
from transcreate.app.web.access import Access
from transcreate.app.web.server import create_app
from transcreate.app.web.workbench import Workbench

PATIENCE = 90
EXAMPLE = Path(__file__).parents[2] / "examples" / "menu.csv"


class Server:
    """The workbench on a loopback port, with the steps that many tests take through its API."""

    models = ("openai/gpt-4o-mini", "openai/broken")

    def __init__(self, api_base):
        self._api_base, self._port, self._running = api_base, 0, ExitStack()

    def start(self, access=None, **settings):
        """Starting again is a restart: the same port and data folder, and nothing else."""
        self.stop()
        settings = Settings(api_base=self._api_base, tagger=False, **settings)
        workbench = self._running.enter_context(Workbench(settings, self.models))
        listener = self._running.enter_context(socket.create_server(("127.0.0.1", self._port)))
        self._port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        app = create_app(workbench, access or Access())
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        self._running.callback(thread.join)
        self._running.callback(setattr, server, "should_exit", True)
        self.api = self._running.enter_context(httpx.Client(base_url=f"{self.url}/api", timeout=PATIENCE))

    def stop(self):
        self._running.close()

    def get(self, path, **query):
        return self.api.get(path, params=query).raise_for_status().json()

    def finish(self, started):
        job = started.raise_for_status().json()
        return self.get(f"jobs/{job['id']}", wait=60)

    def upload(self, content=EXAMPLE, name="menu.csv"):
        data = content.read_bytes() if isinstance(content, Path) else content.encode()
        return self.api.post("menus", files={"files": (name, data)}).raise_for_status().json()["id"]

    def begin(self, menu, **options):
        return self.api.post(f"menus/{menu}/translation", json={"restaurant": "Lotus", **options})

    def translated(self, content=EXAMPLE, name="menu.csv", **options):
        menu = self.upload(content, name)
        job = self.finish(self.begin(menu, **options))
        assert (job["state"], job["error"]) == ("done", None)
        return menu

    def rows(self, menu):
        return self.get(f"menus/{menu}/rows")["rows"]

    def approve(self, menu, row, translation, seen=None):
        approval = {"translation": translation, "seen": seen}
        return self.api.put(f"menus/{menu}/rows/{row}/approval", json=approval)

    def book(self, book="memory", restaurant="Lotus"):
        return {e["chinese"]: e["translation"] for e in self.get(f"books/{book}", restaurant=restaurant)}


@pytest.fixture
def server(model):
    server = Server(model.url)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def gate(model):
    """The model answers nothing until `gate.set()`. `gate.reached` is set once it has been asked."""
    gate, answer = threading.Event(), model.script
    gate.reached = threading.Event()

    def held(asked):
        gate.reached.set()
        gate.wait(PATIENCE)
        return answer(asked)

    model.script = held
    yield gate
    gate.set()


@pytest.fixture
def long_menu(many_dishes):
    return "\n".join(["菜名", *many_dishes, *(f"蒜蓉{name}" for name in many_dishes)])


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if not executable:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def open_page(browser, server):
    """Opens a page in a browser profile of its own. Any script error, breach of policy or outside request fails."""
    contexts, faults = [], []

    def open_(path="", **options):
        contexts.append(context := browser.new_context(**{"locale": "en-GB", **options}))
        context.set_default_timeout(PATIENCE * 1000 / 3)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: server.url in request.url or faults.append(request.url))
        page.goto(f"{server.url}/{path}")
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
