"""A menu typed as lines of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..lexicon import HAN, has_chinese
from .headers import is_header_line
from .lines import parse_dishes, parse_heading
from .notes import is_notice, is_title, listing
from .prices import BRACKETS, MEASURE, has_currency, is_price
from .records import Dish, Menu, Origin
from .sections import Entry, decorated_heading, find_headings, is_guess, is_section_word, looks_like_dish

_LONGEST_PRICE = 40
_SENTENCE = re.compile(r"[，。！]|^(?:描述|介[绍紹]|[配主用食]料|食材)[:：]")
_ATTACHED_NUMBER = re.compile(rf"(\d{{1,4}})(?:\s+|(?!{MEASURE})(?=[{HAN}]))")
_ATTACHED_BULLET = re.compile(rf"^[-*](?=[{HAN}])")
_INLINE_HEADING = re.compile(rf"[【\[]?([{HAN}]{{1,8}})[】\]:：]\s*(?=(?:\w+[.、]\s*)?[{HAN}])")


@dataclass
class _Reading:
    name: str
    entries: list[Entry] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)
    guessed_headings: list[tuple[int, str]] = field(default_factory=list)


def read_typed(text: str, name: str) -> Menu:
    return read_lines(re.split(r"\r\n|[\n\r\v\f\u2028\u2029]", text), name)


def read_lines(lines: Sequence[str | Dish], name: str) -> Menu:
    """Typed lines, among which may stand dishes that a table has given already."""
    reading = _Reading(name)
    after_blank = False
    for at, line in enumerate(lines, 1):
        if isinstance(line, Dish):
            reading.entries.append(Entry(replace(line, origin=Origin(name, line=at))))
        elif any(map(str.isalnum, line)):
            _read_line(reading, at, line.strip(), after_blank)
            after_blank = False
        else:
            after_blank = bool(reading.entries)
    entries = _with_descriptions(_with_english_lines(_with_attached_numbers(reading.entries)), reading)
    dishes = tuple(_with_sections(entries, reading))
    notes = listing(name, "not read as dishes", "line", reading.skipped)
    notes += listing(name, "read as section headings", "line", reading.guessed_headings)
    return Menu(dishes, tuple(notes), name)


def _read_line(reading: _Reading, at: int, line: str, after_blank: bool) -> None:
    entries = reading.entries
    opens = not entries and (is_header_line(line) or is_title(line))
    if opens or is_notice(line, priced=has_currency(line)):
        reading.skipped.append((at, line.lstrip("# ")))
    elif len(line) < _LONGEST_PRICE and is_price(line):
        above = entries[-1] if entries and _line_of(entries[-1]) == at - 1 else None
        if above and not above.marked and not above.dish.price:
            entries[-1] = replace(above, dish=replace(above.dish, price=line), bare=False)
        else:
            reading.skipped.append((at, line))
    else:
        heading, dishes = _heading_and_dishes(line)
        origin = Origin(reading.name, line=at)
        if heading:
            entries.append(Entry(replace(parse_heading(heading), origin=origin), marked=True, bare=True))
        elif not dishes:
            reading.skipped.append((at, line))
        for dish in dishes:
            bare = not (dish.price or dish.number)
            entries.append(Entry(replace(dish, origin=origin), bare=bare, after_blank=after_blank))


def _heading_and_dishes(line: str) -> tuple[str | None, list[Dish]]:
    """A line holds a heading or dishes, or both as in "凉菜：拍黄瓜 12"."""
    if (inline := _INLINE_HEADING.match(line)) and is_section_word(inline[1]):
        return inline[1], parse_dishes(line[inline.end() :])
    dishes = parse_dishes(_ATTACHED_BULLET.sub("", line))
    heading = None if any(dish.price for dish in dishes) else decorated_heading(line)
    return heading, [] if heading else dishes


def _with_attached_numbers(entries: list[Entry]) -> list[Entry]:
    """In 1宫保鸡丁 or "1001 宫保鸡丁" only the neighbours show that the digits are a dish's number."""
    found = [None if entry.dish.number else _ATTACHED_NUMBER.match(entry.dish.source) for entry in entries]
    numbered = [(at, match) for at, match in enumerate(found) if match]
    for pair in pairwise(numbered):
        if int(pair[0][1][1]) + 1 == int(pair[1][1][1]):
            for at, match in pair:
                dish = replace(entries[at].dish, number=match[1], source=match.string[match.end() :])
                entries[at] = replace(entries[at], dish=dish, bare=False)
    return entries


