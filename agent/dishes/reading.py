"""Read a whole name: its lucky title, brackets, choices, portions and unknown words, around its clauses."""

import re
from dataclasses import dataclass

from ...lexicon import (
    FOODS,
    HEADS,
    INGREDIENTS,
    MODIFIERS,
    Lexicon,
    Part,
    Term,
    load_lexicon,
    normalise,
    parse,
    split_terms,
)
from ...lexicon.compounds import join_compounds
from ...lexicon.misspellings import find_misspelling
from ...lexicon.patterns import fill, plural
from .clause import realise, reworded
from .quantities import describe_quantity
from .unknown import read_unknown

MENU_ITEMS = FOODS | {"section", "sundry"}

_OPENING, _CLOSING = "([【〔{<", ")]】〕}>"
_SEPARATORS = {"+": " + ", "、": ", ", ",": ", ", ";": "; ", ":": ": ", "/": " / ", "|": " / "}
_TITLE_ENDS = "-—–~·:•"
_IDIOM_LENGTH = 4
_UNCOUNTED = re.compile(r"(?:[s)}hy]|rice|congee|ice|milk|fun|mein|sum|mai|bao|i|udon|ramen|pasta|water)$")


@dataclass(frozen=True)
class Reading:
    english: str
    words: tuple[Part, ...]
    """The lexicon's words that the English speaks for."""
    parts: tuple[Part, ...]
    """The same, joined into compounds."""
    clauses: tuple[tuple[Part, ...], ...]
    """The parts of each dish named outside brackets."""
    mended: tuple[str, str] | None = None
    """A misspelt word, and what it was taken for."""


def _without_lucky_title(parts: list[Part]) -> list[Part]:
    """年年有余-清蒸鲈鱼: the greeting before the dash is not food, even when it mentions some."""
    at = next((at for at, part in enumerate(parts) if part.role == "mark" and part.text in _TITLE_ENDS), 0)
    title, dish = parts[:at], parts[at + 1 :]
    is_idiom = len("".join(part.text for part in title).strip()) == _IDIOM_LENGTH
    figurative = any(part.role in ("unknown", "praise") or part.term.level >= 2 for part in title)
    return (
        dish
        if is_idiom and figurative and any(part.role in MENU_ITEMS | MODIFIERS for part in dish)
        else parts
    )


def _split_brackets(parts: list[Part]) -> tuple[list[Part], list[list[Part]]]:
    outside: list[Part] = []
    brackets: list[list[Part]] = []
    depth = 0
    for part in parts:
        if part.role == "mark" and part.text in _OPENING:
            brackets += [[]] * (depth == 0)
            depth += 1
        elif part.role == "mark" and part.text in _CLOSING:
            depth = max(depth - 1, 0)
        else:
            (brackets[-1] if depth else outside).append(part)
    return outside, brackets


def _completed(short: Part, full: Part, lexicon: Lexicon) -> Part:
    """The first choice in 红/绿茶 borrows the second's last character."""
    for keep in range(1, len(full.text)):
        for term in lexicon.terms.get(short.text + full.text[keep:], ()):
            if term.role == full.role and short.role != full.role:
                return short._replace(term=term)
    return short


def _either(first: Part, second: Part) -> Part | None:
    one, other = first.term.english, second.term.english
    if first.role in INGREDIENTS and second.role in INGREDIENTS:
        return reworded(first, f"{one} or {other}")
    if first.role == second.role == "quantity":
        return reworded(first, f"{describe_quantity(one)} / {describe_quantity(other)}", "portion")
    if first.role != second.role or first.role == "dish":
        return None
    if one.endswith(" {}") and other.endswith(" {}"):
        return reworded(first, f"{one.removesuffix(' {}')} or {other}")
    if one.startswith("{} ") and other.startswith("{} "):
        return reworded(first, f"{one} or {fill(other, '')}")
    return None


def _offers_half_a_dish(parts: list[Part]) -> bool:
    """In 青椒/酸辣土豆丝 the choice is 青椒 or 酸辣, though 酸辣土豆丝 is a dish by itself."""
    if len(parts) < 3 or parts[1].text != "/" or parts[2].role != "dish" or parts[0].role in HEADS:
        return False
    opening, *rest = parse(parts[2].text, load_lexicon().without_dishes)
    return opening.role in MODIFIERS and bool(rest) and all(part.role in MENU_ITEMS for part in rest)


