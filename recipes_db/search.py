"""The careful search: this dish's recipes, or failing those the recipes that share its CSI."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ..lexicon import load_lexicon, normalise
from .names import exact_key, name_keys, with_other_spellings
from .records import Entry, Hit
from .relevance import adds_no_meat, ingredients_fit, label_fits, shares_span, title_fits
from .shelves import Shelf
from .title_index import LABEL_DISTANCE

# Each kind of hit scores within one point above its floor, so that scores fall as ranks do.
_FLOORS = {
    ("dish", "kitchen"): 4,
    ("dish", "public"): 3,
    ("dish", "starter"): 2,
    ("csi", "kitchen"): 1,
    ("csi", "public"): 0,
}
_RECIPES_TRIED_PER_DISH = 3


def find(shelves: Sequence[Shelf], name: str, spans: Sequence[str]) -> Iterator[Hit]:
    """Hits, best first. Each is checked only when it is asked for."""
    keys = with_other_spellings(name_keys(normalise(name)))
    seen: set[Entry] = set()
    for shelf in shelves:
        yield from _same_dish(shelf, name, keys, seen)
    if seen:
        return
    yield from _starter(name, keys)
    span_keys = [key for key in dict.fromkeys(map(exact_key, spans)) if len(key) > 1]
    for shelf in shelves:
        yield from _same_csi(shelf, name, span_keys, seen)


def _same_dish(shelf: Shelf, name: str, keys: Sequence[str], seen: set[Entry]) -> Iterator[Hit]:
    for place, key in enumerate(keys):
        for entry, distance in shelf.with_key(key):
            if entry not in seen and _is_that_dish(shelf, name, entry, distance):
                seen.add(entry)
                closeness = 1 / (1 + place + distance / (LABEL_DISTANCE + 1))
                yield Hit(entry.recipe(shelf.source), _FLOORS["dish", shelf.source] + closeness, "dish")


def _is_that_dish(shelf: Shelf, name: str, entry: Entry, distance: int) -> bool:
    if distance == LABEL_DISTANCE and not label_fits(entry):
        return False
    # A kitchen knows what goes into its own dish, whatever the name suggests.
    return title_fits(name, entry.name) and (shelf.source == "kitchen" or ingredients_fit(name, entry))


def _starter(name: str, keys: Sequence[str]) -> Iterator[Hit]:
    dishes = load_lexicon().dishes
    key = next((key for key in keys if key in dishes), None)
    if key and title_fits(name, key):
        dish = dishes[key]
        entry = Entry(key, dish.ingredients.replace(",", "\n"), dish.method, dish.description, "lexicon")
        yield Hit(entry.recipe("starter"), _FLOORS["dish", "starter"] + 1.0, "dish")


def _same_csi(shelf: Shelf, name: str, spans: Sequence[str], seen: set[Entry]) -> Iterator[Hit]:
    """One recipe for each dish that has a span, those with the likest names first."""
    name_key = exact_key(name)
    characters = set(name_key)
    likeness = {
        key: len(characters.intersection(key)) / len(characters.union(key))
        for span in spans
        for key in shelf.keys_with(span, name_key)
    }
    for key in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if not (title_fits(name, key) and any(shares_span(name_key, key, span) for span in spans)):
            continue
        for entry, _ in islice(shelf.with_key(key), _RECIPES_TRIED_PER_DISH):
            if entry not in seen and adds_no_meat(name, entry) and title_fits(name, entry.name):
                seen.add(entry)
                yield Hit(entry.recipe(shelf.source), _FLOORS["csi", shelf.source] + likeness[key], "csi")
                break
