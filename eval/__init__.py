"""Data sets, metrics, ablation runs and their reports."""

from .datasets import Example, read_examples
from .predictions import score_file
from .record import RunRecord, list_runs, load_run
from .reports import Report, build_report, write_report
from .runner import Ablation
from .spec import Spec, load_spec

__all__ = [
    "Ablation",
    "Example",
    "Report",
    "RunRecord",
    "Spec",
    "build_report",
    "list_runs",
    "load_run",
    "load_spec",
    "read_examples",
    "score_file",
    "write_report",
]
