"""The libraries for photos, PDFs, Word and HTML, which are an optional install."""

from importlib.util import find_spec

from .records import InputError


def require(job: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(f'{job} needs its extra; run pip install ".[documents]" in the Transcreate folder.')
