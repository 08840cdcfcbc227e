"""What a run of values can be: faces, totals, pairs or mere numbering."""

import numpy as np

from craps_core.rolls.cells import (
    PAIR_DATE,
    Codes,
    is_face,
    is_pair,
    is_total,
    is_value,
)
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE

FITS = {ONE_DIE: is_face, TWO_DICE: is_pair, TOTALS: is_total}

TYPO_SHARE = 0.1
TYPO_SHARE_WHEN_TOLD = 0.2
VOID_CHANCE = 0.03  # How often a log of totals is assumed to have a stray 1.
TELLING_ODDS = 5
LONG_RUN = 12


def fits(codes: Codes, reading: str, *, told: bool = False) -> bool:
    """Whether the values suit the reading, but for a few typos and some words."""
    good = int(FITS[reading](codes).sum())
    wrong = int((is_value(codes) | (codes == PAIR_DATE)).sum()) - good
    share = TYPO_SHARE_WHEN_TOLD if told else TYPO_SHARE
    allowed = max(2 if good >= 8 else 1, share * (good + wrong))
    return good > wrong and wrong <= allowed and 2 * good >= len(codes)


def readings_of(codes: Codes) -> list[str]:
    """The readings that the values allow. Two of them mean a question."""
    readings = [reading for reading in FITS if fits(codes, reading)]
    if ONE_DIE in readings and TOTALS in readings:
        return _faces_or_totals(codes)
    if TWO_DICE in readings and TOTALS in readings:  # Mostly 11 and 12.
        return [reading for reading in readings if FITS[reading](codes).all()] or readings
    return [] if readings == [TOTALS] and _suits_larger_die(codes) else readings


def _faces_or_totals(codes: Codes) -> list[str]:
    """Only a face can be 1, and only a total 7 to 12."""
    ones, high = int((codes == 1).sum()), int((is_total(codes) & (codes > 6)).sum())
    if ones > 2 * high:
        return [ONE_DIE]
    if high > 2 * ones and high > TYPO_SHARE * len(codes):
        return [TOTALS]
    return [ONE_DIE, TOTALS]


def _suits_larger_die(codes: Codes) -> bool:
    """A die of 8 to 12 sides shows totals but for its 1s, so its flat spread must betray it."""
    seen = codes[(codes >= 1) & (codes <= 12)]
    if not (seen == 1).any():
        return False
    as_totals = np.log(np.where(seen == 1, VOID_CHANCE, (6 - abs(seen - 7)) / 36)).sum()
    as_one_die = -len(seen) * np.log(max(8, int(seen.max())))
    return bool(as_one_die - as_totals > np.log(TELLING_ODDS))


def counts_up(codes: Codes) -> bool:
    """Whether the values rise as an index does, perhaps with gaps or starting over."""
    numbers = codes[codes >= 0]
    if len(numbers) < 2:
        return False
    steps = np.diff(numbers)
    if (steps > 0).all():
        return len(numbers) >= 4 or bool(numbers[0] <= 1 and (steps == 1).all())
    in_step = (steps == 1) | ((steps < 0) & (numbers[1:] <= 1))
    return len(numbers) >= 8 and bool(in_step.mean() >= 1 - TYPO_SHARE)


def numbers_rows(codes: Codes) -> bool:
    """Whether the values count up from 0 or 1 with hardly a gap."""
    return counts_up(codes) and bool(0 <= codes[0] <= 1 and (np.diff(codes) == 1).mean() > 0.7)


def is_grouped(codes: Codes) -> bool:
    """Whether the values come in long runs, as a group's number does and sorted rolls do."""
    changes = int(np.count_nonzero(np.diff(codes)))
    return len(codes) >= LONG_RUN and 3 * changes < len(codes)
