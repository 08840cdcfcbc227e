"""Mistakes in a craps program, alone and two at once, and the rate that each gives."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from craps_core.dice import TOTALS
from craps_core.inference.wrong_programs import (
    COMMON,
    PUSH,
    RARE,
    Chances,
    Change,
    FirstThrow,
    Program,
    changes_in_one_total,
    changes_in_rules,
    common_changes,
)
from craps_core.rules import RULE_NAMES, Outcome, Rules
from craps_core.solver import Solution
from craps_core.wording import listed

TOGETHER = 0.1  # The weight of two mistakes is the product of theirs and this.


@dataclass(frozen=True)
class Mistake:
    """What is wrong with a program, and the share of wins among the outcomes that it counts."""

    name: str
    hint: str
    win: Fraction
    weight: float = COMMON
    per_loss: bool = False
    in_division: bool = False  # It spoils the rate, and leaves the count of wins alone.
    miscounts: bool = False  # Its wins and losses do not add up to its games.

    @property
    def value(self) -> Fraction:
        """What the program's output settles on."""
        return self.win / (1 - self.win) if self.per_loss else self.win


def common_mistakes(exact: Solution) -> list[Mistake]:
    """The usual single mistakes that would change the answer for these dice and rules."""
    return [*_in_division(exact.win), *_singles(exact, common_changes(exact))]


def all_mistakes(exact: Solution) -> list[Mistake]:
    """Those, any one change to these or the named rules, and any two usual mistakes at once.

    Beyond the single ones, a rate is listed only with the likeliest way to get it.
    """
    common = common_changes(exact)
    changes = [*common, *changes_in_one_total(exact.rules)]
    singles = [*_in_division(exact.win), *_singles(exact, changes)]
    taken = {exact.win, *(each.value for each in singles)}
    likeliest: dict[Fraction, Mistake] = {}
    others = [*_pairs(exact, common), *_in_other_rules(exact)]
    for each in sorted(others, key=lambda each: -each.weight):
        likeliest.setdefault(each.value, each)
    return [*singles, *(each for value, each in likeliest.items() if value not in taken)]


def _singles(exact: Solution, changes: Iterable[Change]) -> list[Mistake]:
    alike: dict[object, list[tuple[object, Mistake]]] = {}
    for change in changes:
        for mistake in _made(exact, change.weight, change):
            alike.setdefault((change.name, mistake.win), []).append((change.case, mistake))
    found: dict[str, Mistake] = {}
    for (first, mistake), *others in alike.values():
        cases = listed((case for case, _ in others if case != first), "or")
        hint = mistake.hint + f" With {cases} the rate is the same." * bool(cases)
        found.setdefault(mistake.name, replace(mistake, hint=hint))
    return [mistake for mistake in found.values() if mistake.win != exact.win]


def _pairs(exact: Solution, changes: list[Change]) -> Iterator[Mistake]:
    for one, other in combinations(changes, 2):
        if not one.parts.keys() & other.parts.keys():
            yield from _made(exact, one.weight * other.weight * TOGETHER, one, other)


def _in_other_rules(exact: Solution) -> Iterator[Mistake]:
    for name in RULE_NAMES:
        if (rules := Rules.named(name)) != exact.rules:
            changes = [*changes_in_rules(rules), *changes_in_one_total(rules)]
            for each in _singles(Solution(exact.dice, rules), changes):
                title = f"{name.capitalize()} rules, but {_lower(each.name)}"
                yield replace(each, name=title, weight=each.weight * RARE)


def _lower(name: str) -> str:
    return name[0].lower() + name[1:]


def _made(exact: Solution, weight: float, *changes: Change) -> Iterator[Mistake]:
    """The mistake, unless its program never ends or counts nothing."""
    chances, rules = tuple(exact.dice.total_chances.items()), exact.rules
    program = Program(chances, rules.first_wins, rules.first_loses, rules.point_loses)
    program = program._replace(**{k: v for each in changes for k, v in each.parts.items()})
    first = _first_throw(*program[:4])
    name, *others = (each.name.format(each.case) for each in changes)
    with suppress(ZeroDivisionError):
        after = [(point.made, program.loop(point, first)) for point in first.points]
        won = first.won + sum(chance * wins for chance, (wins, _) in after)
        lost = first.lost + sum(chance * losses for chance, (_, losses) in after)
        won, lost = program.score(won, lost, first)
        yield Mistake(
            ", and ".join([name, *map(_lower, others)]),
            " ".join(each.hint for each in changes),
            Fraction(won) / (won + lost),
            weight,
            miscounts=won + lost != 1,
        )


@lru_cache(maxsize=64)
def _first_throw(chances: Chances, *totals: frozenset[int]) -> FirstThrow:
    """A total beyond 2 to 12 becomes a point."""
    rules, by_total = Rules(*totals), dict.fromkeys(TOTALS, Fraction(0)) | dict(chances)
    won, lost = (rules.chance_of(each, by_total) for each in (Outcome.WON, Outcome.LOST))
    points = [t for t, chance in chances if chance and rules.outcome(t) is Outcome.CONTINUES]
    push = by_total[PUSH] * (PUSH in rules.first_loses)
    return FirstThrow(won, lost, push, [rules.point(total, by_total) for total in points])


def _in_division(win: Fraction) -> Iterator[Mistake]:
    if win > 0:
        hint = "Many languages round wins / games down to 0: make one of the two a decimal number."
        yield Mistake("Whole-number division", hint, Fraction(0), in_division=True)
    if 0 < win < 1:
        hint = "Divide the wins by all games played."
        yield Mistake("Wins divided by losses", hint, win, per_loss=True, in_division=True)
