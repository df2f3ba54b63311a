"""Feed made-up input to one of the project's parsers, and check what must hold of every result.

Input n of a seed is always the same. Each kind of fault is printed once, with an input that shows it.
"""

import argparse
import json
import math
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from transcreate.agent import Result, Settings, translate_dishes, translate_text
from transcreate.agent.llm import replies
from transcreate.agent.llm.alignment import Expectation, align
from transcreate.agent.llm.request import Reply
from transcreate.agent.results import Usage
from transcreate.agent.translators import Draft, Segment, Translator
from transcreate.documents.layout.geometry import Box, Glyph, Line
from transcreate.documents.layout.page import read_page
from transcreate.documents.typed_menu import read_typed
from transcreate.lexicon import has_chinese, load_lexicon, normalise, pinyin, split_terms

SLOW_SECONDS = 5
"""Of processor time, for one input."""
LONG_LINE = 100_000
STYLES = ("descriptive", "pinyin", "traditional")

ODD = [*" \t\u3000\u00a0\u200b\ufeff\u202e\u0301\x7f\x85\\\"'%{}<>*_#İßﬁ²½①⑳❶〇𠮷⻥々ー🌶★", "{}", "\ufe0f"]
MARKS = [*"()（）[]【】+/、,，;:：|-—~·.…。!&×", " ", "  ", "....", "**"]
PORTIONS = "大 小 中份 半只 2位 500g 1.5L 十二寸 一百 两斤 例 每位 起 6只装 0 00 1/2 三 x2 XO A5 Set Fried Rice".split()
PRICES = "38 38元 ¥38 $9.50 12,50€ 时价 38/58 18元/份 大38 小28 3.8 1,280 ３８ RM12 88起 8折 元 ¥ 38.- 10-20".split()
NUMBERS = "1. 2、 A1 (3) No.4 #5 06 ⑦ B-12 1001 - •".split()
HEADINGS = "凉菜 热菜 【主食】 ##汤 饮料： 套餐 菜名 价格 欢迎光临 电话：010-12345678 Soups 招牌 新品".split()
DISHES = "宫保鸡丁 麻婆豆腐 蚂蚁上树 水煮鱼 拍黄瓜 东坡肉 牛肉面 扬州炒饭".split()
SHAPED = (
    "a@b.com|https://x.org/a?b=1|www.a.cn|a.com|10.0.0.1|::1|fe80::1|+44 20 7946 0958|(020) 7946 0958|$5|5 €|"
    "1,299.50|-3|3.5万|12%|7 pm|10:30|2024-01-02|1/2/24|5 March 2024|March 5|31 February|May 2020|3月5日|"
    "DE89 3704 0044 0532 0130 00|AB-1234|#tag|@me|{0}|{{x}}|%s|<b>|</b>|$MASK|`x`|&amp;|X1|Z1|X2|5|15|5.5|3rd|"
    "France|Turkey|在法国|Mr. Smith|Dr. Li|Dear Anna,|王先生|宫保鸡丁|kung pao chicken|code ABCD|٣|５"
).split("|")
PROSE = [*"we sent it to the shop on and is of 我们 的 是".split(), *'.,!?。:-/()"', ". ", "- ", "> ", "\t"]


class Fault(Exception):
    pass


def require(holds: object, rule: str) -> None:
    if not holds:
        raise Fault(rule)


@cache
def words_by_role() -> list[list[str]]:
    """So that a rare role is drawn as often as a common one."""
    roles: dict[str, list[str]] = {}
    for word, terms in sorted(load_lexicon().terms.items()):
        roles.setdefault(terms[0].role, []).append(word)
    return list(roles.values())


def mixed(random: Random, pools: Sequence[Sequence[str]], most: int, gaps: Sequence[str] = ("",)) -> str:
    drawn = (random.choice(random.choice(pools)) for _ in range(random.randint(1, most)))
    return "".join(token + random.choice(gaps) for token in drawn)


def damaged(random: Random, text: str) -> str:
    while random.random() < 0.3:
        start, end = sorted(random.randint(0, len(text)) for _ in range(2))
        middle = random.choice(["", text[start:end] * 2, random.choice(ODD) + text[start:end]])
        text = text[:start] + middle + text[end:]
    return text


