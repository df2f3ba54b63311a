import hashlib
import json
from pathlib import Path

import pytest
from loopback import Asked, Response, completion, error, serve

from transcreate.eval import load_spec
from transcreate.eval.spec import shipped_specs

DATA = """chinese_name,english_names,csi_category_5,csi_consensus_spans,csi_category_stage_2
宫保大虾,kung pao prawns,1,宫保,1
叉烧炒饭,char siu fried rice,1,叉烧,1
红烧狮子头,braised pork meatballs,2,狮子头,2
蚂蚁上树,glass noodles with minced pork,3,蚂蚁上树,3
炒饭,fried rice,0,[],0
红油猪耳,pig's ears,1,红油,-1
"""


@pytest.fixture
def files(cli):
    Path("fine.csv").write_text(DATA, encoding="utf-8")
    recipes = [
        {"name": n, "recipeIngredient": ["盐"], "recipeInstructions": [f"做{n}的步骤"]}
        for n in ("蚂蚁上树", "宫保鸡丁", "蛋糕")
    ]
    Path("recipes.jsonl").write_text("\n".join(map(json.dumps, recipes)))


@pytest.fixture
def table_5(cli, files, model):
    return lambda *options: cli(
        "eval", "run", "table-5", "--data", "fine.csv", *model.options, "--metric", "chrf", "--json", *options
    )


def run_spec(cli, systems, *options):
    Path("spec.toml").write_text(
        f'metrics = ["chrf"]\n[[data]]\nname = "d"\npath = "fine.csv"\n{systems}', encoding="utf-8"
    )
    return cli("eval", "run", "spec.toml", "--json", *options)


def lines(finished):
    return {line["system"]: line for line in json.loads(finished.out)["scores"][0]["lines"]}


@pytest.mark.parametrize("name", shipped_specs())
def test_shipped_specs_are_valid(name):
    spec = load_spec(name, data=["data.jsonl"], models=["openai/m"])
    assert all(len(row) == len(table.columns) for table in spec.published for row in table.rows.values())


def test_the_quick_spec_writes_every_format(cli):
    finished = cli("eval", "run", "quick", "-o", "report")
    assert finished.status == 0
    assert "win/tie/loss" in finished.out
    written = {path.suffix: path.read_text(encoding="utf-8-sig") for path in Path("report").iterdir()}
    assert set(written) == {".html", ".json", ".csv", ".md", ".tex"}
    lexicon = json.loads(written[".json"])["run"]["provenance"]["sha256"]["lexicon"]
    assert all("pinyin style" in text and lexicon in text and "case:lc" in text for text in written.values())
    assert written[".html"].count("<svg") == 2
    assert "http" not in written[".html"].replace("http-equiv", "")


def test_a_recipe_condition_refuses_to_run_on_starter_recipes(table_5, model):
    finished = table_5()
    assert (finished.status, model.asked) == (2, [])
    assert "recipes import" in finished.err


def test_table_5_follows_the_paper_and_a_rerun_is_free(cli, table_5, model):
    cli("recipes", "import", "recipes.jsonl")
    model.script = lambda asked: asked.reply(lambda _: "Braised Beef Meatballs")
    finished = table_5()
    assert finished.status == 0
    assert len(model.asked) == 7 * 4
    assert not any(asked.is_repair or "红油猪耳" in asked.prompt for asked in model.asked)
    assert sum("的步骤" in asked.prompt for asked in model.asked) == 4 * 4
    assert any('explain what "狮子头" means' in asked.prompt for asked in model.asked)
    scores = {name: cell["value"] for name, cell in lines(finished)["baseline"]["scores"].items()}
    assert scores.pop("overall") == pytest.approx(sum(scores.values()) / 3)
    assert lines(table_5()) == lines(finished)
    assert "53.99" in cli("eval", "report", "table-5", "--metric", "bleu").out
    assert len(model.asked) == 7 * 4


