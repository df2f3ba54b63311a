"""Put the parts of one dish into the order of an English menu."""

import re

from ...lexicon import ANIMAL_ROLES, FOODS, HEADS, INGREDIENTS, MEATS, MODIFIERS, Part, Term, animals_named
from ...lexicon.patterns import PREPOSITION, attributive, fill, plural, singular
from .custom import customary_method
from .phrase import Phrase, listed, says_how_cooked

_ADJECTIVE_RANK = {"style": 0, "place": 1, "person": 2, "vessel": 3, "method": 4, "flavour": 5, "sauce": 5}
_NEAREST = 6
_PROMINENCE = {"protein": 0, "vegetable": 1, "fruit": 1, "meat": 2, "seafood": 2, "seasoning": 3}
_SERVED_ON = re.compile(rf"\{{\}} {PREPOSITION} ")
_FOLLOWS_NOUN = re.compile(rf" (?:{PREPOSITION}|of) \{{\}}")
_ALREADY_WET = re.compile(r"soup|congee|hot pot")
_TAKE_THREE = ("{} soup", "{} congee", "{} juice", "{} tea", "{} salad")
_MEAL = re.compile("rice$|noodles|soup|congee|hot pot")
_GARNISH = re.compile(r"^minced |^dried |roe|floss|yolk|crab meat|^ham$|^bacon$|^salted fish")
_DEFAULT_MEAT = re.compile(r"\b(?:pork belly|pork|beef|lamb|mutton|chicken)\b")


def reworded(part: Part, english: str, role: str | None = None) -> Part:
    return part._replace(term=part.term._replace(english=english, role=role or part.role))


def _describes_next_word(part: Part, rest: list[Part]) -> bool:
    """有机 in 有机花菜炒肉 is said of the cauliflower, and 卤 in 卤肉炒青椒 of the pork."""
    if rest[0].role not in INGREDIENTS or not part.term.english.endswith("{}"):
        return False
    if part.role == "method":
        return any(later.role == "method" for later in rest[1:-1])
    return part.role == "quality" or (part.role == "place" and "style" not in part.term.english)


def _attach_adjectives(parts: list[Part]) -> list[Part]:
    attached: list[Part] = []
    for part in reversed(parts):
        if attached and _describes_next_word(part, attached):
            adjective, food = fill(part.term.english, ""), attached[0].term.english
            attached[0] = reworded(attached[0], food if adjective in food else f"{adjective} {food}")
        else:
            attached.insert(0, part)
    return attached


def _modify(phrase: Phrase, parts: list[Part], *, staple: bool = False) -> Phrase:
    modifiers = [part for part in parts if part.role in MODIFIERS or part.role == "cut"]
    wet = _ALREADY_WET.search(phrase.noun) is not None
    sauced = staple or any(part.role == "sauce" and " in " in part.term.english for part in modifiers)
    vessels = [part for part in modifiers if part.role == "vessel"]
    for part in (part for part in modifiers if part.role != "vessel"):
        pattern = part.term.english
        if wet and part.role == "sauce" and pattern.startswith("{} in "):
            pattern = re.sub(r" (?:sauce|broth|soup|stock)$", "", fill(pattern, "")) + " {}"
        elif staple and "fried" in phrase.noun and "rice" in phrase.noun:
            pattern = pattern.replace("{} in ", "{} with ")
        implied_sauce = part.role == "method" and not pattern.startswith("{}")
        phrase.wrap(
            pattern, _ADJECTIVE_RANK.get(part.role, _NEAREST), keep_sauce=not (sauced and implied_sauce)
        )
    for part in vessels:
        # "Beef in satay sauce in clay pot" stumbles; menus write "clay pot beef in satay sauce".
        in_front = (phrase.sauces or wet) and part.term.english.startswith("{} in ")
        phrase.wrap(f"{fill(part.term.english, '')} {{}}" if in_front else part.term.english, 3)
    return phrase


