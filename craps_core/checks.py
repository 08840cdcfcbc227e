"""Numbers as people write them, read exactly or refused with a plain message."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

from craps_core.errors import InputError, quote

Number = int | float | str | Fraction | Decimal

LARGEST_EXPONENT = 60
LONGEST_NUMBER = 60
SCALE_WORDS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e(?P<exponent>[+-]?[0-9]+))?", re.I)
# A larger denominator would make exact answers about long games slow.
_RATIO = re.compile(r"([+-]?[0-9]{1,10})/([1-9][0-9]{0,2})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([, _'\u00a0\u202f][0-9]{3})+(\.[0-9]+)?")
_GROUPED_BY_POINTS = re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+")


def refusal(requirement: str, value: object) -> InputError:
    """An error that gives the requirement and quotes the value that broke it."""
    blank = isinstance(value, str) and not value.strip()
    return InputError(f"{requirement}, but it is {'empty' if blank else quote(value)}.")


def exact_number(value: object) -> Fraction | None:
    """The value as written (0.1 is 1/10), or None unless it is a finite number of sane size."""
    if isinstance(value, bool):
        return None
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    text = str(value).strip().replace("−", "-")
    if len(text) > LONGEST_NUMBER:
        return None
    if ratio := _RATIO.fullmatch(text):
        return Fraction(int(ratio[1]), int(ratio[2]))
    decimal = _DECIMAL.fullmatch(text)
    # The exponent is checked as text: working out 1e999999999 would take minutes.
    if decimal is None or abs(int(decimal["exponent"] or 0)) > LARGEST_EXPONENT:
        return None
    return Fraction(Decimal(text))


def written_amount(value: object) -> Fraction | None:
    """Like `exact_number`, and also "12,500" or "2.5 million"."""
    if not isinstance(value, str):
        return exact_number(value)
    text = value.strip().lower()
    digits, _, word = text.rpartition(" ")
    scale = SCALE_WORDS.get(word)
    if scale:
        text = digits.strip()
    elif _GROUPED_BY_POINTS.fullmatch(text):
        return None  # 10.000 is ten in some countries and ten thousand in others.
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[^0-9.]", "", text)
    number = exact_number(text)
    return None if number is None else number * (scale or 1)


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """The value as a whole number from `low` to `high`."""
    number = value if type(value) is int else written_amount(value)
    if number is None or number.denominator != 1 or not low <= number <= high:
        raise refusal(f"{name} must be a whole number from {low:,} to {high:,}", value)
    return int(number)


def share(value: object, name: str) -> Fraction:
    """The value as a number strictly between 0 and 1."""
    number = exact_number(value)
    if number is None or not 0 < float(min(max(number, Fraction(0)), Fraction(1))) < 1:
        raise refusal(f"{name} must be a number above 0 and below 1", value)
    return number


def one_of(value: object, name: str, choices: tuple[str, ...]) -> str:
    """The value, if it is one of the choices."""
    if not isinstance(value, str) or value not in choices:
        raise refusal(f"{name} must be one of {', '.join(choices)}", value)
    return value


def number_text(number: Fraction) -> str:
    """Text that `exact_number` reads back exactly: a decimal if a short one will do."""
    places = 20
    scaled = number * 10**places
    if scaled.denominator != 1:
        return str(number)
    whole, part = divmod(int(scaled), 10**places)
    return f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")
