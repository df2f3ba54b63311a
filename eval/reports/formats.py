"""A report in the terminal, and as JSON, CSV, Markdown, LaTeX and HTML."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ...agent.workspace import Workspace, check_writable, write_output
from ...documents import render_table
from ...documents.cells import printable
from .charts import cost_chart, difference_chart
from .scoring import OVERALL, Report
from .tables import Table, all_tables, headline, movers_table, reproduction, tables_for, warnings

if TYPE_CHECKING:
    from rich.console import Console

_MOVERS_SHOWN = 10
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "·": r"$\cdot$",
    "–": "--",
}
_LATEX |= (
    {sign: f"${sign}$" for sign in "<>|"}
    | {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"[": "{[}", "]": "{]}"}
)


def print_report(report: Report, console: "Console") -> None:
    from rich import box
    from rich.table import Table as RichTable
    from rich.text import Text

    for table in all_tables(report, _MOVERS_SHOWN):
        drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for at, title in enumerate(table.header):
            drawn.add_column(
                Text(printable(title)),
                justify="left" if at < table.text_columns else "right",
                overflow="fold",
            )
        for row in table.rows:
            drawn.add_row(*(Text(printable(cell)) for cell in row))
        console.print(
            Text(printable(table.title), "bold"), drawn, Text(printable(table.note) + "\n", "dim"), sep="\n"
        )


def _reproduction(report: Report) -> str:
    return json.dumps(reproduction(report), ensure_ascii=False, indent=2)


def report_json(report: Report) -> str:
    document = {"scores": [asdict(metric) for metric in report.metrics], "unavailable": report.unavailable}
    return json.dumps(
        {"name": report.record.name, **document, "run": asdict(report.record)}, ensure_ascii=False, indent=1
    )


def _csv_rows(report: Report) -> Iterator[list[str | float]]:
    repeat = json.dumps({**report.record.provenance, "warnings": warnings(report)}, ensure_ascii=False)
    efforts = {(data.name, system.name): system for data in report.record.data for system in data.systems}
    for metric in report.metrics:
        for line in metric.lines:
            system, change = efforts[metric.data, line.system], line.difference
            for category, score in line.scores.items():
                compared: list[str | float] = [""] * 9
                if change and category == OVERALL:
                    compared = [
                        line.baseline or "",
                        *asdict(change.interval).values(),
                        change.p,
                        line.corrected_p or 0,
                    ]
                    compared += [change.wins, change.ties, change.losses]
                effort = [
                    system.failed,
                    system.tokens,
                    "" if system.cost is None else system.cost,
                    system.seconds,
                ]
                settings = json.dumps(system.settings, ensure_ascii=False)
                row = [metric.data, metric.metric, line.system, category, *asdict(score).values()]
                yield [*row, *compared, *effort, metric.signature, settings, repeat]


def _csv(report: Report) -> bytes:
    header = (
        "data metric system category score low high baseline difference difference_low difference_high p p_holm "
        "wins ties losses failed tokens cost seconds signature settings provenance"
    )
    return render_table(header.split(), list(_csv_rows(report)), ".csv")


def _markdown(report: Report) -> str:
    def text(cell: str) -> str:
        return re.sub(r"([\\`*_|<>\[\]&$])", r"\\\1", printable(cell))

    def drawn(table: Table) -> str:
        rule = [":--" if at < table.text_columns else "--:" for at in range(len(table.header))]
        lines = [list(map(text, table.header)), rule, *(list(map(text, row)) for row in table.rows)]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return f"## {text(table.title)}\n\n{grid}\n\n{text(table.note)}".strip()

    blocks = [f"# {text(report.record.name)}", *(f"> {text(warning)}" for warning in warnings(report))]
    blocks += [
        *map(drawn, all_tables(report, _MOVERS_SHOWN)),
        f"## To repeat this run\n\n```json\n{_reproduction(report)}\n```",
    ]
    return "\n\n".join(blocks) + "\n"


def _latex(report: Report) -> str:
    """Tables to \\input, with booktabs. The dishes that moved are left out, as they would need a Chinese font."""

    def text(cell: str) -> str:
        return printable(cell).translate(str.maketrans(_LATEX))

    def drawn(table: Table) -> str:
        header, *rows = (" & ".join(map(text, row)) + r" \\" for row in (table.header, *table.rows))
        columns = "l" * table.text_columns + "r" * (len(table.header) - table.text_columns)
        grid = [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            header,
            r"\midrule",
            *rows,
            r"\bottomrule",
            r"\end{tabular}",
        ]
        caption = rf"\caption{{{text(table.title)}. {text(table.note)}}}"
        return "\n".join([r"\begin{table*}", r"\centering\small", *grid, caption, r"\end{table*}"])

    remarks = [
        r"Needs \usepackage{booktabs}.",
        *map(printable, warnings(report)),
        *_reproduction(report).splitlines(),
    ]
    tables = (drawn(table) for data in report.record.data for table in tables_for(report, data))
    return "\n".join(f"% {remark}" for remark in remarks) + "\n\n" + "\n\n".join(tables) + "\n"


def _html(report: Report) -> str:
    from jinja2 import Environment, FileSystemLoader

    sections = []
    for data in report.record.data:
        section: dict[str, object] = {"name": data.name, "tables": list(tables_for(report, data))}
        if metric := headline(report, data):
            section |= {
                "metric": metric.metric,
                "differences": difference_chart(metric),
                "costs": cost_chart(metric, data),
            }
            section["movers"] = movers_table(metric) if metric.movers else None
        sections.append(section)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.get_template("page.html.j2")
    return page.render(
        record=report.record, sections=sections, warnings=warnings(report), reproduction=_reproduction(report)
    ).lstrip()


REPORT_FILES = {
    "report.html": _html,
    "report.json": report_json,
    "report.csv": _csv,
    "report.md": _markdown,
    "report.tex": _latex,
}


def check_report_folder(folder: Path, home: Path, *, force: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with Workspace(home) as workspace:
        for name in REPORT_FILES:
            check_writable(workspace, folder / name, force=force)


def write_report(report: Report, folder: Path, home: Path, *, force: bool = False) -> None:
    check_report_folder(folder, home, force=force)
    with Workspace(home) as workspace:
        for name, render in REPORT_FILES.items():
            content = render(report)
            write_output(
                workspace,
                folder / name,
                content if isinstance(content, bytes) else content.encode(),
                force=force,
            )
