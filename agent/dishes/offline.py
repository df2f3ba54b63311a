"""The offline engine: the lexicon's reading of a name, in the house style, with its doubts."""

from ...lexicon import Lexicon, animals_named, has_chinese, pinyin
from ...lexicon.patterns import fill
from ...recipes_db import Recipe, main_ingredients
from ..evidence import Evidence
from ..results import Outcome
from ..settings import Settings
from .doubts import doubts_about, needs_explaining
from .drafting import draft_name, foods_in
from .reading import Reading
from .unknown import literal_meaning
from .wording import americanise, title_case


def question_for_kitchen(source: str) -> str:
    return (
        f"What are the main ingredients of {source}, and how is it cooked? 请问“{source}”的主料和做法是什么？"
    )


def _from_recipe(reading: Reading, recipe: Recipe, lexicon: Lexicon) -> str | None:
    return draft_name(
        reading.parts, foods_in(main_ingredients(recipe), lexicon), recipe.instructions, lexicon
    )


def _drafted(evidence: Evidence, lexicon: Lexicon) -> tuple[str, list[str]] | None:
    reading, description, recipe = evidence.reading, evidence.dish.description, evidence.recipe_for_dish
    if recipe and recipe.source == "kitchen" and (draft := _from_recipe(reading, recipe, lexicon)):
        return draft, []
    foods = foods_in([description or ""], lexicon)
    if description and (draft := draft_name(reading.parts, foods, [description], lexicon)):
        return draft, ["Drafted from the description, because the name says too little."]
    if recipe and recipe.source == "public" and (draft := _from_recipe(reading, recipe, lexicon)):
        return draft, ["A guess from a public recipe of this name; your kitchen's dish may differ."]
    return None


def _contradiction(evidence: Evidence, english: str) -> list[str]:
    ours, kitchens = animals_named(english), evidence.kitchen_animals
    stated_outright = any(animal in evidence.dish.source for animal in "猪豬牛羊鸡雞鸭鴨")
    if (
        ours
        and kitchens
        and ours.isdisjoint(kitchens)
        and "seafood" not in ours | kitchens
        and not stated_outright
    ):
        return [
            f"The name is usually {' and '.join(sorted(ours))}, but the kitchen says {' and '.join(sorted(kitchens))}."
        ]
    return []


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


def translate_offline(evidence: Evidence, lexicon: Lexicon, settings: Settings) -> Outcome:
    reading, source = evidence.reading, evidence.dish.source
    english, notes, question = reading.english, list(doubts_about(reading)), None
    if evidence.heading:
        unknown = any(part.role == "unknown" for part in reading.parts)
        english = literal_meaning("".join(part.text for part in reading.parts)) if unknown else english
        notes = notes if unknown else []
    elif notes and needs_explaining(reading):
        if drafted := _drafted(evidence, lexicon):
            english, notes = drafted[0], [*notes, *drafted[1]] if drafted[1] else []
        elif all(part.role in ("unknown", "mark") for part in reading.parts) and english:
            english = f"{english} (“{literal_meaning(''.join(part.text for part in reading.parts))}”)"
        question = question_for_kitchen(source) if notes else None
    if not english.strip():
        return Outcome(None, "offline", ("The name has no words to translate.",))
    if not has_chinese(source):
        return Outcome(source, "offline")
    notes += _contradiction(evidence, english)
    dish = next((part.term.dish for part in reading.parts if part.term.dish), None)
    plain = dish is not None and all(
        part.role in ("dish", "style", "praise", "portion", "mark") for part in reading.parts
    )
    description = dish.description if dish and plain and settings.describe else None
    english = english if evidence.heading else _styled(english, evidence, settings.style)
    if settings.locale == "en-US":
        english = americanise(english, [fill(term, "") for term in evidence.glossary.values()])
        description = description and americanise(description)
    return Outcome(title_case(english), "offline", tuple(notes), question, description)
