import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import error

from transcreate.agent import Settings, translate_dishes, translate_menu

TWO_SECTIONS = "菜名,类别\n三鲜,水饺\n三鲜,热菜\n水煮鱼,热菜\n水煮鱼(大/小),热菜\n"


def records(server, menu):
    return server.get(f"menus/{menu}/download", format="json")


def undo(server, menu, row, seen):
    return server.api.delete(f"menus/{menu}/rows/{row}/approval", params={"seen": seen})


def test_a_download_is_what_the_command_line_writes(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "menu.csv").write_text(TWO_SECTIONS, encoding="utf-8")
    menu = server.translated(TWO_SECTIONS, style="pinyin")
    server.start()
    for name in ("out.csv", "out.jsonl"):
        translate_menu("menu.csv", name, Settings(style="pinyin"))
        served = server.api.get(f"menus/{menu}/download", params={"format": name[3:]})
        assert served.content == (tmp_path / name).read_bytes()


def test_every_offered_format_downloads(server):
    menu = server.translated(name="春季 menu.csv")
    formats = server.get(f"menus/{menu}/rows")["formats"]
    assert {".xlsx", ".csv", ".jsonl"} <= set(formats)
    for suffix in formats:
        served = server.api.get(f"menus/{menu}/download", params={"format": suffix}).raise_for_status()
        assert served.headers["Content-Disposition"].endswith(f"%E6%98%A5%E5%AD%A3%20menu-en{suffix}")
    assert server.api.get(f"menus/{menu}/download", params={"format": "exe"}).status_code == 400


def test_an_unreadable_file_is_explained_and_not_kept(server, home):
    refused = server.api.post("menus", files={"files": ("../menu.xlsx", b"PK\x03\x04 half a file")})
    assert refused.status_code == 400
    assert refused.json()["error"].startswith("menu.xlsx ")
    assert (server.get("menus"), list((home / "uploads").iterdir())) == ([], [])


def test_files_of_one_name_make_one_menu(server, home):
    files = [("files", ("../page.txt", text.encode())) for text in ("炒饭 12", "炒面 14")]
    menu = server.api.post("menus", files=files).json()
    assert (menu["files"], menu["dishes"]) == (["page.txt", "2-page.txt"], 2)
    server.api.delete(f"menus/{menu['id']}").raise_for_status()
    assert server.api.get(f"menus/{menu['id']}").status_code == 404
    assert list((home / "uploads").iterdir()) == []


def test_approvals_enter_the_memory_and_are_undone_in_turn(server):
    menu = server.translated(TWO_SECTIONS)
    drafted = server.rows(menu)
    changed = server.approve(menu, 2, " Fish in\nChilli Oil ").json()
    assert [row["translation"] for row in changed] == [
        "Fish in Chilli Oil",
        "Fish in Chilli Oil (Large / Small)",
    ]
    server.approve(menu, 2, "Boiled Fish", seen="Fish in Chilli Oil").raise_for_status()
    assert translate_dishes("水煮魚", Settings(restaurant="lotus")).results[0].translation == "Boiled Fish"
    assert (records(server, menu)[2]["translation"], server.book(restaurant="Jade")) == ("Boiled Fish", {})

    server.start()
    assert undo(server, menu, 2, "Boiled Fish").json()[0]["translation"] == "Fish in Chilli Oil"
    undo(server, menu, 2, "Fish in Chilli Oil").raise_for_status()
    assert (server.rows(menu), server.book()) == (drafted, {})


def test_a_correction_stays_in_its_section_where_the_name_has_two(server):
    menu = server.translated(TWO_SECTIONS)
    dumplings, other = server.approve(menu, 0, "Pork and Prawn Dumplings").json()
    assert (dumplings["status"], other["status"]) == ("approved", "review")
    assert "Pork and Prawn Dumplings" in other["notes"][-1]


def test_a_corrected_heading_reaches_the_download(server):
    menu = server.translated(TWO_SECTIONS)
    heading = next(row for row in server.rows(menu) if row["heading"] and row["source"] == "热菜")
    server.approve(menu, heading["row"], "From the Wok")
    assert [r["section_translation"] for r in records(server, menu)[1:]] == ["From the Wok"] * 3


def test_a_doubtful_heading_is_a_row_to_review(server):
    menu = server.translated("菜名,类别\n炒饭,怕辣看这里\n炒面,主食")
    reviewed = server.get(f"menus/{menu}/rows")
    assert [row["status"] for row in reviewed["rows"] if row["heading"]] == ["review", "ok"]
    assert reviewed["notices"] == []


def test_a_description_goes_when_its_name_is_corrected(server):
    menu = server.translated("菜名\n蚂蚁上树\n", describe=True)
    row = server.rows(menu)[0]
    assert "pork" in row["menu_description"]
    assert (
        server.approve(menu, 0, row["translation"]).json()[0]["menu_description"] == row["menu_description"]
    )
    server.approve(menu, 0, "Glass Noodles with Beef", seen=row["translation"])
    assert records(server, menu)[0]["menu_description"] is None


