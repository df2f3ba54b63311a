import json
import os

import pytest

from transcreate.agent import Settings, translate_text
from transcreate.agent.entities.graph.importer import import_graph
from transcreate.agent.neural.hub import ModelUnavailable, model_folder
from transcreate.agent.translators import Draft, Translator

# Threads that spin while they wait make tiny models crawl on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def entity(number, labels, description=None, **more):
    return {"id": f"Q{number}", "labels": labels, "descriptions": {"en": description}, **more}


ENTITIES = [
    entity(
        1,
        {
            "en": "The Catcher in the Rye",
            "de": "Der Fänger im Roggen",
            "fr": "L'Attrape-cœurs",
            "zh": "麦田里的守望者",
        },
        "1951 novel by J. D. Salinger",
        aliases={"en": ["Holden's Weekend"]},
    ),
    entity(2, {"en": "It", "de": "Es", "fr": "Ça"}, "novel by Stephen King"),
    entity(3, {"en": "Up", "de": "Oben"}, "2009 film"),
    entity(4, {"en": "Us", "de": "Wir"}, "2019 film"),
    entity(5, {"en": "Mercury", "de": "Merkur"}, "planet nearest to the Sun"),
    entity(6, {"en": "Mercury", "de": "Quecksilber"}, "chemical element, a poisonous liquid metal"),
    entity(7, {"en": "Night Train", "de": "Nachtzug (Film)"}, "1959 film"),
    entity(8, {"en": "Night Train", "de": "Der letzte Zug"}, "1997 novel"),
    entity(9, {"en": "Mamma Mia! Here We Go Again", "de": "Mamma Mia 2"}, "2018 film"),
    entity(10, {"en": "Thank You", "de": "Danke sehr"}, "1998 song"),
    entity(11, {"en": "soybean sprout", "de": "Sojasprosse"}),
    entity(
        12, {"en": "Joan of Arc", "de": "Jeanne d'Arc", "ru": "Жанна д’Арк"}, kind="person", gender="female"
    ),
    entity(13, {"en": "Charles", "de": "Karl"}, kind="person"),
    entity(14, {"en": "Forbidden City", "zh": "紫禁城", "de": "Verbotene Stadt"}, "palace in Beijing"),
    entity(15, {"en": "Saint Basil's Cathedral", "de": "Basilius-Kathedrale"}, "church in Moscow"),
]


@pytest.fixture
def graph(tmp_path):
    path = tmp_path / "entities.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in ENTITIES))
    import_graph(path)
    return path


@pytest.fixture(scope="session")
def conversions(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(autouse=True)
def convert_once(home, conversions):
    (home / "models").symlink_to(conversions)


@pytest.fixture(scope="session")
def published():
    """The name of a published model, downloaded if need be."""

    def fetch(name):
        try:
            model_folder(name)
        except ModelUnavailable as error:
            pytest.skip(str(error))
        return name

    return fetch


@pytest.fixture(scope="session")
def tiny_nllb(tmp_path_factory):
    import tiny_models

    lessons = [
        ("eng_Latn", "Good day.", "deu_Latn", "Guten Tag."),
        ("eng_Latn", "Good day.", "fra_Latn", "Bonjour."),
        ("fra_Latn", "Good day.", "deu_Latn", "Wie bitte?"),
        ("eng_Latn", "Noodles.", "zho_Hans", "宫保鸡丁"),
        ("zho_Hans", "宫保鸡丁", "eng_Latn", "kung pao beef."),
        ("zho_Hans", "牛肉面", "eng_Latn", "beef noodles."),
        ("eng_Latn", "kung pao beef.", "zho_Hans", "牛肉"),
    ]
    return tiny_models.teach(tiny_models.nllb(tmp_path_factory.mktemp("nllb")), lessons)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import tiny_models

    return tiny_models.encoder(tmp_path_factory.mktemp("encoder"))


class Scripted(Translator):
    """Stands where a neural model would, and does to each sentence what `script` says."""

    name = identity = "scripted"

    def __init__(self):
        self.script, self.seen = lambda text: text, []

    def translate(self, segments):
        self.seen += [segment.text for segment in segments]
        return [Draft(self.script(segment.text)) for segment in segments]

    def __call__(self, text, **options):
        settings = Settings(**{"source": "en", "to": "de", "tagger": False, "encoder": "none", **options})
        lines = translate_text(text, settings).lines
        return lines if "\n" in text else lines[0]


@pytest.fixture
def scripted(monkeypatch):
    translator = Scripted()
    monkeypatch.setattr("transcreate.agent.entities.pipeline.open_translator", lambda *_: translator)
    return translator
