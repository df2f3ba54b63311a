import json
import time
from urllib.parse import parse_qs

import pytest
from loopback import Response, compact, serve

from transcreate.agent import InputError, Settings, translate_dishes


def spans(result):
    return {span.text: dict(span.votes) for span in result.identification.spans}


@pytest.mark.parametrize(
    ("name", "found", "category"),
    [
        ("清炒西兰花", [], 0),
        ("叉燒炒飯", ["叉燒"], 1),
        ("招牌担担面(大)", ["担担面"], 1),
        ("东坡鸡翅", ["东坡", "东坡鸡翅"], 1),
        ("招牌狮子头", ["狮子头"], 2),
        ("旋风排骨", ["旋风排骨"], 2),
        ("蚂蚁上树", ["蚂蚁上树"], 3),
        ("月下独酌", ["月下独酌"], 3),
    ],
)
def test_the_default_identifier(offline, name, found, category):
    result = offline(name)
    assert (list(spans(result)), result.identification.category) == (found, category)


def test_the_offline_history_voter_is_named_for_what_it_is(offline):
    votes = spans(offline("东坡肉"))["东坡肉"]
    assert list(votes) == ["round_trip", "uniqueness", "person_place_or_legend", "lexicon"]
    assert votes["person_place_or_legend"] is True


def test_spans_do_not_depend_on_the_rest_of_the_menu(offline):
    crowded = translate_dishes(
        ["旋风排骨", *(f"旋风{food}" for food in "鸡鸭鱼虾蟹")], Settings(identifier="vote")
    )
    assert crowded.results[0].identification == offline("旋风排骨", identifier="vote").identification


def test_uniqueness_flags_words_at_the_percentile_and_unseen_ones(offline, tmp_path):
    (tmp_path / "names.txt").write_text("清蒸排骨\n清蒸鲈鱼\n南瓜排骨\n", encoding="utf-8")
    result = offline("芋头南瓜清蒸排骨", identifier="uniqueness", frequencies=tmp_path / "names.txt")
    assert list(spans(result)) == ["芋头", "南瓜"]


def test_a_model_can_be_prompted_for_spans(ask, model):
    model.script = lambda a: compact({"spans": ["东坡", "不在"]}) if '{"spans"' in a.prompt else a.reply()
    assert spans(ask("東坡肉", identifier="llm").results[0]) == {"東坡": {"llm": True}}


def test_a_model_can_make_the_round_trip(model, offline):
    model.script = lambda asked: asked.reply({"翡翠排骨": "Jade Ribs", "Jade Ribs": "玉排骨"}.get)
    result = offline(
        "翡翠排骨", identifier="round-trip", round_trip=("openai/a", "openai/b"), api_base=model.url
    )
    assert list(spans(result)) == ["翡翠"]


class Services:
    """Google's page, DeepL's API and MediaWiki's API, in the shapes that they really reply in."""

    def __init__(self):
        self.calls, self.faults = [], {}

    def __call__(self, call):
        service = call.path.split("/")[1]
        self.calls.append((service, call))
        fault = self.faults.get(service)
        return (fault and fault(call)) or getattr(self, service)(call)

    def google(self, call):
        text = {"翡翠排骨": "Jade Ribs", "Jade Ribs": "玉排骨"}[call.query["q"]]
        return Response(f'<html><body><div class="result-container">{text}</div></body></html>')

    def deepl(self, call):
        sent = json.loads(call.data) if call.data.startswith(b"{") else parse_qs(call.data.decode())
        assert sent["text"] == ["Jade Ribs"]
        return Response(
            {"translations": [{"detected_source_language": "EN", "text": "玉排骨", "billed_characters": 9}]}
        )

    def wiki(self, call):
        title = call.query["titles"]
        page = {
            "pageid": 1,
            "ns": 0,
            "title": title,
            "extract": "玉。\n\n\n== 概述 ==\n绿。\n\n\n=== 演化歷史 ===\n久。",
        }
        pages = {"1": page} if title == "翡翠" else {"-1": {"ns": 0, "title": title, "missing": ""}}
        return Response({"batchcomplete": "", "query": {"pages": pages}})

    def count(self, service):
        return sum(name == service for name, _ in self.calls)


@pytest.fixture
def services(monkeypatch):
    with serve(fakes := Services()) as url:
        monkeypatch.setenv("TRANSCREATE_GOOGLE_URL", f"{url}/google")
        monkeypatch.setenv("TRANSCREATE_WIKIPEDIA_URL", f"{url}/wiki")
        monkeypatch.setenv("DEEPL_SERVER_URL", f"{url}/deepl/")
        monkeypatch.setenv("DEEPL_AUTH_KEY", "deepl-secret-key")
        monkeypatch.setenv("TRANSCREATE_CONTACT", "owner@example.com")
        yield fakes


def vote(**options):
    return translate_dishes("翡翠排骨", Settings(**{"identifier": "vote", "online": True, **options}))


def test_the_papers_vote_online_and_then_from_its_cache(services):
    found = spans(vote().results[0])
    assert found == {"翡翠": {"round_trip": True, "uniqueness": False, "history": True}}
    wiki = next(call for name, call in services.calls if name == "wiki")
    assert "owner@example.com" in wiki.headers["User-Agent"]
    assert wiki.query["converttitles"] == "1"
    assert (services.count("google"), services.count("deepl")) == (1, 1)
    services.calls.clear()
    assert spans(vote().results[0]) == found
    assert spans(vote(online=False, identifier="history").results[0]) == {"翡翠": {"history": True}}
    assert services.calls == []


def test_a_word_seen_thirty_times_has_no_history(services, tmp_path):
    (tmp_path / "names.txt").write_text("翡翠虾仁\n" * 30, encoding="utf-8")
    assert spans(vote(identifier="history", frequencies=tmp_path / "names.txt").results[0]) == {}


@pytest.mark.parametrize(
    ("service", "voter", "fault"),
    [
        ("wiki", "history", lambda _: Response("down", 503)),
        (
            "wiki",
            "history",
            lambda _: Response({"error": {"code": "readonly"}}, 200, {"MediaWiki-API-Error": "readonly"}),
        ),
        ("wiki", "history", lambda _: Response("wait", 429, {"Retry-After": "86400"})),
        ("google", "round_trip", lambda _: time.sleep(2)),
        ("deepl", "round_trip", lambda _: Response({"message": "Wrong key deepl-secret-key"}, 403)),
    ],
)
def test_a_voter_that_fails_abstains_visibly_and_is_asked_again_next_time(services, service, voter, fault):
    services.faults[service] = fault
    run = vote(timeout=1)
    assert spans(run.results[0])["翡翠"][voter] is None
    assert "abstained" in run.notices[0]
    assert "secret" not in repr(run)
    services.faults.clear()
    assert spans(vote().results[0])["翡翠"][voter] is True


def test_a_voter_waits_out_a_rate_limit(services):
    services.faults["wiki"] = lambda _: (
        services.count("wiki") == 1 and Response("", 429, {"Retry-After": "0"})
    )
    assert vote().notices == ()


def test_nothing_goes_out_without_online(services):
    with pytest.raises(InputError, match="--online"):
        vote(online=False, round_trip=("google", "deepl"))
    assert services.calls == []
