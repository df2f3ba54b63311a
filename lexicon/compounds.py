"""Join the words of a name that make one thing: 鸭|丝 is shredded duck, and 羊|肉丝 holds no pork."""

import re
from collections.abc import Iterable

from .entries import ANIMAL_ROLES, INGREDIENTS, Lexicon, Term, load_lexicon
from .lattice import Part, split_terms
from .meats import ANIMALS, animals_named
from .patterns import fill, plural, singular
from .text import pinyin

_ANIMAL_ALONE = re.compile("[牛羊鸡鸭鹅鸽兔驴鹿猪鱼蛙]$")
_PORK_STATED = re.compile("[猪豚叉]|五花|火腿|培根|烟肉|腊|咸肉|烧肉|瘦肉|午餐")
_CUT_OF_ANY_ANIMAL = re.compile("[肉排肚腰肝里肋蹄肘大小肥扣丸]")
_SHAPES = ("shredded", "sliced", "diced", "minced", "dried")


def _joined(left: Part, right: Part, term: Term) -> Part:
    level = max(left.term.level, right.term.level)
    return Part(left.text + right.text, left.start, right.end, term._replace(level=level, american=""))


def _wording(part: Part) -> str:
    if part.role == "unknown":
        return pinyin(part.text, tones=False).replace(" ", "").capitalize()
    return singular(fill(part.term.english, ""))


def _with_cut(food: Part, cut: Part) -> Part:
    pattern, english = cut.term.english, food.term.english
    if pattern.split()[0] in _SHAPES and english.startswith(_SHAPES[:4]):
        english = english.split(" ", 1)[1]
    if pattern.startswith("{} "):
        before, slot, after = english.rpartition("{}")
        english = before + slot + singular(after)
    english = pattern.replace("{}", english)
    return _joined(
        food, cut, food.term._replace(english=english, implies=food.term.implies + cut.term.implies)
    )


def _is_pork_by_default(part: Part) -> bool:
    """肉 and 排骨 mean pork unless something says otherwise."""
    return (
        part.role == "meat"
        and "pork" in part.term.implies
        and not _PORK_STATED.search(part.text)
        and _CUT_OF_ANY_ANIMAL.match(part.text) is not None
    )


def _cut_of(animal: Part, cut: Part) -> Part:
    name = singular(animal.term.english)
    english, named = re.subn(r"\b(?:pork|pig's|pig|spare)(?: spare)?\b", name, cut.term.english)
    implies = (*animal.term.implies, *(tag for tag in cut.term.implies if tag != "pork"))
    return _joined(animal, cut, Term(animal.role, english if named else f"{name} {english}", implies))


def _is_breed_of(animal: Part, cut: Part) -> bool:
    """黑毛猪|五花肉 is one meat, not two."""
    return (
        animal.text[-1] in "猪豚牛羊鸡鸭鹅"
        and singular(animal.term.english).split()[-1] in cut.term.english.split()
    )


def _imitation(vegetarian: Part, meat: Part) -> Part:
    implies = ("mock", *(tag for tag in meat.term.implies if tag.rstrip("?") not in ANIMALS))
    return _joined(vegetarian, meat, Term("protein", f"vegetarian {meat.term.english}", implies))


def _compound(left: Part, right: Part) -> Part | None:
    if right.term.from_glossary:
        return None
    if "<>" in right.term.english:
        english = right.term.english.replace("<>", _wording(left))
        english = re.sub(r"\b(sauce|oil|broth|dressing|paste) (?:sauce|oil|broth)$", r"\1", english)
        implies = (*left.term.implies, *right.term.implies)
        return _joined(left, right, right.term._replace(english=english, implies=implies))
    if right.role == "cut" and left.role not in ("mark", "link", "unknown", "praise", "quantity"):
        takes_cut = left.role in INGREDIENTS or left.role == "dish" or right.term.english == "{}"
        return _with_cut(left, right) if takes_cut else None
    if left.role in ANIMAL_ROLES and _ANIMAL_ALONE.fullmatch(left.text) and _is_pork_by_default(right):
        return _cut_of(left, right)
    if left.role == right.role == "meat" and _is_breed_of(left, right):
        breed = singular(left.term.english)
        return _joined(
            left, right, right.term._replace(english=right.term.english.replace(breed.split()[-1], breed, 1))
        )
    if left.text in ("素", "斋") and right.role in ANIMAL_ROLES:
        return _imitation(left, right)
    return None


def join_compounds(words: Iterable[Part]) -> list[Part]:
    parts: list[Part] = []
    for word in words:
        if parts and (compound := _compound(parts[-1], word)):
            parts[-1] = compound
        else:
            parts.append(word)
    return parts


def parse(name: str, lexicon: Lexicon | None = None) -> list[Part]:
    """The parts of a dish's name, each a whole ingredient, method, sauce or the like."""
    return join_compounds(split_terms(name, lexicon or load_lexicon()))


def animals_stated(parts: Iterable[Part]) -> frozenset[str]:
    """The animals that the parts put on the plate, leaving out those only usual in the recipe."""
    stated: set[str] = set()
    for term in (part.term for part in parts):
        if tagged := ANIMALS.intersection(term.implies):
            stated |= tagged if term.role in ANIMAL_ROLES else tagged & animals_named(plural(term.english))
    return frozenset(stated)
