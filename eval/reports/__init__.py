"""Score a run's record, and write the report in every format."""

from .formats import REPORT_FILES, check_report_folder, print_report, report_json, write_report
from .scoring import Report, build_report, compare_runs

__all__ = [
    "REPORT_FILES",
    "Report",
    "build_report",
    "check_report_folder",
    "compare_runs",
    "print_report",
    "report_json",
    "write_report",
]
