"""What one cell holds, as one integer: a whole number stands for itself, the rest are negative."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int32]
Mask = NDArray[np.bool_]

EMPTY = -1
WORD = -2
GAP = -3  # Stands in for a missing value: n/a, ?, #REF!
DATE = -4
PAIR_DATE = -5  # A date that a spreadsheet could have made out of a pair.
FRACTION = -6  # Any number that is not whole, or is negative.
BAD_PAIR = -7
PAIR = -100  # The pair 3-4 is PAIR - 34.
HUGE = 1_000_000_000

LONGEST_VALUE = 40
REMEMBERED = 20_000

_MONTH = r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nli]|giu|aug|sep|oct|nov|dec)"
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d{1,3})?")
_NOT_WHOLE = re.compile(r"[-\d.,]+ ?%|\d{1,3}(?:[,.' ’]\d{3})+")
_PAIR = re.compile(r"(\d\d?)(?:\.0)? ?(?:[-–—−+,;/&|x ]|and) ?(\d\d?)(?:\.0)?(?: ?= ?(\d\d?))?")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ t,].*)?|\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?"
    r"|\d\d?[-/][^\W\d]{3,9}\.?(?:[-/]\d{2,4})?|\d\d?月\d\d?日"
    rf"|\d\d?\.? ?{_MONTH}\w*\.?(?: \d{{4}})?|{_MONTH}[^\W\d]*\.?[- ]\d\d?(?:,? \d{{4}})?"
)
_GAP = re.compile(r"n/?a|nan|null|none|-?inf(?:inity)?|x+|#[\w/]+[!?]|#n/a|[\W_]+")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


class CellCodes(dict[str, int]):
    """Classifies each distinct cell once, without keeping every value of an index column."""

    def __missing__(self, text: str) -> int:
        code = classify(text)
        if len(self) >= REMEMBERED:
            self.clear()
        self[text] = code
        return code


def tidy(text: str) -> str:
    """A cell without the padding, brackets and odd forms of digits that do not change it."""
    plain = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower()
    return " ".join(plain.split()).lstrip("[({\"' ").rstrip("])}\"',;:. ")


def classify(text: str) -> int:
    text = text.strip()
    if text.isascii() and text.isdigit():
        return int(text) if len(text) < len(str(HUGE)) else HUGE
    if len(text) > LONGEST_VALUE:
        return WORD
    text = tidy(text)
    if not text:
        return EMPTY
    for read in (_pair, _number, _date):
        if (code := read(text)) is not None:
            return code
    return GAP if _GAP.fullmatch(text) else WORD


def _pair(text: str) -> int | None:
    if not (match := _PAIR.fullmatch(text)):
        return None
    first, second = int(match[1]), int(match[2])
    if match[1].startswith("0") and match[2].startswith("0") and "," not in text:
        return PAIR_DATE
    if 1 <= first <= 6 and 1 <= second <= 6 and len(match[2]) == 1:
        adds_up = match[3] is None or int(match[3]) == first + second
        return PAIR - (10 * first + second) if adds_up else BAD_PAIR
    return None if _NUMBER.fullmatch(text) else BAD_PAIR


def _number(text: str) -> int | None:
    if _NUMBER.fullmatch(text):
        value = float(text.replace(",", "."))
        return min(int(value), HUGE) if value >= 0 and value.is_integer() else FRACTION
    return FRACTION if _NOT_WHOLE.fullmatch(text) else None


def _date(text: str) -> int | None:
    if not _DATE.fullmatch(text):
        return None
    day_and_month = [int(part) for part in re.findall(r"\d+", text) if len(part) <= 2][:2]
    return PAIR_DATE if all(1 <= part <= 6 for part in day_and_month) else DATE


def is_value(codes: Codes) -> Mask:
    """Numbers and pairs, whether or not dice could show them."""
    return (codes >= 0) | (codes <= FRACTION)


def is_date(codes: Codes) -> Mask:
    return (codes <= DATE) & (codes >= PAIR_DATE)


def is_face(codes: Codes) -> Mask:
    return (codes >= 1) & (codes <= 6)


def is_total(codes: Codes) -> Mask:
    return (codes >= 2) & (codes <= 12)


def is_pair(codes: Codes) -> Mask:
    first, second = split_pairs(codes)
    return is_face(first) & is_face(second)


def split_pairs(codes: Codes) -> tuple[Codes, Codes]:
    """The two dice of cells written as 3-4 or as 34."""
    digits = np.where(codes < PAIR, PAIR - codes, codes)
    return digits // 10, digits % 10
