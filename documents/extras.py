"""Libraries that are an optional install."""

from importlib.util import find_spec

from .records import InputError


def require_extra(extra: str, job: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(f'{job} needs its extra; run pip install ".[{extra}]" in the Transcreate folder.')


def require(job: str, *modules: str) -> None:
    require_extra("documents", job, *modules)
