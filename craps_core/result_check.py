"""Could a correct program have given this result, and if not, which slip could?"""

from bisect import bisect_left
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from craps_core.accuracy import chance_of_at_most, chance_of_more
from craps_core.checks import exact_number, refusal, whole_number
from craps_core.dice import TOTALS
from craps_core.errors import InputError
from craps_core.estimates import CONFIDENCE
from craps_core.simulation.streams import MAX_GAMES
from craps_core.solver import Solution, solve, win_chance
from craps_core.wording import either

USUAL = 1 - CONFIDENCE
POSSIBLE = 0.001
# Wins / losses and measured / exact come out near 1, so such a number is not read as a percentage.
SMALLEST_BARE_PERCENTAGE = 2


@dataclass(frozen=True)
class Claim:
    """A reported win rate, and how far rounding for print may have moved it."""

    games: int
    rate: Fraction
    rounding: Fraction = Fraction(0)

    @classmethod
    def from_wins(cls, games: int, wins: object) -> "Claim":
        """A result given as a count of wins."""
        count = whole_number(wins, "The number of wins", 0, MAX_GAMES)
        if count > games:
            raise InputError(f"There cannot be more wins ({count:,}) than games ({games:,}).")
        return cls(games, Fraction(count, games))

    @classmethod
    def from_rate(cls, games: int, text: str) -> "Claim":
        """A result given as a printed rate: 0.4931, 49.31% or 49.31."""
        digits = text.strip().removesuffix("%").strip().replace(",", ".")
        number = exact_number(digits)
        percentage = "%" in text or (number is not None and number > SMALLEST_BARE_PERCENTAGE)
        unit = Fraction(1, 100 if percentage else 1)
        if number is None or not 0 <= number * unit <= 1:
            raise refusal("The rate must be a number from 0 to 1, or from 0% to 100%", text)
        exponent = 0 if "/" in digits else int(Decimal(digits).as_tuple().exponent)
        # A bare 0 or 1 is taken at its word: rounded that far, it would fit any program.
        rounded = exponent < 0 or (percentage and "/" not in digits)
        rounding = unit * Fraction(10) ** min(exponent, 0) / 2 if rounded else Fraction(0)
        return cls(games, number * unit, rounding)

    def p_value(self, win: Fraction, per_loss: bool = False) -> float:
        """How often a program with this win chance lands this far out, on either side."""
        ends = [max(self.rate - self.rounding, Fraction(0)), self.rate + self.rounding]
        low, high = (self.games * (end / (1 + end) if per_loss else end) for end in ends)
        fewest, most = sorted((ceil(low), floor(high)))
        below = chance_of_at_most(most, self.games, win)
        return min(1.0, 2 * min(below, chance_of_more(fewest - 1, self.games, win)))


@dataclass(frozen=True)
class Slip:
    """A common mistake, and the win chance of the game that a program with it really plays."""

    name: str
    hint: str
    win: Fraction
    per_loss: bool = False

    @property
    def value(self) -> Fraction:
        """What the program's output settles on."""
        return self.win / (1 - self.win) if self.per_loss else self.win

    def fits(self, claim: Claim) -> bool:
        """Whether a program with this slip could have given the result."""
        return claim.p_value(self.win, self.per_loss) >= POSSIBLE


def usual_wins(games: int, win: Fraction) -> tuple[int, int]:
    """The range of wins that holds the middle 95% of correct runs."""

    def quantile(level: float) -> int:
        return bisect_left(range(games + 1), level, key=lambda n: chance_of_at_most(n, games, win))

    return quantile(USUAL / 2), quantile(1 - USUAL / 2)


def common_slips(exact: Solution) -> list[Slip]:
    """The slips that would change the answer for these dice and rules."""
    rules = exact.rules
    lenient = replace(rules, first_loses=frozenset())
    both_lose = rules.point_loses | rules.first_wins
    no_loss = f"No loss on a first {either(rules.first_loses)}"
    also_loses = f"{either(both_lose - rules.point_loses)} also loses after the point"
    uniform = dict.fromkeys(TOTALS, Fraction(1, len(TOTALS)))
    slips = [
        Slip(
            no_loss,
            "Check that a losing first total ends the game, and does not become the point.",
            solve(exact.dice, lenient).win,
        ),
        Slip(
            also_loses,
            "Check that the point loop has its own test for losing, not the first throw's.",
            solve(exact.dice, replace(rules, point_loses=both_lose)).win,
        ),
        Slip(
            f"{no_loss}, and {also_loses}",
            "Check both: which first totals lose, and which totals lose once a point is set.",
            solve(exact.dice, replace(lenient, point_loses=both_lose)).win,
        ),
        Slip(
            "One draw from 2 to 12 in place of two dice",
            "Draw two numbers from 1 to 6 and add them: the totals are not equally likely.",
            win_chance(uniform, rules),
        ),
        Slip(
            "Only first-throw wins are counted",
            "Add a win when the point is made, too.",
            exact.first_throw_win,
        ),
    ]
    if exact.win < 1:
        hint = "Divide the wins by all games played."
        slips.append(Slip("Wins divided by losses", hint, exact.win, per_loss=True))
    first_with_value: dict[Fraction, Slip] = {}
    for slip in slips:
        first_with_value.setdefault(slip.value, slip)
    return [slip for value, slip in first_with_value.items() if value != exact.win]
