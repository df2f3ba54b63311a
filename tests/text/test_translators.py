import json

import ctranslate2
import pytest
import tiny_models
from loopback import Response, serve

from transcreate.agent import InputError, Settings, explain, translate_dishes, translate_text

needs_gpu = pytest.mark.skipif(not ctranslate2.get_cuda_device_count(), reason="needs a CUDA device")


def translated(text, nmt, source="en", to="de", **options):
    return translate_text(text, Settings(source=source, to=to, nmt=nmt, tagger=False, **options)).lines[0]


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_nllb_is_told_both_languages_by_its_tags(tiny_nllb, monkeypatch, device):
    monkeypatch.setenv("TRANSCREATE_DEVICE", device)
    assert translated("Good day. Good day.", tiny_nllb).translation == "Guten Tag. Guten Tag."
    assert translated("Good day.", tiny_nllb, to="French").translation == "Bonjour."
    assert translated("Good day.", tiny_nllb, source="fr", to="de-AT").translation == "Wie bitte?"
    assert translated("Noodles.", tiny_nllb, to="zh-TW").translation == "宮保雞丁"
    assert translated("牛肉麵", tiny_nllb, source="zh-TW", to="en").translation == "beef noodles."


@pytest.mark.parametrize(
    ("build", "tags"),
    [(tiny_models.m2m, ("en", "de", "fr")), (tiny_models.mbart, ("en_XX", "de_DE", "fr_XX"))],
)
def test_m2m_and_mbart_take_the_same_ordinary_codes(tmp_path, build, tags):
    english, german, french = tags
    folder = tiny_models.teach(
        build(tmp_path / "m"), [(english, "Hi.", german, "Tag."), (english, "Hi.", french, "Salut.")]
    )
    assert [translated("Hi.", folder, to=to).translation for to in ("de", "fr")] == ["Tag.", "Salut."]
    with pytest.raises(InputError, match="does not know Maltese"):
        translated("Hi.", folder, to="mt")


def test_a_model_is_converted_once_and_again_when_its_weights_change(tmp_path, caplog):
    folder = tiny_models.teach(tiny_models.nllb(tmp_path / "m"), [("eng_Latn", "Hi.", "deu_Latn", "Tag.")])
    assert translated("Hi.", folder).translation == translated("Hi.", folder).translation == "Tag."
    tiny_models.teach(folder, [("eng_Latn", "Hi.", "deu_Latn", "Moin.")])
    assert translated("Hi.", folder).translation == "Moin."
    assert caplog.text.count("Converting") == 2


def test_what_a_model_cannot_take_or_finish_is_marked(tiny_nllb, tmp_path):
    assert f"{tiny_nllb} cannot represent “鴨😀”." in translated("Good 鴨 day 😀.", tiny_nllb).notes
    assert "was translated in 4 parts" in " ".join(translated("good day, " * 30, tiny_nllb).notes)
    looping = tiny_models.teach(
        tiny_models.nllb(tmp_path / "m"), [("eng_Latn", "Hi.", "deu_Latn", tiny_models.ALPHABET[:60])]
    )
    assert "The translation ran on, and was cut off." in translated("Hi.", looping).notes


def test_what_is_no_translation_model_is_refused(tiny_encoder, tmp_path):
    for name, said in (
        (tiny_encoder, "is a bert model"),
        (tmp_path, "holds no transformers"),
        ("./gone", "not exist"),
    ):
        with pytest.raises(InputError, match=said):
            translated("Hi.", name)


def test_t5_translates_with_names_and_codes_intact_and_refuses_other_pairs(published, graph):
    t5 = published("google-t5/t5-small")
    line = translated("Hi Zéphyrin, we sent The Catcher in the Rye to ñ@example.com on 18 February 2022.", t5)
    assert line.status == "ok"
    assert all(
        form in line.translation
        for form in ("Zéphyrin", "Der Fänger im Roggen", "ñ@example.com", "18. Februar 2022", "wir")
    )
    with pytest.raises(InputError, match="its pairs are: en to de, en to fr, en to ro"):
        translated("Hello.", t5, to="es")


def test_google_and_deepl_get_their_own_codes(monkeypatch):
    def answer(call):
        if call.path.startswith("/deepl"):
            sent = json.loads(call.data)
            reply = {"text": f"{sent['source_lang']} {sent['target_lang']}", "billed_characters": 1}
            return Response({"translations": [reply | {"detected_source_language": "EN"}]})
        return Response(f'<div class="result-container">{call.query["sl"]} {call.query["tl"]}</div>')

    with serve(answer) as url:
        monkeypatch.setenv("TRANSCREATE_GOOGLE_URL", url)
        monkeypatch.setenv("DEEPL_SERVER_URL", f"{url}/deepl/")
        monkeypatch.setenv("DEEPL_AUTH_KEY", "deepl-secret-key")
        assert translated("Hello.", "google", to="zh-TW").translation == "en zh-TW"
        assert translated("Hello.", "deepl", to="zh-TW").translation == "EN ZH-HANT"
        for service in ("google", "deepl"):
            with pytest.raises(InputError, match="does not know Colognian"):
                translated("Hello.", service, to="ksh")


def test_a_neural_model_is_a_menu_engine_under_the_meat_check(tiny_nllb):
    noodles, chicken = translate_dishes(["牛肉面", "宫保鸡丁"], Settings(nmt=tiny_nllb)).results
    assert (noodles.translation, noodles.status, noodles.outcome.engine) == (
        "Beef Noodles",
        "ok",
        str(tiny_nllb),
    )
    assert (chicken.translation, chicken.status) == ("Kung Pao Beef", "review")


def test_a_neural_model_is_a_round_trip_voter(tiny_nllb):
    settings = Settings(identifier="round-trip", round_trip=(f"nmt:{tiny_nllb}", str(tiny_nllb)))
    assert "宫保" in [span.text for span in explain("宫保鸡丁", settings).result.identification.spans]


def test_text_and_menu_systems_are_ablated(cli, tmp_path, tiny_nllb, graph):
    targets = [{"translation": "Es", "mention": "Es"}]
    record = {"id": "1", "wikidata_id": "Q2", "source": "“It”", "targets": targets, "target_locale": "de"}
    (tmp_path / "xc.jsonl").write_text(json.dumps(record))
    (tmp_path / "menu.csv").write_text("source,reference\n牛肉面,Beef Noodles\n", encoding="utf-8")

    def scores(data, metric, systems):
        spec = f'metrics = ["{metric}"]\n[[data]]\nname = "d"\npath = "{data}"\n[defaults]\ntagger = false\n'
        (tmp_path / "s.toml").write_text(
            spec + "".join(f'[[system]]\nname = "{n}"\n{s}\n' for n, s in enumerate(systems))
        )
        report = json.loads(cli("eval", "run", "s.toml", "--nmt", tiny_nllb, "--json").out)
        return [line["scores"]["overall"]["value"] for line in report["scores"][0]["lines"]]

    assert scores("xc.jsonl", "m-eta", ['engine = "text"\nentities = "none"', 'engine = "text"']) == [0, 100]
    assert scores("xc.jsonl", "hits@1", ['engine = "retriever"']) == [100]
    assert scores("menu.csv", "chrf", ['engine = "nmt"']) == [100]
