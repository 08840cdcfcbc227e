"""Could a correct program have given this result?"""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from craps_core.checks import LONGEST_NUMBER, exact_number, refusal, whole_number
from craps_core.errors import InputError
from craps_core.estimates import CONFIDENCE, standard_error, z_score
from craps_core.inference.accuracy import chance_of_at_most, chance_of_more
from craps_core.inference.printed import printed_rate
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import counted, listed

USUAL = 1 - CONFIDENCE
POSSIBLE = 0.001
CURVE_ERRORS = 4
BARS = 60
# Wins / losses and measured / exact come out near 1, so such a number is not read as a percentage.
SMALLEST_BARE_PERCENTAGE = 2
# In single precision, 4,929 / 10,000 prints as 0.49290001.
FLOAT_ERROR = Fraction(1, 10**7)

_RATIO = re.compile(r"([0-9]{1,13}) ?/ ?([1-9][0-9]{0,12})")


class Verdict(Enum):
    """What a result says about the program that gave it."""

    FITS = auto()
    UNUSUAL = auto()
    ALMOST_NEVER = auto()
    TOO_FEW_DIGITS = auto()
    NO_SUCH_RATE = auto()  # No whole number of wins gives the rate.


class Tail(NamedTuple):
    """So many wins or fewer, or else so many or more, and the chance of that."""

    chance: float
    wins: int
    is_low: bool

    @property
    def doubled(self) -> float:
        """The chance of a result this far out on either side."""
        return min(1.0, 2 * self.chance)


def wins_count(wins: object) -> int:
    """A checked number of wins."""
    return whole_number(wins, "The number of wins", 0, MAX_GAMES)


@dataclass(frozen=True)
class Claim:
    """A reported win rate, and how far rounding for print may have moved it."""

    games: int
    rate: Fraction
    rounding: Fraction = Fraction(0)
    is_divided: bool = False  # The program worked the rate out, so it may have divided wrongly.

    @classmethod
    def from_wins(cls, games: int, wins: object) -> "Claim":
        """A result given as a count of wins."""
        count = wins_count(wins)
        if count > games:
            raise InputError(f"There cannot be more wins ({count:,}) than games ({games:,}).")
        return cls(games, Fraction(count, games))

    @classmethod
    def from_rate(cls, games: int, text: str) -> "Claim":
        """A result given as a printed rate: 0.4931, 49.31%, 49.31 or "Win rate: 0.4931"."""
        printed = printed_rate(text)
        digits = printed.strip("%").strip().replace(",", ".")
        ratio = _RATIO.fullmatch(digits[: LONGEST_NUMBER + 1])
        number = Fraction(int(ratio[1]), int(ratio[2])) if ratio else exact_number(digits)
        percentage = "%" in printed or (number is not None and number > SMALLEST_BARE_PERCENTAGE)
        unit = Fraction(1, 100 if percentage else 1)
        if number is None or not 0 <= number * unit <= 1:
            raise refusal("The rate must be a number from 0 to 1, or from 0% to 100%", text)
        if "/" in digits:
            return cls(games, number * unit)
        exponent = int(Decimal(digits.replace("−", "-")).as_tuple().exponent)
        # A bare 0 or 1 is taken at its word: rounded that far, it would fit any program.
        rounded = exponent < 0 or percentage
        rounding = unit * Fraction(10) ** min(exponent, 0) / 2 if rounded else Fraction(0)
        return cls(games, number * unit, rounding, is_divided=True)

    def possible_wins(self, per_loss: bool = False) -> range:
        """The counts of wins that print as this rate, taken over the games or over the losses."""

        def between(below: Fraction, above: Fraction) -> range:
            ends = max(self.rate - below, Fraction(0)), self.rate + above
            low, high = (self.games * (end / (1 + end) if per_loss else end) for end in ends)
            return range(ceil(low), min(floor(high), self.games) + 1)

        rounded = between(self.rounding, self.rounding)
        if rounded or not self.rounding:
            return rounded
        # Some programs cut digits off, as in 0.6666, and some print a float's noise.
        almost_a_digit = 2 * self.rounding * (1 - FLOAT_ERROR)
        return between(FLOAT_ERROR, max(almost_a_digit, FLOAT_ERROR))

    def tail(self, win: Fraction) -> Tail:
        """The smaller tail, from whichever of the possible wins fits best. There must be one."""
        return _tail(self.possible_wins(), self.games, win)

    def p_value(self, win: Fraction, per_loss: bool = False) -> float:
        """How often a program with this win chance lands this far out, on either side."""
        wins = self.possible_wins(per_loss)
        return _tail(wins, self.games, win).doubled if wins else 0.0

    def verdict(self, win: Fraction, checks: int = 1) -> Verdict:
        """The verdict, with each level shared among the `checks` that are made at once."""
        wins = self.possible_wins()
        if not wins:
            return Verdict.NO_SUCH_RATE
        at_best = self.p_value(win) * checks
        if at_best < USUAL:
            return Verdict.UNUSUAL if at_best >= POSSIBLE else Verdict.ALMOST_NEVER
        at_worst = min(_tail(end, self.games, win).doubled for end in (wins[:1], wins[-1:]))
        return Verdict.FITS if at_worst * checks >= POSSIBLE else Verdict.TOO_FEW_DIGITS

    def no_such_rate(self) -> str:
        """Why no count of wins gives this rate, with the two counts that come nearest."""
        fewer = min(floor(self.rate * self.games), self.games - 1)
        digits = len(str(self.games)) + 1
        nearest = (
            f"{counted(n, 'win')} would be {n / self.games:.{digits}g}" for n in (fewer, fewer + 1)
        )
        games = counted(self.games, "game")
        return f"No whole number of wins in {games} gives this rate: {listed(nearest)}."


def _tail(wins: range, games: int, win: Fraction) -> Tail:
    return min(
        Tail(chance_of_at_most(wins[-1], games, win), wins[-1], is_low=True),
        Tail(chance_of_more(wins[0] - 1, games, win), wins[0], is_low=False),
    )


def usual_wins(games: int, win: Fraction) -> tuple[int, int]:
    """The range of wins that holds the middle 95% of correct runs."""
    mean, reach = float(games * win), z_score() * games * standard_error(win, games)

    def quantile(level: float, guess: float) -> int:
        wins = min(max(round(guess), 0), games)  # The normal curve is off by a step or two.
        while chance_of_at_most(wins - 1, games, win) >= level:
            wins -= 1
        while chance_of_at_most(wins, games, win) < level:
            wins += 1
        return wins

    return quantile(USUAL / 2, mean - reach), quantile(1 - USUAL / 2, mean + reach)


def wins_bars(games: int, win: Fraction, cuts: tuple[int, ...] = ()) -> list[tuple[range, float]]:
    """Where runs land: stretches of wins, each with its chance. A new one begins at every cut."""
    mean, reach = round(games * win), ceil(CURVE_ERRORS * games * standard_error(win, games)) + 1
    first, end = max(mean - reach, 0), min(mean + reach, games) + 1
    steps = range(first, end, ceil(2 * reach / BARS))
    starts = sorted({*steps, *(cut for cut in cuts if first < cut < end), end})
    below = {start: chance_of_at_most(start - 1, games, win) for start in starts}
    return [(range(start, stop), below[stop] - below[start]) for start, stop in pairwise(starts)]
