"""The Compare, Text and Runs pages, and what all pages share, in a real browser."""

import re
from pathlib import Path

from loopback import compact, error
from playwright.sync_api import expect

from transcreate.app import web
from transcreate.app.web.access import Access

HOSTILE = "<script>alert(1)</script>"


def test_a_matrix_fills_in_around_a_model_that_fails(open_page, server, model, gate):
    held = model.script
    model.script = lambda asked: error(401) if asked.body["model"] == "broken" else held(asked) + HOSTILE
    page = open_page("#/compare")
    page.get_by_label("Dishes").fill(f"蚂蚁上树 = Glass Noodles with Minced Pork\n{HOSTILE}")
    for name in server.models:
        page.get_by_label(name).check()
    page.get_by_label("grounded", exact=True).uncheck()
    page.keyboard.press("Control+Enter")

    offline, working, broken = (page.locator("tbody tr").first.locator("td").nth(at) for at in range(3))
    expect(offline).to_contain_text("chrF")
    expect(broken).to_contain_text("The key for openai/broken is missing")
    expect(working).to_be_empty()
    gate.set()
    expect(working).to_contain_text("120 tokens · $0.000027")
    expect(page.get_by_role("rowheader").first).to_contain_text(re.compile("Abstract.*✓ lexicon.*Recipe"))
    expect(page.get_by_role("rowheader").nth(1)).to_contain_text(HOSTILE)

    page.reload()
    working.get_by_role("button", name="Prompt and reply").click()
    expect(page.locator("dialog pre")).to_contain_text([model.asked[0].prompt[:30], HOSTILE])
    with page.expect_download() as saved:
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Export as an ablation").click()
    assert saved.value.suggested_filename == "comparison.zip"


def test_a_template_is_previewed_run_and_saved(open_page, server, model):
    page = open_page("#/compare")
    page.get_by_label(server.models[0]).check()
    page.get_by_text("Edit a template").click()
    page.get_by_label("Template").fill("Render the dish name {{ dish | quote }")
    expect(page.get_by_role("alert")).to_contain_text("mistake on line 1")
    page.keyboard.type("} tersely.")
    expect(page.get_by_role("region", name="Prompt")).to_contain_text('the dish name "蚂蚁上树" tersely.')

    page.get_by_role("button", name="Compare with this draft").click()
    expect(page.get_by_role("columnheader").last).to_contain_text("Draft")
    expect(page.get_by_role("button", name="Prompt and reply")).to_have_count(9)
    assert sum("tersely" in asked.prompt for asked in model.asked) == 3

    page.get_by_label("Name of the strategy").fill("terse")
    page.keyboard.press("Enter")
    expect(page.get_by_text("--strategy terse")).to_be_visible()
    expect(page.get_by_role("checkbox", name="terse")).to_be_checked()


def test_a_passage_shows_its_entities_and_its_failures(open_page, server, model):
    def script(asked):
        if "lost" in asked.prompt:
            return error(400, "no such luck")
        return compact({"translation": asked.names[0].replace("3 March 2027", "3. März 2027")})

    model.script = script
    page = open_page("#/text")
    page.get_by_label("Passage").fill(f"🍜 On 3 March 2027, ask a@example.com.\n\n{HOSTILE} is lost.")
    page.get_by_label("Translate with").select_option(server.models[0])
    page.get_by_role("button", name="Translate").click()

    translated, failed = page.locator(".passage > li").first, page.locator(".passage > li").last
    expect(translated.locator("mark")).to_have_text(
        ["3 March 2027", "a@example.com", "3. März 2027", "a@example.com"]
    )
    expect(page.get_by_role("row", name="3. März 2027")).to_contain_text("Unicode's locale data")
    expect(failed).to_contain_text(f"{HOSTILE} is lost.Failed")
    expect(failed).to_contain_text("no such luck")
    assert server.get("spending")["requests"] == 1


def test_ratings_given_by_keyboard_reach_the_report(open_page, server):
    page = open_page("#/runs")
    page.get_by_role("button", name="Run the sample").click()
    report = page.frame_locator("iframe")
    expect(report.get_by_text("chrf on sample", exact=True)).to_be_visible()

    page.get_by_role("link", name="Rate blind").click()
    page.get_by_label("Your name").fill(HOSTILE)
    page.keyboard.press("Enter")
    first, second = server.get("runs/1/ballot", rater=HOSTILE)[:2]
    expect(page.locator("legend")).to_have_text([c["translation"] for c in first["candidates"]])
    expect(page.locator("main")).not_to_contain_text("pinyin style")
    page.keyboard.type("t" * len(first["candidates"]) + "\n")
    expect(page.get_by_role("heading", name=second["source"])).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "1")

    page.reload()
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name=second["source"])).to_be_visible()
    page.get_by_role("link", name="Report").click()
    expect(report.locator("figure", has_text="human on sample").first).to_contain_text("10.00")


def test_every_page_fits_a_phone_in_chinese_and_in_the_dark(open_page, server):
    menu = server.translated()
    server.finish(server.api.post("runs/sample"))
    page = open_page(locale="zh-CN", color_scheme="dark", viewport={"width": 360, "height": 700})
    landmarks = {
        "menu": "我的菜单",
        f"menu/{menu}": "菜名没有说明食材。",
        f"menu/{menu}/translate": "读取结果",
        f"menu/{menu}/glossary": "暂无条目。",
        "compare": "导出为消融实验",
        "text": "原文语言",
        "runs": "添加实验",
        "runs/1": "指标",
        "runs/1/rate": "您的名字",
    }
    for path, text in landmarks.items():
        page.goto(f"{server.url}/#/{path}")
        expect(page.get_by_text(text, exact=True)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path

    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 20, 18)")
    page.get_by_role("button", name="浅色或深色").click()
    page.get_by_role("button", name="English").click()
    page.reload()
    expect(page.get_by_role("heading", name="Rate blind")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 244, 238)")


def test_every_phrase_has_its_chinese_with_the_same_blanks(open_page):
    chinese = open_page().evaluate("import('./js/i18n.js').then((module) => module.CHINESE)")
    scripts = "".join(path.read_text(encoding="utf-8") for path in Path(web.__file__).parent.rglob("*.js"))
    assert set(re.findall(r'\bt\(\s*"([^"]+)"', scripts)) == set(chinese)
    for english, translation in chinese.items():
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", translation)), english


def test_the_printed_address_lets_a_browser_in(open_page, server):
    server.start(Access(token="a-token-for-this-test"))
    expect(open_page().locator("body")).to_contain_text("needs its token")
    page = open_page("?token=a-token-for-this-test")
    expect(page.get_by_role("heading", name="Translate a menu")).to_be_visible()
    assert page.url == f"{server.url}/"
