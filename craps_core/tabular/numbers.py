"""The one grammar of the numbers that people and spreadsheets write in cells."""

import re
import unicodedata

from craps_core.checks import written_amount

LONGEST_VALUE = 40

_MONTH = r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nli]|giu|aug|sep|oct|nov|dec)"
_GROUPS = r"[1-9]\d{0,2}(?P<mark>[,.' ’_])\d{3}(?:(?P=mark)\d{3})*"

# These match the whole of a `tidy` cell.
DECIMAL = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d{1,3})?")
GROUPED = re.compile(rf"(?P<whole>{_GROUPS})(?:(?!(?P=mark))[.,]0+)?")
PERCENTAGE = re.compile(r"[-\d.,]+ ?%")
PAIR = re.compile(r"(\d\d?)(?:\.0)? ?(?:[-–—−+,;/&|x ]|and) ?(\d\d?)(?:\.0)?(?: ?= ?(\d\d?))?")
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?:[ ,]\D*|[ t,]\D*\d\d?[:.h]\d\d.*)?"
    r"|\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?"
    r"|\d\d?[-/][^\W\d]{3,9}\.?(?:[-/]\d{2,4})?|\d\d?月\d\d?日"
    rf"|\d\d?\.? ?{_MONTH}\w*\.?(?: \d{{4}})?|{_MONTH}[^\W\d]*\.?[- ]\d\d?(?:,? \d{{4}})?"
)

NUMBER_IN_TEXT = re.compile(rf"(?<!\w)(?:{_GROUPS}(?!\d)|\d+)(?:[.,]\d+)?(?: ?%|(?!\w))")
LIST = re.compile(r"\W?\b\d\d?(?:[-–+]\d)?(?:[\s,;]+\d\d?(?:[-–+]\d)?(?!\d)){2}|\d(?:-\d\d?){3}")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


def tidy(cell: str) -> str:
    """A cell without the padding, brackets and odd forms of digits that do not change it."""
    plain = cell if cell.isascii() else _INVISIBLE.sub("", unicodedata.normalize("NFKC", cell))
    return " ".join(plain.lower().split()).lstrip("[({\"' ").rstrip("])}\"',;:=. ")


def is_number(cell: str) -> bool:
    """Whether the cell is one number, such as 3, 0,49, 10’000 or 47.1%."""
    plain = tidy(cell[: LONGEST_VALUE + 1])
    return any(form.fullmatch(plain) for form in (DECIMAL, GROUPED, PERCENTAGE))


def count_in(cell: str, *, points_group: bool = False) -> int | None:
    """The whole number from 0 up in a cell: 10,000, 10’000, 10000,00, 1e4 or 2.5 million.

    10.000 is ten in some countries, so it is a count only if `points_group` thousands.
    """
    if len(plain := tidy(cell)) > LONGEST_VALUE:
        return None
    if plain.isdecimal():
        return int(plain)
    if grouped := GROUPED.fullmatch(plain):
        is_clear = points_group or grouped["mark"] != "." or not DECIMAL.fullmatch(plain)
        return int(grouped["whole"].replace(grouped["mark"], "")) if is_clear else None
    number = written_amount(plain.replace(",", ".") if DECIMAL.fullmatch(plain) else plain)
    return int(number) if number is not None and number >= 0 and number.denominator == 1 else None


def numbers_in(cell: str) -> list[str]:
    """The numbers in a cell as written: one in "Group 3", and none in "7B" or in a date."""
    plain = tidy(cell)
    return [] if DATE.fullmatch(plain) else [each[0] for each in NUMBER_IN_TEXT.finditer(plain)]


def is_list(cell: str) -> bool:
    """Whether a cell opens with three or more small numbers or pairs, as "6, 2, 4" does."""
    return bool(LIST.match(cell.strip(' "')[:LONGEST_VALUE]))
