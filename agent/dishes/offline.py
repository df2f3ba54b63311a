"""The offline engine: the lexicon's reading of a name, in the house style, with its doubts."""

from ...lexicon import Lexicon, has_chinese, pinyin
from ...lexicon.patterns import fill
from ...recipes_db import Recipe, main_ingredients
from ..evidence import Evidence
from ..results import Outcome
from ..settings import Settings
from .doubts import doubts_about, needs_explaining
from .drafting import draft_name, foods_in
from .reading import MENU_ITEMS, Reading
from .unknown import literal_meaning, romanised
from .wording import americanise, title_case


def question_for_kitchen(source: str) -> str:
    return (
        f"What are the main ingredients of {source}, and how is it cooked? 请问“{source}”的主料和做法是什么？"
    )


def _from_recipe(reading: Reading, recipe: Recipe, lexicon: Lexicon) -> str | None:
    return draft_name(
        reading.parts, foods_in(main_ingredients(recipe), lexicon), recipe.instructions, lexicon
    )


def _drafted(evidence: Evidence, lexicon: Lexicon) -> tuple[str, str | None] | None:
    """A draft, and why it is only a guess if it is one."""
    reading, description, recipe = evidence.reading, evidence.affirmed_description, evidence.recipe_for_dish
    if recipe and recipe.source == "kitchen" and (draft := _from_recipe(reading, recipe, lexicon)):
        return draft, None
    foods = foods_in([description], lexicon)
    if description and (draft := draft_name(reading.parts, foods, [description], lexicon)):
        return draft, "Drafted from the description, because the name says too little."
    if recipe and recipe.source == "public" and (draft := _from_recipe(reading, recipe, lexicon)):
        return draft, "A guess from a public recipe of this name; your kitchen's dish may differ."
    return None


def _styled(english: str, evidence: Evidence, style: str) -> str:
    parts = [part for clause in evidence.reading.clauses for part in clause]
    chinese = " ".join(part.text for part in parts if part.role not in ("portion", "quantity", "mark"))
    if style == "pinyin" and has_chinese(chinese):
        name = pinyin(chinese, tones=False)
    elif style == "traditional":
        name = next((p.term.dish.literal for p in parts if p.term.dish and p.term.level > 1), english)
    else:
        return english
    if name.lower() in english.lower():
        return english
    gloss, _, aside = english.partition(" (")
    return f"{name} ({gloss}{', ' + aside if aside else ')'}"


def _heading(reading: Reading) -> tuple[str, list[str]]:
    """A heading need not name food. A playful one is left in pinyin, with whatever food it does name."""
    unknown = [part.text for part in reading.parts if part.role == "unknown"]
    if unknown and not any(part.role in MENU_ITEMS and len(part.text) > 1 for part in reading.parts):
        text = "".join(part.text for part in reading.parts)
        return literal_meaning(text) or romanised(text), [f"{text} is not in the lexicon."]
    return reading.english, [f"{text} is not in the lexicon." for text in unknown]


def _dish(evidence: Evidence, lexicon: Lexicon) -> tuple[str, list[str]]:
    reading = evidence.reading
    english, notes = reading.english, list(dict.fromkeys(doubts_about(reading)))
    if notes and needs_explaining(reading):
        if drafted := _drafted(evidence, lexicon):
            english, doubt = drafted
            notes = [*notes, doubt] if doubt else []
        elif len(reading.parts) == 1 and reading.parts[0].role == "unknown":
            literal = literal_meaning(reading.parts[0].text)
            english += f" (“{literal}”)" if literal and literal != english else ""
    return english, notes


def _description(reading: Reading) -> str | None:
    """An established dish's own, unless the name changes the dish."""
    dish = next((part.term.dish for part in reading.parts if part.term.dish), None)
    unchanged = all(
        part.role in ("dish", "praise", "portion", "mark") or part.text == "招牌" for part in reading.parts
    )
    return dish.description if dish and unchanged else None


def translate_offline(evidence: Evidence, lexicon: Lexicon, settings: Settings) -> Outcome:
    reading, source = evidence.reading, evidence.dish.source
    if not has_chinese(source) and any(map(str.isalnum, source)):
        return Outcome(source, "offline")
    english, notes = _heading(reading) if evidence.heading else _dish(evidence, lexicon)
    if not english.strip():
        return Outcome(None, "offline", ("The name has no words to translate.",))
    english = english if evidence.heading else _styled(english, evidence, settings.style)
    description = _description(reading) if settings.describe else None
    if settings.locale == "en-US":
        english = americanise(english, [fill(term, "") for term in evidence.glossary.values()])
        description = description and americanise(description)
    question = question_for_kitchen(source) if notes and needs_explaining(reading) else None
    return Outcome(title_case(english), "offline", tuple(notes), question, description)
