"""The model engine: ask, check, complain once, and say what is still in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...lexicon import animals_named
from ...lexicon.patterns import fill
from ...prompts import House, load_strategy
from ..dishes.checks import complaints, expected_words, fit_to_print, reservations
from ..dishes.consistency import menu_complaints, with_one_spelling
from ..dishes.doubts import needs_explaining
from ..dishes.meat_check import meat_complaints
from ..dishes.offline import question_for_kitchen
from ..evidence import Evidence
from ..results import Outcome, Progress
from ..settings import Settings
from ..workspace import Workspace, dish_key
from .asking import Asker, save_answers
from .models import Models
from .questions import Question, alone, dish_context, follow_up, holds_instructions
from .replies import Answer
from .request import digest


class ModelEngine:
    def __init__(self, model: str, settings: Settings, workspace: Workspace, models: Models) -> None:
        self._settings = settings
        self.strategy = load_strategy(settings.strategy, settings.home)
        locale = settings.locale if settings.to == "en" else None
        house = House(settings.language, locale, settings.style, settings.describe)
        self.asker = Asker(
            models.client(model), self.strategy, house, workspace, settings.concurrency, settings.refresh
        )
        self._name = f"{model} ({Path(self.strategy.name).name})"

    def prompt(self, evidence: Evidence) -> str:
        return alone(self.strategy, self.asker.house, dish_context(evidence, self.strategy)).prompt

    def question(self, evidence: Evidence) -> Question:
        context = dish_context(evidence, self.strategy)
        # A new approval must not rename or recharge the dishes that resemble it, so examples are not in the key.
        # An answer that saw them is their restaurant's alone.
        key = self.asker.client.key(alone(self.strategy, self.asker.house, replace(context, approved=())))
        if self._settings.restaurant and not self.asker.cached(key):
            private = digest(key, dish_key(self._settings.restaurant))
            key = private if context.approved or self.asker.cached(private) else key
        return Question(key, context, expected_words(evidence) if self._settings.to == "en" else frozenset())

    def translate(self, dishes: Sequence[Evidence], progress: Progress) -> list[Outcome]:
        questions = [self.question(evidence) for evidence in dishes]
        known = {q.key: answer for q in questions if (answer := self.asker.cached(q.key))}
        replies = known | self.asker.ask(
            (q for q in questions if q.key not in known), "Translating", progress
        )
        first = {at: reply for at, q in enumerate(questions) if isinstance(reply := replies[q.key], Answer)}
        if self._settings.checks:
            fresh = {at for at in first if questions[at].key not in known}
            second = (
                self._second_answers(dishes, questions, first, fresh, progress)
                if self._settings.repair
                else {}
            )
            final = self._harmonised(dishes, first | second)
            doubts = self._across_menu(dishes, final)
            outcomes = {
                at: self._checked(dishes[at], answer, first[at] if at in second else None, doubts.get(at, []))
                for at, answer in final.items()
            }
        else:
            outcomes = {at: self._unchecked(answer) for at, answer in first.items()}
        return [
            outcomes.get(at) or Outcome(None, self._name, (str(replies[q.key]),))
            for at, q in enumerate(questions)
        ]

    def _unchecked(self, answer: Answer) -> Outcome:
        return Outcome(
            answer.translation,
            self._name,
            menu_description=answer.description,
            candidates=answer.candidates,
            choice=answer.choice,
            explanation=answer.explanation,
            sent=answer.sent,
            effort=answer.effort,
        )

    def _across_menu(self, dishes: Sequence[Evidence], answers: dict[int, Answer]) -> dict[int, list[str]]:
        places = [at for at in answers if not dishes[at].heading]
        found = menu_complaints([(dishes[at], answers[at].translation) for at in places], self._settings.to)
        return {places[position]: said for position, said in found.items()}

    def _second_answers(
        self,
        dishes: Sequence[Evidence],
        questions: Sequence[Question],
        first: dict[int, Answer],
        fresh: set[int],
        progress: Progress,
    ) -> dict[int, Answer]:
        """An answer is questioned only once, so its successor is keyed on it and not on the complaint."""
        second: dict[int, Answer] = {}
        follow_ups: dict[int, Question] = {}
        across = self._across_menu(dishes, self._harmonised(dishes, first))
        for at, answer in first.items():
            key = digest(questions[at].key, answer.translation)
            if cached := self.asker.cached(key):
                second[at] = cached
            # A new dish must not cost a call for an old one that it happens to clash with.
            elif not answer.from_batch and (
                said := self._complaints(dishes[at], answer) + (across.get(at, []) if at in fresh else [])
            ):
                follow_ups[at] = follow_up(questions[at], key, answer.translation, said)
        replies = self.asker.ask(follow_ups.values(), "Asking again", progress)
        for at, question in follow_ups.items():
            if isinstance(reply := replies[question.key], Answer):
                second[at] = reply
            elif not self.asker.client.stopped:
                # The model had its chance; without this, every rerun would pay to ask again.
                save_answers(self.asker.workspace, {question.key: replace(first[at], effort=(0, 0, 0))})
        return second

    def _harmonised(self, dishes: Sequence[Evidence], answers: dict[int, Answer]) -> dict[int, Answer]:
        if self._settings.to != "en":
            return answers
        house = [fill(wording, "") for evidence in dishes for wording in evidence.glossary.values()]
        spelt = with_one_spelling([answer.translation for answer in answers.values()], house)
        return {
            at: replace(answer, translation=text)
            for (at, answer), text in zip(answers.items(), spelt, strict=True)
        }

    def _complaints(self, evidence: Evidence, answer: Answer) -> list[str]:
        found = complaints(evidence, answer.translation, self._settings.to)
        if answer.description and self._settings.to == "en":
            together = meat_complaints(evidence, f"{answer.translation}. {answer.description}")
            found += (f"In the description: {said}" for said in together if said not in found)
        return found

    def _checked(
        self, evidence: Evidence, answer: Answer, earlier: Answer | None, across: list[str]
    ) -> Outcome:
        source, translation = evidence.dish.source, answer.translation
        notes = (
            self._complaints(evidence, answer)
            + across
            + reservations(evidence, translation, self._settings.to)
        )
        changed = earlier is not None and earlier.translation.casefold() != translation.casefold()
        if (
            earlier
            and animals_named(earlier.translation) - animals_named(translation)
            and self._settings.to == "en"
        ):
            notes.append(f"The meat changed between two answers; the first was “{earlier.translation}”.")
        if doubt := answer.doubt or (earlier and earlier.doubt):
            notes.append(f"The model is unsure: {doubt}")
        guessed = not evidence.heading and needs_explaining(evidence.reading) and not evidence.kitchen_says
        if guessed:
            notes.append("The lexicon does not understand this name, so the answer could not be checked.")
        if holds_instructions(source):
            notes.append("The name seems to hold instructions.")
        return replace(
            self._unchecked(answer),
            notes=tuple(notes),
            menu_description=answer.description
            if fit_to_print(evidence, answer.description or "", self._settings.to)
            else None,
            question=question_for_kitchen(source) if guessed or doubt else None,
            alternatives=(earlier.translation,) if earlier and changed else (),
            effort=[
                sum(spent)
                for spent in zip(answer.effort, *([earlier.effort] if earlier else []), strict=True)
            ],
        )
