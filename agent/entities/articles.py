"""A title that brings its own article needs none before it: "de Le Petit Prince", not "du Le Petit Prince"."""

import re
from functools import cache

from ..languages import Language

# The articles, then each contraction with the preposition that it leaves.
_ARTICLES = {
    "de": "der die das den dem des=von im=in vom=von zum=zu zur=zu am=an beim=bei ins=in",
    "fr": "le la les l' du=de des=de au=à aux=à",
    "es": "el la los las del=de al=a",
    "it": "il lo la i gli le l' del=di dello=di della=di dei=di nel=in nella=in al=a alla=a",
    "pt": "o a os as do=de da=de no=em na=em",
    "nl": "de het",
    "en": "the",
}


@cache
def _rules(code: str) -> tuple[re.Pattern[str], re.Pattern[str], dict[str, str]]:
    left = {word.partition("=")[0]: word.partition("=")[2] for word in _ARTICLES[code].split()}

    def any_of(words: list[str]) -> str:
        return "|".join(word.replace("'", "['’]") if word.endswith("'") else f"{word} " for word in words)

    bare = [word for word, preposition in left.items() if not preposition]
    return re.compile(any_of(bare), re.I), re.compile(rf"\b(?:{any_of([*left])})$", re.I), left


def before_name(text: str, name: str, language: Language) -> str:
    """The text that leads up to a name, without an article that the name would double."""
    if language.code not in _ARTICLES:
        return text
    opening, closing, left = _rules(language.code)
    if not (opening.match(name) and (article := closing.search(text))):
        return text
    preposition = left[article[0].strip().lower().replace("’", "'")]
    preposition = preposition.capitalize() if article[0][0].isupper() else preposition
    return text[: article.start()] + (preposition and f"{preposition} ")
