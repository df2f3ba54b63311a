"""Load a strategy by name or from a user's file, and render it in Jinja's sandbox."""

import json
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..documents import InputError, read_text, write_whole
from .context import DishContext, House, Repair

if TYPE_CHECKING:
    from jinja2 import Environment, Template

TEMPLATES = Path(__file__).parent / "templates"
_REPLY_SHAPES = ("name", "explained", "equivalents")
_REPLY_COMMENT = re.compile(r"\{#-?\s*reply:\s*(\S+?)\s*-?#\}")
_LARGEST_FACTOR = 10_000
_SAVED = "strategies"
_SAVED_NAME = re.compile(r"[^\W_][\w-]{0,39}")
_DISH_VARIABLES = tuple(field.name for field in fields(DishContext))
_HOUSE_VARIABLES = tuple(field.name for field in fields(House))


def _bounded(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        if any(
            (abs(side) if isinstance(side, int | float) else len(side)) > _LARGEST_FACTOR
            for side in (left, right)
        ):
            raise ValueError(f"a factor over {_LARGEST_FACTOR:,} is too large")
        return operation(left, right)

    return apply


@cache
def _environment() -> "Environment":
    from jinja2 import FileSystemLoader, StrictUndefined
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    # A live preview renders whatever is half typed, and 10 ** 10 ** 10 would never return.
    environment.intercepted_binops = frozenset(("*", "**"))
    environment.binop_table |= {"*": _bounded(operator.mul), "**": _bounded(operator.pow)}
    # A JSON string cannot be closed, or broken across lines, by the text inside it.
    environment.filters["quote"] = lambda value: json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return environment


@dataclass(frozen=True)
class Strategy:
    name: str
    template: "Template"
    reply: str
    """The shape of the answer: "name", "explained", "equivalents", or "packed" for many dishes."""
    uses_recipe: bool

    @property
    def packed(self) -> bool:
        return self.reply == "packed"

    def render(self, dishes: Sequence[DishContext], house: House, repairs: Sequence[Repair] = ()) -> str:
        """The whole prompt: the strategy's own text, any complaints, and the format of the reply."""
        variables = vars(house) | ({"dishes": dishes} if self.packed else vars(dishes[0]))
        try:
            text = self.template.render(variables).strip()
        except Exception as error:  # A user's template can raise anything.
            raise InputError(
                f"The template {self.name} failed ({error}); correct it and run again."
            ) from error
        return f"{text}\n\n{render_task('_reply', reply=self.reply, repairs=repairs, **vars(house))}"


def render_task(name: str, **variables: Any) -> str:
    """Render one of the product's own templates that is not a strategy."""
    return _environment().get_template(f"{name}.j2").render(variables).strip()


def strategy_names() -> list[str]:
    return sorted(path.stem for path in TEMPLATES.glob("[!_]*.j2"))


def _with_includes(source: str) -> Iterator[str]:
    from jinja2 import meta

    yield source
    environment = _environment()
    for name in meta.find_referenced_templates(environment.parse(source)):
        if name and environment.loader:
            yield from _with_includes(environment.loader.get_source(environment, name)[0])


def strategy_files(home: Path) -> dict[str, Path]:
    """By name, the built-in strategies and then those saved in the data folder."""
    built_in = {name: TEMPLATES / f"{name}.j2" for name in strategy_names()}
    saved = sorted((home / _SAVED).glob("*.j2"))
    return built_in | {path.stem: path for path in saved if path.stem not in built_in}


def save_strategy(name: str, source: str, home: Path) -> Path:
    """Keep a template, if it is sound, so that `--strategy NAME` finds it."""
    if not _SAVED_NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a strategy; use up to 40 letters, digits and hyphens.")
    if name.casefold() in strategy_names():
        raise InputError(f"{name} is a built-in strategy, which stays as it is; choose another name.")
    compile_strategy(name, source)
    path = (home / _SAVED) / f"{name}.j2"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, source.encode())
    return path


def load_strategy(name: str, home: Path) -> Strategy:
    """A built-in or saved strategy, or the template file at that path."""
    named = strategy_files(home)
    path = named.get(name, Path(name))
    if not path.is_file():
        raise InputError(f"There is no strategy {name}; give a template file or one of {', '.join(named)}.")
    return compile_strategy(name if name in named else path.name, read_text(path))


def compile_strategy(name: str, text: str) -> Strategy:
    from jinja2 import TemplateNotFound, TemplateSyntaxError, meta

    environment = _environment()
    try:
        sources = list(_with_includes(text))
        template = environment.from_string(sources[0])
        used = {v for source in sources for v in meta.find_undeclared_variables(environment.parse(source))}
    except TemplateSyntaxError as error:
        raise InputError(
            f"The template {name} has a mistake on line {error.lineno}: {error.message}"
        ) from error
    except (RecursionError, SyntaxError) as error:  # Jinja's parser, or Python's, has run out of depth.
        raise InputError(f"The template {name} is nested too deeply; simplify it.") from error
    except TemplateNotFound as error:
        raise InputError(
            f"The template {name} includes {error.name}, which is not a built-in template."
        ) from error
    packed = "dishes" in used
    known = (*(("dishes",) if packed else _DISH_VARIABLES), *_HOUSE_VARIABLES)
    if unknown := sorted(used - set(known)):
        raise InputError(
            f"The template {name} uses {', '.join(unknown)}; its variables are {', '.join(known)}."
        )
    if not used & {"dish", "dishes"}:
        raise InputError(f"The template {name} never names the dish; put {{{{ dish }}}} in it.")
    reply = next((match[1] for source in sources if (match := _REPLY_COMMENT.search(source))), "name")
    if reply not in _REPLY_SHAPES:
        raise InputError(
            f"The template {name} asks for the reply {reply}; choose {' or '.join(_REPLY_SHAPES)}."
        )
    uses_recipe = "recipe" in used or (packed and any(".recipe" in source for source in sources))
    return Strategy(name, template, "packed" if packed else reply, uses_recipe)
