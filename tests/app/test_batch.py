import json
from pathlib import Path

import pytest
from loopback import Asked, Response, completion, english_for, serve

EXPORT = ("--export-requests", "req.jsonl")


@pytest.fixture
def menu(cli, many_dishes, model):
    Path("menu.txt").write_text("\n".join(many_dishes[:60]), encoding="utf-8")
    return lambda *options: cli("menu", "menu.txt", "--format", "jsonl", *model.options, *options)


def requests():
    return [json.loads(line) for line in Path("req.jsonl").read_text(encoding="utf-8").splitlines()]


def result_for(request, translate=english_for):
    response = {"status_code": 200, "body": completion(Asked(request["body"]).reply(translate))}
    return json.dumps({"id": "r", "custom_id": request["custom_id"], "response": response, "error": None})


def import_results(cli, lines):
    Path("results.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return cli("batch", "import", "req.jsonl", "results.jsonl")


def test_a_dry_run_counts_requests_tokens_and_cost(cli, menu, model):
    finished = menu("--dry-run", "--model", "openai/gpt-4o-mini")
    assert finished.out.startswith("60 names to ask about: 3 requests, ")
    assert "$0.00" in finished.out
    assert model.asked == []


def test_export_import_and_finish_with_no_call(cli, menu, model, many_dishes):
    assert menu(*EXPORT).status == 0
    first = requests()[0]
    assert (first["method"], first["url"], first["body"]["model"]) == (
        "POST",
        "/v1/chat/completions",
        "scripted",
    )

    def one_wrong_meat(name):
        return english_for(name).replace("Beef", "Goose") if name == many_dishes[0] else english_for(name)

    assert (
        import_results(cli, [result_for(request, one_wrong_meat) for request in requests()[::-1]]).status == 0
    )
    for finished in (menu(), menu(*EXPORT)):
        assert [record["status"] for record in finished.records] == ["review"] + ["ok"] * 59
        assert finished.status == 0
    assert model.asked == []


def test_failed_requests_are_exported_again_and_the_rest_are_kept(cli, menu, many_dishes):
    menu(*EXPORT)
    good, failed, _missing = requests()
    failure = json.dumps(
        {"custom_id": failed["custom_id"], "response": None, "error": {"code": "batch_expired"}}
    )
    finished = import_results(cli, [failure, '{"cut', result_for(good)])
    assert finished.status == 1
    assert "35 names got no usable answer" in finished.err
    menu(*EXPORT)
    assert [name for request in requests() for name in Asked(request["body"]).names] == many_dishes[25:60]


def test_the_two_files_in_the_wrong_order_are_refused(cli, menu):
    menu(*EXPORT)
    import_results(cli, [result_for(requests()[0])])
    assert cli("batch", "import", "results.jsonl", "req.jsonl").status == 2
    assert cli("batch", "import", "req.jsonl", "req.jsonl").status == 2


def test_submit_status_and_collect(cli, menu, model):
    menu(*EXPORT)
    batch, created = {"id": "batch_1", "object": "batch", "status": "in_progress"}, []

    def service(call):
        if call.path == "/files":
            assert Path("req.jsonl").read_bytes() in call.data
            return Response({"id": "file_in", "object": "file"})
        if call.path == "/files/file_out/content":
            return Response("\n".join(map(result_for, requests())))
        if call.path == "/batches":
            created.append(json.loads(call.data))
        return Response(batch)

    with serve(service) as url:

        def run(command):
            return cli("batch", command, "req.jsonl", "--api-base", url)

        assert run("status").status == 2
        assert [run("submit").status, run("submit").status, run("collect").status] == [0, 0, 1]
        assert [request["input_file_id"] for request in created] == ["file_in"]
        counts = {"completed": 3, "failed": 0, "total": 3}
        batch |= {"status": "completed", "output_file_id": "file_out", "request_counts": counts}
        assert "completed; 3 of 3" in run("status").out
        assert run("collect").status == 0
    assert menu().status == 0
    assert model.asked == []