def _with_english_lines(entries: Sequence[Entry]) -> list[Entry]:
    """Join each Chinese line to its English line: below it, or above it if the whole menu goes that way."""
    neighbours = list(enumerate(pairwise(entries)))
    below = {at: at + 1 for at, (upper, lower) in neighbours if _translates(lower, upper)}
    above = {at + 1: at for at, (upper, lower) in neighbours if _translates(upper, lower)}
    pairs = max(below, above, key=len)
    unpaired = sum(has_chinese(entry.dish.source) and not entry.dish.english for entry in entries)
    if len(pairs) <= max(unpaired / 2, 1):
        # Unless the whole menu is in pairs, a gap or a second price means a second dish.
        pairs = {
            at: english_at
            for at, english_at in below.items()
            if not entries[english_at].after_blank
            and not (entries[at].dish.price and entries[english_at].dish.price)
        }
    joined = list(entries)
    for at, english_at in pairs.items():
        own, other = entries[at], entries[english_at]
        dish = replace(
            own.dish,
            english=other.dish.source,
            number=own.dish.number or other.dish.number,
            price=own.dish.price or other.dish.price,
            marks=own.dish.marks or other.dish.marks,
        )
        joined[at] = Entry(dish, own.marked, own.bare and other.bare, own.after_blank or other.after_blank)
    used = set(pairs.values())
    return [entry for at, entry in enumerate(joined) if at not in used]


def _translates(english: Entry, chinese: Entry) -> bool:
    latin, dish = english.dish, chinese.dish
    if has_chinese(latin.source) or not has_chinese(dish.source) or dish.english or english.marked:
        return False
    if not english.bare and (chinese.marked or (chinese.bare and is_section_word(dish.source))):
        return False
    details = [(latin.number, dish.number), (latin.price, dish.price)]
    return all(one == other for one, other in details if one and other)


def _with_descriptions(entries: Sequence[Entry], reading: _Reading) -> list[Entry]:
    """In a priced menu a bare sentence describes the dish above it, or else is a slogan."""
    if all(entry.bare for entry in entries):
        return list(entries)
    kept: list[Entry] = []
    for entry in entries:
        text = entry.dish.source
        outside_brackets = BRACKETS.sub("", text)
        if not entry.bare or entry.marked or (outside_brackets and not _SENTENCE.search(outside_brackets)):
            kept.append(entry)
        elif kept and not kept[-1].bare and not entry.after_blank:
            description = " ".join(filter(None, [kept[-1].dish.description, text, entry.dish.english]))
            kept[-1] = replace(kept[-1], dish=replace(kept[-1].dish, description=description))
        else:
            _skip(entry, reading)
    return kept


def _with_sections(entries: Sequence[Entry], reading: _Reading) -> Iterator[Dish]:
    headings = find_headings(entries)
    # Bare lines are the restaurant's name when the first heading follows before any priced dish.
    opening = next((at for at, entry in enumerate(entries) if not entry.bare), 0)
    title_lines = min((at for at in headings if at < opening), default=0)
    section = None
    for at, entry in enumerate(entries):
        names_the_house = at < title_lines and not looks_like_dish(entry.dish.source)
        if names_the_house or (at in headings and (at + 1 in headings or at + 1 == len(entries))):
            _skip(entry, reading)
        elif at in headings:
            section = entry.dish.source
            if is_guess(entry):
                reading.guessed_headings.append((_line_of(entry), section))
        else:
            yield replace(entry.dish, section=entry.dish.section or section)


def _skip(entry: Entry, reading: _Reading) -> None:
    reading.skipped.append((_line_of(entry), entry.dish.source))


def _line_of(entry: Entry) -> int:
    return (entry.dish.origin and entry.dish.origin.line) or 0
