import io
import json
import zipfile

import pytest
from loopback import error
from sacrebleu.metrics.chrf import CHRF

PLAYFUL = "Give the dish name {{ dish | quote }} a playful name in {{ language }}."
DISHES = [{"source": "蚂蚁上树", "references": ["Glass Noodles with Minced Pork"]}, {"source": "蛋炒饭"}]


def asking(server, *strategies):
    return [{"model": server.models[0], "strategy": strategy} for strategy in strategies]


def cells(server, systems, **more):
    job = server.finish(server.api.post("comparisons", json={"dishes": DISHES, "systems": systems, **more}))
    return {(result["dish"], result.get("system")): result for result in job["results"]}


def test_a_cell_shows_what_was_sent_received_and_spent(server, model):
    model.script = lambda asked: f"Certainly! {asked.reply()}"
    found = cells(server, asking(server, "equivalents"))
    dish, cell = found[0, None], found[0, 0]
    assert (dish["category"], dish["recipe"]["match"]) == ("abstract", "dish")
    assert dish["spans"][0]["votes"]["lexicon"] is True
    sent = next(asked for asked in model.asked if asked.names == ["蚂蚁上树"])
    assert (cell["prompt"], cell["replies"]) == (sent.prompt, [f"Certainly! {sent.reply()}"])
    assert (cell["outcome"]["choice"], cell["usage"]["input_tokens"]) == ("functional", 100)
    expected = CHRF(lowercase=True).sentence_score(cell["translation"], DISHES[0]["references"]).score
    assert (cell["chrf"], found[1, 0]["chrf"]) == (pytest.approx(expected), None)

    server.start()
    again = cells(server, asking(server, "equivalents"))[0, 0]
    assert (again["cached"], again["replies"], again["usage"]) == (True, cell["replies"], cell["usage"])
    assert (len(model.asked), server.get("spending")["spent"]) == (2, 0)
    assert not cells(server, asking(server, "equivalents"), refresh=True)[0, 0]["cached"]


def test_one_failing_cell_leaves_the_rest_alone(server, model):
    def script(asked):
        if asked.body["model"] == "broken":
            return error(401)
        return "Hmm." if asked.names == ["蛋炒饭"] else asked.reply()

    model.script = script
    systems = [{}, *asking(server, "baseline", None), {"model": "openai/broken", "strategy": "baseline"}]
    found = cells(server, systems, draft=PLAYFUL + "{{ spans[5] }}")
    statuses = [[found[dish, system]["status"] for system in range(4)] for dish in range(2)]
    assert statuses == [["ok", "ok", "failed", "failed"], ["ok", "failed", "failed", "failed"]]
    assert set(found[1, 1]["replies"]) == {"Hmm."}
    assert found[0, 2]["outcome"]["notes"][0].startswith("The template draft failed")


def test_cells_arrive_before_the_slowest(server, gate):
    started = server.api.post(
        "comparisons", json={"dishes": DISHES, "systems": [{}, *asking(server, "baseline")]}
    )
    looks = (server.get(f"jobs/{started.json()['id']}", after=2, wait=0.1) for _ in range(600))
    partial = next(job for job in looks if len(job["results"]) == 2)
    assert (partial["state"], {cell["system"] for cell in partial["results"]}) == ("running", {0})


def test_the_preview_is_the_prompt_that_is_sent(server, model):
    wording = {"to": "de"}
    request = {"template": PLAYFUL, "dish": "蛋炒饭", "wording": wording}
    prompt = server.api.post("strategies/preview", json=request).json()["prompt"]
    assert (prompt.startswith('Give the dish name "蛋炒饭" a playful name in German.'), model.asked) == (
        True,
        [],
    )
    cells(server, asking(server, None), draft=PLAYFUL, wording=wording)
    assert prompt in [asked.prompt for asked in model.asked]


@pytest.mark.parametrize(
    ("template", "reason"),
    [
        ("{{ dish }", "line 1"),
        ("{{ dish }} {{ price }}", "uses price"),
        pytest.param("{{ dish }}{{ " + "(" * 999, "too deeply", id="nested"),
        ("{{ dish.__class__ }}", "unsafe"),
        ("{{ dish * 10 ** 10 }}", "too large"),
        ('{{ dish }} {% include "../loader.py" %}', "not a built-in template"),
    ],
)
def test_a_faulty_template_is_explained(server, template, reason):
    refused = server.api.post("strategies/preview", json={"template": template, "dish": "蛋炒饭"})
    assert refused.json()["error"].startswith("The template draft ")
    assert reason in refused.json()["error"]


def test_a_saved_strategy_serves_the_command_line(server, model, cli):
    def save(name, **more):
        return server.api.put(f"strategies/{name}", json={"template": PLAYFUL, **more}).status_code

    assert [save("playful"), save("playful"), save("playful", replace=True)] == [200, 409, 200]
    assert [save("baseline"), save("a.b"), save("broken", template="{{")] == [400, 400, 400]
    assert "a playful name" in cli("explain", "蛋炒饭", "--strategy", "playful", *model.options).out
    assert server.api.delete("strategies/baseline").status_code == 400
    server.api.delete("strategies/playful").raise_for_status()
    assert cli("explain", "蛋炒饭", "--strategy", "playful").status == 2


def test_the_exported_spec_runs_and_gives_the_same_scores(server, model, cli, tmp_path):
    server.api.put("strategies/mine", json={"template": f"Be brief. {PLAYFUL}"})
    systems = [{}, *asking(server, "baseline", "mine", None)]
    comparison = {"draft": PLAYFUL, "wording": {"locale": "en-US"}}
    found, asked = cells(server, systems, **comparison), len(model.asked)
    exported = server.api.post("comparisons/spec", json={"dishes": DISHES, "systems": systems, **comparison})
    zipfile.ZipFile(io.BytesIO(exported.content)).extractall(tmp_path)

    report = json.loads(cli("eval", "run", "comparison.toml", "--api-base", model.url, "--json").out)
    scores = [line["scores"]["overall"]["value"] for line in report["scores"][0]["lines"]]
    assert scores == pytest.approx([found[0, system]["chrf"] for system in range(4)])
    assert len(model.asked) == asked

    unscored = server.api.post("comparisons/spec", json={"dishes": DISHES[1:], "systems": [{}]})
    assert "references" in unscored.json()["error"]
