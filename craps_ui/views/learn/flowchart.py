"""The rules as a flowchart. browser/flowchart.js lights up the way that each throw takes."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from craps_core.rules import Outcome, Point
from craps_core.solver import Solution
from craps_core.wording import either
from craps_ui.text.formats import percent

LONGEST_LIST = 19  # Characters.
WAYS = (Outcome.WON, Outcome.CONTINUES, Outcome.LOST)

# What a way is called, which totals take it, and its chance.
Way = tuple[str, str, str]


def flowchart(exact: Solution) -> str:
    """The first throw, then the throws for the point, as HTML."""
    rules = exact.rules
    chances = [_chance(rules.chance_of(way, exact.dice.total_chances)) for way in WAYS]
    names = ("Win", "Your point", "Lose")
    totals = map(totals_label, (rules.first_wins, rules.point_totals, rules.first_loses))
    first = dict(zip(WAYS, zip(names, totals, chances, strict=True), strict=True))
    steps = _step("first", "First throw", first)
    if rules.point_totals:
        steps += _for_the_point(exact)
    return f'<div class="flowchart" role="group" aria-label="The rules">{steps}</div>'


def _for_the_point(exact: Solution) -> str:
    def by_point(without: str, words: Callable[[Point], str]) -> str:
        """Words for each point, of which the browser shows those of the point that is set."""
        each = (
            f'<span data-point="{at.total}" hidden="">{words(at)}</span>' for at in exact.points
        )
        return f'<span data-point="">{without}</span>{"".join(each)}'

    losers = exact.rules.point_loses
    title = by_point(
        "Throw for the point",
        lambda point: f"Throw for {point.total}: you win {_chance(point.win)} of such games",
    )
    ways = {
        Outcome.WON: (
            "Win",
            by_point("the point", lambda point: str(point.total)),
            by_point("", lambda point: _chance(point.made)),
        ),
        Outcome.CONTINUES: (
            "Throw again",
            "anything else",
            by_point("", lambda point: _chance(1 - point.ends)),
        ),
        Outcome.LOST: (
            "Lose",
            by_point(totals_label(losers), lambda point: totals_label(losers - {point.total})),
            by_point("", lambda point: _chance(point.lost)),
        ),
    }
    return _step("point", title, ways)


def _step(name: str, title: str, ways: Mapping[Outcome, Way]) -> str:
    boxes = "".join(
        f'<li class="{outcome.value}"><span>{totals}</span> <b>{result}</b> '
        f"<small>{chance}</small></li>"
        for outcome, (result, totals, chance) in ways.items()
    )
    return f'<div class="step {name}"><p>{title}</p><ul>{boxes}</ul></div>'


def _chance(chance: Fraction) -> str:
    return percent(chance, 1)


def totals_label(totals: Iterable[int]) -> str:
    """Every total. Neighbours are joined where a list would be too long for its box."""
    chosen = set(totals)
    label = either(chosen) or "nothing"
    if len(label) <= LONGEST_LIST:
        return label
    firsts = sorted(total for total in chosen if total - 1 not in chosen)
    lasts = sorted(total for total in chosen if total + 1 not in chosen)
    spans = zip(firsts, lasts, strict=True)
    return ", ".join(f"{first}–{last}" if first < last else str(first) for first, last in spans)
