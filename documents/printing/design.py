"""The choices that shape a printed menu."""

from dataclasses import dataclass
from pathlib import Path

from ..records import InputError

PAPERS = ("A4", "Letter")
TEMPLATE = Path(__file__).parent / "menu.html.j2"


@dataclass(frozen=True, kw_only=True)
class Design:
    title: str | None = None
    paper: str = "A4"
    pinyin: bool = False
    template: Path | None = None

    def __post_init__(self) -> None:
        paper = self.paper.title()
        if paper not in PAPERS:
            raise InputError(f"{self.paper!r} is not a known paper; choose {', '.join(PAPERS)}.")
        object.__setattr__(self, "paper", paper)
        object.__setattr__(self, "template", self.template and Path(self.template))
