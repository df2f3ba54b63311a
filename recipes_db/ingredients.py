"""The foods in a list of ingredients, without their amounts or the kitchen's basics."""

import re
from functools import lru_cache

from ..lexicon import HAN, load_lexicon, normalise, parse
from .records import Recipe

_UNIT = (
    "千克|公斤|毫升|汤匙|茶匙|汤勺|茶勺|调羹|大卡|人份|厘米|盎司"
    "|[克斤两钱分升磅个只条根片块颗粒瓣勺匙杯碗把张朵包袋盒罐瓶滴撮段节棵枚头支份盘截点些捆束扎株尾对副听]"
)
_NUMERAL = "[一二两三四五六七八九十半几数]"
# In 二两五花肉 the 五 starts the food; in 二两五绍酒 it ends the amount.
_ODD_PART = "(?:(?<=[斤两钱分])[一二三四五六七八九](?![花香角文季黄丝层])[两钱分]?)?半?"
_AMOUNT = re.compile(
    rf"(?:大?约|各|共)?(?:[\d½¼¾][\d./\\~\-—到至 ]*(?:[大小平]?(?:{_UNIT})半?|(?:kg|mg|g|ml|l|cc|cm|oz|lbs?|tbsp|tsp|cups?|t)\b|[a-z]{{1,4}}(?=[{HAN}])|%)?"
    rf"|{_NUMERAL}[一二两三四五六七八九十百半几余多]*[大小平]?(?:{_UNIT})(?!乌){_ODD_PART}"
    r"|适量|少许|少量|若干|酌量|适当|随意|些许|足量|可选|大半|小半|一半|一丢+|一点+儿?|按需|各(?= |$))(?:左右|以上|的|点)?"
)
_ASIDE = re.compile(
    r"[(\[【][^()\[\]【】]*[)\]】]?|^[^:]{1,8}:(?=.*[^\d\s])(?!\s*(?:\d|适量|少许))|(?:或者?| or ).*"
)
_SEPARATOR = re.compile(rf"[^\w' -]+|(?<=[{HAN}])[ -]+|[ -]+(?=[{HAN}])")
_BASIC = re.compile(
    r"(?!.*(?:牛油果|酱油[鸡肉]|奶油|红油))(?:.*(?:盐|油|水|淀粉|生粉|芡粉?|菱粉|水豆粉|湿豆粉|太白粉|味精|鸡精|鸡粉|味素|料酒|绍酒|黄酒|生抽|老抽|胡椒[粉面]?"
    r"|砂糖|白糖|冰糖|酵母粉?|泡打粉|苏打粉?|[高清鲜上鸡肉骨好]汤)|[糖汤酒醋]|[生老大小香青鲜]?[葱姜蒜]+[花末片丝段蓉泥头瓣白块汁米粒结节]?"
    r"|[主辅配调用原材佐腌]+味?料|.*(?:[锅刀碗盆盘机器箱模膜纸筷勺铲杯]|模具|工具|牙签|筷子)|.{9,})"
    r"|(?:\w+ )?(?:salt|oil|water|sugar|starch|cornflour|msg)"
)
_LONGEST_LINE = 300


@lru_cache(maxsize=8192)
def ingredient_names(line: str) -> tuple[str, ...]:
    """The foods on one line: 少许白糖、木耳20克 has only 木耳."""
    text = _AMOUNT.sub(",", _ASIDE.sub(",", normalise(line[:_LONGEST_LINE]).casefold()))
    names = (name.strip(" -'_") for name in _SEPARATOR.split(text))
    return tuple(name for name in names if name and not _is_basic(name))


def _is_basic(name: str) -> bool:
    basic = _BASIC.fullmatch(name)
    # Length marks a sentence in Chinese, but not in English.
    return basic is not None and not (name.isascii() and basic.lastindex is None and len(name) > 8)


def main_ingredients(recipe: Recipe) -> list[str]:
    """The names of the ingredients that make the dish what it is, the main one first."""
    names = dict.fromkeys(name for line in recipe.ingredients for name in ingredient_names(line))
    title = normalise(recipe.name)
    return sorted(names, key=lambda name: _rank(name, title))


def _rank(name: str, title: str) -> int:
    """Meat and fish, then what the title names, other foods and flavourings; in the cook's order within each."""
    foods = [part for part in parse(name, load_lexicon()) if part.role != "unknown"]
    role = foods[-1].role if foods else "unknown"
    if role in ("meat", "seafood"):
        return 0
    if role in ("protein", "vegetable", "fruit", "staple", "dish"):
        return 1 if foods[-1].text in title else 2
    return 3
