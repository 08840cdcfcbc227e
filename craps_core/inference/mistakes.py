"""Common mistakes in a craps program, and the game that each makes it play instead."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import TypeVar

from craps_core.dice import FACES, TOTALS
from craps_core.rules import Outcome, Point, Rules
from craps_core.solver import Solution, solve, win_chance
from craps_core.wording import either, listed

T = TypeVar("T")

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
# The top and bottom of one draw that stands for a whole throw, the likeliest first: a total or
# one die, with either end a step or two off.
_SINGLE_DRAWS = (*product((12, 11, 13, 10), (2, 1, 0)), *product((6, 5, 7), (1, 0)))


@dataclass(frozen=True)
class Mistake:
    """A common mistake, and the win chance of the game that a program with it really plays."""

    name: str
    hint: str
    win: Fraction
    per_loss: bool = False
    in_division: bool = False  # It spoils the rate, and leaves the count of wins alone.

    @property
    def value(self) -> Fraction:
        """What the program's output settles on."""
        return self.win / (1 - self.win) if self.per_loss else self.win


def common_mistakes(exact: Solution) -> list[Mistake]:
    """The mistakes that would change the answer for these dice and rules."""
    # A program with loaded dice draws them in another way.
    drawing = _in_drawing(exact.rules) if exact.dice.is_fair else ()
    found = (*_in_counting(exact), *_in_rules(exact), *drawing, *_with_the_point(exact))
    return [mistake for mistake in found if mistake.value != exact.win]


def _in_counting(exact: Solution) -> Iterator[Mistake]:
    hint = "Many languages round wins / games down to 0: make one of the two a decimal number."
    yield Mistake("Whole-number division", hint, Fraction(0), in_division=True)
    hint = "Check that a win adds to the count, and that no new game sets it back to 0."
    yield Mistake("No win is counted", hint, Fraction(0))
    hint = (
        "Add to the wins only inside the test for a win. A test such as “total == 7 or 11” is "
        "always true."
    )
    yield Mistake("Every game is counted as a win", hint, Fraction(1))
    hint = "Check which outcome adds to the count, and which count is printed."
    yield Mistake("Losses are counted as wins", hint, 1 - exact.win)
    if exact.win < 1:
        hint = "Divide the wins by all games played."
        yield Mistake("Wins divided by losses", hint, exact.win, per_loss=True, in_division=True)


def _in_rules(exact: Solution) -> Iterator[Mistake]:
    rules = exact.rules
    lenient = replace(rules, first_loses=frozenset())
    both_lose = rules.point_loses | rules.first_wins
    no_loss = Mistake(
        f"No loss on a first {either(rules.first_loses)}",
        "Check that a losing first total ends the game, and does not become the point.",
        solve(exact.dice, lenient).win,
    )
    also_loses = Mistake(
        f"{either(both_lose - rules.point_loses)} also loses after the point",
        "Check that the point loop has its own test for losing, not the first throw's.",
        solve(exact.dice, replace(rules, point_loses=both_lose)).win,
    )
    both = Mistake(
        f"{no_loss.name}, and {also_loses.name}",
        "Check both: which first totals lose, and which totals lose once a point is set.",
        solve(exact.dice, replace(lenient, point_loses=both_lose)).win,
    )
    yield from (no_loss, also_loses)
    if both.win not in (no_loss.win, also_loses.win):
        yield both
    craps_lose = rules.point_loses | rules.first_loses
    yield Mistake(
        f"{either(craps_lose - rules.point_loses)} also loses after the point",
        also_loses.hint,
        solve(exact.dice, replace(rules, point_loses=craps_lose)).win,
    )


def _with_the_point(exact: Solution) -> Iterator[Mistake]:
    """The ways in which a point is never lost, never made, or not played to its end."""

    def win_if(won_from: Callable[[Point], Fraction | int]) -> Fraction:
        return exact.first_throw_win + sum(point.made * won_from(point) for point in exact.points)

    yield Mistake(
        "A point is never lost",
        "Check that the point loop tests for the losing total and counts it as a loss, and that "
        "it throws again before it compares with the point.",
        solve(exact.dice, replace(exact.rules, point_loses=frozenset())).win,
    )
    hint = "Add a win when the point is made, too."
    yield Mistake("Only first-throw wins are counted", hint, exact.first_throw_win)

    go_on = "Keep throwing until the point is made or lost."
    name = "The point gets one throw, and"
    yield Mistake(f"{name} a miss loses", go_on, win_if(lambda point: point.made))
    hint = f"{go_on} Check too that a new throw does not replace the point."
    yield Mistake(f"{name} a miss wins", hint, win_if(lambda point: 1 - point.lost))
    won, lost = exact.won_on(1), exact.lost_on(1)
    if ended := 1 - exact.at_least(3):
        yield Mistake(f"{name} a miss is not counted", go_on, (won + exact.won_on(2)) / ended)
    if won + lost:
        hint = "Remember the point: games that are not settled by their first throw go on."
        yield Mistake("A point is dropped, and a new game starts", hint, won / (won + lost))
    yield Mistake(
        "The first throw's tests are used after the point too",
        "Once a point is set, only that point wins, and the losing totals are others.",
        win_if(lambda point: (point.made + won) / (point.made + won + lost)),
    )
    for win, points in _alike((point.win, point.total) for point in exact.points):
        hint = "Clear the point when a game ends."
        yield Mistake(f"The point stays at {either(points)} for all later games", hint, win)


def _in_drawing(rules: Rules) -> Iterator[Mistake]:
    hint = "Draw two numbers from 1 to 6 and add them: the totals are not equally likely."
    draws = ((_win_with(range(a, b + 1), rules), f"{a} to {b}") for b, a in _SINGLE_DRAWS)
    for win, (likeliest, *others) in _alike(draws):
        same = f" One draw from {listed(others, 'or')} gives the same rate." if others else ""
        yield Mistake(f"One draw from {likeliest} in place of two dice", hint + same, win)
    doubled = _win_with((2 * face for face in FACES), rules)
    yield Mistake("One draw is used for both dice", "Draw a number for each die.", doubled)
    for name, hint, faces in _WRONG_DICE:
        yield Mistake(name, hint, _win_with(map(sum, product(faces, faces)), rules))


def _alike(cases: Iterable[tuple[Fraction, T]]) -> Iterable[tuple[Fraction, list[T]]]:
    """Each win chance, with the cases that give it."""
    by_win = defaultdict(list)
    for win, case in cases:
        by_win[win].append(case)
    return by_win.items()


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
