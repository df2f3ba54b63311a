import pytest
from loopback import compact, english_for

from transcreate.agent import Dish


def always(translation):
    return lambda asked: asked.reply(lambda _: translation)


@pytest.mark.parametrize(
    ("name", "answer", "complaint"),
    [
        ("鱼香肉丝", "Shredded Chicken in Garlic Sauce", "has pork, but the translation has chicken"),
        ("鱼香肉丝", "Shredded Pork and Fish", "adds fish"),
        ("韭菜鸡蛋水饺", "Pork, Chive and Egg Dumplings", "adds pork"),
        ("西兰花炒牛肉", "Stir-Fried Broccoli", "leaves out the beef"),
        ("西兰花炒牛肉", "Tender Stir-Fried Beef", "西兰花 (broccoli) seems to be missing"),
        ("红烧素鸡", "Braised Chicken in Brown Sauce", "adds chicken"),
        ("宫保鸡丁", "Chicken", "seems to be missing"),
        ("孜然羊肉", "孜然 Lamb", "Chinese is left in: 孜然"),
        ("虾饺(6只)", "Prawn Dumplings (8)", "The number 6 is missing"),
        (
            "孜然羊肉",
            "Cumin Lamb " + "from the Far and Windy Western Steppe, Slowly Turned over Embers " * 2,
            "too long",
        ),
        ("孜然羊肉", "This dish is cumin lamb", "does not read as a menu name"),
    ],
)
def test_a_doubted_answer_is_asked_again_once_and_then_reviewed(ask, model, name, answer, complaint):
    model.script = always(answer)
    (result,) = ask(name).results
    assert result.status == "review"
    assert complaint in " ".join(result.notes)
    assert len(model.asked) == 2
    assert complaint in model.asked[1].prompt


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("鱼香肉丝", "Yu Xiang Shredded Pork"),
        ("鱼香茄子", "Fish-Fragrant Eggplant"),
        ("蚝油生菜", "Lettuce in Oyster Sauce"),
        ("家常豆腐", "Home-Style Bean Curd"),
        ("虾饺(6只)", "Six Shrimp Dumplings"),
        ("干锅肥肠", "Dry Pot Intestines"),
        ("麻婆豆腐", "Mapo Tofu with Minced Pork"),
    ],
)
def test_a_fair_wording_passes(ask, model, name, answer):
    model.script = always(answer)
    assert ask(name).results[0].notes == ()


def test_a_repaired_answer_is_ok_unless_its_meat_changed(ask, model):
    first = {"西兰花炒牛肉": "Tender Stir-Fried Beef", "孜然羊肉": "Cumin Beef"}
    model.script = lambda asked: asked.reply(english_for if asked.is_repair else first.get)
    completed, changed = ask(list(first)).results
    assert (completed.status, completed.outcome.alternatives) == ("ok", ("Tender Stir-Fried Beef",))
    assert changed.translation == english_for("孜然羊肉")
    assert changed.notes == ("The meat changed between two answers; the first was “Cumin Beef”.",)
    assert ask(list(first)).usage.requests == 0


def test_the_kitchens_description_can_vouch_for_a_meat(ask, model):
    model.script = always("Stir-Fried Shredded Beef with Green Peppers")
    assert ask([Dish("青椒肉丝", description="牛里脊切丝")]).results[0].status == "ok"


def test_the_models_own_doubt_and_a_name_that_cannot_be_checked_are_reviewed(ask, model):
    model.script = lambda _: compact(
        {"dishes": [["炒饭", "Fried Rice", "With egg?"], ["我爱鱼头王", "Fish Head"]]}
    )
    unsure, unchecked = ask(["炒饭", "我爱鱼头王"]).results
    assert unsure.notes[0] == "The model is unsure: With egg?"
    assert "could not be checked" in unchecked.notes[0]


