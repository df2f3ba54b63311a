import json
import shutil

import numpy as np
import pytest
import tiny_models
import torch
import transformers

from transcreate.agent import InputError, Settings, retrieve, translate_text
from transcreate.agent.entities.graph.store import Graph
from transcreate.agent.entities.pipeline import TextPipeline
from transcreate.agent.neural.fusion import collate, load_seq2seq
from transcreate.agent.training import Noise, Schedule
from transcreate.agent.training.data import read_pairs
from transcreate.agent.training.retriever import retriever_rows
from transcreate.agent.training.translator import shown_knowledge, train_translator

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_gpu)]
SENTENCES = [
    ("The planet Mercury.", "Der Merkur.", "Q5"),
    ("The metal Mercury.", "Das Quecksilber.", "Q6"),
    ("See Up.", "Sieh Oben.", "Q3"),
    ("See Us.", "Sieh Wir.", "Q4"),
]


@pytest.fixture
def data(tmp_path, graph):
    records = (
        {"source_locale": "en", "target_locale": "de", "source": source, "target": target, "entities": [id_]}
        for source, target, id_ in SENTENCES
    )
    (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "train.jsonl"


@pytest.fixture
def fused(tiny_nllb):
    config = transformers.AutoConfig.from_pretrained(tiny_nllb)
    config.kg_mt = {"explicit": False, "vector_size": 8}
    torch.manual_seed(0)
    model = load_seq2seq(tiny_nllb, config)
    model.entity_projection.reset_parameters()
    return model


VECTORS = np.random.default_rng(0).normal(size=(3, 8)).astype(np.float32)
SOURCES, LABELS = [[9, 8, 2], [7, 6, 5, 12, 11, 2], [10, 2]], torch.tensor([[20, 21, 2]])


def logits(model, sources, vectors):
    batch = collate(model.config, sources, vectors) | {"labels": LABELS.repeat(len(sources), 1)}
    return model(**{name: tensor.to(model.device) for name, tensor in batch.items()})


@pytest.mark.parametrize("device", DEVICES)
def test_entity_vectors_change_the_output_and_pass_gradients_through_the_projection(fused, device):
    fused.to(device)
    none, one, other = (logits(fused, SOURCES[:1], [vectors]) for vectors in ([], VECTORS[:1], VECTORS[1:2]))
    assert not torch.allclose(none.logits, one.logits, atol=1e-3)
    assert not torch.allclose(one.logits, other.logits, atol=1e-3)
    none.loss.backward()
    assert fused.entity_projection.weight.grad.abs().sum() == 0
    one.loss.backward()
    assert fused.entity_projection.weight.grad.abs().sum() > 0


@pytest.mark.parametrize("device", DEVICES)
def test_a_sentence_gives_the_same_result_padded_or_alone(fused, device):
    fused.to(device)
    vectors = [VECTORS[:1], [], VECTORS]
    together = logits(fused, SOURCES, vectors).logits
    for at in range(3):
        assert torch.allclose(together[at], logits(fused, [SOURCES[at]], [vectors[at]]).logits[0], atol=1e-3)

    def search(sources, vectors):
        inputs = {name: t.to(device) for name, t in collate(fused.config, sources, vectors).items()}
        rows = fused.generate(**fused.fuse(**inputs), num_beams=3, max_length=8).tolist()
        return [[token for token in row if token != fused.config.pad_token_id] for row in rows]

    assert search(SOURCES, vectors) == [search([s], [v])[0] for s, v in zip(SOURCES, vectors, strict=True)]


def test_the_projection_survives_saving_and_loading(fused, tmp_path):
    fused.save_pretrained(tmp_path)
    before, after = (
        logits(model, SOURCES[:1], [VECTORS]).logits for model in (fused, load_seq2seq(tmp_path))
    )
    assert torch.equal(before, after)


def test_mintaka_gives_a_pair_for_each_language_with_its_linked_entities(tmp_path):
    entities = [
        {"name": "Q2", "entityType": "entity"},
        {"name": 4, "entityType": "ordinal"},
        {"name": None, "entityType": "entity"},
    ]
    record = {
        "question": "Who wrote It?",
        "translations": {"de": "Wer?", "ja": "誰？"},
        "questionEntity": entities,
    }
    (tmp_path / "m.json").write_text(json.dumps([record, record], indent=2))
    assert [(p.target_language.code, p.entities) for p in read_pairs([tmp_path / "m.json"])] == [
        ("de", ("Q2",)),
        ("ja", ("Q2",)),
    ]


def test_homonyms_are_the_hard_negatives_and_the_translator_sees_wrong_and_missing_entities(data):
    pairs = read_pairs([data])
    with Graph(Settings().graph_path) as graph:
        _, relevant, *wrong = next(retriever_rows(graph, pairs, 3, 0))
        shown = shown_knowledge(graph, pairs[:1] * 400, Noise(wrong=0.5, missing=0.25), 0)
    assert relevant.startswith("Mercury: planet") and wrong[0].startswith("Mercury: chemical")
    assert len({relevant, *wrong}) == 4
    targets = [[known.target for known in knowledge] for knowledge in shown]
    assert 70 < sum("Merkur" not in names for names in targets) < 130
    assert 70 < sum("Quecksilber" in names for names in targets) < 130


def test_a_trained_retriever_drops_into_the_dense_index(cli, data, tiny_encoder, tmp_path):
    arguments = (
        "--base",
        tiny_encoder,
        "--out",
        "r",
        "--negatives",
        4,
        "--learning-rate",
        0.005,
        "--max-steps",
        60,
    )
    assert cli("kg", "train-retriever", data, *arguments).status == 0
    assert not [path for path in (tmp_path / "r").rglob("*") if path.suffix in (".bin", ".pt")]
    assert cli("kg", "index", "--encoder", "r").status == 0
    found = retrieve([source for source, *_ in SENTENCES[:2]], Settings(retrieval="dense", tagger=False))
    assert [hits[0].id for hits in found] == ["Q5", "Q6"]
    assert all(len(hits) <= 3 for hits in found)
    shutil.copy(tiny_encoder / "model.safetensors", tmp_path / "r")
    assert "built by another encoder" in cli("kg", "search", "Mercury").err


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("fusion", ["explicit", "implicit", "both"])
def test_text_recognises_and_runs_a_trained_translator(
    cli, data, tmp_path, tiny_encoder, fusion, device, monkeypatch
):
    monkeypatch.setenv("TRANSCREATE_DEVICE", device)
    # The sentence is the same each time, so that only the knowledge can tell its translation.
    records = [json.loads(line) | {"source": "See this."} for line in data.read_text().splitlines()]
    data.write_text("\n".join(map(json.dumps, records[2:])))
    options = (
        "--learning-rate",
        0.01,
        "--max-steps",
        300,
        "--wrong",
        0,
        "--missing",
        0,
        "--encoder",
        tiny_encoder,
    )
    assert (
        cli(
            "kg",
            "train-translator",
            data,
            "--base",
            tiny_models.nllb(tmp_path / "base"),
            "--out",
            "m",
            "--fusion",
            fusion,
            *options,
        ).status
        == 0
    )

    settings = Settings(source="en", to="de", nmt="m", tagger=False, guarantee=False, encoder="none")
    with TextPipeline(settings) as pipeline:
        told = [
            pipeline.translate(["See this."], {"See this.": [id_]})[0].translation for id_ in ("Q3", "Q4")
        ]
    assert told == ["Sieh Oben.", "Sieh Wir."]
    guaranteed = translate_text(
        "We saw the Forbidden City.", Settings(source="en", to="de", nmt="m", tagger=False)
    )
    assert "“Verbotene Stadt” is missing." in guaranteed.lines[0].notes


@pytest.mark.parametrize("build", [tiny_models.m2m, tiny_models.mbart])
def test_the_other_families_train_and_convert_with_their_new_tokens(data, tmp_path, build):
    schedule = Schedule(learning_rate=0.01, max_steps=150)
    train_translator(
        [data],
        tmp_path / "m",
        None,
        schedule,
        base=str(build(tmp_path / "b")),
        fusion="explicit",
        noise=Noise(0, 0),
    )
    settings = Settings(source="en", to="de", nmt=tmp_path / "m", tagger=False, guarantee=False)
    assert translate_text("See Up.\nSee Us.", settings).text == "Sieh Oben.\nSieh Wir."


def test_an_interrupted_run_resumes_to_the_same_weights(
    data, tiny_nllb, tiny_encoder, tmp_path, monkeypatch, caplog
):
    (tmp_path / "plain.tsv").write_text("Good day.\tGuten Tag.\n")

    def train(out, steps=6):
        schedule, settings = (
            Schedule(max_steps=steps, save_steps=2, batch_size=2),
            Settings(encoder=str(tiny_encoder)),
        )
        return train_translator(
            [data], tmp_path / out, settings, schedule, base=str(tiny_nllb), parallel=[tmp_path / "plain.tsv"]
        )

    def interrupt(self, args, state, control, **_):
        if state.global_step == 4:
            raise KeyboardInterrupt

    assert train("whole").examples == 5
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(transformers.DefaultFlowCallback, "on_step_begin", interrupt, raising=False)
        train("parts")
    with pytest.raises(InputError, match="other settings"):
        train("parts", steps=8)
    train("parts")
    assert "checkpoint-4" in caplog.text
    whole, parts = (load_seq2seq(tmp_path / name).state_dict() for name in ("whole", "parts"))
    assert all(torch.allclose(whole[name], parts[name], atol=1e-7) for name in whole)
    with pytest.raises(InputError, match="holds a model"):
        train("whole")
