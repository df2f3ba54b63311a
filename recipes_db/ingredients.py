"""The foods in a list of ingredients, without their amounts or the kitchen's basics."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..lexicon import ANIMAL_ROLES, HAN, animals_stated, has_chinese, load_lexicon, normalise, parse
from .records import Recipe

_LONGEST_LINE, _LONGEST_CHINESE_NAME = 500, 8

_UNIT = (
    "(?:千克|公斤|毫升|[汤茶餐][匙勺]|调羹|人份|厘米|盎司|小时|分钟|[克斤两钱分升磅度"
    "个只条根片块颗粒瓣勺匙杯碗碟把张朵包袋盒罐瓶滴撮段节棵枚头支份盘截些捆束扎株尾对副听])"
)
_LATIN_UNIT = r"(?:[km]?g|grams?|ml|l|cc|cm|oz|lbs?|tbsp|tsp|cups?|t)(?![a-z])"
# In 二两五花肉 the 五 starts the food; in 二两五绍酒 it ends the amount.
_ODD_PART = "(?:(?<=[斤两钱分])之?[一二三四五六七八九](?![花香角文季黄丝层])[两钱分]?)?半?"
_AMOUNT = re.compile(
    rf"(?:大?约|各|共)?(?:[\d½¼¾][\d./\\~\-—到至 ]*(?:[大小平]?{_UNIT}半?|{_LATIN_UNIT})?"
    rf"|[一二两三四五六七八九十半几数][一二两三四五六七八九十百半几余多]*[大小平]?{_UNIT}(?!乌){_ODD_PART}"
    r"|适量|少许|少量|若干|酌量|适当|随意|些许|足量|可选|[均都即]可|大半|小半|一半|一丢+|一点+儿?|按需"
    r")(?:左右|以上|的)?"
)
_HEADING = "[主辅配调用原材佐腌]味?料"
_ASIDE = re.compile(
    rf"[(\[【][^()\[\]【】]*[)\]】]?|^{_HEADING}(?![包酒])|{_HEADING}:|(?:或| or )[^,、;]*"
    r"|^[^:]{1,8}(?:部分|[料汁类]|[a-d]):"
)
_LIST_IN_STEPS = re.compile(rf"\W?{_HEADING}\W")
_SEPARATOR = re.compile(rf"[^\w' -]+|(?<=[{HAN}])[ -]+|[ -]+(?=[{HAN}])")
# XiaChuFang keeps the unit where the author left out the number: 根葱, 勺孜然粉.
_STRAY_UNIT = re.compile(rf"^(?:{_UNIT}|净)(?=.)")
_BASIC = re.compile(
    r".*(?:盐|(?<![奶黄红])油|水|[淀生芡菱鸡]粉|[水湿干]豆粉|太白粉|芡|[味鸡]精|味素|[料绍黄]酒|[生老]抽"
    r"|胡椒[粉面]?|[砂白冰]糖|酵母粉?|泡打粉|苏打粉?|[高清鲜上鸡肉骨好二]汤)|[糖汤酒醋耗各]|豆粉"
    r"|[生老大小香鲜]?[葱姜蒜]+[花末片丝段蓉泥头瓣白块汁米粒结节]?"
    rf"|{_HEADING}|.*(?:[锅刀碗盆盘机器箱模膜纸筷勺铲杯]|[模工]具|牙签|筷子|部分)"
    r"|(?:\w+ )?(?:salt|oil|water|sugar|\w*starch|cornflour|msg)|[a-z]"
)


def listed_names(ingredients: Sequence[str], instructions: Sequence[str]) -> Iterator[str]:
    """The foods of a recipe's list, which some recipes give as their first step."""
    for line in ingredients or filter(_LIST_IN_STEPS.match, instructions):
        yield from _names(line[:_LONGEST_LINE])


@lru_cache(maxsize=8192)
def _names(line: str) -> tuple[str, ...]:
    """The foods on one line: 少许白糖、木耳20克 has only 木耳."""
    text = _AMOUNT.sub(",", _ASIDE.sub(",", normalise(line).casefold()))
    names = (_without_stray_unit(name.strip(" -'_")) for name in _SEPARATOR.split(text))
    return tuple(name for name in names if name and not _is_sentence(name) and not _BASIC.fullmatch(name))


def _without_stray_unit(name: str) -> str:
    terms, bare = load_lexicon().terms, _STRAY_UNIT.sub("", name)
    return bare if name not in terms and (bare in terms or _BASIC.fullmatch(bare)) else name


def _is_sentence(name: str) -> bool:
    return len(name) > _LONGEST_CHINESE_NAME and has_chinese(name)


def main_ingredients(recipe: Recipe) -> list[str]:
    """The names of the ingredients that make the dish what it is, the main one first."""
    title = normalise(recipe.name)
    title_animals = animals_stated(parse(title))

    def rank(name: str) -> tuple[bool, bool, bool]:
        """Foods before flavourings; among them what the title names, then meat; then the cook's order."""
        parts = parse(name)
        food = next((part for part in reversed(parts) if part.role != "unknown"), None)
        role = food.role if food else "unknown"
        is_meat = role in ANIMAL_ROLES
        is_food = is_meat or role in ("protein", "vegetable", "fruit", "staple", "dish")
        in_title = (food.text if food else name)[-2:] in title or bool(animals_stated(parts) & title_animals)
        return not is_food, not in_title, not is_meat

    return sorted(dict.fromkeys(listed_names(recipe.ingredients, recipe.instructions)), key=rank)
