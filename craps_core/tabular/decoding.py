"""Turns bytes into text with plain line ends."""

import re

import chardet

from craps_core.errors import InputError
from craps_core.tabular.limits import MAX_BYTES

SAMPLE_BYTES = 20_000
CONTROL_SHARE = 0.02  # Random bytes have five times as many control characters.

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # In text saved from a terminal.
_DOCUMENTS = ("%PDF", "{\\rtf", "<?xml", "<!DOCTYPE", "<!doctype", "<html")


def decode(data: bytes | str) -> str:
    text = data if isinstance(data, str) else _decoded(data)
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS programs end a file with Ctrl-Z.
    text = _COLOUR.sub("", text)
    sample = text[:SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > CONTROL_SHARE * len(sample) or text.startswith(_DOCUMENTS):
        raise InputError(
            "This is neither plain text nor a workbook. Save it as CSV, TSV, TXT, XLSX or ODS."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    # chardet takes a lone CR for proof of an old Mac, and "Würfel 1;Würfel 2" for Big5.
    lines = data.replace(b"\r", b"\n")
    found = chardet.detect(lines, max_bytes=MAX_BYTES, exclude_encodings=["big5hkscs"])
    return data.decode(found["encoding"] or "utf-8", errors="replace")