def stutter(random: Random, pools: Sequence[Sequence[str]], length: int) -> str:
    """One short run repeated, which is what makes a pattern backtrack."""
    unit = mixed(random, pools, 2)
    unit = unit[: random.choice([1, 2, len(unit)])]
    return (mixed(random, pools, 2) + unit * length)[: length - 1] + mixed(random, pools, 1)[0]


def make_menu(random: Random) -> str:
    pools = [DISHES, DISHES, PRICES, PRICES, NUMBERS, PORTIONS, MARKS, HEADINGS, ODD]
    if random.random() < 0.003:
        return stutter(random, pools, random.choice([1000, LONG_LINE]))
    lines = (mixed(random, pools, 6, ["", " "]) for _ in range(random.choice([1, 1, 3, 12])))
    return damaged(random, "\n".join(lines))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def check_menu(text: str) -> None:
    menu, lines = read_typed(text, "menu"), text.split("\n")
    places = [dish.origin.line or 0 for dish in menu.dishes if dish.origin]
    require(len(places) == len(menu.dishes) and places == sorted(places), "dishes keep their order")
    for dish in menu.dishes:
        require(dish.source.strip(), "a dish has a name")
        own = Counter(_letters(dish.source + (dish.english or "")))
        require(own <= Counter(text), "nothing is added to a name")
        require(_letters(dish.price or "") in _letters(text), "a price is as written")
    if len(lines) == 1 and not menu.notes:
        kept = "".join(str(value) for dish in menu.dishes for value in astuple(dish)[:7] if value)
        require(all(c in kept for c in text if has_chinese(c) and c.isalpha()), "no Chinese is lost unsaid")
        require(all(c in kept for c in text if c in "0123456789"), "no figure is lost unsaid")
    require(read_typed(text.replace("\n", "\r\n"), "menu") == menu, "line ends make no difference")


def make_dishes(random: Random) -> list[str]:
    pools = [*words_by_role(), MARKS, MARKS, MARKS, PORTIONS, PORTIONS, ODD, ["/"], [*"龘犇焱淼垚囍"]]
    if random.random() < 0.02:
        return [stutter(random, pools, 200)]
    return [damaged(random, mixed(random, pools, random.choice([2, 4, 9])))[:200] for _ in range(20)]


@cache
def scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def check_dishes(names: list[str]) -> None:
    names = [name for name in names if name.strip()]
    for name in names:
        require(len(normalise(name)) == len(name), "normalising keeps offsets")
        parts = split_terms(name, load_lexicon())
        covered = [at for part in parts for at in range(part.start, part.end)]
        require(covered == sorted(set(covered)), "words do not overlap")
        require(
            {at for at, c in enumerate(name) if has_chinese(c)} <= set(covered), "no character is dropped"
        )
        require(pinyin(name) or not has_chinese(name), "Chinese has pinyin")
    results: list[Result] = []
    for at, style in enumerate(STYLES):
        if share := [name for name in names if len(name) % len(STYLES) == at]:
            results += translate_dishes(share, Settings(home=Path(scratch().name), style=style)).results
    require(len(results) == len(names), "a result for each name")
    for result in results:
        source, english = result.dish.source, result.translation or ""
        require(result.status == "ok" or result.notes, "a doubt has a reason")
        require(result.status == "failed" or english.strip(), "a translation is not blank")
        require(result.status != "ok" or not has_chinese(english), "ok holds no Chinese")
        require("{" not in english or "{" in normalise(source), "no pattern is left unfilled")
        require(all(source[s.start : s.end] == s.text for s in result.identification.spans), "spans fit")
        json.dumps(result.as_record(), ensure_ascii=False).encode()


ENGLISH = "Kung Pao Chicken|Mapo Tofu|Glass Noodles|Boiled Fish|Cucumber|Braised Pork|Beef Soup|Rice".split(
    "|"
)
CHATTER = [
    *'<think> </think> <|channel|>final ```json ``` {" [" "] "} { } [ ] , : " null 1e999 \\u0000 \\ud800 \\'.split(),
    *("Sorry, I cannot.", '{"translation":', '{"spans":', "\n", "\x1b[2J", "9" * 5000, "<", "<a", "</", " "),
]


