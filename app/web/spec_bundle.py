"""A comparison as the files of an ablation."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence

from ...agent import InputError, Settings
from ...eval.datasets import Example

_DATA = "dishes.jsonl"
_STARTERS = (
    "# The comparison could show a model the starter recipes. An ablation never does, as they would leak\n"
    "# English answers, so import a corpus before running a strategy that uses recipes."
)


def _table(header: str, **values: object) -> str:
    # JSON's strings, lists and booleans are also TOML's.
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())
    return "\n".join(filter(None, [header, *lines]))


def _spec(
    systems: Sequence[tuple[str, str] | None], files: Mapping[str, str], settings: Settings
) -> Iterator[str]:
    names = [f"{system[1]} · {system[0]}" if system else "offline" for system in systems]
    yield _table("# transcreate eval run comparison.toml", metrics=["chrf", "length"], baseline=names[0])
    yield _table("[[data]]", name="dishes", path=_DATA)
    if settings.recipes == "relevant":
        yield _STARTERS
    recipes = "imported" if settings.recipes == "relevant" else settings.recipes
    yield _table(
        "[defaults]",
        to=settings.to,
        style=settings.style,
        locale=settings.locale,
        recipes=recipes,
        repair=False,
    )
    for name, system in zip(names, systems, strict=True):
        asks = {"model": system[0], "strategy": files.get(system[1], system[1])} if system else {}
        yield _table("[[system]]", name=name, **asks)


def spec_bundle(
    examples: Sequence[Example],
    systems: Sequence[tuple[str, str] | None],
    templates: Mapping[str, str],
    settings: Settings,
) -> bytes:
    """A system is a model and a strategy, or None for the offline engine. The first is the baseline."""
    if not any(example.references for example in examples):
        raise InputError(
            "An ablation is scored against references; give a dish one, as in 蚂蚁上树 = Glass Noodles."
        )
    files = {name: f"{name}.j2" for name in templates}
    records = ({"source": example.source, "references": example.references} for example in examples)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("comparison.toml", "\n\n".join(_spec(systems, files, settings)) + "\n")
        archive.writestr(_DATA, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))
        for name, template in templates.items():
            archive.writestr(files[name], template)
    return buffer.getvalue()
