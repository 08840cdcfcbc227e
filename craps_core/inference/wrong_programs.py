"""The parts of a craps program, and the ways in which each of them goes wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from craps_core.dice import FACES, TOTALS
from craps_core.rules import Point, Rules
from craps_core.solver import Solution
from craps_core.wording import either

# How likely each kind is before any result is seen. These only put causes in order.
COMMON, RARE, ONE_TOTAL = 1.0, 0.3, 0.2
PUSH = 12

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


class FirstThrow(NamedTuple):
    """The chances with which a game begins."""

    won: Fraction
    lost: Fraction
    push: Fraction  # For don't pass.
    points: list[Point]


Counted = tuple[Any, Any]  # The wins and the losses that are counted, on average.
_Loop = Callable[[Point, FirstThrow], Counted]
Chances = tuple[tuple[int, Fraction], ...]


class Program(NamedTuple):
    """The parts of a program. A mistake replaces one, so mistakes in different parts combine."""

    chances: Chances
    first_wins: frozenset[int]
    first_loses: frozenset[int]
    point_loses: frozenset[int]
    loop: _Loop = lambda point, first: (point.win, 1 - point.win)
    score: Callable[[Fraction, Fraction, FirstThrow], Counted] = lambda won, lost, _: (won, lost)


class Change(NamedTuple):
    """`name` has a place for the `case`. Cases that give the same rate are listed as one."""

    name: str
    hint: str
    parts: Mapping[str, Any]
    weight: float = COMMON
    case: object = ""


def common_changes(exact: Solution) -> list[Change]:
    """The usual ones for these dice and rules."""
    # A program with loaded dice draws them in another way.
    drawing = _in_drawing() if exact.dice.is_fair else ()
    return [
        *drawing,
        *changes_in_rules(exact.rules),
        *_in_the_loop(exact),
        *_in_counting(exact.rules),
    ]


def _in_counting(rules: Rules) -> Iterator[Change]:
    hint = "Check that a win adds to the count, and that no new game sets it back to 0."
    yield Change("No win is counted", hint, {"score": lambda *_: (0, 1)})
    hint = "Add to the wins only inside the test for a win. “total == 7 or 11” is always true."
    yield Change("Every game is counted as a win", hint, {"score": lambda *_: (1, 0)})
    hint = "Check which outcome adds to the count, and which count is printed."
    yield Change("Losses are counted as wins", hint, {"score": lambda won, lost, _: (lost, won)})
    if PUSH in rules.first_loses:
        name = f"Don't pass is played, with a first {PUSH} {{}}"
        hint = "That bet wins when the shooter loses. This page checks the shooter's wins."
        for case, as_game in (("as a push", 1), ("left out", 0)):
            yield Change(name, hint, {"score": partial(_dont_pass, as_game)}, case=case)


def _dont_pass(push_counts: int, won: Fraction, lost: Fraction, first: FirstThrow) -> Counted:
    return lost - first.push, won + push_counts * first.push


def changes_in_rules(rules: Rules) -> Iterator[Change]:
    """A whole rule that is forgotten, or is used at the wrong time."""
    hint = "Check that a losing first total ends the game, and does not become the point."
    name = f"No loss on a first {either(rules.first_loses)}"
    yield Change(name, hint, {"first_loses": frozenset()})
    hint = "Check that the point loop has its own test for losing, not the first throw's."
    for totals in (rules.first_wins, rules.first_loses):
        name = f"{either(totals - rules.point_loses)} also loses after the point"
        yield Change(name, hint, {"point_loses": rules.point_loses | totals})
    hint = (
        "Check that the point loop tests for the losing total and counts it as a loss, and that "
        "it throws again before it compares with the point."
    )
    yield Change("A point is never lost", hint, {"point_loses": frozenset()})


def changes_in_one_total(rules: Rules) -> Iterator[Change]:
    """Every way to put one total into one of the three rules, or to take it out."""
    wins, loses, ends = rules.first_wins, rules.first_loses, rules.point_loses
    change = partial(Change, hint="Check this total's test against the rules.", weight=ONE_TOTAL)
    for total in TOTALS:
        name = "A first {} does not win" if total in wins else "A first {} wins"
        parts = {"first_wins": wins ^ {total}, "first_loses": loses - {total}}
        yield change(name, parts=parts, case=total)
        name = "A first {} does not lose" if total in loses else "A first {} loses"
        parts = {"first_wins": wins - {total}, "first_loses": loses ^ {total}}
        yield change(name, parts=parts, case=total)
        name = f"{{}} {'does not lose' if total in ends else 'also loses'} after the point"
        yield change(name, parts={"point_loses": ends ^ {total}}, case=total)


def _in_the_loop(exact: Solution) -> Iterator[Change]:
    """The ways in which a point is never made, is not played to its end, or is played past it."""

    def change(name: str, hint: str, loop: _Loop) -> Change:
        return Change(name, hint, {"loop": loop})

    hint = "Add a win when the point is made, too."
    yield change("Only first-throw wins are counted", hint, lambda *_: (0, 1))
    name, hint = "The point gets one throw, and a miss", "Throw until the point is made or lost."
    yield change(f"{name} loses", hint, lambda point, _: (point.made, 1 - point.made))
    yield change(f"{name} is not counted", hint, lambda point, _: (point.made, point.lost))
    hint += " Check too that a new throw does not replace the point."
    yield change(f"{name} wins", hint, lambda point, _: (1 - point.lost, point.lost))
    hint = "Remember the point: games that are not settled by their first throw go on."
    yield change("A point is dropped, and a new game starts", hint, lambda *_: (0, 0))
    hint = "Once a point is set, only that point wins, and the losing totals are others."
    yield change("The first throw's tests are used after the point too", hint, _as_first_throw)
    hint = "Leave the point loop once the game is settled: wins and losses must add up to games."
    name = "is counted, but the point loop runs on"
    yield change(f"A loss {name}", hint, lambda point, _: (1, point.lost / point.made))
    yield change(f"A win {name}", hint, lambda point, _: (point.made / point.lost, 1))
    name, hint = "The point stays at {} for all later games", "Clear the point when a game ends."
    for point in exact.points:
        parts = {"loop": lambda *_: (0, 1), "score": partial(_stuck_at, point.total)}
        yield Change(name, hint, parts, RARE, point.total)


def _as_first_throw(point: Point, first: FirstThrow) -> Counted:
    lost = first.lost / (point.made + first.won + first.lost)
    return 1 - lost, lost


def _stuck_at(total: int, won: Fraction, lost: Fraction, first: FirstThrow) -> Counted:
    stuck = ((point.win, 1 - point.win) for point in first.points if point.total == total)
    return next(stuck, (0, 0))


def _in_drawing() -> Iterator[Change]:
    hint = "Draw two numbers from 1 to 6 and add them: the totals are not equally likely."
    for place, (top, bottom) in enumerate(_SINGLE_DRAWS):
        name, weight = "One draw from {} in place of two dice", COMMON if place < 2 else RARE
        yield Change(name, hint, _drawn(range(bottom, top + 1)), weight, f"{bottom} to {top}")
    doubled = _drawn(2 * face for face in FACES)
    yield Change("One draw is used for both dice", "Draw a number for each die.", doubled)
    for name, hint, faces in _WRONG_DICE:
        yield Change(name, hint, _drawn(map(sum, product(faces, faces))))


def _drawn(totals: Iterable[int]) -> dict[str, Chances]:
    """The part of a program in which these totals are equally likely."""
    ways = Counter(totals)
    return {"chances": tuple((total, Fraction(n, ways.total())) for total, n in ways.items())}
