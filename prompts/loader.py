"""Load a strategy by name or from a user's file, and render it in Jinja's sandbox."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..documents import InputError, read_text
from .context import DishContext, House, Repair

if TYPE_CHECKING:
    from jinja2 import Environment, Template

TEMPLATES = Path(__file__).parent / "templates"
_REPLY_SHAPES = ("name", "explained", "equivalents")
_REPLY_COMMENT = re.compile(r"\{#-?\s*reply:\s*(\S+?)\s*-?#\}")
_DISH_VARIABLES = tuple(field.name for field in fields(DishContext))
_HOUSE_VARIABLES = tuple(field.name for field in fields(House))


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


def load_strategy(name: str) -> Strategy:
    """A built-in strategy, or the template file at that path."""
    from jinja2 import TemplateNotFound, TemplateSyntaxError, meta

    path = TEMPLATES / f"{name}.j2" if name in strategy_names() else Path(name)
    if not path.is_file():
        raise InputError(
            f"There is no strategy {name}; give a template file or one of {', '.join(strategy_names())}."
        )
    environment = _environment()
    try:
        sources = list(_with_includes(read_text(path)))
        template = environment.from_string(sources[0])
        used = {v for source in sources for v in meta.find_undeclared_variables(environment.parse(source))}
    except TemplateSyntaxError as error:
        raise InputError(
            f"The template {name} has a mistake on line {error.lineno}: {error.message}"
        ) from error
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