def test_a_withdrawn_approval_is_not_shown_as_finished(server):
    menu = server.translated(TWO_SECTIONS)
    server.approve(menu, 2, "Boiled Fish")
    server.finish(server.begin(menu))
    assert undo(server, menu, 2, "Boiled Fish").json()[0]["status"] == "review"


@pytest.mark.parametrize(("row", "text", "status"), [(0, " \n", 400), (99, "Rice", 404), (-1, "Rice", 404)])
def test_a_bad_approval_changes_nothing(server, row, text, status):
    assert server.approve(server.translated(), row, text).status_code == status
    assert server.book() == {}


def test_the_glossary_binds_the_next_translation(server):
    menu, owner = server.translated("菜名\n麻婆豆腐\n"), {"restaurant": "Lotus"}

    def put(translation, **more):
        return server.api.put(
            "books/glossary", params=owner, json={"chinese": "豆腐", "translation": translation, **more}
        )

    put("soya cake").raise_for_status()
    assert put("bean curd").status_code == 409
    put("bean curd", seen="soya cake").raise_for_status()
    server.finish(server.begin(menu))
    assert server.rows(menu)[0]["translation"] == "Mapo Bean Curd"
    assert "bean curd" in server.api.get("books/glossary/download", params=owner | {"format": "tmx"}).text
    server.api.delete("books/glossary", params=owner | {"chinese": "豆腐"}).raise_for_status()
    assert server.book("glossary") == {}


def test_the_cost_comes_before_any_call_and_answers_are_paid_for_once(server, model):
    menu, options = server.upload(), {"restaurant": "Lotus", "model": server.models[0]}
    estimate = server.api.post(f"menus/{menu}/estimate", json=options).json()
    assert (estimate["dishes"], estimate["usage"]["cost"] > 0, model.asked) == (13, True, [])
    server.finish(server.begin(menu, **options))
    assert server.get("spending")["spent"] == server.get(f"menus/{menu}/rows")["usage"]["cost"] > 0
    assert server.api.post(f"menus/{menu}/estimate", json=options).json()["dishes"] == 0


def test_one_ceiling_covers_every_job(server, model):
    server.start(max_requests=1)
    server.translated("菜名\n蛋炒饭\n", model=server.models[0])
    refused = server.finish(server.begin(server.upload(), model=server.models[0]))
    assert (refused["state"], "ceiling" in refused["error"]) == ("failed", True)

    server.start(max_cost=0.00001)
    assert "--max-cost" in server.finish(server.begin(server.upload(), model=server.models[0]))["error"]
    assert len(model.asked) == 1


def test_a_failed_translation_leaves_the_last_one(server, model):
    menu = server.translated()
    before = server.rows(menu)
    model.script = lambda _: error(401)
    assert "key" in server.finish(server.begin(menu, model=server.models[0]))["error"]
    assert server.rows(menu) == before


def test_cancelling_sends_no_more_and_keeps_what_was_paid_for(server, model, gate, many_dishes):
    server.start(concurrency=1)
    menu = server.upload("\n".join(["菜名", *many_dishes[:100]]))
    job = server.begin(menu, model=server.models[0]).json()["id"]
    assert gate.reached.wait(60)
    assert "under way" in server.begin(menu).json()["error"]
    assert server.api.delete(f"jobs/{job}").json()["state"] == "cancelled"
    gate.set()

    options = {"restaurant": "Lotus", "model": server.models[0]}
    estimates = (server.api.post(f"menus/{menu}/estimate", json=options).json()["dishes"] for _ in range(500))
    assert next(left for left in estimates if left < 100) == 75
    server.start()
    assert len(model.asked) == 1
    assert server.get(f"menus/{menu}")["unfinished"]["model"] == server.models[0]


def test_twenty_clients_lose_no_edit_while_a_long_job_runs(server, model, gate, long_menu, many_dishes):
    menu = server.translated("\n".join(["菜名", *many_dishes[:201]]))
    job = server.begin(server.upload(long_menu), model=server.models[0])
    assert gate.reached.wait(60)

    def client(number):
        """Ten rows of its own, and a mark on one row that all of them are changing."""
        for row in range(10 * number, 10 * number + 10):
            server.approve(menu, row, f"Dish {row}").raise_for_status()
            if row == 100:
                gate.set()  # From here on, the job writes its answers among the edits.
        seen = None
        while (tried := server.approve(menu, 200, f"{seen or ''} {number}", seen)).status_code == 409:
            seen = server.book()[many_dishes[200]]
        tried.raise_for_status()

    with ThreadPoolExecutor(20) as clients:
        list(clients.map(client, range(20)))
    assert server.finish(job)["state"] == "done"
    server.start()
    *own, shared = (row["translation"] for row in server.rows(menu))
    assert own == [f"Dish {row}" for row in range(200)]
    assert sorted(map(int, shared.split())) == list(range(20))


def test_doubtful_rows_have_alternatives(server):
    menu = server.translated(
        json.dumps([{"name": "蛋炒饭"}, {"name": "师傅的秘密", "english": "Chef's Secret"}]), "m.json"
    )
    alternatives = server.get(f"menus/{menu}/alternatives")
    assert list(alternatives) == ["1"]
    assert [other["kind"] for other in alternatives["1"]] == ["file", "pinyin"]
