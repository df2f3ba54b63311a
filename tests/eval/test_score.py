import json
from pathlib import Path

import numpy as np
import pytest
import sacrebleu
from statsmodels.stats.multitest import multipletests

from transcreate.eval import read_examples
from transcreate.eval.metrics.base import mean
from transcreate.eval.significance import holm, paired_difference

HYPOTHESES = [
    "Steamed Spare Ribs in Black Bean Sauce",
    "Beef and Egg Fried Rice",
    "Kung Pao Chicken with Peanuts",
]
REFERENCES = [
    ["Steamed Spare Ribs in Soy Sauce", "Pork Ribs"],
    ["Beef Fried Rice"],
    ["Kung Pao Chicken with Nuts"],
]


def write_lines(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")


def score(cli, predictions, references, *metrics):
    return json.loads(
        cli("eval", "score", predictions, "--references", references, "--metric", *metrics, "--json").out
    )


def test_chrf_and_bleu_are_sacrebleus(cli):
    write_lines(
        "gold.jsonl", [{"source": f"菜{n}", "references": texts} for n, texts in enumerate(REFERENCES)]
    )
    Path("out.txt").write_text("\n".join(HYPOTHESES) + "\n")
    streams = [[texts[0] for texts in REFERENCES], [REFERENCES[0][1], None, None]]
    sentence = sacrebleu.CHRF(lowercase=True).sentence_score
    assert score(cli, "out.txt", "gold.jsonl", "chrf", "chrf-corpus", "bleu") == pytest.approx(
        {
            "chrf": np.mean([sentence(*pair).score for pair in zip(HYPOTHESES, REFERENCES, strict=True)]),
            "chrf-corpus": sacrebleu.corpus_chrf(HYPOTHESES, streams).score,
            "bleu": sacrebleu.corpus_bleu(HYPOTHESES, streams).score,
        }
    )


def test_m_eta_matches_by_id_folds_case_and_counts_a_missing_prediction_as_wrong(cli):
    targets = [{"translation": "Wo ist die Große Mauer?", "mention": "Große Mauer"}]
    write_lines("gold.jsonl", [{"id": f"Q{n}", "source": "Where?", "targets": targets} for n in range(4)])
    given = [
        ("Q2", "Wall"),
        ("Q2-eng_Latn-deu_Latn", "die GROSSE MAUER"),
        ("Q0", "Wall"),
        ("Q9", "Große Mauer"),
    ]
    write_lines("out.jsonl", [{"id": key, "prediction": text} for key, text in given])
    assert score(cli, "out.jsonl", "gold.jsonl", "m-eta") == {"m-eta": 25.0}


def test_span_and_meat_metrics_on_a_menu_runs_output(cli):
    Path("gold.csv").write_text(
        "source,reference,category,spans\n东坡肉,Dongpo Pork,1,东坡 东坡肉\n佛跳墙,Abalone Soup,3,佛跳墙\n"
        "炒牛肉,Fried Beef,0,\n炒鸡,Fried Chicken,0,\n",
        encoding="utf-8",
    )
    given = [
        ("炒鸡", None, []),
        ("炒牛肉", "Fried Lamb", ["炒"]),
        ("佛跳墙", "Soup", ["佛"]),
        ("东坡肉", "Pork", ["东坡"]),
    ]
    write_lines(
        "out.jsonl",
        [{"source": s, "translation": t, "spans": [{"text": x} for x in spans]} for s, t, spans in given],
    )
    expected = {
        "span-precision": 50,
        "span-recall": 100 / 3,
        "span-f1": 40,
        "spanned": 50,
        "wrong-meat": 200 / 3,
    }
    assert score(cli, "out.jsonl", "gold.csv", *expected) == pytest.approx(expected)


def test_chinesemenucsi_references_come_as_literals_or_text(tmp_path):
    (tmp_path / "set.csv").write_text(
        "chinese_name,english_names,csi_consensus_spans,csi_category_stage_2\n"
        '炒饭,"[\'rice; fried\', ""chef\'s rice""]",[],0\n叉烧饭,char siu rice; pork rice ,叉烧,1.0\n叉烧饭,rice,,-1\n',
        encoding="utf-8",
    )
    assert [(e.references, e.category, e.spans) for e in read_examples(tmp_path / "set.csv")] == [
        (["rice; fried", "chef's rice"], 0, []),
        (["char siu rice", "pork rice"], 1, ["叉烧"]),
        (["rice"], -1, None),
    ]


@pytest.mark.parametrize(
    ("predictions", "metric", "status", "message"),
    [
        ("a\nb\n", "chrf", 2, "2 predictions for 1"),
        ("a\n", "rouge", 2, "no metric"),
        ("a\n", "m-eta", 1, "entity mentions"),
    ],
)
def test_what_cannot_be_scored_gets_no_number(cli, predictions, metric, status, message):
    Path("gold.csv").write_text("source,reference\n炒饭,Rice\n", encoding="utf-8")
    Path("out.txt").write_text(predictions)
    finished = cli("eval", "score", "out.txt", "--references", "gold.csv", "--metric", metric)
    assert (finished.status, finished.out) == (status, "")
    assert message in finished.err


def differences(shift, trials, items=100):
    random = np.random.default_rng(0)
    for seed in range(trials):
        difficulty = random.uniform(0.3, 0.7, items)
        one, other = (mean(list(difficulty + random.normal(gain, 0.1, items)), "") for gain in (shift, 0))
        yield paired_difference(one, other, [np.arange(items)], 300, seed)


@pytest.mark.parametrize("items", [12, 100])
def test_equal_systems_are_called_different_about_one_time_in_twenty(items):
    assert 0.03 <= np.mean([difference.p < 0.05 for difference in differences(0, 600, items)]) <= 0.07


def test_a_real_gain_is_found_and_its_interval_holds_it():
    found = list(differences(0.08, 40))
    assert all(difference.p < 0.05 and difference.wins > difference.losses for difference in found)
    assert sum(d.interval.low < 8 < d.interval.high for d in found) >= 35


def test_holm_agrees_with_statsmodels():
    p_values = [0.01, 0.04, 0.03, 0.005, 0.6]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_kappa(cli):
    rows = ["y,y"] * 20 + ["y,n"] * 5 + ["n,y"] * 10 + ["n,n"] * 15 + ["y,"]
    Path("labels.csv").write_text("label_1,label_2\n" + "\n".join(rows))
    found = json.loads(cli("eval", "agreement", "labels.csv", "--columns", "label", "--json").out)
    assert found["items"] == 50
    assert found["cohen"] == {"label_1 / label_2": pytest.approx(0.4)}
    assert found["fleiss"] == pytest.approx((0.7 - 0.505) / (1 - 0.505))


def test_sources_outrank_ids_and_further_references_count(cli):
    gold = [
        {"id": 1, "source": "炒饭", "reference": "x", "reference_2": "Rice"},
        {"id": 2, "source": "面", "reference": "Noodles"},
    ]
    write_lines("gold.jsonl", gold)
    Path("out.csv").write_text("id,source,translation\n0,炒饭,Rice\n1,面,Noodles\n", encoding="utf-8")
    Path("out.hyp").write_text("Rice\nNoodles\n\n\n")
    assert (
        score(cli, "out.csv", "gold.jsonl", "chrf")
        == score(cli, "out.hyp", "gold.jsonl", "chrf")
        == {"chrf": 100}
    )
