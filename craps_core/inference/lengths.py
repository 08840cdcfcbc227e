"""What the exact lengths of games say about a run: its mean's range, and who wins long games."""

from fractions import Fraction

from craps_core.estimates import Estimate, proportion
from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_core.waits import games_for_a_range, waits_of


def mean_range_holds(exact: Solution, games: int) -> bool:
    """Whether a run of this size sees enough of the rare lengths for its mean's range to hold."""
    return games >= games_for_a_range(waits_of(exact.points))


def points_made(run: Run) -> Estimate | None:
    """The share won among the run's games that set a point; None if there was none."""
    points = run.games_of_at_least(2)
    return proportion(run.wins - run.lengths[0].won, points) if points else None


def shares_won(exact: Solution, bins: int) -> dict[int, Fraction]:
    """The share won among games of each length that can occur; `bins` holds all longer ones too."""
    won = {throw: exact.won_on(throw) for throw in range(1, bins)}
    ended = {throw: chance + exact.lost_on(throw) for throw, chance in won.items()}
    won[bins], ended[bins] = exact.win - sum(won.values()), exact.at_least(bins)
    return {throw: won[throw] / chance for throw, chance in ended.items() if chance}


def short_and_long_won(exact: Solution, throws: int) -> tuple[Fraction, Fraction] | None:
    """The shares won below this length and from it on; None unless both kinds of game occur."""
    long = exact.at_least(throws)
    if long in (0, 1):
        return None
    won_short = sum(map(exact.won_on, range(1, throws)), Fraction(0))
    return won_short / (1 - long), (exact.win - won_short) / long
