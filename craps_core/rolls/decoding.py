"""Turns bytes into text with plain line ends."""

import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from craps_core.errors import InputError

SAMPLE_BYTES = 20_000
CONTROL_SHARE = 0.02  # Random bytes have five times as many control characters.

_WESTERN = "cp1252"
_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950)] + ["gb18030"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # In text saved from a terminal.
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_DOCUMENTS = ("%PDF", "{\\rtf", "<?xml", "<!DOCTYPE", "<!doctype", "<html")


def decode(data: bytes | str) -> str:
    text = data if isinstance(data, str) else _decode_bytes(data)
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS programs end a file with Ctrl-Z.
    text = _COLOUR.sub("", text)
    sample = text[:SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) > CONTROL_SHARE * len(sample) or text.startswith(_DOCUMENTS):
        raise InputError(
            "This is neither plain text nor a workbook. Save it as CSV, TSV, TXT, XLSX or ODS."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    encoding, _ = identify_sig_or_bom(data)
    # Without a mark, UTF-16 shows in the zero byte beside every digit.
    for start, wide in ((1, "utf-16-le"), (0, "utf-16-be")):
        if 2 * (half := data[start:SAMPLE_BYTES:2]).count(0) > len(half):
            encoding = encoding or wide
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return data.decode(encoding or _code_page(data), errors="replace")


def _code_page(data: bytes) -> str:
    """Guessed from the lines with letters beyond ASCII, which the digits would drown out."""
    sample = b"\n".join(line for line in data[:SAMPLE_BYTES].splitlines() if not line.isascii())
    # A few lone accents or dashes are too little for a guess, and are usually Western.
    if all(len(run) <= 2 for run in _BEYOND_ASCII.findall(sample)):
        return _WESTERN
    best = from_bytes(sample, cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else _WESTERN
