"""Requests as a file in OpenAI's Batch format, and the provider's results taken back into the cache."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...documents import InputError, read_text
from ..results import Usage
from ..workspace import Workspace
from .alignment import Expectation, align
from .asking import Asker, expectations, save_answers
from .provider import count_tokens
from .questions import Question, build_request
from .replies import Answer
from .request import Reply, digest, settings_sent

ENDPOINT = "/v1/chat/completions"


@dataclass(frozen=True)
class Plan:
    """The requests that a run would make first. Repairs and unusable replies can add to them."""

    asker: Asker
    packs: Sequence[Sequence[Question]]

    @property
    def dishes(self) -> int:
        return sum(map(len, self.packs))

    def estimate(self) -> Usage:
        asker = self.asker
        requests = (build_request(asker.strategy, asker.house, pack) for pack in self.packs)
        return sum(
            (asker.client.facts.usage(count_tokens(r.prompt), r.answer_tokens) for r in requests), Usage()
        )

    def export(self, workspace: Workspace) -> bytes:
        """The Batch file. The workspace notes which dishes each request is for."""
        asker, lines, noted = self.asker, [], {}
        for pack in self.packs:
            body = asker.client.facts.body(build_request(asker.strategy, asker.house, pack))
            body = {"model": asker.client.facts.name, "max_completion_tokens": body.pop("max_tokens"), **body}
            custom_id = digest([question.key for question in pack])[:40]
            line = {"custom_id": custom_id, "method": "POST", "url": ENDPOINT, "body": body}
            lines.append(json.dumps(line, ensure_ascii=False) + "\n")
            noted[custom_id] = {
                "shape": asker.strategy.reply,
                "describe": asker.house.describe,
                "dishes": [[asked.key, asked.name, sorted(asked.words)] for asked in expectations(pack)],
            }
        workspace.remember("exported", noted)
        return "".join(lines).encode()


@dataclass(frozen=True)
class BatchReport:
    answered: int
    unanswered: int
    """Dishes whose request failed, is missing from the results, or got no usable answer."""
    ignored_lines: int


def _lines(path: Path) -> Iterator[dict[str, Any] | None]:
    """Each line's object, or None for a line that is not a batch record."""
    for line in filter(str.strip, read_text(path).split("\n")):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        yield record if isinstance(record, dict) and isinstance(record.get("custom_id"), str) else None


def read_requests(path: Path) -> dict[str, dict[str, Any]]:
    records = list(_lines(path))
    if not records or not all(record and isinstance(record.get("body"), dict) for record in records):
        raise InputError(
            f"{path} is not a file of requests; give the one that --export-requests wrote, first."
        )
    return {record["custom_id"]: record["body"] for record in records if record}


def _reply(result: dict[str, Any], body: dict[str, Any]) -> Reply | None:
    try:
        succeeded = not result.get("error") and result["response"].get("status_code", 200) == 200
        text = result["response"]["body"]["choices"][0]["message"]["content"]
        counted = result["response"]["body"].get("usage") or {}
        usage = Usage(1, int(counted.get("prompt_tokens") or 0), int(counted.get("completion_tokens") or 0))
    except (KeyError, IndexError, TypeError, AttributeError, ValueError):
        return None
    return Reply(text, usage=usage, sent=settings_sent(body)) if succeeded and isinstance(text, str) else None


def import_results(workspace: Workspace, requests_path: Path, results_path: Path) -> BatchReport:
    bodies = read_requests(requests_path)
    noted = {custom_id: workspace.cached("exported", custom_id) for custom_id in bodies}
    if not all(noted.values()):
        raise InputError(
            f"{requests_path} was not exported from this workspace; export it again here, then import."
        )
    results = list(_lines(results_path))
    ours = [result for result in results if result and result["custom_id"] in bodies]
    if not any("response" in result or "error" in result for result in ours):
        raise InputError(
            f"{results_path} holds no result for {requests_path}; give the provider's results file."
        )
    answers: dict[str, Answer] = {}
    for result in ours:
        if reply := _reply(result, bodies[result["custom_id"]]):
            note = noted[result["custom_id"]]
            pack = [Expectation(key, name, frozenset(words)) for key, name, words in note["dishes"]]
            aligned = align(reply, pack, note["shape"], note["describe"])
            answers |= {
                key: replace(a, from_batch=True) for key, a in aligned.items() if isinstance(a, Answer)
            }
    save_answers(workspace, answers)
    asked = sum(len(note["dishes"]) for note in noted.values())
    return BatchReport(len(answers), asked - len(answers), len(results) - len(ours))
