import json
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from loopback import error

from transcreate.agent import InputError
from transcreate.app.web.access import MAX_JSON_BYTES, MAX_UPLOAD_BYTES, Access


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1", "Origin": "http://[::1]:1"}, 200),
        ({"Host": "menus.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://menus.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(server, headers, status):
    assert server.api.get("menus", headers=headers).status_code == status


def test_any_address_but_loopback_needs_a_token(server):
    assert Access.at("127.0.0.1").token is Access.at("::1").token is None
    assert Access.at("127.0.0.1", ["menus.example"]).token
    # The rules of a public address, on a server that still listens only on loopback.
    server.start(access := Access.at("0.0.0.0"))
    bearer = {"Authorization": f"Bearer {access.token}"}
    assert server.api.get(server.url).status_code == 401
    assert server.api.get("menus", headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert server.api.get(f"{server.url}/?token=错").status_code == 401
    assert server.api.get("menus", headers=bearer | {"Host": "192.0.2.1:80"}).status_code == 200
    assert server.api.get("menus", headers=bearer | {"Host": "menus.example"}).status_code == 403

    entered = server.api.get(f"{server.url}/?token={access.token}")
    assert (entered.headers["Location"], "HttpOnly" in entered.headers["Set-Cookie"]) == ("/", True)
    assert server.get("menus") == []


def test_a_short_token_is_refused(monkeypatch):
    monkeypatch.setenv("TRANSCREATE_TOKEN", "1234")
    with pytest.raises(InputError, match="easy to guess"):
        Access.at("127.0.0.1")


def test_sizes_are_limited(server, home):
    too_big = server.api.post("menus", files={"files": ("menu.txt", b"a" * MAX_UPLOAD_BYTES)})
    assert (too_big.status_code, "50 MB" in too_big.json()["error"]) == (413, True)
    assert server.api.post("comparisons", content=b" " * (MAX_JSON_BYTES + 1)).status_code == 413
    assert server.api.post("menus", content=iter([b"of no stated size"])).status_code == 411
    assert not (home / "uploads").exists()


def test_a_request_cannot_choose_an_address_a_model_or_a_file(server, model, tmp_path):
    (template := tmp_path / "private.j2").write_text("{{ dish }}")
    menu = server.upload()
    assert server.begin(menu, model=server.models[0], api_base=model.url).status_code == 422
    assert "does not offer" in server.begin(menu, model="openai/another").json()["error"]
    assert server.begin(menu, model=server.models[0], strategy=str(template)).status_code == 404
    assert model.asked == []


def test_keys_and_addresses_never_reach_the_browser(server, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "not-for-the-browser")
    model.script = lambda _: error(400, f"{key} was not liked at {model.url}")
    comparison = {
        "dishes": [{"source": "炒饭"}],
        "systems": [{"model": server.models[0], "strategy": "baseline"}],
    }
    job = server.finish(server.api.post("comparisons", json=comparison))
    shown = json.dumps([job, server.get("setup"), server.get("openapi.json")])
    assert "was not liked" in shown
    assert key not in shown
    assert httpx.URL(model.url).netloc.decode() not in shown


def test_the_command_serves_until_it_is_interrupted():
    command = [sys.executable, "-m", "transcreate.app", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(word for word in process.stderr.readline().split() if word.startswith("http"))
            page = httpx.get(address, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert address.startswith("http://127.0.0.1:")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_a_port_in_use_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = cli("serve", "--port", taken.getsockname()[1])
    assert (refused.status, "--port" in refused.err) == (2, True)


def test_other_commands_do_not_load_the_server():
    script = "import sys, transcreate.app.main; sys.exit('fastapi' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
