"""Transcreate's Python API: the jobs that the command line does, with the same options in `Settings`."""

from ..documents import Design, Dish, InputError
from .batches import batch_status, collect_batch, import_batch, submit_batch
from .books import export_book, forget, import_book, list_book
from .inspection import Comparison, Explanation, compare, explain
from .llm.budget import RunStopped
from .menus import Estimate, estimate, export_requests, read_menus, translate_dishes, translate_menu
from .pairs import Pair, audit_pairs, read_pairs, write_pairs
from .results import Outcome, Result, Run, Span, Usage
from .settings import Settings
from .texts import TextReport, TextRun, retrieve, translate_text, translate_text_file
from .workspace import Entry

__all__ = [
    "Comparison",
    "Design",
    "Dish",
    "Entry",
    "Estimate",
    "Explanation",
    "InputError",
    "Outcome",
    "Pair",
    "Result",
    "Run",
    "RunStopped",
    "Settings",
    "Span",
    "TextReport",
    "TextRun",
    "Usage",
    "audit_pairs",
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
    "read_pairs",
    "retrieve",
    "submit_batch",
    "translate_dishes",
    "translate_menu",
    "translate_text",
    "translate_text_file",
    "write_pairs",
]
