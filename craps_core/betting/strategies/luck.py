"""Why a simulated mean can show a gain where the exact one is a loss, or the other way round."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from craps_core.betting.bet import Bet, BetStage, Ending, pair_chances
from craps_core.betting.catalogue import find_bet
from craps_core.betting.kinds import LineBet
from craps_core.betting.strategies.evenings import StrategyEvenings
from craps_core.dice import Dice
from craps_core.estimates import Estimate

# One evening in this many is rare.
RARE = 100


def contradicts(evenings: StrategyEvenings, exact_loss: float) -> bool:
    """Whether the evenings' mean has the opposite sign to an exact mean loss."""
    return float(evenings.net.mean()) * exact_loss > 0


def is_mostly_noise(mean: Estimate) -> bool:
    """Whether a mean's likely range is wider than the mean is large."""
    return mean.high - mean.low > abs(mean.value)


def rests_on_rare_evenings(evenings: StrategyEvenings) -> bool:
    """Whether rare results carry most of the scatter: ones that were seen, or ones that weren't."""
    squares = np.sort(np.square(evenings.net - evenings.net.mean()))[::-1]
    carried = squares[: squares.size // RARE].sum()
    return not evenings.mean_loss.trusted or bool(carried > squares.sum() / 2)


def lean_one_way(bets: Iterable[Bet], dice: Dice, exact_loss: float) -> bool:
    """Whether no bet, and no odds behind one, has an edge of the opposite sign to this loss.

    Then no way of stopping early or of going without odds can turn the sign of the expectation.
    """
    return all(edge * exact_loss >= 0 for bet in bets for edge in _edges_of_parts(bet, dice))


def _edges_of_parts(bet: Bet, dice: Dice) -> Iterator[Fraction]:
    """The bet's own edge, and for each point what a throw takes from the odds."""
    if not isinstance(bet, LineBet):
        yield from [price.edge] if (price := bet.price(dice)) else []
        return
    yield find_bet(bet.kind, bet.rules).edge(dice) or Fraction(0)
    for point in bet.odds:
        ends = ((bet.after(BetStage(point), pair), c) for pair, c in pair_chances(dice).items())
        yield -Fraction(sum(c * end.odds_pays for end, c in ends if isinstance(end, Ending)))
