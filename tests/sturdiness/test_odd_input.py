"""Input that fuzzing, or saving a file another way, showed to be misread."""

from pathlib import Path

import pytest

from transcreate.agent import InputError, Settings, translate_text
from transcreate.agent.entities.graph.importer import import_graph
from transcreate.agent.entities.graph.store import Graph
from transcreate.agent.entities.recogniser import LONGEST_SENTENCE
from transcreate.agent.languages import language
from transcreate.agent.training.data import read_pairs, read_parallel

PAIR = {"source": "Who wrote It?", "target": "Wer schrieb Es?", "source_locale": "en", "target_locale": "de"}
EN_DE = {(language("en"), language("de"))}


def translated(text):
    return translate_text(text, Settings(source="en", to="de", tagger=False, encoder="none")).lines[0]


@pytest.mark.parametrize("unit", ["王先", " ", "/", "a-", "1.", "`x`", "7"])
def test_a_long_line_of_one_thing_is_read_to_its_end(copier, unit):
    """Each of these once made a pattern backtrack for minutes."""
    line = translated(f"We {unit * (90_000 // len(unit))} to a@b.com")
    assert (line.entities[-1].kind, line.entities[-1].text) == ("email", "a@b.com")


def test_an_endless_sentence_is_cut_between_words(copier):
    source = "we paid 5 and then " * 500 + "left"
    assert translated(source).translation == source
    assert len(copier.seen) == 3
    assert max(map(len, copier.seen)) <= LONGEST_SENTENCE
    assert " ".join(copier.seen) == source


def test_a_long_paragraph_is_cut_only_between_sentences(copier):
    translated("We paid for the tea and left. " * 1_000)
    assert copier.seen == ["We paid for the tea and left."]


def test_a_tag_after_an_address_in_angle_brackets_is_still_a_placeholder(copier):
    found = [
        (entity.kind, entity.text) for entity in translated("See <https://a.org> and <br> more").entities
    ]
    assert found == [("url", "https://a.org"), ("placeholder", "<br>")]


def imported(write, value):
    import_graph(write("entities.jsonl", [value]))
    with Graph(Settings().graph_path) as graph:
        return graph.by_id(["Q1"])["Q1"]


@pytest.mark.parametrize("count", [12, "12", 12.0])
def test_a_count_of_sitelinks_is_a_number_however_it_is_written(write, count):
    assert imported(write, {"id": "Q1", "labels": {"en": "Up"}, "sitelinks": count}).sitelinks == 12


def test_entities_may_be_one_json_array_with_keywords_in_any_case_and_stray_controls(write):
    item = imported(write, [{"id": "Q1", "labels": {"en": "Joan\0"}, "kind": "Person", "gender": "Female"}])
    assert (item.labels, item.kind, item.gender) == ({"en": "Joan"}, "person", "female")


@pytest.mark.parametrize(
    "bad",
    ["{", "[" * 10_000, PAIR | {"target": None}, PAIR | {"entities": "Q1"}, PAIR | {"target_locale": "?"}],
    ids=["cut", "nested", "null", "string", "language"],
)
def test_bad_training_data_is_refused_by_its_line(write, bad):
    with pytest.raises(InputError, match=r"data\.jsonl, line 3"):
        read_pairs([write("data.jsonl", [PAIR, "", bad])])


def test_an_empty_file_of_training_data_is_refused(write):
    with pytest.raises(InputError, match="is empty"):
        read_parallel(Path(write("plain.tsv", [])), EN_DE)


def test_parallel_text_may_come_from_a_spreadsheet(write):
    rows = ["Title\t\t", '"He said ""no""."\t"""Nein"", sagte er."\t', "\t\t", '"Go."\t"Geh."']
    pairs = read_parallel(Path(write("plain.tsv", rows)), EN_DE)
    assert [pair[:2] for pair in pairs] == [('He said "no".', '"Nein", sagte er.'), ('"Go."', '"Geh."')]


@pytest.mark.parametrize("over", [0, 1])
def test_a_recipe_past_a_limit_is_skipped_and_the_limit_named(cli, write, over):
    long_line = '{"name": "fried rice", "recipeInstructions": "fry"}'.ljust(2**20 + over)
    long_name = {"name": "鸡" * (200 + over), "recipeInstructions": "fry"}
    plain = {"name": "炒面", "recipeInstructions": "fry"}
    said = cli("recipes", "import", write("recipes.jsonl", [long_line, long_name, plain])).err
    assert f"Added {3 - 2 * over} recipe" in said
    assert ("line 1, over the limit of 1 MB" in said) == over
    assert ("line 2, whose name is over the limit of 200" in said) == over


@pytest.mark.parametrize("line", ['restaurant = ["Lotus"]', "to = " + "[" * 5_000], ids=["list", "nested"])
def test_a_config_file_that_cannot_be_meant_is_refused_by_name(cli, home, line):
    (home / "config.toml").write_text(line)
    finished = cli("explain", "炒饭")
    assert (finished.status, "config.toml" in finished.err) == (2, True)
