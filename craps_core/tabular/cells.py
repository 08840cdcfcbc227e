"""What one cell holds, as one integer: a whole number stands for itself, the rest are negative."""

import re
from collections.abc import Callable

from craps_core.tabular import numbers
from craps_core.tabular.numbers import LONGEST_VALUE, tidy

EMPTY = -1
GAP = -2  # Stands in for a missing value: n/a, ?, #REF!
DATE = -3
PAIR_DATE = -4  # A date that a spreadsheet could have made out of a pair.
WORD = -10  # Down to FRACTION, a reader may tell words apart by their meaning.
FRACTION = -50  # Any number that is not whole, or is negative.
BAD_PAIR = -51
PAIR = -100  # The pair 3-4 is PAIR - 34.
HUGE = 2_000_000_000

_GAP = re.compile(r"n/?a|nan|null|none|-?inf(?:inity)?|x+|#[\w/]+[!?]|#n/a|err:\d+|[\W_]+")


def classify(text: str, word_code: Callable[[str], int]) -> int:
    text = text.strip()
    if len(text) > LONGEST_VALUE:
        return HUGE if text.isdecimal() else word_code(text)
    if not (plain := tidy(text)):
        return EMPTY
    if (code := _value(plain)) is not None:
        return code
    return GAP if _GAP.fullmatch(plain) and plain not in "#%" else word_code(text)


def _value(plain: str) -> int | None:
    if (pair := numbers.PAIR.fullmatch(plain)) and (code := _pair(pair)):
        return code
    if numbers.DECIMAL.fullmatch(plain):
        value = float(plain.replace(",", "."))
        return int(min(value, HUGE)) if value >= 0 and value.is_integer() else FRACTION
    if numbers.is_number(plain):
        return FRACTION
    return _date(plain) if numbers.DATE.fullmatch(plain) else None


def _date(plain: str) -> int:
    day_and_month = [int(part) for part in re.findall(r"\d+", plain) if len(part) <= 2][:2]
    return PAIR_DATE if all(1 <= part <= 6 for part in day_and_month) else DATE


def _pair(match: re.Match[str]) -> int | None:
    first, second = int(match[1]), int(match[2])
    if match[1].startswith("0") and match[2].startswith("0") and "," not in match[0]:
        return PAIR_DATE
    if 1 <= first <= 6 and 1 <= second <= 6 and len(match[2]) == 1:
        adds_up = match[3] is None or int(match[3]) == first + second
        return PAIR - (10 * first + second) if adds_up else BAD_PAIR
    return None if numbers.DECIMAL.fullmatch(match[0]) else BAD_PAIR
