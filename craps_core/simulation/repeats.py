"""Many independent runs at once, each reduced to the one count that is being studied."""

import numpy as np

from craps_core.dice import Dice
from craps_core.rules import Rules
from craps_core.simulation.batches import first_throws
from craps_core.simulation.tally import Counts


def repeat_runs(
    rng: np.random.Generator, dice: Dice, rules: Rules, games: Counts, tail: int | None = None
) -> Counts:
    """For runs of these sizes: the wins, or with `tail` the games of that many throws or more.

    This is the batches engine with the throws that cannot change the count taken in one step.
    """
    if tail == 1:
        return games
    first = first_throws(rng, dice, games)
    points = rules.points(dice.total_chances)
    running = first[:, [point.total for point in points]]
    if tail is None:
        decided, chances = sorted(rules.first_wins), [float(point.win) for point in points]
    else:
        decided, chances = [], [float(1 - point.ends) ** (tail - 2) for point in points]
    later = rng.binomial(running, np.array(chances))
    return np.asarray(first[:, decided].sum(axis=1) + later.sum(axis=1))