def _resolve_choices(parts: list[Part], lexicon: Lexicon) -> tuple[list[Part], list[list[Part]]]:
    """Fold "A/B" into one part where English can, or else move the choice into brackets."""
    resolved: list[Part] = []
    moved: list[list[Part]] = []
    for at, part in enumerate(parts):
        if len(resolved) < 2 or resolved[-1].text != "/" or part.role in ("mark", "latin", "unknown"):
            resolved.append(part)
            continue
        first = _completed(resolved[-2], part, lexicon)
        both_whole = (
            len(resolved) > 2
            and at + 1 < len(parts)
            and first.role in MENU_ITEMS
            and parts[-1].role in MENU_ITEMS
        )
        if not (both_whole and first.role == parts[-1].role) and (either := _either(first, part)):
            resolved[-2:] = [either]
        elif (
            len(resolved) == 2
            and at + 1 < len(parts)
            and first.role not in HEADS
            and MODIFIERS & {first.role, part.role}
        ):
            moved.append([*resolved, part])
            resolved.clear()
        else:
            resolved.append(part)
    return resolved, moved


def _in_grammar_roles(parts: list[Part]) -> list[Part]:
    """Give headings, Latin text and unknown words a role that a clause can place."""
    placed: list[Part] = []
    for at, part in enumerate(parts):
        english, is_last = part.term.english, not any(later.role in MENU_ITEMS for later in parts[at + 1 :])
        if part.role in ("section", "sundry"):
            if english != "dishes" or not placed or placed[-1].role not in HEADS:
                placed.append(reworded(part, f"{{}} {english}", "staple"))
            elif not _UNCOUNTED.search(placed[-1].term.english):
                placed[-1] = reworded(placed[-1], f"{placed[-1].term.english}s")
        elif part.role == "unknown":
            placed.append(part._replace(term=read_unknown(part.text, is_last and not _has_food(placed))))
        elif part.role == "latin":
            follows = _has_food(placed) and is_last
            placed.append(reworded(part, f"{{}} {english}" if follows else f"{english} {{}}", "person"))
        else:
            placed.append(part)
    return placed


def _has_food(parts: list[Part]) -> bool:
    return any(part.role in MENU_ITEMS for part in parts)


def _join_latin(parts: list[Part]) -> list[Part]:
    """Latin words, with the spaces and hyphens between them, stay together as written."""
    joined: list[Part] = []
    for part in parts:
        if part.role == "latin" and (gap := _gap_after_latin(joined)) is not None:
            text = "".join(piece.text for piece in joined[gap:]) + part.text
            joined[gap:] = [Part(text, joined[gap].start, part.end, Term("latin", text))]
        else:
            joined.append(part)
    return joined


def _gap_after_latin(parts: list[Part]) -> int | None:
    for at in range(len(parts) - 1, max(len(parts) - 5, -1), -1):
        if parts[at].role == "latin":
            return at
        if parts[at].role != "mark" or parts[at].text in _OPENING + _CLOSING:
            break
    return None


def _clause(parts: list[Part]) -> tuple[str, list[str]]:
    """The English for one dish, and its portions."""
    portions = [
        describe_quantity(part.text) if part.role == "quantity" else plural(part.term.english)
        for part in parts
        if part.role in ("portion", "quantity")
    ]
    words = [part for part in parts if part.role not in ("portion", "quantity", "mark", "praise")]
    if not words:
        return " ".join(part.term.english for part in parts if part.role == "praise"), portions
    return realise(_in_grammar_roles(words)), portions


def _split_clauses(parts: list[Part]) -> list[tuple[str, list[Part]]]:
    clauses: list[tuple[str, list[Part]]] = [("", [])]
    for part in parts:
        if part.role == "mark" and part.text in _SEPARATORS:
            clauses.append((_SEPARATORS[part.text], []))
        else:
            clauses[-1][1].append(part)
    return [(separator, clause) for separator, clause in clauses if clause]


def _sequence(clauses: list[tuple[str, list[Part]]]) -> str:
    english = ""
    for separator, clause in clauses:
        name, portions = _clause(clause)
        said = f"{name} ({', '.join(portions)})" if name and portions else name or ", ".join(portions)
        english += (separator if english and said else "") + said
    return english


def read_name(name: str, lexicon: Lexicon, *, american: bool = False) -> Reading:
    words, mended = split_terms(name, lexicon), None
    if unknown := next((word for word in words if word.role == "unknown"), None):
        mended = find_misspelling(normalise(name), unknown)
    if mended:
        words = split_terms(normalise(name).replace(*mended), lexicon)
    elif _offers_half_a_dish(words):
        words = split_terms(name, lexicon.without_dishes)
    words = _without_lucky_title(words)
    parts = join_compounds(words)
    if american:
        parts = [reworded(part, part.term.american) if part.term.american else part for part in parts]
    outside, brackets = _split_brackets(_join_latin(parts))
    outside, choices = _resolve_choices(outside, lexicon)
    clauses = _split_clauses(outside)
    english = _sequence(clauses)
    for bracket in (*choices, *brackets):
        if aside := _sequence(_split_clauses(bracket)):
            english = f"{english} ({aside})" if english else aside
    english = re.sub(r"\) \(", ", ", english)
    return Reading(english, tuple(words), tuple(parts), tuple(tuple(clause) for _, clause in clauses), mended)
