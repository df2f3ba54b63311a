"""What a person says that a photo or a page really reads. It belongs to that one menu, as its prices do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from pydantic import BaseModel, ConfigDict, Field

from ...documents import Dish, Menu
from .approvals import EditConflict
from .database import Workspace


class Reading(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    source: str = Field(min_length=1, max_length=200)
    price: str | None = Field(default=None, max_length=100)
    omitted: bool = Field(default=False, description="It is no dish, and is left out of downloads.")

    def applied_to(self, dish: Dish) -> Dish:
        """A person has now read it, so nothing about the reading is in doubt."""
        return replace(dish, source=self.source, price=self.price or None, doubts=())


def corrections(workspace: Workspace, menu_id: int) -> dict[int, Reading]:
    rows = workspace.query("SELECT row, reading FROM corrections WHERE menu = ?", (menu_id,))
    return {row: Reading.model_validate_json(reading) for row, reading in rows}


def correct(workspace: Workspace, menu_id: int, row: int, reading: Reading, seen: Reading | None) -> None:
    """`seen` is the reading that the person was looking at. Any other correction is never overwritten."""
    with workspace.transaction() as connection:
        current = corrections(workspace, menu_id).get(row)
        if current not in (None, seen, reading):
            raise EditConflict("Somebody has just corrected this dish; look at that, then try again.")
        connection.execute(
            "INSERT OR REPLACE INTO corrections VALUES (?, ?, ?)", (menu_id, row, reading.model_dump_json())
        )


def corrected(menus: Sequence[Menu], readings: Mapping[int, Reading], *, omitting: bool) -> list[Menu]:
    rows = count()

    def dishes(menu: Menu) -> Iterator[Dish]:
        for dish in menu.dishes:
            if (reading := readings.get(next(rows))) is None:
                yield dish
            elif not (omitting and reading.omitted):
                yield reading.applied_to(dish)

    return [replace(menu, dishes=tuple(dishes(menu))) for menu in menus]
