"""Transcreate's Python API: the jobs that the command line does, with the same options in `Settings`."""

from ..documents import Dish, InputError
from .batches import batch_status, collect_batch, import_batch, submit_batch
from .books import export_book, forget, import_book, list_book
from .inspection import Comparison, Explanation, compare, explain
from .llm.budget import RunStopped
from .menus import Estimate, estimate, export_requests, read_menus, translate_dishes, translate_menu
from .results import Outcome, Result, Run, Span, Usage
from .settings import Settings
from .workspace import Entry

__all__ = [
    "Comparison",
    "Dish",
    "Entry",
    "Estimate",
    "Explanation",
    "InputError",
    "Outcome",
    "Result",
    "Run",
    "RunStopped",
    "Settings",
    "Span",
    "Usage",
    "batch_status",
    "collect_batch",
    "compare",
    "estimate",
    "explain",
    "export_book",
    "export_requests",
    "forget",
    "import_batch",
    "import_book",
    "list_book",
    "read_menus",
    "submit_batch",
    "translate_dishes",
    "translate_menu",
]
