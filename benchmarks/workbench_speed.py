"""Time the workbench: its HTTP path against the Python API, a long review in Chromium, and twenty editors.

python -m benchmarks.workbench_speed
"""

import argparse
import gc
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx
from playwright.sync_api import expect, sync_playwright

from benchmarks.measure import timed
from benchmarks.model_speed import delaying
from tests.loopback import serve
from transcreate.agent import Settings, translate_menu

MODEL = "openai/gpt-4o-mini"
SMALL, LARGE, CLIENTS = 20, 2_000, 20
_WORDS = (
    "蒜蓉 香辣 豉汁 葱油 姜汁 麻辣 糖醋 酱香 孜然 秘制 剁椒 泡椒 怪味 五香 蜜汁 神仙",
    "清蒸 红烧 白灼 椒盐 干锅 铁板 香煎 酥炸 咖喱 黑椒 爆炒 砂锅 炭烤 水煮 油焖 凉拌",
    "土豆 茄子 西兰花 南瓜 芹菜 莲藕 山药 芦笋 冬瓜 木耳 香菇 萝卜 青椒 洋葱 白菜 竹笋",
    "牛肉 羊肉 鸡翅 鸭片 大虾 鱿鱼 带子 鲈鱼 排骨 豆腐 鸡丁 肥肠 田鸡 牛腩 鱼片 腊肉",
)
_UNTIL_DRAWN = """(selector) => new Promise((done) => {
  const look = () => requestAnimationFrame(document.querySelector(selector) ? done : look);
  look();
})"""
_NAMES = ["".join(words) for words in itertools.product(*map(str.split, _WORDS))]
random.Random(0).shuffle(_NAMES)


def new_menu(size: int) -> bytes:
    """Of names that no cache has seen."""
    return "\n".join(["菜名,价格", *(f"{_NAMES.pop()},38" for _ in range(size))]).encode()


@contextmanager
def workbench(home: Path, api_base: str, *options: str) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "transcreate.app", "serve", "--port", "0", "--no-browser"]
    command += ["--model", MODEL, "--api-base", api_base, *options]
    environment = os.environ | {"TRANSCREATE_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        address = next(word for word in server.stderr.readline().split() if word.startswith("http"))
        try:
            hooks = {"response": [httpx.Response.raise_for_status]}
            yield httpx.Client(base_url=f"{address}api", timeout=120, event_hooks=hooks)
        finally:
            server.terminate()


def begin(api: httpx.Client, content: bytes, model: str | None) -> tuple[int, str]:
    menu = api.post("menus", files={"files": ("menu.csv", content)}).json()["id"]
    job = api.post(f"menus/{menu}/translation", json={"restaurant": f"R{menu}", "model": model})
    return menu, job.json()["id"]


def finished(api: httpx.Client, job: str) -> None:
    while (state := api.get(f"jobs/{job}", params={"wait": 60}).json()["state"]) != "done":
        if state != "running":
            raise SystemExit(f"The job is {state}.")


def translated(api: httpx.Client, content: bytes, model: str | None = None) -> int:
    menu, job = begin(api, content, model)
    finished(api, job)
    return menu


def against_python(
    api: httpx.Client, folder: Path, api_base: str, size: int, model: str | None, rounds: int
) -> None:
    """From a CSV file to a workbook, by each path in turn."""
    settings = Settings(home=folder / "python", restaurant="R", model=model, api_base=api_base)

    def by_http(content: bytes) -> None:
        api.get(f"menus/{translated(api, content, model)}/download", params={"format": "xlsx"})

    def by_python(content: bytes) -> None:
        (folder / "menu.csv").write_bytes(content)
        translate_menu(folder / "menu.csv", folder / "menu.xlsx", settings, force=True)

    menus = [new_menu(SMALL), *(new_menu(size) for _ in range(rounds))]
    pairs = [(timed(by_http, menu), timed(by_python, menu)) for menu in menus][1:]
    http, python = map(median, zip(*pairs, strict=True))
    print(
        f"{size:>5} dishes, {model or 'offline':<18} HTTP {http:.3f} s, Python {python:.3f} s: {http / python:.2f}"
    )


def reviewing(api: httpx.Client, menu: int) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(str(api.base_url.join("/")))
        page.get_by_text("Your menus").wait_for()

        def until(selector: str, action: Callable[[], object]) -> float:
            """From the action to the frame after the one in which the selector first matches."""
            return timed(action) + timed(page.evaluate, _UNTIL_DRAWN, selector)

        opening = until(".dish", lambda: page.evaluate(f"location.hash = '#/menu/{menu}'"))
        page.locator(".dish textarea").first.focus()
        approvals = [
            until(f".dish.approved:nth-child({n})", lambda: page.keyboard.press("Enter"))
            for n in range(1, 61)
        ]
        search = page.get_by_label("Search")
        searching = until(".dishes .empty", lambda: search.fill("no such dish"))
        expect(page.get_by_label("Approved 60")).to_be_attached()
    print(
        f"Review of {LARGE}: opens in {opening:.2f} s; approving {median(approvals):.3f} s; searching {searching:.3f} s"
    )


def editing_at_once(api: httpx.Client, menu: int) -> None:
    _, job = begin(api, new_menu(4 * LARGE), MODEL)
    rows = range(1_000, 1_000 + CLIENTS * 20)

    def edit(row: int) -> float:
        return timed(
            lambda: api.put(f"menus/{menu}/rows/{row}/approval", json={"translation": f"Dish {row}"})
        )

    with ThreadPoolExecutor(CLIENTS) as clients:
        seconds = list(clients.map(edit, rows))
    state = api.get(f"jobs/{job}").json()["state"]
    api.delete(f"jobs/{job}")
    stored = api.get(f"menus/{menu}/rows").json()["rows"]
    lost = sum(stored[row]["translation"] != f"Dish {row}" for row in rows)
    print(
        f"{CLIENTS} clients, {len(rows)} edits, with a job still {state}: {lost} lost; "
        f"median {median(seconds):.2f} s, 95th percentile {quantiles(seconds, n=20)[-1]:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    gc.set_threshold(200_000)  # As the command line does, the server's included.
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(delaying(per_request=0.5, per_token=0.002)) as url,
        workbench(Path(folder, "server"), api_base := f"{url}/v1") as api,
    ):
        for size, model, times in (
            (SMALL, None, 5 * rounds),
            (LARGE, None, rounds),
            (SMALL, MODEL, rounds),
            (LARGE, MODEL, 1),
        ):
            against_python(api, Path(folder), api_base, size, model, times)
        reviewing(api, translated(api, new_menu(LARGE)))
        editing_at_once(api, translated(api, new_menu(LARGE)))


if __name__ == "__main__":
    main()
