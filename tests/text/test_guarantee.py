import json
import random
import re

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from transcreate.agent import InputError, Settings, translate_text


def test_a_person_is_shown_as_a_common_name_of_the_same_gender_or_a_family_name(scripted):
    lines = scripted(
        "Hi Ingrid, welcome.\nHi Giuseppe, welcome.\nWe thank Mrs. Okonkwo.\nHi Pablo, Thomas is here."
    )
    assert scripted.seen == [
        "Hi Anna, welcome.",
        "Hi Thomas, welcome.",
        "We thank Mrs. Smith.",
        "Hi David, Thomas is here.",
    ]
    assert [line.translation for line in lines] == [line.source for line in lines]


def test_other_kinds_go_as_they_are_and_only_the_lost_one_is_masked(scripted):
    scripted.script = lambda text: text.replace("Japan", "país").replace("Send", "Envie")
    line = scripted("Send 25 to Japan.", to="pt")
    assert scripted.seen == ["Send 25 to Japan.", "Send 25 to X1."]
    assert (line.translation, line.status) == ("Envie 25 to Japão.", "ok")


def test_a_declined_country_and_a_spaced_percentage_need_no_second_try(scripted):
    scripted.script = lambda _: "In den Vereinigten Staaten 15 % mehr."
    assert scripted("In the United States, 15% more.").translation == "In den Vereinigten Staaten 15% mehr."
    assert len(scripted.seen) == 1


@pytest.mark.parametrize(
    ("damage", "note"),
    [
        (lambda text: "Nichts.", "“AB12” is missing."),
        (lambda text: f"{text} {text}", "“AB12” appears 2 times, not 1."),
        (lambda text: re.sub(r"\d\b", "99", text), "“AB12” is missing."),
    ],
)
def test_a_span_that_cannot_be_saved_marks_the_line(scripted, damage, note):
    scripted.script = damage
    line = scripted("Use AB12 now.")
    assert line.status == "review"
    assert note in line.notes


def test_text_that_looks_like_a_placeholder_is_safe(scripted):
    scripted.script = lambda text: text.replace("SAVE20", "SPAR20").replace("Seats", "Plätze")
    line = scripted("Seats X1 and X2 cost {0} with SAVE20, as X1 shows.")
    assert (line.translation, line.status) == ("Plätze X1 and X2 cost {0} with SAVE20, as X1 shows.", "ok")


SPANS = st.one_of(
    st.from_regex(r"[a-z]{1,6}@[a-z]{2,5}\.(com|org)", fullmatch=True),
    st.from_regex(r"https://[a-z]{2,5}\.com/[a-zA-Z0-9]{1,5}", fullmatch=True),
    st.from_regex(r"[A-Z]{1,3}-?[0-9]{1,4}", fullmatch=True),
    st.from_regex(r"[XZ][0-9]", fullmatch=True),
    st.from_regex(r"\$?[1-9][0-9]{0,2}(\.[0-9]{2})?", fullmatch=True),
    st.from_regex(r"[1-9][0-9]?%", fullmatch=True),
    st.from_regex(r"\+44 20 [0-9]{4} [0-9]{4}", fullmatch=True),
    st.from_regex(r"10\.0\.[0-9]\.[0-9]", fullmatch=True),
)
FAULTS = [
    lambda word: "",
    lambda word: f"{word} {word}",
    lambda word: word + "0",
    lambda word: word.lower(),
    lambda word: word[:-1],
    lambda word: word.replace(".", ","),
    lambda word: "X1",
    lambda word: "7",
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(SPANS, min_size=1, max_size=12), st.integers(), st.sampled_from([0, 0.05, 0.3]))
@example(["https://aa.com/0", "+44 20 0000 0000", "1%"], 296, 0.3)
def test_no_protected_span_is_ever_damaged_unmarked(scripted, spans, seed, rate):
    chance = random.Random(seed)

    def careless(text):
        words = [chance.choice(FAULTS)(word) if chance.random() < rate else word for word in text.split()]
        return " ".join(words).replace("and", "und") or "nichts"

    scripted.script = careless
    line = scripted("Note " + " and ".join(spans) + " today")
    assert [entity.text for entity in line.entities] == spans
    assert line.status == "ok" or rate or len(spans) > 4
    if line.status == "ok":
        for whole in (re.compile(rf"(?<!\S){re.escape(span)}(?!\S)") for span in spans):
            assert len(whole.findall(line.translation)) == len(whole.findall(line.source)), line.translation


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text(
        st.sampled_from([*"aX1 .,:@/-$%{}<>\t(“宫。!&#_'²½\u00a0\u0301", "Mr. ", "www.", " May "]).map(
            lambda s: s[0]
        ),
        max_size=40,
    )
)
def test_any_line_comes_back_as_it_was_from_a_translator_that_changes_nothing(scripted, text):
    line = scripted(text)
    assert "".join(line.translation.split()) == "".join(text.split()) or line.status == "review"
    assert line.translation.count("\t") == text.count("\t")


