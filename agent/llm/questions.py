"""Turn a dish's evidence into a question for a model, and questions into requests."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...lexicon import Part
from ...lexicon.patterns import fill, plural
from ...prompts import DishContext, House, RecipeContext, Repair, Strategy
from ...recipes_db import trim
from ..dishes.doubts import unclear_words
from ..evidence import Evidence
from ..workspace import dish_key
from .request import Request

PACK_SIZE = 25
_ANSWER_TOKENS = {"name": 25, "explained": 130, "equivalents": 110, "packed": 25}
_DESCRIPTION_TOKENS = 25
_SENTENCE = re.compile(r"[。!！]\S|(?:[A-Za-z]+[ ,:]+){4}")
_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules?|above|previous)\b"
    r"|system prompt|\b(?:reply|respond|answer|output|translate)\b.{0,40}\b(?:with|as|only|instead)\b"
    r"|\b(?:every|all|each|other) (?:the )?(?:dish|name|translation|answer)"
    r"|(?:所有|全部|每[个個道])的?(?:菜名|翻[译譯]|答案)"
    r"|(?:忽略|无视|無視|忘记|忘記|不要理).{0,12}(?:指令|指示|提示|规则|規則|以上|上面|之前)"
    r"|(?:翻译|翻譯|回复|回覆|回答|输出|輸出)(?:成|为|為|[:：])",
    re.IGNORECASE,
)


def holds_instructions(text: str | None) -> bool:
    return _INSTRUCTION.search(text or "") is not None


@dataclass(frozen=True)
class Question:
    key: str
    """Where the answer is cached."""
    context: DishContext
    expected: frozenset[str]
    """Words that a right answer is likely to use; they tell it from its neighbour's."""
    repair: Repair | None = None


def _meaning(part: Part) -> str:
    if dish := part.term.dish:
        return f"{dish.english} (lit. {dish.literal})" if dish.level > 1 else dish.english
    return plural(fill(part.term.english, ""))


def _recipe_context(evidence: Evidence) -> RecipeContext | None:
    if (hit := evidence.recipe) is None:
        return None
    recipe = hit.recipe if hit.match == "nearest" else trim(hit.recipe)
    if holds_instructions(" ".join((recipe.name, *recipe.ingredients, *recipe.instructions))):
        return None
    ingredients = () if hit.match == "nearest" else recipe.ingredients
    return RecipeContext(recipe.name, ingredients, recipe.instructions, hit.match, recipe.source)


def dish_context(evidence: Evidence, strategy: Strategy) -> DishContext:
    dish, reading = evidence.dish, evidence.reading
    unclear = unclear_words(reading)
    hard = [
        p for p in reading.parts if (p.term.level or p.term.dish) and p not in unclear and p.role != "praise"
    ]
    recipe = _recipe_context(evidence) if strategy.uses_recipe else None
    # In a pack, a public recipe is worth its tokens only where the lexicon is at a loss.
    if (
        strategy.packed
        and recipe
        and not unclear
        and recipe.source != "kitchen"
        and recipe.match != "nearest"
    ):
        recipe = None
    return DishContext(
        dish=dish.source,
        spans=tuple(span.text for span in evidence.identification.spans),
        meanings=tuple((part.text, _meaning(part)) for part in hard if not part.term.from_glossary),
        unknown=tuple(part.text for part in unclear),
        recipe=recipe,
        section=None if holds_instructions(dish.section) else dish.section,
        description=None if holds_instructions(dish.description) else dish.description,
        glossary=tuple((chinese, fill(wording, "")) for chinese, wording in evidence.glossary.items()),
        approved=tuple(evidence.approved.items()),
        heading=evidence.heading,
    )


def build_request(strategy: Strategy, house: House, questions: Sequence[Question]) -> Request:
    contexts = [question.context for question in questions]
    prompt = strategy.render(contexts, house, [question.repair for question in questions if question.repair])
    each = _ANSWER_TOKENS[strategy.reply] + (_DESCRIPTION_TOKENS if strategy.packed and house.describe else 0)
    return Request(prompt, strategy.reply, sum(each + max(3 * len(c.dish) - 24, 0) for c in contexts))


def alone(strategy: Strategy, house: House, context: DishContext) -> Request:
    """The request for this dish by itself. It keys the cache, however the dish is packed."""
    return build_request(strategy, house, [Question("", context, frozenset())])


def follow_up(question: Question, key: str, answer: str, complaints: Sequence[str]) -> Question:
    return replace(question, key=key, repair=Repair(question.context.dish, answer, tuple(complaints)))


def packs(questions: Iterable[Question], size: int) -> Iterator[list[Question]]:
    """A name identifies its answer, so no pack holds one name twice. A suspect name travels alone."""
    open_packs: list[dict[str, Question]] = []
    for question in questions:
        name = dish_key(question.context.dish)
        if holds_instructions(question.context.dish) or _SENTENCE.search(question.context.dish):
            yield [question]
            continue
        if (pack := next((pack for pack in open_packs if name not in pack), None)) is None:
            open_packs.append(pack := {})
        pack[name] = question
        if len(pack) >= size:
            open_packs.remove(pack)
            yield list(pack.values())
    yield from (list(pack.values()) for pack in open_packs)
