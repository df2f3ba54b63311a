"""Loopback servers for the tests and benchmarks, and a scripted model that speaks OpenAI's protocol."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from transcreate.agent.dishes.reading import read_name
from transcreate.agent.dishes.wording import title_case
from transcreate.lexicon import load_lexicon


@dataclass
class Call:
    path: str
    query: dict
    headers: dict
    data: bytes


@dataclass
class Response:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def serve(answer):
    """Yields the address of a server that gives `answer(call)` to every request."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            url, data = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            response = answer(Call(url.path, dict(parse_qsl(url.query)), dict(self.headers), data))
            is_text = isinstance(response.body, str)
            body = (response.body if is_text else json.dumps(response.body)).encode()
            kind = "text/html; charset=utf-8" if is_text else "application/json"
            with suppress(ConnectionError):
                self.send_response(response.status)
                for name, value in {
                    "Content-Type": kind,
                    "Content-Length": len(body),
                    **response.headers,
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def english_for(name):
    return title_case(read_name(name, load_lexicon()).english)


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def completion(text, finish_reason="stop", tokens=(100, 20)):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": tokens[0], "completion_tokens": tokens[1], "total_tokens": sum(tokens)}
    return {
        "id": "c",
        "object": "chat.completion",
        "created": 0,
        "model": "m",
        "choices": [choice],
        "usage": usage,
    }


def error(status, message="failed", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response({"error": {"message": message, "type": "error", "code": None}}, status, headers)


@dataclass
class Asked:
    """A request, read as a model would read it."""

    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def names(self):
        found = re.findall(r'(?m)(?:^|dish name |menu heading |^Translate )("(?:[^"\\]|\\.)*")', self.prompt)
        return [json.loads(name) for name in found]

    @property
    def is_repair(self):
        return "An earlier answer" in self.prompt

    def rows(self, translate=english_for):
        return [[name, translate(name)] for name in self.names]

    def reply(self, translate=english_for):
        """A good reply, in the format that the prompt asks for."""
        if '{"dishes":' in self.prompt:
            return compact({"dishes": self.rows(translate)})
        english = translate(self.names[0])
        if '"choice":' in self.prompt:
            others = {"cultural": f"House {english}", "descriptive": f"A Plate of {english}"}
            return compact({**others, "functional": english, "choice": "functional"})
        explanation = {"explanation": "It is a way of cooking."} if '"explanation":' in self.prompt else {}
        return compact(explanation | {"translation": english})


class ScriptedModel:
    """Set `script` to a function from `Asked` to a reply's text, or to a whole `Response`."""

    def __init__(self):
        self.asked = []
        self.script = Asked.reply
        self.url = None

    def __call__(self, call):
        asked = Asked(json.loads(call.data))
        self.asked.append(asked)
        reply = self.script(asked)
        return reply if isinstance(reply, Response) else Response(completion(reply))

    @property
    def names_asked(self):
        return [name for asked in self.asked for name in asked.names]
