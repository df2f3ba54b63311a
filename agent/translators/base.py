"""What every translator takes and gives."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from ..entities.graph.items import Item
    from ..languages import Language
    from ..service import Service

DEFAULT_NMT = "facebook/nllb-200-distilled-600M"
SERVICES = ("google", "deepl")
MOST_KNOWLEDGE = 3


class Knowledge(NamedTuple):
    """A name in both languages."""

    source: str
    target: str
    passage: str = ""
    """Its "name: description", if it is from the graph."""

    @classmethod
    def of(cls, item: "Item", source: "Language", target: "Language") -> "Knowledge | None":
        here, there = item.name(source), item.name(target)
        return cls(here, there, item.passage(source)) if here and there else None


class Segment(NamedTuple):
    """One sentence."""

    text: str
    knowledge: tuple[Knowledge, ...] = ()


class Draft(NamedTuple):
    text: str | None
    notes: tuple[str, ...] = ()
    """The reasons to doubt it, or for having none."""


class Translator:
    """Bound to one pair of languages; making one refuses a pair that it lacks."""

    name: str
    identity: str
    """Differs whenever its translations may."""
    service: "Service | None" = None
    reads: Literal["nothing", "names", "graph"] = "nothing"
    """The knowledge that it can use: none, any name in the sentence, or what KG-MT's retriever gives."""

    def translate(self, segments: Sequence[Segment]) -> list[Draft]:
        raise NotImplementedError

    def unknown(self, text: str) -> str:
        """The characters that it cannot represent."""
        return ""

    @property
    def stopped(self) -> str | None:
        """Why it can translate no more in this run."""
        return None
