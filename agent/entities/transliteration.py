"""A person's name in another script, by rule. Spelling is a poor guide to sound, so these are guesses."""

import csv
import re
from functools import cache
from pathlib import Path

from anyascii import anyascii

from ...lexicon import has_chinese, pinyin
from ..languages import Language

DATA = Path(__file__).parent / "data"

_VOWELS = "aeiou"
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"), ("ck|q", "k"), ("x", "ks"), ("th", "s"), ("ch(?=r)", "k"), ("c(?=[eiy])", "s"), ("c(?!h)", "k"),
        ("ch", "C"), ("sh", "S"), ("ee", "i"), ("oo|ou", "u"), ("y(?![aeiou])", "i"), (r"(.)\1", r"\1"),
        ("(?<=[aeiou])h(?![aeiou])", ""), ("(?<=[aeiou][^aeiou])e$", ""),
    )
]  # fmt: skip
_SYLLABLE = re.compile("([^aeiou]?)([aeiou])(n(?![aeiouy]))?|([^aeiou])")
_DOUBLE_SURNAMES = tuple("欧阳 司马 诸葛 上官 司徒 东方 皇甫 夏侯 慕容 歐陽 司馬 諸葛".split())
_SURNAME_READINGS = {
    "曾": "zeng",
    "单": "shan",
    "單": "shan",
    "解": "xie",
    "仇": "qiu",
    "区": "ou",
    "查": "zha",
    "朴": "piao",
}
_HANGUL_FINAL_N = 4


@cache
def table(name: str) -> dict[str, dict[str, str]]:
    """A data file's rows, by their first column."""
    with (DATA / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file, delimiter="\t")}


@cache
def _letter_rules(script: str) -> tuple[re.Pattern[str], list[str]]:
    rules = {spelling: row[script] for spelling, row in table("letters").items() if row[script]}
    return re.compile("|".join(f"({spelling})" for spelling in rules)), [*rules.values()]


def _by_letters(word: str, script: str) -> str:
    pattern, letters = _letter_rules(script)
    written = pattern.sub(lambda match: letters[(match.lastindex or 1) - 1].strip("-"), word)
    return written.capitalize()


def _by_syllables(word: str, script: str) -> str:
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    written = ""
    for onset, vowel, nasal, lone in _SYLLABLE.findall(word):
        row = table("syllables")[onset or lone or "-"][script].split()
        syllable = row[_VOWELS.index(vowel) if vowel else -1]
        if nasal and script == "Kore":
            syllable = syllable[:-1] + chr(ord(syllable[-1]) + _HANGUL_FINAL_N)
        elif nasal:
            syllable += table("syllables")["n"][script].split()[-1]
        written += syllable
    return written


def romanised(name: str, source: Language) -> str:
    if source.code == "zh" and has_chinese(name) and not re.search("[·•]", name):
        split = 2 if name.startswith(_DOUBLE_SURNAMES) else 1
        family, given = (pinyin(part, tones=False).replace(" ", "") for part in (name[:split], name[split:]))
        return f"{_SURNAME_READINGS.get(name[:split], family).title()} {given.title()}".strip()
    return " ".join(anyascii(word).replace("'", "").title() for word in re.split(r"[\s·•・]+", name))


def by_rule(word: str, script: str) -> str | None:
    """One word in Latin letters; None for a script that has no rules here."""
    plain = re.sub("[^a-z]", "", anyascii(word).lower())
    if script in table("letters")["a"]:
        return _by_letters(plain, script)
    return _by_syllables(plain, script) if script in table("syllables")["-"] else None
