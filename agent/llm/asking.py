"""Get answers to many questions at once, paying only for those that the workspace lacks."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from dataclasses import asdict, dataclass

from ...prompts import House, Strategy
from ..results import Progress
from ..workspace import Workspace
from .alignment import Expectation, align
from .budget import RunStopped
from .client import CallFailed, Client
from .questions import PACK_SIZE, Question, build_request, packs
from .replies import Answer

_FRUITLESS_ROUNDS_AT_FIRST, _FRUITLESS_ROUNDS_LATER = 3, 5
_GRACE_AFTER_INTERRUPT = 3.0


def save_answers(workspace: Workspace, aligned: Mapping[str, Answer | str]) -> None:
    if answers := {key: asdict(answer) for key, answer in aligned.items() if isinstance(answer, Answer)}:
        workspace.remember("answer", answers)


def expectations(pack: Sequence[Question]) -> list[Expectation]:
    return [Expectation(question.key, question.context.dish, question.expected) for question in pack]


@dataclass(frozen=True)
class Asker:
    client: Client
    strategy: Strategy
    house: House
    workspace: Workspace
    concurrency: int
    refresh: bool

    def cached(self, key: str) -> Answer | None:
        stored = None if self.refresh else self.workspace.cached("answer", key)
        return stored and Answer(**stored)

    def packs(self, questions: Iterable[Question], size: int = PACK_SIZE) -> list[list[Question]]:
        return list(packs(questions, size if self.strategy.packed else 1))

    def ask(self, questions: Iterable[Question], stage: str, progress: Progress) -> dict[str, Answer | str]:
        """By key, an answer or the reason for none. Dishes left unanswered are asked again in smaller packs."""
        waiting = {question.key: question for question in questions}
        results: dict[str, Answer | str] = {}
        total, size, fruitless = len(waiting), PACK_SIZE, 0
        while waiting and not self.client.stopped:
            before = len(waiting)
            progress(stage, total - before, total)
            for aligned in self._round(self.packs(waiting.values(), size)):
                results |= aligned
                for key in (key for key, answer in aligned.items() if isinstance(answer, Answer)):
                    del waiting[key]
                progress(stage, total - len(waiting), total)
            fruitless = fruitless + 1 if len(waiting) == before else 0
            if fruitless >= (_FRUITLESS_ROUNDS_LATER if len(waiting) < total else _FRUITLESS_ROUNDS_AT_FIRST):
                break
            size = max(size // 2, 1)
        return dict.fromkeys(waiting, f"Not asked. {self.client.stopped}") | results

    def _round(self, packed: Sequence[Sequence[Question]]) -> Iterable[dict[str, Answer | str]]:
        _ = self.client.facts  # Loads LiteLLM, and refuses an unknown model, before any thread starts.
        self.workspace.check_room()
        pool = ThreadPoolExecutor(self.concurrency)
        futures = [pool.submit(self._ask_pack, pack) for pack in packed]
        try:
            for future in as_completed(futures):
                yield future.result()
        except BaseException:
            self.client.stop("The run was interrupted.")
            # Replies on their way are already paid for; each worker saves its own.
            wait([future for future in futures if not future.cancel()], _GRACE_AFTER_INTERRUPT)
            raise
        finally:
            pool.shutdown(wait=False)

    def _ask_pack(self, pack: Sequence[Question]) -> dict[str, Answer | str]:
        if self.client.stopped:
            return {}
        try:
            reply = self.client.send(build_request(self.strategy, self.house, pack))
        except RunStopped:
            return {}
        except CallFailed as failure:
            return {question.key: str(failure) for question in pack}
        aligned = align(reply, expectations(pack), self.strategy.reply, self.house.describe)
        save_answers(self.workspace, aligned)
        return aligned
