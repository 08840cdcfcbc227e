"""Turns bytes into text with plain line ends."""

import re

import chardet

from craps_core.errors import InputError, quote
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.vocabulary import Topic, topics_of

SAMPLE_BYTES = 20_000
CONTROL_SHARE = 0.02  # Random bytes have five times as many control characters.
NOT_TEXT = "This is neither plain text nor a workbook. Save it as CSV, TSV, TXT, XLSX or ODS."
CONFIDENT = 0.5
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "mac_roman": "Western European (Mac)",
}

_ACCENTED = re.compile(r"(?i)(?<![a-z])[a-z]*+[^\x00-\x7f][^\W\d]*")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # In text saved from a terminal.
_DOCUMENTS = ("%PDF", "{\\rtf", "<?xml", "<!DOCTYPE", "<!doctype", "<html")


def decode(data: bytes | str, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding if that is a guess whose letters no known word bears out."""
    guess = ""
    if not isinstance(data, str):
        data = re.sub(_COLOUR.pattern.encode(), b"", data)
        if not encoding:
            # Hong Kong's Big5 would claim "Würfel 1;Würfel 2".
            found = chardet.detect(data, max_bytes=MAX_BYTES, exclude_encodings=["big5hkscs"])
            if not (encoding := found["encoding"]):
                raise InputError(NOT_TEXT)
            guess = encoding * (found["confidence"] < CONFIDENT)
        try:
            data = data.decode(encoding, errors="replace")
        except (LookupError, ValueError):
            raise InputError(f"{quote(encoding)} is not an encoding, such as cp1252.") from None
    text = _COLOUR.sub("", data.lstrip("\ufeff").rstrip("\x1a"))  # DOS ends a file with Ctrl-Z.
    sample = text[:SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > CONTROL_SHARE * len(sample) or text.startswith(_DOCUMENTS):
        raise InputError(NOT_TEXT)
    words = {*_ACCENTED.findall(text if guess else "")}
    known = "".join(word for word in words if Topic.UNKNOWN not in topics_of(word))
    is_in_doubt = any(
        each.isalpha() and not each.isascii() for each in {*"".join(words)} - {*known}
    )
    return text.replace("\r\n", "\n").replace("\r", "\n"), guess * is_in_doubt
