"""The Menu pages, in a real browser."""

import csv

from loopback import error
from playwright.sync_api import expect

HOSTILE = "<script>alert(1)</script>"
MENU = f"菜名,价格\n蛋炒饭,12\n{HOSTILE},5\n麻婆豆腐,28\n师傅的秘密,48\n"


def dish(page, name):
    return page.locator(".dish").filter(has=page.get_by_label(f"Translation of {name}", exact=True))


def box(page, name):
    return page.get_by_label(f"Translation of {name}", exact=True)


def choose(page, content, model=""):
    page.set_input_files(
        "[type=file]", {"name": "<b>.csv", "mimeType": "text/csv", "buffer": content.encode()}
    )
    page.get_by_label("Restaurant").fill("Lotus")
    page.get_by_label("Translate with").select_option(model)


def test_an_owner_translates_corrects_and_downloads_a_menu(open_page, server):
    page = open_page()
    choose(page, MENU)
    expect(page.get_by_text("Nothing leaves this computer.")).to_be_visible()
    page.get_by_role("button", name="Translate 4 dishes").click()

    expect(page.locator(".dish .chinese")).to_have_text(["师傅的秘密", "蛋炒饭", HOSTILE, "麻婆豆腐"])
    doubtful = dish(page, "师傅的秘密")
    expect(doubtful).to_contain_text("is not in the lexicon")
    expect(doubtful).to_contain_text("主料和做法是什么")
    doubtful.get_by_role("button", name="Shi Fu de Mi Mi").click()
    page.keyboard.press("Enter")
    expect(page.get_by_text("No doubts are left.")).to_be_visible()
    expect(box(page, "蛋炒饭")).to_be_focused()
    box(page, "蛋炒饭").fill("<img src=x onerror=alert(1)> Rice")
    page.keyboard.press("Enter")
    expect(dish(page, "蛋炒饭")).to_contain_text("Approved")

    doubtful.get_by_role("button", name="Undo").click()
    expect(box(page, "师傅的秘密")).to_have_value("Chef's Mi Mi")
    assert server.book() == {"蛋炒饭": "<img src=x onerror=alert(1)> Rice"}

    page.get_by_role("link", name="Glossary").click()
    page.get_by_label("Chinese").fill("豆腐")
    page.get_by_label("Translation", exact=True).fill("bean curd")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Undo").click()
    expect(box(page, "豆腐")).to_have_value("bean curd")
    box(page, "豆腐").fill("soya curd")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved 豆腐.")).to_be_visible()
    page.get_by_role("link", name="Translate again").click()
    page.get_by_role("button", name="Translate 4 dishes").click()

    page.get_by_text("Download").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name=".csv").click()
    rows = csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    english = [row["English"] for row in rows]
    assert english == ["<img src=x onerror=alert(1)> Rice", HOSTILE, "Mapo Soya Curd", "Chef's Mi Mi"]


def test_typing_survives_a_stopped_server_a_restart_and_a_reload(open_page, server):
    page = open_page(f"#/menu/{server.translated(MENU)}")
    box(page, "蛋炒饭").fill("Golden Rice")
    server.stop()
    page.keyboard.press("Enter")
    expect(dish(page, "蛋炒饭")).to_contain_text("The server is not answering.")
    server.start()
    page.reload()
    expect(dish(page, "蛋炒饭")).to_contain_text("Edited")
    dish(page, "蛋炒饭").get_by_role("button", name="Approve").dblclick(delay=300)
    expect(dish(page, "蛋炒饭")).to_contain_text("Approved")
    assert server.book() == {"蛋炒饭": "Golden Rice"}


def test_another_persons_edit_is_shown_before_it_is_replaced(open_page, server):
    page = open_page(f"#/menu/{(menu := server.translated(MENU))}")
    box(page, "蛋炒饭").fill("Mine")
    server.approve(menu, 0, "Theirs")
    page.keyboard.press("Enter")
    expect(dish(page, "蛋炒饭")).to_contain_text("now stands as “Theirs”")
    assert server.book() == {"蛋炒饭": "Theirs"}
    box(page, "蛋炒饭").press("Enter")
    expect(dish(page, "蛋炒饭")).to_contain_text("Approved")
    assert server.book() == {"蛋炒饭": "Mine"}


