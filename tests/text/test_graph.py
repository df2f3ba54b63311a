import bz2
import gzip
import json

import pytest
from loopback import Response, serve

from transcreate.agent import InputError, Settings, retrieve
from transcreate.agent.entities.graph.importer import import_graph


def names(line):
    return [(entity.text, entity.target) for entity in line.entities if entity.origin == "graph"]


def item(id_, labels, links=1, classes=(), **more):
    claims = [{"mainsnak": {"datavalue": {"value": {"numeric-id": number}}}} for number in classes]
    return {
        "type": "item",
        "id": id_,
        "labels": {code: {"language": code, "value": label} for code, label in labels.items()},
        "descriptions": [],
        "aliases": [],
        "claims": {"P31": claims},
        "sitelinks": {f"wiki{n}": {} for n in range(links)},
        **more,
    }


DUMP = [
    item("Q1", {"en": "Spirited Away", "de": "Chihiros Reise", "fr": "Le Voyage de Chihiro"}, 9, [11424]),
    item("Q2", {"mul": "Douglas Adams", "ru": "Дуглас Адамс"}, 5, [5]),
    item("Q3", {"en": "Obscure Paper", "de": "Aufsatz"}, 0),
    item("Q4", {"en": "Spirited Away", "de": "Begriffsklärung"}, 9, [4167410]),
    item("P5", {"en": "Some Property", "de": "Eigenschaft"}, type="property"),
]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_wikidatas_dump_is_filtered_by_language_and_notability(cli, scripted, tmp_path, pack):
    (tmp_path / "dump").write_bytes(pack(("[\n" + ",\n".join(map(json.dumps, DUMP)) + "\n]\n").encode()))
    assert (
        "Read 2 entities, 2 new or changed; left out 3"
        in cli("kg", "import", "dump", "--language", "en,de,ru").err
    )
    assert names(scripted("We saw Spirited Away and Obscure Paper.")) == [("Spirited Away", "Chihiros Reise")]
    assert "Voyage" not in scripted("We saw Spirited Away.", to="fr").translation
    assert names(scripted("We met Douglas Adams.", to="ru")) == [("Douglas Adams", "Дуглас Адамс")]
    assert "2 entities, 1 new or changed" in cli("kg", "import", "dump").err
    assert "Voyage" in scripted("We saw Spirited Away.", to="fr").translation


def test_a_damaged_file_keeps_what_it_can_and_says_so(cli, tmp_path):
    lines = [json.dumps({"id": f"Q{n}", "labels": {"en": f"Name {n**7}"}}) for n in range(30_000)]
    (tmp_path / "cut.gz").write_bytes(
        gzip.compress("\n".join(["{oops", '{"id": 1}', *lines]).encode())[:-2_000]
    )
    done = cli("kg", "import", "cut.gz")
    assert done.status == 1
    assert all(said in done.err for said in ("line 1 is not JSON", "line 2 is not an entity", "ends early"))
    assert retrieve(["It is Name 128."], Settings(tagger=False))[0][0].id == "Q2"
    (tmp_path / "menu.csv").write_text("a,b\n")
    for name, said in (("menu.csv", "holds no entities"), ("missing", "is not a file")):
        assert ((done := cli("kg", "import", name)).status, said in done.err) == (2, True)


def test_another_programs_file_is_not_taken_for_the_graph(home, graph):
    (home / "entities.sqlite").write_text("not a database, but long enough to be read as one" * 9)
    with pytest.raises(InputError, match="delete it and import again"):
        import_graph(graph)


@pytest.mark.parametrize(
    "text",
    [
        "Is it up to us?",
        "It is late. Up we go! Us too.",
        "Thank you for the night train.",
        "IS IT UP TO US?",
        "Is It Up To Us?",
        "They run a follow-Up clinic near Mercury Street.",
        "Hi Charles, welcome.",
    ],
)
def test_everyday_words_are_left_alone(scripted, graph, text):
    assert names(scripted(text)) == []