def test_a_stopped_run_counts_its_failures_and_resumes(cli, table_5, model):
    cli("recipes", "import", "recipes.jsonl")
    stopped = table_5("--max-requests", "6")
    assert (stopped.status, len(model.asked)) == (1, 6)
    assert lines(stopped)["equivalents"]["scores"]["overall"]["value"] == 0
    assert table_5("--dry-run").out.startswith("22 names to ask about")
    assert (table_5().status, len(model.asked)) == (0, 28)
    assert cli("eval", "list").out.count("table-5") == 2
    compared = lines(cli("eval", "compare", "1", "2", "--json"))["equivalents (run 2)"]
    assert (compared["baseline"], compared["difference"]["wins"]) == ("equivalents (run 1)", 4)


def test_a_refused_key_stops_every_system(cli, table_5, model):
    cli("recipes", "import", "recipes.jsonl")
    model.script = lambda _: error(401)
    assert (table_5("--concurrency", "1").status, len(model.asked)) == (1, 1)


def test_a_run_can_be_answered_as_a_batch(cli, table_5, model):
    cli("recipes", "import", "recipes.jsonl")
    table_5("--export-requests", "req.jsonl")
    requests = map(json.loads, Path("req.jsonl").read_text(encoding="utf-8").splitlines())
    results = (
        {"custom_id": r["custom_id"], "response": {"body": completion(Asked(r["body"]).reply())}}
        for r in requests
    )
    Path("results.jsonl").write_text("\n".join(map(json.dumps, results)))
    cli("batch", "import", "req.jsonl", "results.jsonl")
    assert (table_5().status, model.asked) == (0, [])


def test_the_random_control_is_seeded_and_no_recipe_means_none(cli, files, model):
    cli("recipes", "import", "recipes.jsonl")
    systems = "".join(
        f'[[system]]\nname = "{mode}"\nstrategy = "recipe"\nrecipes = "{mode}"\nchecks = false\n'
        for mode in ("none", "random")
    )
    for _ in range(2):
        run_spec(cli, systems, *model.options)
    assert ["的步骤" in asked.prompt for asked in model.asked] == [False] * 6 + [True] * 6


def test_a_run_sees_a_memory_only_if_its_spec_names_it(cli, files):
    Path("memory.csv").write_text("宫保大虾,kung pao prawns\n", encoding="utf-8")
    cli("memory", "import", "memory.csv", "--restaurant", "Lotus")
    finished = run_spec(cli, '[[system]]\nname = "plain"\n[[system]]\nname = "house"\nrestaurant = "Lotus"\n')
    plain, house = (
        system["predictions"][0]["translation"]
        for system in json.loads(finished.out)["run"]["data"][0]["systems"]
    )
    assert (plain, house) == ("Kung Pao King Prawns", "kung pao prawns")


def test_google_is_a_system_only_with_online(cli, files, monkeypatch):
    system = '[[system]]\nname = "google"\nengine = "google"\n'
    with serve(lambda _: Response('<div class="result-container">kung pao prawns</div>')) as url:
        monkeypatch.setenv("TRANSCREATE_GOOGLE_URL", url)
        assert "--online" in run_spec(cli, system).err
        assert lines(run_spec(cli, system, "--online"))["google"]["scores"]["concrete"]["high"] == 100


def test_ratings_are_reported_like_any_metric(cli, files):
    run_spec(cli, '[[system]]\nname = "offline"\n')
    Path("ratings.csv").write_text(
        "dish,translation,rating_1,rating_2\n宫保大虾,Kung Pao King Prawns,9,6\n", encoding="utf-8"
    )
    assert cli("eval", "ratings", "ratings.csv").status == 0
    assert (
        lines(cli("eval", "report", "1", "--metric", "human", "--json"))["offline"]["scores"]["overall"][
            "value"
        ]
        == 7.5
    )
    Path("ratings.csv").write_text("dish,translation,rating\n宫保大虾,Prawns,11\n", encoding="utf-8")
    assert cli("eval", "ratings", "ratings.csv").status == 2