def test_a_job_shows_its_cost_outlives_a_reload_and_can_be_cancelled(open_page, server, model, gate):
    page = open_page()
    choose(page, MENU, server.models[0])
    expect(page.get_by_text("About $0.000")).to_be_visible()
    assert model.asked == []
    page.get_by_role("button", name="Translate 4 dishes").click()
    expect(page.get_by_text("Translating · 0 of 3")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    expect(page.get_by_role("button", name="Translate 4 dishes")).to_be_enabled()


def test_a_failing_model_leaves_rows_marked_as_failed(open_page, server, model):
    model.script = lambda asked: error(400, HOSTILE) if "麻婆豆腐" in asked.names else asked.reply()
    page = open_page(f"#/menu/{server.translated(MENU, model=server.models[0], strategy='baseline')}")
    expect(page.locator(".dish").first).to_contain_text("麻婆豆腐")
    expect(dish(page, "麻婆豆腐")).to_contain_text(HOSTILE)
    expect(dish(page, "麻婆豆腐").locator(".badge")).to_have_text("Failed")
    expect(box(page, "麻婆豆腐")).to_have_value("")
    expect(dish(page, "麻婆豆腐").get_by_role("button", name="Lexicon Mapo Tofu")).to_be_visible()


def test_a_dropped_file_that_cannot_be_read_is_explained(open_page):
    page = open_page()
    transfer = page.evaluate_handle("new DataTransfer()")
    transfer.evaluate("(transfer) => transfer.items.add(new File([' '], 'empty.csv'))")
    page.dispatch_event(".drop-zone", "drop", {"dataTransfer": transfer})
    expect(page.get_by_role("alert")).to_contain_text("empty.csv is empty")


def test_a_long_menu_draws_only_what_is_near(open_page, server, long_menu):
    page = open_page(f"#/menu/{server.translated(long_menu)}")
    expect(page.get_by_label("All 2,000")).to_be_checked()
    drawn = page.locator(".dish").count()
    assert 0 < drawn < 200
    page.locator(".dish").last.scroll_into_view_if_needed()
    expect(page.locator(".dish").nth(drawn)).to_be_attached()
    page.get_by_label("Search").fill("suanrong heijiao muer doufu")
    expect(page.locator(".dish .chinese")).to_have_text(["蒜蓉黑椒木耳豆腐"])


def test_a_photos_reading_is_checked_against_its_crop(open_page, server, browser):
    prices = {"宫保鸡丁": 38, "麻婆豆腐": 28, "鱼香肉丝": "", "扬州炒饭": 22, "糖醋排骨": 46, "酸辣汤": 18}
    lines = "".join(f"<tr><td width=420>{name}<td>{price}" for name, price in prices.items())
    board = browser.new_page(viewport={"width": 640, "height": 520})
    board.set_content(f"<table lang=zh style='margin: 40px; font: 36px/1.8 sans-serif'>{lines}</table>")
    page = open_page()
    page.set_input_files(
        "[type=file]", {"name": "board.png", "mimeType": "image/png", "buffer": board.screenshot()}
    )
    page.get_by_label("Restaurant").fill("Lotus", timeout=120_000)
    page.get_by_role("button", name="Translate 6 dishes").click()

    unpriced = dish(page, "鱼香肉丝")
    expect(unpriced.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    unpriced.get_by_role("button", name="Approve").click()
    expect(unpriced.get_by_role("button", name="Undo")).to_be_visible()
    expect(unpriced).to_contain_text("No price was found")
    unpriced.get_by_label("Price").fill("36")
    unpriced.get_by_role("button", name="Confirm").click()
    expect(unpriced.locator(".badge")).to_have_text("Approved")

    dish(page, "宫保鸡丁").get_by_text("Correct the name").click()
    dish(page, "宫保鸡丁").get_by_label("Chinese").fill("宫保虾球")
    page.keyboard.press("Enter")
    expect(dish(page, "宫保虾球").get_by_role("button", name="Lexicon Kung Pao")).to_contain_text("Prawn")
    expect(dish(page, "宫保虾球").locator(".badge")).to_have_text("To review")

    leave_out = {"reading": {"source": "酸辣汤", "omitted": True}}
    server.api.put("menus/1/rows/5/reading", json=leave_out).raise_for_status()
    assert server.api.put("menus/1/rows/5/reading", json={"reading": {"source": "汤"}}).status_code == 409
    server.finish(server.begin(1))
    records = server.get("menus/1/download", format="json")
    assert [(r["source"], r["price"], r["status"]) for r in records][::2] == [
        ("宫保虾球", "38", "ok"),
        ("鱼香肉丝", "36", "ok"),
        ("糖醋排骨", "46", "ok"),
    ]
    assert len(records) == 5
    assert server.api.get("menus/1/download", params={"format": "png"}).content.startswith(b"\x89PNG")