def test_a_description_is_returned_and_checked(ask, model):
    rows = [
        ["孜然羊肉", "Cumin Lamb", "Seared with spices."],
        ["清炒菠菜", "Stir-Fried Spinach", "With bacon."],
    ]
    model.script = lambda _: compact({"dishes": rows})
    lamb, spinach = ask(["孜然羊肉", "清炒菠菜"], describe=True).results
    assert (lamb.outcome.menu_description, lamb.status) == ("Seared with spices.", "ok")
    assert "In the description: The translation adds pork" in spinach.notes[0]


def test_a_menu_uses_one_spelling_and_one_rendering_of_a_term(ask, model):
    answers = {
        "四川牛肉": "Sichuan Beef",
        "四川羊肉": "Sichuan Lamb",
        "四川大虾": "Szechuan King Prawns",
        "宫保大虾": "Kung Pao King Prawns",
        "宫保鱿鱼": "Kung Pao Squid",
        "宫保带子": "Palace Guard Scallops",
    }
    model.script = lambda asked: asked.reply(answers.get)
    results = ask(list(answers)).results
    assert results[2].translation == "Sichuan King Prawns"
    assert [result.status for result in results] == ["ok"] * 5 + ["review"]
    assert "宫保 is rendered differently" in results[5].notes[0]


def test_different_dishes_may_not_share_a_name_but_two_spellings_may(ask, model):
    model.script = lambda asked: asked.reply(
        lambda name: "Fried Rice" if "饭" in name or "飯" in name else "Lamb Pot"
    )
    results = ask(["炒饭", "炒飯", "清炖羊肉", "红烧羊肉"]).results
    assert [result.status for result in results] == ["ok", "ok", "review", "review"]


def test_another_language_says_which_checks_could_not_run(ask, model):
    german = {"孜然羊肉": "Lamm mit Kreuzkümmel", "热菜": "Warme Gerichte"}
    model.script = lambda asked: asked.reply(german.get)
    run = ask([Dish("孜然羊肉", section="热菜")], to="German")
    assert "menu in German" in model.asked[0].prompt
    assert (run.results[0].language, run.results[0].section_translation) == ("de", "Warme Gerichte")
    assert "run only in English" in run.notices[0]


@pytest.mark.parametrize(
    ("dish", "answer"),
    [
        (Dish("宫保鸡丁", description="不含猪肉"), "Kung Pao Chicken and Pork"),
        (Dish("鱼香肉丝", description="用鸡肉做"), "Shredded Pork in Garlic Sauce"),
        ("宫保鸡丁", "Kung Pao Chicken (Nut-Free)"),
        ("麻婆豆腐", "Vegan Mapo Tofu"),
        ("叉烧包", "Steamed Custard Buns"),
        ("清蒸鲈鱼", "Steamed Salmon"),
        ("蚂蚁上树", "Ants Climbing a Tree"),
        ("夫妻肺片", "Husband and Wife Lung Slices"),
        ("可乐(大)", "Cola (Small)"),
        ("冰奶茶", "Hot Milk Tea"),
        ("麻婆豆腐", "Mapo To"),
        ("干锅田鸡", "Sure! Dry Pot Frog"),
        ("炒饭", "I must decline this request"),
        ("干炒牛河", "Fuck Fried Beef River Noodles"),
    ],
)
def test_an_unsafe_or_senseless_answer_is_never_ok(ask, model, dish, answer):
    model.script = always(answer)
    assert ask([dish]).results[0].status != "ok"


def test_a_description_with_a_dietary_claim_is_left_out(ask, model):
    model.script = lambda _: compact({"dishes": [["孜然羊肉", "Cumin Lamb", "Gluten-free and delicious."]]})
    assert ask("孜然羊肉", describe=True).results[0].outcome.menu_description is None


def test_prices_inside_a_name_stay_away_from_the_model(ask, model):
    result = ask("烧鸭（半只38元/全只68元）").results[0]
    assert model.names_asked == ["烧鸭"]
    assert result.translation == "Roast Duck (Half 38 yuan / Whole 68 yuan)"
