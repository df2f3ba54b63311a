"""Knowing a file's format by its first bytes."""

import re

HEAD_BYTES = 2048

_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|II\*\x00|MM\x00\*|BM....\x00{4}|....ftyp(?:he[iv]|m[is]f1|avi)",
    re.DOTALL,
)
_HTML = re.compile(
    rb"(?is)(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*+"
    rb"<(?:!doctype html|html|head|body|meta|table|div|h[1-6]|ul|p)\b"
)


def is_pdf(head: bytes) -> bool:
    return re.match(rb"(?:\xef\xbb\xbf)?\s*%PDF-", head) is not None


def is_image(head: bytes) -> bool:
    return _IMAGE.match(head) is not None


def is_word(data: bytes) -> bool:
    """A ZIP file's directory, which is at its end, names its parts in plain text."""
    return (
        data.startswith(b"PK\x03\x04") and re.search(rb"word/document\d?\.xml", data[-(2**20) :]) is not None
    )


def is_encrypted(data: bytes) -> bool:
    """Whether Word or Excel has locked it with a password."""
    return "EncryptedPackage".encode("utf-16-le") in data


def is_html(data: bytes) -> bool:
    return _HTML.match(data[:HEAD_BYTES]) is not None