def make_reply(random: Random) -> tuple[str, bool]:
    """A reply, and whether it is a right one with nothing but prose around it."""
    if random.random() < 0.0005:
        return stutter(random, [CHATTER, ODD], LONG_LINE), False
    rows: list[Any] = random.sample([[*pair] for pair in zip(DISHES, ENGLISH, strict=True)], len(DISHES))
    if random.random() < 0.1:
        around = random.choice(
            ["{}", "```json\n{}\n```", "Here: {} Enjoy!", '<think>["水煮鱼","Tea"]</think>{}']
        )
        return around.format(json.dumps({"dishes": rows}, indent=random.choice([None, 1]))), True
    odd = [None, 1, True, [], {}, "", " ", "\ud800x", "a\x00\x1b\nb", ["a"], {"a": "b"}, *DISHES, *ENGLISH]
    for row in random.sample(rows, 3):
        row.insert(random.randint(0, 2), random.choice(odd))
    keys = "translation explanation choice cultural functional descriptive spans".split()
    fields = {
        key: random.choice([*odd, *keys, *ENGLISH * 3]) for key in random.sample(keys, random.randint(1, 7))
    }
    body = json.dumps(
        random.choice([{"dishes": rows}, rows, fields, fields]), ensure_ascii=random.random() < 0.5
    )
    return damaged(random, mixed(random, [CHATTER, [body]], 5)), False


def check_reply(case: tuple[str, bool]) -> None:
    text, is_right = case
    pack = [Expectation(name, name, frozenset()) for name in DISHES]
    for shape, asked in (("packed", pack), ("plain", pack[:1]), ("equivalents", pack[:1])):
        reply = Reply(text=text, cut_off=False, usage=Usage(), seconds=0, sent={})
        aligned = align(reply, asked, shape, describe=len(text) % 2 == 0)
        require(
            [*aligned] == [question.key for question in asked], "each question gets an answer or a reason"
        )
        answers = {key: answer for key, answer in aligned.items() if not isinstance(answer, str)}
        for answer in answers.values():
            said = answer.translation + (answer.description or "") + (answer.explanation or "")
            require(any(map(str.isalnum, answer.translation.replace("_", "a"))), "an answer has words")
            require(not re.search("[\x00-\x1f\ud800-\udfff]", said), "an answer can be printed")
        if is_right and shape == "packed":
            found = {key: answer.translation for key, answer in answers.items()}
            require(found == dict(zip(DISHES, ENGLISH, strict=True)), "a right reply is read whole")
    for read in (replies.read_sentence, replies.read_spans):
        try:
            require(all(isinstance(item, str) for item in read(text)), "answers are text")
        except replies.UnusableReply as reason:
            require(str(reason), "a refusal has a reason")


Placed = tuple[str, float, float, float, float, bool, float]
"""Text, x, y, size, angle, whether it runs down, and OCR's confidence."""


def make_page(random: Random) -> list[Placed]:
    pools = [DISHES, DISHES, PRICES, PRICES, NUMBERS, PORTIONS, HEADINGS, ENGLISH, MARKS, ODD]
    tilt, down, jitter = (
        random.choice([0, 0, 0.03, -0.3]),
        random.choice([0, 0, 0.2, 1]),
        random.choice([0, 3, 40]),
    )
    columns = [random.choice(pools) for _ in range(random.randint(1, 6))]
    across, pitch = random.choice([30, 90, 200]), random.choice([10, 24, 60])
    page: list[Placed] = []
    for row in range(random.choice([1, 2, 5, 15])):
        for at, pool in enumerate(columns):
            text = random.choice(pool) if random.random() < 0.7 else mixed(random, pools, 4, ["", " "])
            x, y = at * across + random.uniform(0, jitter), row * pitch + random.uniform(0, jitter)
            size, sure = random.choice([16] * 8 + [1, 9, 30, 120]), random.choice([1, 1, 0.9, 0.4])
            if text.strip() and random.random() < 0.9:
                page.append((text, round(x), round(y + x * tilt), size, tilt, random.random() < down, sure))
    return page


def _line(text: str, x: float, y: float, size: float, angle: float, down: bool, confidence: float) -> Line:
    glyphs: list[Glyph] = []
    for character in text:
        width = size / 2 if character.isascii() else size
        glyphs.append(Glyph(character, Box(x, y, x + width, y + size), confidence))
        x, y = (x, y + size) if down else (x + width * math.cos(angle), y + width * math.sin(angle))
    return Line(tuple(glyphs), angle, down)


