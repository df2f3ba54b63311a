"""An ablation's TOML file: the data sets, systems and metrics to cross."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..agent import Settings
from ..documents import InputError, read_text
from ..prompts import strategy_names
from .metrics import metric_name

SHIPPED = Path(__file__).parent / "specs"


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DataSpec(_Table):
    name: str
    path: str | None = None
    fetched: str | None = None
    categories: list[int] | None = None


class SystemSpec(_Table):
    name: str
    engine: Literal[
        "offline", "model", "nmt", "google", "deepl", "identifier", "text", "retriever", "file"
    ] = "offline"
    model: Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)] = []
    api_base: str | None = Field(default=None, exclude=True)
    strategy: str = "grounded"
    predictions: str | None = None
    identifier: str = "default"
    spans: Literal["predicted", "gold"] = "predicted"
    recipes: Literal["imported", "none", "paper", "random"] = "imported"
    checks: bool = True
    repair: bool = True
    online: bool = False
    round_trip: tuple[str, str] | None = None
    frequencies: str | None = None
    restaurant: str | None = None
    to: str = "en"
    style: str = "descriptive"
    locale: str = "en-GB"
    nmt: str | None = None
    beams: int = Settings.beams
    source: str = "en"
    entities: Literal["retrieved", "gold", "none"] = "retrieved"
    guarantee: bool = True
    tagger: bool = True
    encoder: str | None = None
    retrieval: str = Settings.retrieval


class Published(_Table):
    """A paper's own figures, printed beside the run's."""

    title: str
    metric: str
    columns: list[str]
    rows: dict[str, list[float | str]]
    note: str | None = None


class Spec(_Table):
    name: str
    metrics: list[Annotated[str, BeforeValidator(metric_name)]] = Field(min_length=1)
    baseline: str | None = None
    overall: Literal["pooled", "category-mean"] = "pooled"
    comet_model: str | None = None
    seed: int = Field(default=0, ge=0)
    resamples: int = Field(default=2_000, ge=100, le=100_000)
    data: list[DataSpec] = Field(min_length=1)
    system: list[SystemSpec] = Field(min_length=1)
    published: list[Published] = []


def _located(table: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """A path in a spec is relative to the spec."""
    files = ("path", "predictions", "frequencies", "strategy", "comet_model", "nmt", "encoder")
    named = {
        key: table[key]
        for key in files
        if isinstance(table.get(key), str) and table[key] not in strategy_names()
    }
    beside = {key: folder / Path(name).expanduser() for key, name in named.items()}
    return {**table, **{key: str(path) for key, path in beside.items() if path.exists() or key in files[:2]}}


def _system(table: Mapping[str, Any], models: Sequence[str], nmt: str | None) -> dict[str, Any]:
    engine = table.get("engine") or (
        "file"
        if "predictions" in table
        else "model"
        if "model" in table or "strategy" in table
        else "nmt"
        if "nmt" in table
        else "offline"
    )
    calls_a_model = (
        engine == "model" or table.get("identifier") == "llm" or (engine == "text" and "model" in table)
    )
    runs_locally = engine in ("nmt", "text") and not calls_a_model
    return {
        **table,
        "engine": engine,
        "nmt": table.get("nmt", nmt) if runs_locally else None,
        "model": (list(models) or table.get("model", [])) if calls_a_model else [],
    }


def _with_files(data: Sequence[DataSpec], files: Sequence[str]) -> list[DataSpec]:
    """NAME=PATH gives that data set another file. A bare PATH stands in for every set's own."""
    named = {
        name: path
        for name, _, path in (file.partition("=") for file in files)
        if name in {d.name for d in data}
    }
    bare = [file for file in files if file.partition("=")[0] not in named]
    chosen: list[DataSpec] = []
    for table in data:
        if table.name in named:
            chosen.append(table.model_copy(update={"path": named[table.name]}))
            continue
        names = [Path(file).stem + f": {table.name}" * (len(data) > 1) for file in bare]
        chosen += [
            table.model_copy(update={"name": n, "path": f}) for n, f in zip(names, bare, strict=True)
        ] or [table]
    return chosen


def shipped_specs() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_spec(
    spec: str | Path,
    *,
    data: Sequence[str] = (),
    models: Sequence[str] = (),
    comet_model: str | None = None,
    nmt: str | None = None,
) -> Spec:
    """A spec file, or a shipped spec by name, with any data, models or COMET model in place of its own.

    `nmt` serves the systems that name no translator.
    """
    path = Path(spec)
    if not path.exists() and path.parent == Path() and path.stem in shipped_specs():
        path = SHIPPED / f"{path.stem}.toml"
    if not path.exists():
        raise InputError(f"There is no spec {spec}; give a TOML file or one of {', '.join(shipped_specs())}.")
    try:
        written = _located({"name": path.stem, **tomllib.loads(read_text(path))}, path.parent)
        defaults = written.pop("defaults", {})
        written["system"] = [
            _system(_located(defaults | table, path.parent), models, nmt)
            for table in written.get("system", [])
        ]
        written["data"] = [_located(table, path.parent) for table in written.get("data", [])]
        loaded = Spec.model_validate(written | ({"comet_model": comet_model} if comet_model else {}))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML ({error}); correct it.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        raise InputError(
            f"{path}, at {place}: {first['msg'].lower()}; see the keys in docs/evaluation.md."
        ) from error
    except (TypeError, AttributeError) as error:
        raise InputError(
            f"{path} must give its data sets as [[data]] and its systems as [[system]]."
        ) from error
    loaded = loaded.model_copy(update={"data": _with_files(loaded.data, data)})
    _check_names(loaded, path)
    return loaded


def _check_names(spec: Spec, path: Path) -> None:
    for kind, names in (("system", [s.name for s in spec.system]), ("data set", [d.name for d in spec.data])):
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise InputError(f"{path} has more than one {kind} named {repeated!r}; rename one.")
    if spec.baseline and spec.baseline not in (system.name for system in spec.system):
        raise InputError(
            f"{path} has no system {spec.baseline!r} to be its baseline; name one of its systems."
        )
    for system in spec.system:
        if system.engine == "model" and not system.model:
            raise InputError(f"The system {system.name!r} names no model; add one, or pass --model.")
        if system.engine == "file" and not system.predictions:
            raise InputError(f'The system {system.name!r} names no file; add predictions = "FILE".')
    for data in spec.data:
        if not (data.path or data.fetched):
            raise InputError(f"The data set {data.name!r} names no file; give one with --data.")
