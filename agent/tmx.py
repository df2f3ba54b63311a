"""Translation memories as TMX 1.4."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import version
from xml.etree import ElementTree

from ..documents import InputError
from .settings import find_language
from .workspace import Entry

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_tmx(entries: Iterable[Entry]) -> bytes:
    root = ElementTree.Element("tmx", version="1.4")
    tool = {
        "creationtool": "Transcreate",
        "creationtoolversion": version("transcreate"),
        "o-tmf": "Transcreate",
    }
    ElementTree.SubElement(
        root, "header", tool, segtype="phrase", adminlang="en", srclang="zh", datatype="plaintext"
    )
    body = ElementTree.SubElement(root, "body")
    for entry in entries:
        unit = ElementTree.SubElement(body, "tu")
        if entry.section:
            ElementTree.SubElement(unit, "prop", type="x-section").text = _NOT_XML.sub("", entry.section)
        for language, text in (("zh", entry.chinese), (entry.language, entry.translation)):
            variant = ElementTree.SubElement(unit, "tuv", {_LANG: language})
            ElementTree.SubElement(variant, "seg").text = _NOT_XML.sub("", text)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def _text(segment: ElementTree.Element) -> str:
    """Inline elements other than <hi> hold formatting codes, not words."""
    inner = ((_text(child) if child.tag == "hi" else "") + (child.tail or "") for child in segment)
    return (segment.text or "") + "".join(inner)


def read_tmx(file: str, text: str) -> Iterator[Entry]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"{file} is not valid TMX ({error}); export it again.") from error
    for unit in root.iter("tu"):
        variants = [
            (variant.get(_LANG) or variant.get("lang") or "", " ".join(_text(segment).split()))
            for variant in unit.iter("tuv")
            for segment in variant.iter("seg")
        ]
        source = next((variant for variant in variants if variant[0].lower().startswith(("zh", "yue"))), None)
        section = unit.findtext("prop[@type='x-section']") or ""
        for variant in variants if source else ():
            if source and variant is not source:
                with suppress(InputError):
                    yield Entry(source[1], variant[1], find_language(variant[0])[0], section)
