"""Dice made from a log of rolls, and how well the log pins down their win chance.

The range is a Bayesian bootstrap of the counts with one more roll, put wherever it lowers or raises
the win chance most. That roll stands for what a short log has not seen yet: for a single share it
gives Clopper and Pearson's interval.
"""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from craps_core.dice import MAX_WEIGHT, PAIRS, SEVEN, TOTALS, Dice
from craps_core.estimates import CONFIDENCE, Estimate
from craps_core.inference.fairness import (
    STREAMS,
    FairnessTest,
    Findings,
    Floats,
    fair_chances,
    with_share,
)
from craps_core.inference.lengths import mean_range_holds
from craps_core.rules import Rules
from craps_core.simulation.play import Replay
from craps_core.simulation.streams import Purpose
from craps_core.solver import solve, win_chances

PLAUSIBLE_DICE = 2_000
NEXT_TO_NEVER = 1e-40  # In place of 0, which would make a point's win chance 0/0.
DIGITS = 15
LEAST_OF_FAIR = 0.25


class CountedDice(NamedTuple):
    """Dice, and their exact win chance within the range of dice that fit the same counts."""

    dice: Dice
    win: Estimate


def weighted_as_counted(findings: Findings, rules: Rules) -> CountedDice | None:
    """Dice with the counts as weights; None if no faces were counted. One die stands for both.

    They keep the counted rate of sevens if that shows a bias, which even faces would hide.
    """
    if not findings.dice:
        return None
    first, second = findings.dice[0].counts, findings.dice[-1].counts
    dice, sevens = Dice(first, second), findings.sevens
    if sevens and sevens.suspicious and 0 < dice.total_chances[SEVEN] < 1:
        dice = Dice(first, second, throws_per_seven=sevens.throws_per_seven)
    if findings.totals:
        # The totals alone decide a game, and need no faith that the two dice are independent.
        return _counted(dice, _plausible(findings.totals.counts)[0], rules)
    faces = product(*_plausible(*(die.counts for die in findings.dice)))
    return _counted(dice, (_totals(pair[0], pair[-1]) for pair in faces), rules)


def controlled_as_counted(findings: Findings, rules: Rules) -> CountedDice | None:
    """Fair faces with the counted rate of sevens; None if too few were counted to give one."""
    test = findings.sevens
    if not test or not (rate := test.throws_per_seven) or rate > MAX_WEIGHT:
        return None
    (shares,) = _plausible((test.sevens, test.rolls - test.sevens))
    totals = (with_share(fair_chances(TOTALS), TOTALS.index(SEVEN), rows[:, 0]) for rows in shares)
    return _counted(Dice(throws_per_seven=rate), totals, rules)


def mean_throws(games: Replay, totals: FairnessTest, rules: Rules) -> Estimate:
    """The mean length of a log's games. Its range is trusted only where fair dice's would be.

    Dice that seldom throw some total can have very long games that the log has not met.
    """
    shares = zip(totals.counts, totals.expected, strict=True)
    nearly_fair = all(count >= totals.rolls * fair * LEAST_OF_FAIR for count, fair in shares)
    holds = nearly_fair and mean_range_holds(solve(rules=rules), games.games)
    return games.mean_throws.trusted_if(holds)


def _plausible(*samples: tuple[int, ...]) -> list[Floats]:
    """For each sample, and each place for the extra roll, rows of chances that fit the counts."""
    rng, plausible = STREAMS.generator(Purpose.FAIRNESS, 1), []
    for counts in samples:
        seen = rng.gamma(counts, size=(PLAUSIBLE_DICE, len(counts))) + NEXT_TO_NEVER
        extra = rng.exponential(size=(PLAUSIBLE_DICE, 1))
        weights = seen + extra * np.eye(len(counts))[:, np.newaxis]
        plausible.append(weights / weights.sum(axis=-1, keepdims=True))
    return plausible


def _totals(first: Floats, second: Floats) -> Floats:
    # Stored by column, which is how they are read.
    first, second = np.asfortranarray(first), np.asfortranarray(second)
    totals = np.zeros((len(first), len(TOTALS)), order="F")
    for a, b in PAIRS:
        totals[:, TOTALS.index(a + b)] += first[:, a - 1] * second[:, b - 1]
    return totals


def _counted(dice: Dice, plausible_totals: Iterable[Floats], rules: Rules) -> CountedDice:
    totals = np.array(list(plausible_totals))
    wins = np.array([win_chances(rows, rules) for rows in totals])
    # Uneven totals make points easier. So noise lifts the win chance once in the counts, and again
    # in the draws around them.
    lift = max(wins.mean() - win_chances(totals.mean(axis=(0, 1)), rules), 0)
    low = np.quantile(wins.min(axis=0), (1 - CONFIDENCE) / 2) - 2 * lift
    high = np.quantile(wins.max(axis=0), (1 + CONFIDENCE) / 2)
    value = float(solve(dice, rules).win)
    low, high = np.clip([low, high], 0, 1).round(DIGITS).tolist()
    return CountedDice(dice, Estimate(value, min(low, value), max(high, value)))