def check_page(placed: list[Placed]) -> None:
    lines = [_line(*line) for line in placed]
    page, printed = read_page(lines), "".join(line.text for line in lines)
    for found in page.dishes:
        dish, box, name = found.dish, found.box, found.name_box
        require(dish.source.strip(), "a dish has a name")
        require(
            Box.around([box, name]) == box and all(map(math.isfinite, box)), "a name lies in its dish's box"
        )
        figures = set(re.findall("[2-9]", dish.price or ""))
        require(
            figures <= set(printed + normalise(printed)) or dish.doubts, "a price's figures are on the page"
        )
    require(read_page(lines) == page, "a page reads the same twice")


def make_text(random: Random) -> tuple[str, str, str]:
    pools = [SHAPED, PROSE, PROSE, ODD, MARKS]
    source, script = random.choice(["en", "en", "zh"]), random.choice([*SCRIPTS])
    if random.random() < 0.02:
        return stutter(random, pools, LONG_LINE), source, "copy"
    lines = (damaged(random, mixed(random, pools, 10, ["", " ", " "])) for _ in range(5))
    return "\n".join(lines), source, script


SCRIPTS: dict[str, Callable[[str], str]] = {
    "copy": lambda text: text,
    "shout": str.upper,
    "repeat": lambda text: f"{text} {text}",
    "forget": lambda text: re.sub(r"\d", "", text) or "?",
    "reverse": lambda text: " ".join(reversed(text.split(" "))),
}


class Scripted(Translator):
    name = identity = "scripted"

    def __init__(self, script: Callable[[str], str]) -> None:
        self._script = script

    def translate(self, segments: Sequence[Segment]) -> list[Draft]:
        return [Draft(self._script(segment.text)) for segment in segments]


def check_text(case: tuple[str, str, str]) -> None:
    text, source, script = case
    settings = Settings(home=Path(scratch().name), source=source, to="de", tagger=False, encoder="none")
    with patch("transcreate.agent.entities.pipeline.open_translator", lambda *_: Scripted(SCRIPTS[script])):
        lines = translate_text(text, settings).lines
    require([line.source for line in lines] == text.split("\n"), "a result for each line")
    for line in lines:
        edges = [edge for entity in line.entities for edge in (entity.start, entity.end)]
        require(edges == sorted(edges), "entities are in order and apart")
        require(all(line.source[e.start : e.end] == e.text for e in line.entities), "entities fit")
        require(line.translation is not None, "an answered line has not failed")
        if line.status == "ok":
            said = "".join((line.translation or "").split())
            copied = {"".join(e.target.split()) for e in line.entities if e.origin == "copied"}
            require(all(target in said for target in copied), "ok holds every copied entity")
            require("X1" not in said or "X1" in _letters(line.source).upper(), "no placeholder is left")


TARGETS: dict[str, tuple[Callable[[Random], Any], Callable[[Any], None]]] = {
    "menu": (make_menu, check_menu),
    "dishes": (make_dishes, check_dishes),
    "replies": (make_reply, check_reply),
    "layout": (make_page, check_page),
    "text": (make_text, check_text),
}


def _too_slow(*_: object) -> None:
    raise TimeoutError(f"over {SLOW_SECONDS} s")


def fault_in(check: Callable[[Any], None], case: Any) -> str | None:
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
    try:
        check(case)
    except Fault as fault:
        return f"Broken: {fault}"
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [f for f in frames if "/lib/python" not in f.filename and f.name != "_too_slow"][-1]
        return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno} in {last.name}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def shrunk(check: Callable[[Any], None], case: Any, fault: str) -> Any:
    """A list with every item taken out that the fault does not need."""
    for at in reversed(range(len(case))) if isinstance(case, list) and "Timeout" not in fault else ():
        if fault_in(check, fewer := case[:at] + case[at + 1 :]) == fault:
            case = fewer
    return case


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    make, check = TARGETS[options.target]
    signal.signal(signal.SIGVTALRM, _too_slow)
    started, tried, faults = time.monotonic(), 0, Counter[str]()
    while time.monotonic() - started < options.seconds:
        case = make(Random(f"{options.seed} {tried}"))
        if fault := fault_in(check, case):
            if not faults[fault]:
                shown = repr(shrunk(check, case, fault))
                print(f"Input {tried}. {fault}: {shown[:400]} … {shown[400:][-60:]}".rstrip(" …"), flush=True)
            faults[fault] += 1
        tried += 1
    print(f"{tried:,} inputs in {time.monotonic() - started:.0f} s ({time.process_time():.0f} s of CPU).")
    for fault, times in faults.most_common():
        print(f"{times:>8,}  {fault}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