def _main_foods(foods: list[Part], parts: list[Part]) -> list[Part]:
    """The ingredients that the dish is named for; the others are served with them."""
    last = foods[-1]
    animals = [f for f in foods if f.role in ANIMAL_ROLES and not _GARNISH.search(f.term.english)]
    if last.role in ANIMAL_ROLES:
        return animals if len(animals) == 2 and parts[-2:] == animals else [last]
    if animals and not (last.role == "protein" and says_how_cooked(last.term.english)):
        return animals[-1:]
    return [min(reversed(foods), key=lambda food: _PROMINENCE[food.role])]


def _stuffed(foods: list[Part], parts: list[Part]) -> Phrase | None:
    """苦瓜酿肉 and 虾胶酿茄子 both put the meat inside the vegetable."""
    stuffing = next((part for part in parts if part.role == "method" and part.text in "酿镶嵌"), None)
    if stuffing is None or len(foods) != 2 or not foods[0].start < stuffing.start < foods[1].start:
        return None
    case, filling = sorted(foods, key=lambda food: ("rice" in food.term.english, food.role in ANIMAL_ROLES))
    phrase = Phrase(plural(case.term.english), tails=[f"stuffed with {plural(filling.term.english)}"])
    return _modify(phrase, [part for part in parts if part is not stuffing])


def _without_head(parts: list[Part]) -> Phrase:
    foods = [part for part in parts if part.role in INGREDIENTS]
    if not foods:
        return _modify(Phrase(), parts)
    if parts[-1].role == "sauce" and all(food.role in ("fruit", "seasoning") for food in foods):
        return _with_staple(f"{{}} {fill(parts[-1].term.english, '')}", parts[:-1])
    if stuffed := _stuffed(foods, parts):
        return stuffed
    main = _main_foods(foods, parts)
    phrase = Phrase.of(listed(plural(food.term.english) for food in main))
    phrase.sides += (plural(food.term.english) for food in foods if food not in main)
    if method := customary_method(main[0], foods, parts):
        phrase.wrap(method, _ADJECTIVE_RANK["method"])
    return _modify(phrase, parts)


def _gives_method(parts: list[Part]) -> bool:
    return any(part.role == "method" and says_how_cooked(part.term.english) for part in parts)


def _with_staple(pattern: str, parts: list[Part]) -> Phrase:
    if _SERVED_ON.match(pattern) or ("topped with {}" in pattern and any(p.role in FOODS for p in parts)):
        topping = str(_realise(parts))
        if " with " in topping:
            pattern = re.sub(r"\{\} with (?=.*rice)", "{} on ", pattern)
        return Phrase(plural(fill(pattern, topping)))
    foods = sorted(
        (p for p in parts if p.role in INGREDIENTS), key=lambda food: food.role not in ANIMAL_ROLES
    )
    names = [food.term.english for food in foods]
    if names and (own_fruit := re.fullmatch(r"\{\} (.+) juice", pattern)):
        pattern, names = "{} juice", [*names, own_fruit[1]]
    if _FOLLOWS_NOUN.search(pattern):
        phrase = Phrase.of(plural(fill(pattern, listed(names))))
    elif len(names) > (3 if pattern in _TAKE_THREE else 2) or any(
        re.search(f" {PREPOSITION} ", name) for name in names
    ):
        phrase = Phrase.of(plural(fill(pattern, "")))
        phrase.sides += (plural(name).replace(" with ", " and ") for name in names)
    else:
        # 大红袍奶茶 says "tea" once.
        kind = f" {singular(pattern).split()[-1]}"
        filling = [attributive(name).removesuffix(kind) for name in names if singular(name) not in pattern]
        phrase = Phrase.of(
            plural(fill(pattern, ", ".join(filling) if "{} and " in pattern else listed(filling)))
        )
    if _gives_method(parts) and not pattern.startswith("{}"):
        phrase.drop_method()
    return _modify(phrase, parts, staple=True)


