import json
from collections import Counter
from pathlib import Path

import pytest

SPEC = """
metrics = ["chrf"]
baseline = "plainly"
data = [{name = "dishes", path = "dishes.csv"}]
system = [{name = "plainly"}, {name = "again"}, {name = "romanised", style = "pinyin"}]
"""


@pytest.fixture
def categories(cli, many_dishes):
    """Run 1, on twenty dishes of each category."""
    categories = {dish: at % 4 for at, dish in enumerate(many_dishes[:80])}
    lines = (f"{dish},Some Dish,{category}\n" for dish, category in categories.items())
    Path("dishes.csv").write_text("source,reference,category\n" + "".join(lines), encoding="utf-8")
    Path("spec.toml").write_text(SPEC)
    assert cli("eval", "run", "spec.toml").status == 0
    return categories


def rate(server, rater, dish, translation, rating):
    given = {"rater": rater, "source": dish["source"], "translation": translation, "rating": rating}
    return server.api.put("runs/1/ratings", json=given).status_code


def test_raters_get_the_papers_sample_blind_and_each_in_their_own_order(server, categories):
    first, second = (server.get("runs/1/ballot", rater=rater) for rater in ("A", "B"))
    sources = [dish["source"] for dish in first]
    assert Counter(categories[source] for source in sources) == {1: 15, 2: 15, 3: 15}
    assert sorted(sources) == sorted(dish["source"] for dish in second)
    assert (first != second, first == server.get("runs/1/ballot", rater="A")) == (True, True)
    assert {len(dish["candidates"]) for dish in first} == {2}
    assert {"(" in dish["candidates"][0]["translation"] for dish in first} == {True, False}
    assert not any(name in json.dumps(first) for name in ("plainly", "romanised", "Some Dish"))


def test_ratings_flow_into_the_report(server, categories, cli):
    dish = server.get("runs/1/ballot", rater="A")[0]
    plain, romanised = sorted((c["translation"] for c in dish["candidates"]), key=len)
    given = [("A", plain, 1), ("A", plain, 9), ("B", plain, 6), ("A", romanised, 0)]
    assert {rate(server, rater, dish, text, rating) for rater, text, rating in given} == {204}
    assert [rate(server, "A", dish, plain, 11), rate(server, "A", dish, "Unheard Of", 5)] == [422, 400]
    assert {c["rating"] for d in server.get("runs/1/ballot", rater="B") for c in d["candidates"]} == {6, None}

    served = server.get("runs/1/report", format="json")["scores"][1]
    assert [line["scores"]["overall"]["value"] for line in served["lines"]] == [7.5, 7.5, 0]
    assert served == json.loads(cli("eval", "report", "1", "--metric", "human", "--json").out)["scores"][0]
    Path("ratings.csv").write_bytes(server.api.get("runs/1/ratings").content)
    assert "3 ratings" in cli("eval", "ratings", "ratings.csv").err


def test_a_report_hides_its_models_address_and_never_installs_comet(server, model, categories, cli, home):
    Path("spec.toml").write_text(SPEC.replace('style = "pinyin"', 'model = "openai/scripted"'))
    address = model.url.replace("127.0.0.1", "localhost")
    assert address in cli("eval", "run", "spec.toml", "--api-base", address, "--json").out
    for suffix in server.get("runs/2")["formats"]:
        assert (
            address not in server.api.get("runs/2/report", params={"format": suffix}).raise_for_status().text
        )
    assert server.api.get("runs/2/report", params={"metric": "comet"}).status_code == 400
    assert server.api.get("runs/3").status_code == 404
