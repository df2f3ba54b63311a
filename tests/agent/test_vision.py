import base64
import io

import pytest
from drawing import column, photo
from loopback import Response, compact, completion, error
from PIL import Image

from transcreate.agent import Settings, estimate, menus, read_menus

ROWS = [("宫保鸡丁", "38元"), ("麻婆豆腐", "22元"), ("清蒸鲈鱼", "68元"), ("酸辣土豆丝", "16元")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path, exif = tmp_path_factory.mktemp("photo") / "menu.jpg", Image.Exif()
    exif[0x010F] = "A private camera"
    photo(column(20, 20, ROWS), (300, 160)).save(path, exif=exif)
    return read_menus(path)


@pytest.fixture
def run(read, model):
    def run(reply, **options):
        rows = reply if isinstance(reply, list) else []
        text = compact({"dishes": [{"name": name, "price": price} for name, price in rows]})
        model.script = lambda _: text if rows else reply
        settings = Settings(vision_model="openai/scripted", api_base=model.url, **options)
        return menus.translate_menus(read, None, settings)

    return run


def outcome(run):
    return [(result.dish.source, result.dish.price, result.status) for result in run.results]


def test_a_reading_that_ocr_confirms_is_ok_and_is_paid_for_once(run, model, read):
    first, second = run(ROWS), run(ROWS)
    assert outcome(first) == outcome(second) == [(*row, "ok") for row in ROWS]
    assert (first.usage.requests, second.usage.requests) == (1, 0)
    assert first.results[1].dish.origin == read[0].dishes[1].origin
    sent = base64.b64decode(model.asked[0].prompt[1]["image_url"]["url"].partition(",")[2])
    assert Image.open(io.BytesIO(sent)).size == (600, 320) and b"private" not in sent


def test_whatever_ocr_does_not_confirm_goes_to_review(run, read):
    done = run(
        [
            ("宫保鸡丁", "88元"),
            ("麻婆豆腐", "68元"),
            ("清蒸鲈鱼", "68元"),
            ("北京烤鸭", "98元"),
            ("电话 010-12345678", ""),
        ]
    )
    assert outcome(done) == [
        ("宫保鸡丁", "38元", "review"),
        ("麻婆豆腐", "68元", "review"),
        ("清蒸鲈鱼", "68元", "ok"),
        ("北京烤鸭", None, "review"),
        ("酸辣土豆丝", "16元", "review"),
    ]
    assert menus.render(read, done, ".csv").data.decode().count("\n") == 6


@pytest.mark.parametrize(
    "reply",
    [
        "I cannot see pictures.",
        error(400, "no image input"),
        Response(completion('{"dishes":[{"name":"炒饭"},', "length")),
    ],
    ids=["prose", "refused", "cut off"],
)
def test_with_no_usable_reply_ocrs_reading_stands_and_the_run_says_so(run, reply):
    done = run(reply)
    assert outcome(done) == [(*row, "ok") for row in ROWS]
    assert any("OCR's reading stands" in notice for notice in done.notices)


def test_an_estimate_counts_the_picture_and_a_ceiling_keeps_it_at_home(run, read, model):
    usage = estimate(read, Settings(vision_model="openai/gpt-4o", api_base=model.url)).usage
    assert usage.requests == 1 and usage.input_tokens > 3000
    assert run(ROWS, max_requests=0).stopped and not model.asked