def _with_dish(dish: Part, parts: list[Part]) -> Phrase:
    english = dish.term.english
    foods = [part for part in parts if part.role in INGREDIENTS]
    filling = next((food for food in foods if food.role in ANIMAL_ROLES), None)
    # 狮子头 is pork only until the name says otherwise, as 鸡肉狮子头 does.
    if filling and animals_named(filling.term.english) & MEATS and not re.search("[猪牛羊鸡鸭]", dish.text):
        english, replaced = _DEFAULT_MEAT.subn(singular(filling.term.english), english, count=1)
        foods = [food for food in foods if not (replaced and food is filling)]
    phrase = Phrase.of(plural(english))
    if _gives_method(parts):
        phrase.drop_method()
    if any(part.term.english.startswith(("vegetarian", "vegan")) for part in parts):
        phrase.sides = [side for side in phrase.sides if not animals_named(side)]
    if any(part.role in ("sauce", "method") and " in " in part.term.english for part in parts):
        phrase.sauces.clear()
    phrase.sides[:0] = (plural(food.term.english) for food in foods)
    return _modify(phrase, parts)


def _as_ingredient(head: Part, parts: list[Part], role: str) -> Part:
    """A staple inside a longer name, with its own filling: 鲜虾云吞 in 鲜虾云吞汤面."""
    if head.role == "dish":
        return reworded(head, str(_with_dish(head, parts)), role)
    pattern = head.term.english
    if role == "seasoning" and pattern.endswith((" soup", " juice")):
        liquid = fill(pattern, "").replace("soup", "broth").replace("juice", "sauce")
        return reworded(head, f"{{}} in {liquid}", "sauce")
    if _SERVED_ON.match(pattern) or _FOLLOWS_NOUN.search(pattern) or not parts:
        return reworded(head, str(_with_staple(pattern, parts)) if parts else fill(pattern, ""), role)
    return reworded(head, fill(pattern, listed(singular(part.term.english) for part in parts)), role)


def _realise(parts: list[Part]) -> Phrase:
    heads = [at for at, part in enumerate(parts) if part.role in HEADS]
    if not heads:
        return _without_head(parts)
    at = heads[-1]
    head, rest = parts[at], parts[:at] + parts[at + 1 :]
    stewed_in = at > 1 and parts[at - 1].text in ("烧", "炖") and not _MEAL.search(head.term.english)
    if head.role != "dish" and (
        stewed_in or any(p.role in INGREDIENTS - {"seasoning"} for p in parts[at + 1 :])
    ):
        # This staple only accompanies the main food: 锅巴肉片, 啤酒鸭, 茄子烧油条.
        return _realise([*parts[:at], _as_ingredient(head, [], "seasoning"), *parts[at + 1 :]])
    if len(heads) > 1 and (head.role == "dish" or not _SERVED_ON.match(head.term.english)):
        inner = heads[-2]
        filling = [p for p in parts[:inner] if p.role in INGREDIENTS] if head.role != "dish" else []
        parts = [*parts[:inner], _as_ingredient(parts[inner], filling, "protein"), *parts[inner + 1 :]]
        return _realise([part for part in parts if not any(part is used for used in filling)])
    return _with_dish(head, rest) if head.role == "dish" else _with_staple(head.term.english, rest)


def _join_coordinated(parts: list[Part]) -> list[Part]:
    """Two ingredients joined by "and" or "or" behave as one."""
    joined: list[Part] = []
    for part in parts:
        coordinated = len(joined) > 1 and joined[-1].role == "link" and joined[-1].term.english != "with"
        if coordinated and part.role in INGREDIENTS and joined[-2].role in INGREDIENTS:
            link, first = joined.pop(), joined.pop()
            english = f"{first.term.english} {link.term.english} {part.term.english}"
            joined.append(first._replace(term=Term(first.role, english)))
        else:
            joined.append(part)
    return joined


def realise(parts: list[Part]) -> str:
    """Lower-case English for food words, modifiers and the links between them."""
    parts = _join_coordinated(parts)
    at = next((at for at, part in enumerate(parts) if part.role == "link"), None)
    if at is None:
        return str(_realise(_attach_adjectives(parts)))
    left, link, right = realise(parts[:at]), parts[at].term.english, realise(parts[at + 1 :])
    if not (left and right):
        return f"extra {right}" if parts[at].text == "加" and right else left or right
    if link == "with":
        link, right = ("and" if " with " in left else "with"), right.replace(" with ", " and ")
    return f"{left} {link} {right}"
