"""From a title or a menu's name to look-up keys: 超下饭的鱼香肉丝（家常版） is also 鱼香肉丝."""

import re
from functools import cache
from hashlib import blake2b

from ..lexicon import FOODS, INGREDIENTS, has_chinese, load_lexicon, normalise

MAX_NAME_CHARACTERS = 200
_CULINARY = FOODS | {"cut", "method", "flavour", "sauce", "vessel", "person", "place"}
_LONGEST_WORD = 7

_NOT_LETTERS = re.compile(r"[\W_]+")
_ASIDE = re.compile(r"\([^()]*\)?")
# What recipe sites and menus put around a name, beyond the lexicon's words of praise.
_BEFORE = re.compile(
    r"[^版]{1,5}版|[超巨最]级?(?:简单|好吃|下饭|美味|快手)|教你做|在家做|自己做|自制|家常菜?|家庭|[下拌]饭菜|快手菜"
    r"|招牌|特色|秘制|特制|私房菜?|私家|本店|本楼|主厨|经典|传统|古法|零失败|0失败|新手|低脂|减脂|\d+分钟"
    r"|电饭[锅煲]|高压锅|空气炸锅|微波炉|烤箱|面包机|\d+寸|[六八]寸"
)
_AFTER = re.compile(
    r"(?:的?(?:家常|简单|正宗|详细)?(?:做法|制作方法|食谱|菜谱|教程|配方)|怎么做|这样做|(?:家常|家庭|简易|简单|懒人|快手)版"
    r"|超?级?(?:好吃|下饭|简单)|零失败|[大中小例半]份|例牌|[半一]只|\d+(?:只|个|件|人份|位|串|克|g|ml))$"
)


def exact_key(name: str) -> str:
    """The name's letters in one script and case. No lexicon has a say in this key."""
    return _NOT_LETTERS.sub("", normalise(name).casefold())


def name_keys(normalised: str) -> list[str]:
    """The exact key, then ever barer keys that still name the same dish."""
    text = normalised.casefold()
    keys, key = ([], text) if text.isalnum() else ([_NOT_LETTERS.sub("", text)], _naming_phrases(text))
    while key:
        keys.append(key)
        key = _without_decoration(key)
    return list(dict.fromkeys(keys))


def _naming_phrases(text: str) -> str:
    """The title less its asides, and less the phrases that are not about food."""
    phrases = [phrase for phrase in _NOT_LETTERS.split(_ASIDE.sub(" ", text)) if phrase]
    if len(phrases) > 1:
        bare = (_AFTER.sub("", phrase) for phrase in phrases)
        phrases = [phrase for phrase in bare if _is_about_food(phrase)] or phrases
    return "".join(phrases)


def _is_about_food(phrase: str) -> bool:
    """Chinese names end in their main word, so the last word decides."""
    if _BEFORE.fullmatch(phrase) or not has_chinese(phrase):
        return False
    roles = _roles()
    endings = (phrase[-length:] for length in range(min(len(phrase), _LONGEST_WORD), 0, -1))
    role = next((roles[ending] for ending in endings if ending in roles), None)
    # A short phrase that the lexicon does not know is more likely a piece of the name than a remark.
    return role in _CULINARY if role else len(phrase) <= 3


def _without_decoration(key: str) -> str:
    """The key less one decoration, or nothing if it has none."""
    roles = _roles()
    if roles.get(key) in FOODS:  # 家常豆腐 and 霸王别姬 are names in their own right.
        return ""
    if after := _AFTER.search(key):
        return key[: after.start()] if after.start() > 1 else ""
    start = key.rfind("的", 1, -2) + 1 or _decoration_length(key)
    bare = key[start:]
    # 招牌牛肉 and 秘制牛肉 are not one dish, though both are beef.
    return bare if start and len(bare) > 1 and not _is_raw_ingredient(bare) else ""


def _decoration_length(key: str) -> int:
    roles = _roles()
    word = key[:_LONGEST_WORD]
    while len(word) > 1 and word not in roles:
        word = word[:-1]
    role = roles[word] if len(word) > 1 else None
    praise = len(word) if role in ("praise", "portion") else 0
    before = _BEFORE.match(key)
    cuts_into_food = before and before.end() < len(word) and role in FOODS
    return max(praise, before.end() if before and not cuts_into_food else 0)


def _is_raw_ingredient(word: str) -> bool:
    """The lexicon lists 叉烧 and 烧鸭 as meats too, but they are dishes as well."""
    terms = load_lexicon().terms
    if _roles().get(word) not in INGREDIENTS or terms[word][0].level:
        return False
    return not any(term.role == "method" for start in (word[:1], word[:2]) for term in terms.get(start, ()))


@cache
def _roles() -> dict[str, str]:
    lexicon = load_lexicon()
    roles = {word: senses[0].role for word, senses in lexicon.terms.items()}
    return roles | dict.fromkeys(lexicon.dishes, "dish")


@cache
def lexicon_signature() -> str:
    """Changes when a new lexicon would give titles other keys or other words."""
    terms = load_lexicon().terms
    facts = [(word, term.role, term.level) for word, senses in terms.items() for term in senses]
    return blake2b(repr((facts, list(load_lexicon().dishes))).encode(), digest_size=8).hexdigest()


def with_other_spellings(keys: list[str]) -> list[str]:
    """The keys, each followed by the lexicon's other spellings of that dish."""
    dishes = load_lexicon().dishes
    spelt = ((key, *dishes[key].spellings) if key in dishes else (key,) for key in keys)
    return list(dict.fromkeys(spelling for spellings in spelt for spelling in spellings))


def character_pairs(key: str) -> list[str]:
    """Tokens for FTS5. Unlike words they need no dictionary, and they find 鸡丁 inside 宫保鸡丁."""
    return list(map(str.__add__, key, key[1:]))
