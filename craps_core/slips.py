"""What else could have given a result: a common slip, or other dice or rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from craps_core.dice import FACES, TOTALS, Dice
from craps_core.result_check import POSSIBLE, Claim
from craps_core.rules import RULE_NAMES, Outcome, Point, Rules
from craps_core.solver import Solution, solve, win_chance
from craps_core.wording import either

_IN_RANGE = "Print a few hundred throws of one die: you should see 1 to 6 and nothing else."
_ROUNDING = "Rounding gives the two end faces half the chance. Use floor(6 × random) + 1."
# Each wrong die lists its equally likely faces.
_WRONG_DICE = (
    ("Dice drawn from 0 to 5", f"Add 1 to a remainder after dividing by 6. {_IN_RANGE}", range(6)),
    ("Dice drawn from 1 to 5", f"Many functions leave out the upper end. {_IN_RANGE}", range(1, 6)),
    ("Dice drawn from 0 to 6", f"Start at 1. {_IN_RANGE}", range(7)),
    ("Dice drawn from 1 to 7", f"Some functions include the upper end. {_IN_RANGE}", range(1, 8)),
    ("Dice made by rounding a number from 1 to 6", _ROUNDING, (*range(1, 6), *range(2, 7))),
    ("Dice made by rounding a number from 0 to 6", _ROUNDING, (*range(6), *range(1, 7))),
    ("Dice made by rounding a number from 1 to 7", _ROUNDING, (*range(1, 7), *range(2, 8))),
)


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


def common_slips(exact: Solution) -> list[Slip]:
    """The slips that would change the answer for these dice and rules."""
    first_with_value: dict[Fraction, Slip] = {}
    for slip in (*_counting_slips(exact), *_rule_slips(exact), *_dice_slips(exact)):
        first_with_value.setdefault(slip.value, slip)
    return [slip for value, slip in first_with_value.items() if value != exact.win]


def fitting_slips(claim: Claim, slips: Iterable[Slip]) -> list[Slip]:
    """The slips that could have given the result, the best fit first."""
    p_values = {slip: claim.p_value(slip.win, slip.per_loss) for slip in slips}
    fitting = (slip for slip, p_value in p_values.items() if p_value >= POSSIBLE)
    return sorted(fitting, key=lambda slip: (-p_values[slip], abs(slip.value - claim.rate)))


def fitting_games(claim: Claim, exact: Solution) -> list[Solution]:
    """Fair dice and named rules that suit the result better than these do, the best fit first."""
    to_beat = max(claim.p_value(exact.win), POSSIBLE)
    fitting = (game for game in _related_games(exact) if claim.p_value(game.win) > to_beat)
    return sorted(fitting, key=lambda game: -claim.p_value(game.win))


def best_explanation(
    claim: Claim, exact: Solution, slips: Iterable[Slip]
) -> Solution | Slip | None:
    """The other game or the slip that fits best. A game wins a tie: it blames nobody."""
    candidates: list[Solution | Slip]
    candidates = [*fitting_games(claim, exact)[:1], *fitting_slips(claim, slips)[:1]]

    def fit(each: Solution | Slip) -> float:
        return claim.p_value(each.win, isinstance(each, Slip) and each.per_loss)

    return max(candidates, key=fit, default=None)


@lru_cache(maxsize=16)
def _related_games(exact: Solution) -> list[Solution]:
    dice = [Dice()] if exact.dice.is_fair else [Dice(), exact.dice]
    rules = dict.fromkeys([*map(Rules.named, RULE_NAMES), exact.rules])
    return [solve(*game) for game in product(dice, rules)]


def _counting_slips(exact: Solution) -> Iterator[Slip]:
    yield Slip(
        "Whole-number division",
        "Many languages round wins / games down to 0: make one of the two a decimal number. If "
        "the count of wins is 0 too, check that a win adds to it.",
        Fraction(0),
    )
    hint = "Check which outcome adds to the count, and which count is printed."
    yield Slip("Losses are counted as wins", hint, 1 - exact.win)
    hint = "Add a win when the point is made, too."
    yield Slip("Only first-throw wins are counted", hint, exact.first_throw_win)
    if exact.win < 1:
        hint = "Divide the wins by all games played."
        yield Slip("Wins divided by losses", hint, exact.win, per_loss=True)


def _rule_slips(exact: Solution) -> Iterator[Slip]:
    rules = exact.rules
    lenient = replace(rules, first_loses=frozenset())
    both_lose = rules.point_loses | rules.first_wins
    no_loss = f"No loss on a first {either(rules.first_loses)}"
    also_loses = f"{either(both_lose - rules.point_loses)} also loses after the point"
    yield Slip(
        no_loss,
        "Check that a losing first total ends the game, and does not become the point.",
        solve(exact.dice, lenient).win,
    )
    yield Slip(
        also_loses,
        "Check that the point loop has its own test for losing, not the first throw's.",
        solve(exact.dice, replace(rules, point_loses=both_lose)).win,
    )
    yield Slip(
        f"{no_loss}, and {also_loses}",
        "Check both: which first totals lose, and which totals lose once a point is set.",
        solve(exact.dice, replace(lenient, point_loses=both_lose)).win,
    )


def _dice_slips(exact: Solution) -> Iterator[Slip]:
    yield Slip(
        "One draw from 2 to 12 in place of two dice",
        "Draw two numbers from 1 to 6 and add them: the totals are not equally likely.",
        _win_with(TOTALS, exact.rules),
    )
    if exact.dice.is_fair:  # A program with loaded dice draws them in another way.
        doubled = (2 * face for face in FACES)
        hint = "Draw a new number for the second die."
        yield Slip("One draw is used for both dice", hint, _win_with(doubled, exact.rules))
        for name, hint, faces in _WRONG_DICE:
            yield Slip(name, hint, _win_with(map(sum, product(faces, faces)), exact.rules))


def _win_with(totals: Iterable[int], rules: Rules) -> Fraction:
    """The win chance with these equally likely totals. One beyond 2 to 12 becomes a point."""
    ways = Counter(totals)
    chances = {total: Fraction(ways[total], ways.total()) for total in {*TOTALS, *ways}}
    strays = (
        Point(total, chances[total], rules.chance_of(Outcome.LOST, chances, total))
        for total in ways
        if total not in TOTALS
    )
    return win_chance(chances, rules) + sum(point.made * point.win for point in strays)
