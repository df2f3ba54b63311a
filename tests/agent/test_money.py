import json
import signal
import subprocess
import sys
import threading
import time

import pytest
from loopback import Response, completion, error, serve

from transcreate.agent import Dish, InputError

PRICED = "openai/gpt-4o-mini"


def test_a_changed_price_costs_nothing_and_a_new_dish_costs_one(ask, model, many_dishes):
    ask([Dish(name, price="10") for name in many_dishes[:40]])
    assert len(model.asked) == 2
    assert ask([Dish(name, price="12") for name in many_dishes[:40]]).usage.requests == 0
    ask(["蛋炒饭", *many_dishes[:40], "蛋炒饭"])
    assert [asked.names for asked in model.asked[2:]] == [["蛋炒饭"]]


@pytest.mark.parametrize(
    "change", [{"model": "openai/other"}, {"strategy": "baseline"}, {"locale": "en-US"}, {"to": "fr"}]
)
def test_a_changed_setting_gets_no_stale_answer(ask, change):
    ask("蛋炒饭")
    assert ask("蛋炒饭", **change).usage.requests == 1


def test_the_cost_ceiling_counts_requests_in_flight(ask, model, many_dishes):
    def slow_and_dear(asked):
        time.sleep(0.02)
        return Response(completion(asked.reply(), tokens=(60, asked.body["max_tokens"])))

    model.script = slow_and_dear
    run = ask(many_dishes[:40], model=PRICED, strategy="baseline", max_cost=0.001)
    assert 0.0005 < run.usage.cost <= 0.001
    assert "--max-cost" in run.stopped
    assert sum(result.status == "ok" for result in run.results) == len(model.asked) < 40
    assert ask(many_dishes[:40], model=PRICED, strategy="baseline").complete
    assert len(model.asked) == 40


def test_an_unknown_price_has_a_request_ceiling_by_default(ask, model, many_dishes, monkeypatch):
    monkeypatch.setattr("transcreate.agent.llm.budget.REQUESTS_WHEN_PRICE_UNKNOWN", 3)
    run = ask(many_dishes[:10], strategy="baseline")
    assert (len(model.asked), run.usage.cost) == (3, None)
    assert "--max-requests" in run.stopped


def test_a_rate_limit_pauses_every_worker(ask, model, many_dishes):
    arrivals, both_sent = [], threading.Barrier(2)

    def script(asked):
        arrivals.append(time.monotonic())
        if len(arrivals) <= 2:
            if both_sent.wait(10):
                return error(429, Retry_After="3")
            time.sleep(2)
        return asked.reply()

    model.script = script
    assert ask(many_dishes[:6], strategy="baseline", concurrency=2).complete
    assert min(arrivals[2:]) - arrivals[1] >= 3


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (error(401, "Incorrect API key provided: sk-secret-1234567890"), "OPENAI_API_KEY"),
        (error(404, "The model does not exist, key sk-secret-1234567890"), "check --model"),
        (error(429, "You exceeded your current quota"), "out of credit"),
        (error(429, Retry_After="86400"), "run again later"),
    ],
)
def test_a_hopeless_run_stops_at_once_and_shows_no_key(
    ask, model, many_dishes, monkeypatch, response, message
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret-1234567890")
    model.script = lambda _: response
    run = ask(many_dishes[:100], concurrency=1)
    assert len(model.asked) == 1
    assert message in run.stopped
    assert {result.status for result in run.results} == {"failed"}
    assert "secret" not in repr(run)


def test_a_model_without_a_provider_is_refused(ask):
    with pytest.raises(InputError, match="with its provider"):
        ask("炒饭", model="no-such-model", api_base=None)


def test_a_dead_server_stops_the_run(ask):
    with serve(None) as url:
        pass
    assert "not answering" in ask("炒饭", api_base=url).stopped


def test_every_call_has_a_time_out(ask, model):
    model.script = lambda asked: time.sleep(0.6) or asked.reply()
    assert "within 0.2 seconds" in ask("炒饭", timeout=0.2).results[0].notes[0]


def test_a_server_without_json_schema_works_and_the_record_says_what_was_sent(ask, model):
    model.script = lambda a: (
        error(400, "response_format is not supported") if "response_format" in a.body else a.reply()
    )
    (result,) = ask("炒饭").results
    assert result.status == "ok"
    assert "response_format" not in result.outcome.sent
    assert result.outcome.sent["temperature"] == 0


def test_a_model_that_runs_out_of_room_while_thinking_is_given_more(ask, model):
    thinking = Response(completion("<think>Let me see", "length"))
    model.script = lambda asked: asked.reply() if asked.body["max_tokens"] > 4000 else thinking
    assert ask("炒饭").complete


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_after_an_interruption_only_what_is_missing_is_paid_for(model, many_dishes, tmp_path, interruption):
    (tmp_path / "menu.txt").write_text("\n".join(many_dishes[:100]), encoding="utf-8")
    command = [sys.executable, "-m", "transcreate.app", "menu", "menu.txt", "-o", "out.jsonl", *model.options]
    third_asked, killed = threading.Event(), threading.Event()

    def script(asked):
        if len(model.asked) == 3:
            third_asked.set()
            killed.wait(60)
        return asked.reply()

    model.script = script
    process = subprocess.Popen([*command, "--concurrency", "1"], cwd=tmp_path, stderr=subprocess.PIPE)
    assert third_asked.wait(60)
    process.send_signal(interruption)
    assert b"Traceback" not in process.communicate(timeout=30)[1]
    killed.set()
    assert process.returncode == (1 if interruption == signal.SIGINT else -signal.SIGKILL)
    assert not (tmp_path / "out.jsonl").exists()
    subprocess.run(command, cwd=tmp_path, check=True)
    assert sorted(name for asked in model.asked[3:] for name in asked.names) == sorted(many_dishes[50:100])
    assert [
        json.loads(line)["source"] for line in (tmp_path / "out.jsonl").open(encoding="utf-8")
    ] == many_dishes[:100]


def test_failed_requests_count_towards_the_request_ceiling(ask, model):
    model.script = lambda _: error(429, Retry_After="0")
    assert "--max-requests" in ask("炒饭", max_requests=3).stopped
    assert len(model.asked) == 3


@pytest.mark.parametrize(
    "passing",
    [
        error(429, "You exceeded your current quota", Retry_After="0"),
        error(503, "Could not refresh credentials"),
        error(403, "Your input was flagged by moderation"),
    ],
)
def test_a_passing_error_does_not_stop_the_run(ask, model, passing):
    model.script = lambda asked: passing if len(model.asked) == 1 else asked.reply()
    assert ask("炒饭").complete


def test_a_repair_that_gets_no_answer_is_not_paid_for_again_unless_asked(ask, model):
    model.script = lambda asked: "" if asked.is_repair else asked.reply(lambda _: "Cumin Beef")
    assert ask("孜然羊肉").results[0].status == "review"
    assert ask("孜然羊肉").usage.requests == 0
    model.script = lambda asked: asked.reply()
    assert ask("孜然羊肉", refresh=True).results[0].status == "ok"