@pytest.mark.parametrize(
    ("text", "source", "to", "expected"),
    [
        ("Who wrote It?", "en", "fr", ("It", "Ça")),
        ("“Up” is a film.", "en", "de", ("Up", "Oben")),
        ("I read Holden’s Weekend twice.", "en", "de", ("Holden’s Weekend", "Der Fänger im Roggen")),
        ("I read Catcher in the Rye.", "en", "de", ("Catcher in the Rye", "Der Fänger im Roggen")),
        ("i read the catcher in the rye", "en", "de", ("catcher in the rye", "Der Fänger im Roggen")),
        ("I read The Catcher in the Rye.", "en", "zh-TW", ("The Catcher in the Rye", "麥田裡的守望者")),
        ("我讀過麥田裡的守望者。", "zh-TW", "de", ("麥田裡的守望者", "Der Fänger im Roggen")),
        ("我们去了紫禁城。", "zh", "en", ("紫禁城", "Forbidden City")),
        ("We saw St. Basil's Cathedral.", "en", "de", ("St. Basil's Cathedral", "Basilius-Kathedrale")),
        ("Add soybean sprouts.", "en", "de", ("soybean sprouts", "Sojasprosse")),
        ("See Mamma Mia! Here We Go Again now.", "en", "de", ("Mamma Mia! Here We Go Again", "Mamma Mia 2")),
        ("The planet Mercury is hot.", "en", "de", ("Mercury", "Merkur")),
        ("The metal Mercury is dense.", "en", "de", ("Mercury", "Quecksilber")),
        ("We saw the movie Night Train.", "en", "de", ("Night Train", "Nachtzug")),
        ("We liked the book Night Train.", "en", "de", ("Night Train", "Der letzte Zug")),
    ],
)
def test_a_name_is_found_and_put_in_the_target_language(scripted, graph, text, source, to, expected):
    line = scripted(text, source=source, to=to)
    assert names(line) == [expected]
    assert line.translation.count(expected[1]) == 1


def test_a_homonym_that_nothing_settles_is_marked(scripted, graph):
    assert "but may be “Der letzte Zug”" in scripted("We liked Night Train.").notes[0]


def test_the_encoder_settles_a_homonym_with_no_word_in_common(scripted, graph, published):
    encoder = published("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    lines = scripted("A probe will orbit Mercury.\nOld thermometers held toxic Mercury.", encoder=encoder)
    assert [names(line)[0][1] for line in lines] == ["Merkur", "Quecksilber"]


def test_a_stand_in_of_the_same_kind_carries_the_grammar_and_no_article_is_doubled(scripted, graph):
    scripted.script = lambda text: text.replace("The plot of", "Le sujet du")
    assert (
        scripted("The plot of The Catcher in the Rye.", to="fr").translation == "Le sujet de L'Attrape-cœurs."
    )
    assert scripted("We honour Joan of Arc.").translation == "We honour Jeanne d'Arc."
    assert scripted.seen == ["The plot of Hamlet.", "We honour Anna."]


def test_the_dense_index_finds_a_misspelt_name_and_knows_its_encoder(
    cli, scripted, graph, published, tiny_encoder
):
    encoder = published("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    text = "We toured the Forbiden City in Beijing."
    assert names(scripted(text)) == []
    assert "Encoded 15" in cli("kg", "index").err
    assert "Encoded 0" in cli("kg", "index").err
    assert names(scripted(text, encoder=encoder)) == [("Forbiden City", "Verbotene Stadt")]
    dense = Settings(retrieval="dense", tagger=False)
    found = retrieve(["Which church stands in Moscow?", "Please wash your hands."], dense)
    assert [[hit.id for hit in hits] for hits in found] == [["Q15"], []]
    with pytest.raises(InputError, match="built by another encoder"):
        scripted(text, encoder=str(tiny_encoder))


class Wikidata:
    def __init__(self):
        self.calls, self.lagging = [], 1

    def __call__(self, call):
        self.calls.append(call)
        if self.lagging:
            self.lagging -= 1
            return Response({"error": {"code": "maxlag", "info": "Waiting"}}, headers={"Retry-After": "0"})
        if call.query["action"] == "wbsearchentities":
            hits = [("Q1", "Spirited Away"), ("Q7", "Spirited Away"), ("Q9", "Spirited Away 2")]
            starting = (hit for hit in hits if hit[1].startswith(call.query["search"]))
            return Response({"search": [{"id": id_, "match": {"text": text}} for id_, text in starting]})
        assert call.query["ids"] == "Q1|Q7"
        return Response({"entities": {"Q1": DUMP[0], "Q7": {"id": "Q7", "missing": ""}}})


def test_online_fills_and_caches_what_the_graph_lacks(scripted, monkeypatch):
    text, wikidata = "Tell a@b.com about Spirited Away and Nothing Known.", Wikidata()
    with serve(wikidata) as url:
        monkeypatch.setenv("TRANSCREATE_WIKIDATA_URL", url)
        assert (names(scripted(text)), wikidata.calls) == ([], [])
        with pytest.raises(InputError, match="TRANSCREATE_CONTACT"):
            scripted(text, online=True)
        monkeypatch.setenv("TRANSCREATE_CONTACT", "owner@example.com")
        assert names(scripted(text, online=True)) == [("Spirited Away", "Chihiros Reise")]
        asked = len(wikidata.calls)
        assert names(scripted(text, online=True)) == names(scripted(text)) != []
    assert len(wikidata.calls) == asked
    assert all(
        "owner@example.com" in call.headers["User-Agent"] and "a@b" not in str(call.query)
        for call in wikidata.calls
    )


def test_a_name_in_chinese_takes_no_spaces_from_its_placeholder(scripted, graph):
    scripted.script = lambda _: "我们去了 X1 两次。"
    assert scripted("We saw the Forbidden City twice.", to="zh").translation == "我们去了紫禁城两次。"
