"""Turns bytes into text with plain line ends."""

import codecs
import re

from charset_normalizer import from_bytes

from craps_core.errors import InputError

SAMPLE_BYTES = 20_000
CONTROL_SHARE = 0.02  # Random bytes have five times as many control characters.

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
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
    if encoding := _unicode_encoding(data):
        return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(_code_page(data), errors="replace")


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside every digit.
    even, odd = data[0:SAMPLE_BYTES:2], data[1:SAMPLE_BYTES:2]
    if 2 * odd.count(0) > len(odd):
        return "utf-16-le"
    return "utf-16-be" if 2 * even.count(0) > len(even) else None


def _code_page(data: bytes) -> str:
    """Guessed from the lines with letters beyond ASCII, which the digits would drown out."""
    sample = b"\n".join(line for line in data[:SAMPLE_BYTES].splitlines() if not line.isascii())
    # A few lone accents or dashes are too little for a guess, and are usually Western.
    if all(len(run) <= 2 for run in _BEYOND_ASCII.findall(sample)):
        return _WESTERN
    best = from_bytes(sample, cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else _WESTERN
