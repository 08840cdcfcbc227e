"""What a run of coded cells could be, by its values alone: rolls, an index or labels."""

import numpy as np

from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.tabular.cells import PAIR, PAIR_DATE
from craps_core.tabular.grid import Codes, Mask, count, is_value
from craps_core.tabular.vocabulary import SIDES

KINDS = (ONE_DIE, TWO_DICE, TOTALS)  # The kinds of roll that one cell can hold.
TYPO_SHARE = 0.1
LOOSE_TYPO_SHARE = 0.25
VOID_CHANCE = 0.03  # How often a log of totals is assumed to have a stray 1.
TELLING_ODDS = 5
SHORT_RUN, LONG_RUN = 8, 12  # Luck seldom gives a pattern to so many rolls.
LONGEST_CYCLE = 25


def is_roll(codes: Codes, kind: str) -> Mask:
    if kind == TWO_DICE:
        first, second = split_pairs(codes)
        return is_roll(first, ONE_DIE) & is_roll(second, ONE_DIE)
    lowest, highest = (1, 6) if kind == ONE_DIE else (2, 12)
    return (codes >= lowest) & (codes <= highest)


def split_pairs(codes: Codes) -> tuple[Codes, Codes]:
    """The two dice of cells written as 3-4 or as 34."""
    digits = np.where(codes < PAIR, PAIR - codes, codes)
    return digits // 10, digits % 10


def fits(codes: Codes, kind: str, *, loosely: bool = False) -> bool:
    """Whether the values are of this kind, but for some typos and words."""
    good = count(is_roll(codes, kind))
    wrong = count(is_value(codes) | (codes == PAIR_DATE)) - good
    allowed = max(2 if good >= SHORT_RUN else 1, TYPO_SHARE * (good + wrong))
    # More may be wrong if a larger die would not explain it. A 0 marks a void throw.
    if loosely and (kind != ONE_DIE or count((codes > 6) & (codes <= 12)) <= allowed):
        voids = count(codes == 0) * bool(codes.max(initial=0) >= 6 or kind == TWO_DICE)
        allowed = max(allowed, LOOSE_TYPO_SHARE * (good + wrong - voids)) + voids
    return good > wrong and wrong <= allowed and 2 * good >= len(codes)


def kinds_of(codes: Codes, *, loosely: bool = False) -> list[str]:
    """The kinds of roll that the values allow. Two of them mean a question."""
    kinds = [kind for kind in KINDS if fits(codes, kind, loosely=loosely)]
    if ONE_DIE in kinds and TOTALS in kinds:
        return _faces_or_totals(codes)
    if TWO_DICE in kinds and TOTALS in kinds:  # Mostly 11 and 12.
        return _exactly(codes, kinds) or kinds
    return [] if kinds == [TOTALS] and _suits_larger_die(codes) else kinds


def _exactly(codes: Codes, kinds: list[str]) -> list[str]:
    return [kind for kind in kinds if is_roll(codes, kind).all()]


def _faces_or_totals(codes: Codes) -> list[str]:
    """Only a face can be 1, and only a total 7 to 12."""
    ones, high = count(codes == 1), count((codes > 6) & (codes <= 12))
    if ones > 2 * high:
        return [ONE_DIE]
    return [TOTALS] if high > max(2 * ones, TYPO_SHARE * len(codes)) else [ONE_DIE, TOTALS]


def _suits_larger_die(codes: Codes) -> bool:
    """A die of 8 to 12 sides shows totals but for its 1s, so its flat spread must betray it.

    Its tally has a count for each side, and some above 12 among others that are high.
    """
    if len(codes) in SIDES and codes.max() > 12 and codes.min() >= 6 and np.median(codes) >= 9:
        return True
    seen = np.bincount(codes[(codes >= 1) & (codes <= 12)])[1:]
    chances = [VOID_CHANCE, *((6 - abs(total - 7)) / 36 for total in range(2, len(seen) + 1))]
    odds = -seen.sum() * np.log(max(8, len(seen))) - seen @ np.log(chances)
    return bool(seen[0] and odds > np.log(TELLING_ODDS))


def counts_up(numbers: Codes) -> bool:
    """Whether the numbers rise as an index does, perhaps with gaps or starting over."""
    steps = np.diff(numbers)
    if len(steps) >= 2 and (steps > 0).all():
        # A short run that rises from 3 or so is as likely the outcomes of a tally, or luck.
        from_one = numbers[0] <= 1 and (len(steps) >= 4 or (steps == 1).all())
        return bool(from_one or len(numbers) >= LONG_RUN)
    in_step = (steps == 1) | ((steps <= 0) & (numbers[1:] <= 1))
    is_long = len(numbers) >= SHORT_RUN and 4 * count(steps == 1) > len(steps)
    return is_long and bool(in_step.mean() >= 1 - TYPO_SHARE)


def is_grouped(numbers: Codes) -> bool:
    """Whether the numbers are too low, too few or too regular for a die's."""
    if len(numbers) < SHORT_RUN:
        return False
    steps, lowest, highest = np.diff(numbers), numbers.min(), numbers.max()
    is_low = min(highest / 6, 1) ** len(numbers) < 1e-4
    changes = np.flatnonzero(steps)
    is_dull = 3 * len(changes) < len(numbers) or np.isin(numbers, (lowest, highest)).all()
    in_blocks = np.gcd.reduce(changes + 1) > 1
    lags = range(1, min(LONGEST_CYCLE, len(numbers) - 7))
    in_cycles = any(np.mean(numbers[lag:] != numbers[:-lag]) <= TYPO_SHARE for lag in lags)
    is_regular = in_cycles or ((is_dull or in_blocks) and len(numbers) >= LONG_RUN)
    return bool(is_low or (steps >= 0).all() or is_regular)
