"""What a run is asked to do."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..documents import InputError

STYLES = ("descriptive", "pinyin", "traditional")
LOCALES = ("en-GB", "en-US")
IDENTIFIERS = ("default", "vote", "round-trip", "uniqueness", "history", "llm", "whole-name")
RETRIEVALS = ("both", "names", "dense")
RECIPE_MODES = ("relevant", "imported", "none", "paper", "random")


def default_home() -> Path:
    if chosen := os.environ.get("TRANSCREATE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("transcreate", appauthor=False)


@cache
def find_language(wanted: str) -> tuple[str, str]:
    """The tag and English name of a language given by either, such as ("pt-BR", "Portuguese (Brazil)")."""
    if re.fullmatch(r"en([-_].*)?|english", wanted.strip(), re.IGNORECASE):
        return "en", "English"
    from babel import Locale, UnknownLocaleError

    tags = {name.casefold(): tag for tag, name in Locale("en").languages.items()}
    tag = tags.get(wanted.strip().casefold(), wanted.strip()).replace("_", "-")
    try:
        locale = Locale.parse(tag, sep="-")
    except (UnknownLocaleError, ValueError) as error:
        raise InputError(
            f"{wanted!r} is not a known language; give a code such as de, fr or pt-BR."
        ) from error
    return str(locale).replace("_", "-"), locale.english_name or tag


def _choice(option: str, value: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if choice.casefold() == value.replace("_", "-").casefold():
            return choice
    raise InputError(f"{value!r} is not a known {option}; choose {', '.join(choices)}.")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The command line's options, under the same names. The defaults translate offline into English."""

    model: str | None = None
    api_base: str | None = field(default=None, repr=False)
    strategy: str = "grounded"
    to: str = "en"
    style: str = "descriptive"
    locale: str = "en-GB"
    describe: bool = False
    restaurant: str | None = None
    vision_model: str | None = None

    identifier: str = "default"
    online: bool = False
    round_trip: tuple[str, str] | None = None
    frequencies: Path | None = None

    source: str | None = None
    """The language of running text: the command line's --from."""
    nmt: str | None = None
    beams: int = 2
    entities: bool = True
    guarantee: bool = True
    anonymise: bool = False
    tagger: bool = True
    tagger_model: str | None = None
    encoder: str | None = None
    retrieval: str = "both"

    recipes: str = "relevant"
    """With "imported", starters are left out; "paper" takes the top one always, and "random" any one."""
    seed: int = 0
    checks: bool = True
    repair: bool = True
    refresh: bool = False
    concurrency: int = 8
    timeout: float = 120.0
    max_cost: float = 2.0
    max_requests: int | None = None

    ray: str | None = None
    home: Path = field(default_factory=default_home)

    def __post_init__(self) -> None:
        regional = self.to.replace("_", "-").casefold() == "en-us"
        checked = {
            "locale": "en-US" if regional else _choice("locale", self.locale, LOCALES),
            "to": find_language(self.to)[0],
            "source": self.source and find_language(self.source)[0],
            "nmt": self.nmt and str(self.nmt),
            "style": _choice("style", self.style, STYLES),
            "identifier": _choice("identifier", self.identifier, IDENTIFIERS),
            "recipes": _choice("recipe mode", self.recipes, RECIPE_MODES),
            "retrieval": _choice("retrieval", self.retrieval, RETRIEVALS),
            "home": Path(self.home).absolute(),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.restaurant is not None and not self.restaurant.strip():
            raise InputError("The restaurant's name is empty; give a name or leave --restaurant out.")
        if (
            min(self.concurrency, self.beams, self.timeout) <= 0
            or not self.max_cost >= 0  # NaN would switch the ceiling off.
            or (self.max_requests or 0) < 0
        ):
            raise InputError(
                "--concurrency, --beams and --timeout must be above zero, and a ceiling cannot be below it."
            )
        if self.ray and self.vision_model:
            raise InputError("--vision-model does not run on a cluster; read the pages first, without --ray.")
        if self.model and self.nmt:
            raise InputError("--model and --nmt each name a translator; give one of them.")

    @property
    def language(self) -> str:
        return find_language(self.to)[1]

    @property
    def recipes_path(self) -> Path:
        return self.home / "recipes.sqlite"

    @property
    def graph_path(self) -> Path:
        return self.home / "entities.sqlite"
