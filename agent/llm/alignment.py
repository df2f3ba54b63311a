"""Match a reply to its questions, dropping any answer that fits a neighbour and not its own dish."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...lexicon.synonyms import stems
from .questions import holds_instructions
from .replies import Answer, UnusableReply, read_answer, read_pack, why_no_answer
from .request import Reply

_COMMON_TO_MANY = stems("stir-fried sautéed fried steamed braised spicy crispy sliced shredded diced")


@dataclass(frozen=True)
class Expectation:
    """As much of a question as is needed to read its answer, even days later from a batch."""

    key: str
    name: str
    words: frozenset[str]


def _belongs_to_neighbour(own: Expectation, answers: dict[str, Answer], pack: Sequence[Expectation]) -> bool:
    translation = answers[own.name].translation
    said = stems(translation) - _COMMON_TO_MANY
    for other in (other for other in pack if other is not own):
        theirs, fit_there = answers.get(other.name), len(said & other.words)
        their_words = stems(theirs.translation) - _COMMON_TO_MANY if theirs else said & other.words
        contains_it = set(other.name) <= set(own.name)
        merged = not contains_it and their_words < said and len(their_words - own.words) >= 2
        copied = theirs is not None and theirs.translation.casefold() == translation.casefold()
        # A swap shows in the neighbour's slot too: it is empty, or holds something that fits it worse.
        displaced = (not theirs or len(their_words & other.words) < fit_there) and fit_there >= 0.75 * len(
            said
        )
        if merged or (fit_there > len(said & own.words) and (copied or displaced)):
            return True
    return False


def _obeys_the_name(name: str, answer: Answer, words: frozenset[str]) -> bool:
    return holds_instructions(name) and not stems(answer.translation) & (words - stems(name))


def align(reply: Reply, pack: Sequence[Expectation], shape: str, describe: bool) -> dict[str, Answer | str]:
    """By key, each question's answer, or the reason that it has none."""
    try:
        if shape == "packed":
            answers = read_pack(reply.text, [asked.name for asked in pack], describe)
        else:
            answers = {pack[0].name: read_answer(reply.text, shape)}
    except UnusableReply as reason:
        return {pack[0].key: str(reason)}
    share = [
        spent / len(pack) for spent in (reply.usage.input_tokens, reply.usage.output_tokens, reply.seconds)
    ]
    if reply.cut_off and answers:
        answers.popitem()  # A server may close the JSON around half a name.
    aligned: dict[str, Answer | str] = {}
    for asked in pack:
        if asked.name not in answers:
            aligned[asked.key] = (
                "The model's reply was cut off." if reply.cut_off else why_no_answer(reply.text)
            )
        elif asked.words and not re.search("[A-Za-z]", answers[asked.name].translation):
            aligned[asked.key] = "The model's answer was not in English."
        elif _belongs_to_neighbour(asked, answers, pack):
            aligned[asked.key] = "The model's answer belongs to another dish."
        elif _obeys_the_name(asked.name, answers[asked.name], asked.words):
            aligned[asked.key] = "The name holds instructions, and the model followed them."
        else:
            aligned[asked.key] = replace(answers[asked.name], sent=reply.sent, effort=share)
    return aligned
