"""Turns bytes into text with plain line ends."""

import re

import chardet

from craps_core.errors import InputError
from craps_core.tabular.limits import MAX_BYTES

SAMPLE_BYTES = 20_000
CONTROL_SHARE = 0.02  # Random bytes have five times as many control characters.
NOT_TEXT = "This is neither plain text nor a workbook. Save it as CSV, TSV, TXT, XLSX or ODS."

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # In text saved from a terminal.
_DOCUMENTS = ("%PDF", "{\\rtf", "<?xml", "<!DOCTYPE", "<!doctype", "<html")


def decode(data: bytes | str) -> str:
    if not isinstance(data, str):
        # Hong Kong's Big5 would claim "Würfel 1;Würfel 2".
        found = chardet.detect(data, max_bytes=MAX_BYTES, exclude_encodings=["big5hkscs"])
        if found["encoding"] is None:
            raise InputError(NOT_TEXT)
        data = data.decode(found["encoding"], errors="replace")
    text = _COLOUR.sub("", data.lstrip("\ufeff").rstrip("\x1a"))  # DOS ends a file with Ctrl-Z.
    sample = text[:SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > CONTROL_SHARE * len(sample) or text.startswith(_DOCUMENTS):
        raise InputError(NOT_TEXT)
    return text.replace("\r\n", "\n").replace("\r", "\n")
