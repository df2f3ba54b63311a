"""A menu typed as lines of text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..lexicon import HAN, has_chinese
from .headers import is_header_line
from .lines import parse_dishes, parse_name, with_english
from .notes import is_notice, listing
from .prices import MEASURE, is_price
from .records import Dish, Menu, Origin
from .sections import Entry, decorated_heading, find_headings, is_section_word, looks_like_dish

_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_SENTENCE = re.compile(r"[，。！]|^(?:描述|介[绍紹]|[配主用食]料|食材)[:：]")
_ATTACHED_NUMBER = re.compile(rf"(\d{{1,4}})(?:\s+|(?!{MEASURE})(?=[{HAN}]))")
_ATTACHED_BULLET = re.compile(rf"^[-*](?=[{HAN}])")
_INLINE_HEADING = re.compile(rf"[【\[]?([{HAN}]{{1,8}})[】\]:：]\s*(?=[{HAN}])")
_TITLE = re.compile(r"(?i)(?:菜[单單谱譜]|[价價]目表|餐牌|\bmenu)\W*$")


@dataclass
class _Reading:
    name: str
    entries: list[Entry] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)

    def amend_last(self, **changes: str | None) -> None:
        last = self.entries[-1]
        dish = replace(last.dish, **changes)
        self.entries[-1] = replace(last, dish=dish, bare=not (dish.price or dish.number))


def read_typed(text: str, name: str) -> Menu:
    lines = re.split(r"\r\n|[\n\r\v\f\u2028\u2029]", text)
    reading = _Reading(name)
    after_blank = False
    for at, line in enumerate(lines, 1):
        if any(map(str.isalnum, line)):
            _read_line(reading, at, line.strip(), after_blank)
            after_blank = False
        else:
            after_blank = bool(reading.entries)
    entries = _with_descriptions(_with_english_lines(_with_attached_numbers(reading.entries)), reading)
    dishes = tuple(_with_sections(entries, reading))
    return Menu(dishes, tuple(listing(name, "not read as dishes", "line", reading.skipped)), name)


def _read_line(reading: _Reading, at: int, line: str, after_blank: bool) -> None:
    origin = Origin(reading.name, line=at)
    entries = reading.entries
    if is_notice(line) or (at < 10 and (is_header_line(line) or _TITLE.search(line))):
        reading.skipped.append((at, line))
        return
    if len(line) < 40 and is_price(line):
        if entries and not after_blank and not entries[-1].marked and not entries[-1].dish.price:
            reading.amend_last(price=line)
        else:
            reading.skipped.append((at, line))
        return
    heading = decorated_heading(line)
    if inline := _INLINE_HEADING.match(line):
        heading, line = (inline[1], line[inline.end() :]) if is_section_word(inline[1]) else (heading, line)
    dishes = parse_dishes(_ATTACHED_BULLET.sub("", line))
    if heading and (inline or not any(dish.price for dish in dishes)):
        dish = with_english(parse_name(heading, numbered=True))
        entries.append(Entry(replace(dish, origin=origin), marked=True, bare=True))
        if not inline or heading != inline[1]:
            return
    if not dishes:
        reading.skipped.append((at, line))
    for dish in dishes:
        bare = not (dish.price or dish.number)
        entries.append(Entry(replace(dish, origin=origin), bare=bare, after_blank=after_blank))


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
    neighbours = [
        (at, upper, lower) for at, (upper, lower) in enumerate(pairwise(entries)) if not lower.after_blank
    ]
    below = {at: at + 1 for at, upper, lower in neighbours if _translates(lower, upper)}
    above = {at + 1: at for at, upper, lower in neighbours if _translates(upper, lower)}
    chinese = sum(has_chinese(entry.dish.source) for entry in entries)
    pairs = above if len(above) > max(len(below), chinese / 2, 1) else below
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
    # Two prices are two dishes even when they are equal, unless the number is repeated too.
    if latin.number and dish.number:
        return latin.number == dish.number
    return not (latin.price and dish.price)


def _with_descriptions(entries: Sequence[Entry], reading: _Reading) -> list[Entry]:
    """In a priced menu a bare sentence describes the dish above it, or else is a slogan."""
    if all(entry.bare for entry in entries):
        return list(entries)
    kept: list[Entry] = []
    for entry in entries:
        text = entry.dish.source
        outside_brackets = _BRACKETED.sub("", text)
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
        is_title = at < title_lines and not looks_like_dish(entry.dish.source)
        if is_title or (at in headings and (at + 1 in headings or at + 1 == len(entries))):
            _skip(entry, reading)
        elif at in headings:
            section = entry.dish.source
        else:
            yield replace(entry.dish, section=section) if section else entry.dish


def _skip(entry: Entry, reading: _Reading) -> None:
    origin = entry.dish.origin
    reading.skipped.append(((origin and origin.line) or 0, entry.dish.source))