def test_lines_paragraphs_and_bullets_are_kept_and_sentences_go_one_by_one(scripted):
    scripted.script = str.upper
    lines = scripted("We open at noon. Dr. Li is in!\r\n\r\n  - tea\tcake  \n42")
    assert [line.translation for line in lines] == [
        "WE OPEN AT NOON. DR. Li IS IN!",
        "",
        "  - TEA\tCAKE  ",
        "42",
    ]
    assert "We open at noon." in scripted.seen


def test_a_sentence_that_is_dropped_or_left_in_its_language_is_marked(scripted):
    text = "The kitchen closes early on most days because the cooks have far to travel."
    assert scripted(text).notes == ("A sentence does not seem to be in German.",)
    scripted.script = lambda _: "Die Küche."
    assert scripted(text).notes == ("Part of a sentence seems to be missing.",)


def sentence_in(asked):
    return json.JSONDecoder().raw_decode(asked.prompt, len("Translate "))[0]


def by_llm(model, text, **options):
    chosen = {"source": "en", "to": "de", "tagger": False, "encoder": "none", **options}
    return translate_text(text, Settings(model="openai/scripted", api_base=model.url, **chosen))


def test_an_llm_is_given_the_names_checked_and_paid_once(model, graph):
    model.script = lambda asked: json.dumps(
        {"translation": sentence_in(asked).replace("Sorry, I", "Sorry, ich")}
    )
    run = by_llm(model, "Sorry, I lost The Catcher in the Rye.")
    assert '{"The Catcher in the Rye":"Der Fänger im Roggen"}' in model.asked[0].prompt
    assert (run.text, run.usage.requests) == ("Sorry, ich lost Der Fänger im Roggen.", 2)
    assert by_llm(model, "Sorry, I lost The Catcher in the Rye.").usage.requests == 0


def test_a_refusal_or_the_ceiling_fails_a_line_and_never_passes_for_it(model):
    model.script = lambda _: "I'm sorry, I cannot help with that."
    refused = by_llm(model, "Hello there.")
    assert (refused.lines[0].status, refused.text) == ("failed", "[not translated] Hello there.")
    assert "ceiling" in by_llm(model, "Hello there.\nGood night.", max_requests=1).stopped


def test_anonymise_keeps_personal_details_from_the_translator(model, published):
    published("dslim/bert-base-NER")
    model.script = lambda asked: json.dumps({"translation": sentence_in(asked).replace("Refund", "Erstatte")})
    private = [
        "Olivia Okonkwo",
        "olivia@example.com",
        "+44 20 7946 0958",
        "GB29NWBK60161331926819",
        "AB-1234",
    ]
    text = "Refund {}, {}, {}, to {} for order {}.".format(*private)
    assert by_llm(model, text, tagger=True, anonymise=True).text == text.replace("Refund", "Erstatte")
    assert not [detail for detail in private for asked in model.asked if detail.split()[-1] in asked.prompt]
    with pytest.raises(InputError, match="needs the tagger"):
        by_llm(model, text, anonymise=True)