def test_names_stay_text_in_every_report(cli, files):
    run_spec(cli, '[[system]]\nname = "=<script>|50%_"\n', "-o", "out")
    written = {path.suffix: path.read_text(encoding="utf-8-sig") for path in Path("out").iterdir()}
    assert "<script>" not in written[".html"]
    assert r"| =\<script\>\|50%\_ |" in written[".md"]
    assert r"=$<$script$>$$|$50\%\_ &" in written[".tex"]
    assert ",=<" not in written[".csv"]


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        ('[[system]]\nname = "a"\nstrategi = "x"\n', "system 1 strategi"),
        ('[[system]]\nname = "a"\nstrategy = "baseline"\n', "names no model"),
        ('[[system]]\nname = "a"\n[[system]]\nname = "a"\n', "more than one system"),
        ("[system\n", "not valid TOML"),
    ],
)
def test_a_bad_spec_says_where(cli, files, systems, message):
    finished = run_spec(cli, systems)
    assert finished.status == 2
    assert message in finished.err


@pytest.mark.parametrize("served", [DATA, DATA + "tampered"], ids=["intact", "tampered"])
def test_fetch_pins_a_commit_and_checks_hashes(cli, monkeypatch, served):
    blob = hashlib.sha1(b"blob %d\0" % len(DATA.encode()) + DATA.encode()).hexdigest()
    tree = [
        {"path": "data/fine.csv", "type": "blob", "sha": blob},
        {"path": "run.py", "type": "blob", "sha": "0"},
    ]
    pages = {
        "commits": [{"sha": "abc123"}],
        "git/trees/abc123": {"tree": tree},
        "abc123/data/fine.csv": served,
    }
    with serve(lambda call: Response(pages[call.path.partition("ChineseMenuCSI/")[2]])) as url:
        monkeypatch.setenv("TRANSCREATE_GITHUB_API", url)
        monkeypatch.setenv("TRANSCREATE_GITHUB_RAW", url)
        fetched = cli("eval", "fetch", "chinesemenucsi")
    assert (fetched.status, cli("eval", "run", "identifier").status) == ((0, 0) if served == DATA else (1, 2))
    assert ("commit abc123" if served == DATA else "does not match its hash") in fetched.err


PROMPTED = '[[system]]\nname = "llm"\nengine = "identifier"\nidentifier = "llm"\n'


def test_a_prompted_identifier_is_estimated_and_its_failures_are_counted(cli, files, model):
    options = (*model.options, "--metric", "span-f1")
    assert run_spec(cli, PROMPTED, *options, "--dry-run").out.startswith("6 names to ask about: 6 requests")
    assert run_spec(cli, PROMPTED, *options, "--export-requests", "req.jsonl").status == 2
    assert model.asked == []
    model.script = lambda _: "no"
    finished = run_spec(cli, PROMPTED, *options)
    (system,) = json.loads(finished.out)["run"]["data"][0]["systems"]
    assert (finished.status, {p["status"] for p in system["predictions"]}) == (1, {"failed"})


def test_a_server_named_in_the_environment_has_its_own_cache(cli, files, model, monkeypatch):
    for path in ("/a", "/b"):
        monkeypatch.setenv("OPENAI_BASE_URL", model.url + path)
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        run_spec(cli, '[[system]]\nname = "s"\nmodel = "openai/m"\n')
    assert len(model.asked) == 2


def test_ratings_from_two_files_add_up_and_a_corrected_file_replaces_itself(cli, files):
    run_spec(cli, '[[system]]\nname = "offline"\n')
    for folder, rating in (("ann", 10), ("bob", 0), ("ann", 4)):
        Path(folder).mkdir(exist_ok=True)
        text = f"dish,translation,rating,score_comet\n宫保大虾,Kung Pao King Prawns,{rating},0.6\n"
        Path(folder, "ratings.csv").write_text(text, encoding="utf-8")
        cli("eval", "ratings", Path(folder, "ratings.csv"))
    assert (
        lines(cli("eval", "report", "1", "--metric", "human", "--json"))["offline"]["scores"]["overall"][
            "value"
        ]
        == 2
    )


def test_one_file_stands_in_for_every_data_set_of_a_spec():
    data = load_spec("table-3", data=["all.csv"]).data
    assert [(d.name, d.path, d.categories) for d in data] == [
        ("all: non-CSIs", "all.csv", [0]),
        ("all: CSIs", "all.csv", [1, 2, 3]),
    ]
