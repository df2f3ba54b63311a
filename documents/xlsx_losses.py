"""What a workbook had that its saved copy lacks, found by looking inside both."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from zipfile import ZipFile

_PARTS = {
    "macros": r"xl/vbaProject",
    "pictures placed in cells": r"xl/(?:richData/|cellimages)",
    "charts": r"xl/charts/chart(?:Ex)?\d",
    "pivot tables": r"xl/pivotTables/pivot",
    "slicers and timelines": r"xl/(?:slicers|timelines)/",
    "form controls": r"xl/(?:ctrlProps|activeX)/",
    "embedded objects": r"xl/embeddings/",
    "comment threads": r"xl/threadedComments/",
    "data connections": r"xl/connections",
    "digital signatures": r"_xmlsignatures/",
}
_IN_DRAWINGS = {"pictures": rb"<(?:\w+:)?pic[ >]", "shapes and text boxes": rb"<(?:\w+:)?(?:sp|cxnSp)[ >]"}
_IN_SHEETS = {
    "sparklines": b":sparklineGroup ",
    "conditional formats": b"<x14:conditionalFormatting ",
    "drop-down lists": b"<x14:dataValidation ",
    "header and footer pictures": b"<legacyDrawingHF ",
}
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_POSITIONED = re.compile(
    rb"<(?:\w+:)?(?:f|mergeCell|drawing|legacyDrawing|conditionalFormatting|dataValidation|hyperlink|autoFilter"
    rb'|tablePart|brk|pane|definedName)[ >]|<row [^>]*(?:customHeight|customFormat|hidden)="(?:1|true)"'
)


def find_losses(original: bytes, saved: bytes) -> Iterator[str]:
    before = _features(original)
    at_risk = before.keys() - {"formulas"}
    for feature in before - _features(saved) if at_risk else ():
        if feature in at_risk:
            yield f"some {feature} could not be carried over"
    if before["charts"]:
        yield "charts are redrawn, and may lose some of their styling"
    if before["formulas"]:
        yield "formulas are kept without their saved results, which return when the workbook is opened"


def has_positioned_content(workbook: bytes) -> bool:
    """Whether anything refers to a row by its number, so that inserting one would misplace it."""
    with ZipFile(io.BytesIO(workbook)) as archive:
        parts = (name for name in archive.namelist() if name.startswith(("xl/worksheets/", "xl/workbook")))
        return any(_POSITIONED.search(archive.read(name)) for name in parts)


def _features(workbook: bytes) -> Counter[str]:
    found: Counter[str] = Counter()
    with ZipFile(io.BytesIO(workbook)) as archive:
        for name in archive.namelist():
            found.update(feature for feature, pattern in _PARTS.items() if re.match(pattern, name))
            if re.fullmatch(r"xl/drawings/[^/]+\.xml", name):
                xml = archive.read(name)
                found.update({feature: len(re.findall(tag, xml)) for feature, tag in _IN_DRAWINGS.items()})
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                xml = archive.read(name)
                found.update({feature: xml.count(tag) for feature, tag in _IN_SHEETS.items()})
                found["formulas"] += bool(_FORMULA.search(xml))
    return +found
