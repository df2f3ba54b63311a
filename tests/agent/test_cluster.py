"""On a local cluster of two workers, one of them on a second node."""

import json
import os
import signal
import time

import pytest
import tiny_models

from transcreate.agent import InputError, Settings, import_book, retrieve, translate_dishes
from transcreate.agent.entities.graph.dense import build_index
from transcreate.agent.entities.graph.importer import import_graph

TEXT = ("--from", "en", "--to", "de", "--no-tagger", "--encoder", "none", "--format", "jsonl")


@pytest.fixture(scope="module", autouse=True)
def cluster(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patched:
        patched.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patched.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        import ray
        from ray.cluster_utils import Cluster

        patched.setenv("RAY_worker_niceness", "0")
        patched.setenv("XDG_CACHE_HOME", str(cache))
        patched.setattr("transcreate.agent.bulk.DISHES_IN_A_PART", 20)
        patched.setattr("transcreate.agent.texts._FIRST_BLOCK", 100)
        patched.setattr("transcreate.agent.texts._LARGEST_BLOCK", 100)
        patched.setattr("transcreate.agent.entities.graph.dense._ITEMS_AT_ONCE", 5)
        node = {"num_cpus": 1, "object_store_memory": 2**27}
        nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        nodes.add_node(**node)
        ray.init(nodes.address, log_to_driver=False)
        yield cache
        ray.shutdown()
        nodes.shutdown()


@pytest.fixture
def graph(tmp_path):
    records = (
        {"id": f"Q{n}", "labels": {"en": f"Old Bridge {n}", "de": f"Alte Brücke {n}"}} for n in range(30)
    )
    (tmp_path / "entities.jsonl").write_text("\n".join(map(json.dumps, records)))
    import_graph(tmp_path / "entities.jsonl")


def workers():
    import psutil

    return [p.pid for p in psutil.Process().children(recursive=True) if "MapWorker" in " ".join(p.cmdline())]


def test_a_menu_comes_out_the_same_also_when_a_worker_is_killed(cli, model, many_dishes, tmp_path, home):
    (tmp_path / "menu.txt").write_text("\n".join(many_dishes[:160]), encoding="utf-8")
    (tmp_path / "approved.csv").write_text(
        f"chinese,english\n{many_dishes[70]},House Special\n", encoding="utf-8"
    )
    import_book("memory", [tmp_path / "approved.csv"], Settings(restaurant="Lotus"))
    command, killed = ("menu", "menu.txt", "--restaurant", "Lotus", "--format", "jsonl", *model.options), []

    def answer_and_kill(asked):
        if len(model.asked) == 3:
            killed.extend(workers())
            for pid in killed:
                os.kill(pid, signal.SIGKILL)
        return asked.reply()

    model.script = answer_and_kill
    spread = cli(*command, "--ray", "auto")
    assert killed and spread.status == 0 and spread.records[70]["translation"] == "House Special"
    paid = len(model.asked)
    assert cli(*command).out == spread.out
    assert len(model.asked) == paid
    assert cli(*command, "--refresh").out == spread.out


def test_the_workers_share_one_ceiling(ask, model, many_dishes):
    def slowly(asked):
        time.sleep(0.1)
        return asked.reply()

    model.script = slowly
    run = ask(many_dishes[:100], ray="auto", strategy="baseline", max_requests=30)
    assert len(model.asked) == run.usage.requests == 30
    assert "ceiling" in run.stopped and run.statuses["failed"] >= 70


def test_text_and_the_dense_index_come_out_the_same(cli, tmp_path, graph, home, cluster):
    nllb = tiny_models.teach(
        tiny_models.nllb(tmp_path / "m"), [("eng_Latn", "See X1.", "deu_Latn", "Sieh X1.")]
    )
    (tmp_path / "in.txt").write_text("\n".join(f"See Old Bridge {n}." for n in range(30)))
    alone = cli("text", "in.txt", "--nmt", nllb, *TEXT)
    assert alone.records[29]["translation"] == "Sieh Alte Brücke 29."
    assert cli("text", "in.txt", "--nmt", nllb, *TEXT, "--ray", "auto").out == alone.out
    assert not list(cluster.rglob("workspace.sqlite"))

    dense = Settings(encoder=str(tiny_models.encoder(tmp_path / "e")), retrieval="dense", tagger=False)
    found = []
    for address in ("auto", None):
        assert build_index(Settings(encoder=dense.encoder, ray=address)) == 30
        found.append(retrieve([f"Old Bridge {n}" for n in range(30)], dense))
        (home / "dense" / "index.json").unlink()
    assert found[0] == found[1] and found[0][17][0].id == "Q17"


def test_a_workers_refusal_reaches_the_user_as_it_is():
    with pytest.raises(InputError, match=r"^The offline engine writes only English"):
        translate_dishes(["宫保鸡丁"], Settings(to="de", ray="auto"))
