"""Whether the rolls could have come from fair dice: the verdict, and each test behind it."""

from fractions import Fraction
from math import floor, log10

import streamlit as st

from craps_core.checks import number_text
from craps_core.dice import FACES
from craps_core.inference.fairness import MONTE_CARLO_TRIALS, FairnessTest, Findings
from craps_core.inference.sevens import FAIR_SHARE, FALSE_ALARMS, SevensTest, throws_to_show
from craps_core.wording import counted, listed
from craps_ui.charts.base import FAIR_EXACT, OBSERVED
from craps_ui.charts.rolls import Test, bars
from craps_ui.link.parameters.rolls import CLAIM
from craps_ui.shell import controls
from craps_ui.shell.layout import Tile, answer, tiles
from craps_ui.shell.state import current_link
from craps_ui.shell.tables import Row, beside, table
from craps_ui.text.formats import Measurement, number, percent

SMALLEST_P_SHOWN = 0.0001


def named(findings: Findings) -> dict[str, Test]:
    """Each test by what a sentence calls it."""
    dice = ["the die"] if len(findings.dice) == 1 else ["die 1", "die 2"]
    made: dict[str, Test | None] = dict(zip(dice, findings.dice, strict=False))
    made |= {"the totals": findings.totals, "the sevens": findings.sevens}
    return {name: test for name, test in made.items() if test}


def verdict(findings: Findings, *, made_up: bool) -> None:
    """The page's answer."""
    lead = "A made-up example. " * made_up
    tests = named(findings)
    rolls = counted(max(test.rolls for test in tests.values()), "roll")
    if suspects := [name for name, test in tests.items() if test.suspicious]:
        answer(
            f"{lead}**There are signs of bias** in {listed(suspects)}: "
            f"in {rolls}, luck rarely strays this far."
        )
        return
    # The die with the shorter tally can hide more.
    weakest = min(findings.dice, key=lambda die: die.rolls, default=findings.tests[-1])
    answer(
        f"{lead}**No sign of bias** in {rolls}. That does not prove fairness: "
        f"{counted(weakest.rolls, 'roll')} could miss {_hidden(weakest)}.{_close_call(tests)}"
    )


def _close_call(tests: dict[str, Test]) -> str:
    name, test = min(tests.items(), key=lambda item: item[1].p_value)
    if test.p_value >= FALSE_ALARMS:
        return ""
    return (
        f" Fair dice stray as far as {name} did only {_often(test)} of the time. But "
        f"{len(tests)} tests give luck {len(tests)} tries, so a sign of bias needs less than "
        f"{_threshold(test)}. More rolls would help to tell."
    )


def _hidden(test: Test) -> str:
    """The largest bias that a test could miss."""
    chance = test.could_miss
    if chance in (0, 1):
        return "almost any bias" if chance else "even a shooter who never throws a 7"
    of_faces = isinstance(test, FairnessTest) and test.values == FACES
    fair = Fraction(1, len(FACES)) if of_faces else FAIR_SHARE
    decimals = max(1, 1 - floor(log10(100 * abs(chance - fair))))  # Two digits of the gap.
    return (
        f"{'a face' if of_faces else 'a 7'} that comes up "
        f"as {'often' if chance > fair else 'seldom'} as {percent(chance, decimals)} of the time, "
        f"in place of {percent(fair, decimals)}"
    )


def _often(test: Test) -> str:
    tiny = test.p_value < SMALLEST_P_SHOWN
    return f"less than {percent(SMALLEST_P_SHOWN)}" if tiny else percent(test.p_value, 1)


def _threshold(test: Test) -> str:
    return f"{test.threshold * 100:.3g}%"


def tile_for_each_test(findings: Findings) -> None:
    """What each die, the totals and the sevens show."""
    tiles(*(_tile(name, test) for name, test in named(findings).items()))
    st.caption(
        "The chart’s thin lines are likely ranges. Even with fair dice, about 1 in 20 misses its "
        "diamond."
    )


def _tile(name: str, test: Test) -> Tile:
    note = f"Fair dice stray this far {_often(test)} of the time"
    if isinstance(test, SevensTest):
        fair = number(test.fair_count, 1).removesuffix(".0")
        note = f"{test.sevens:,} thrown, {fair} expected\n{note}"
    explained = f"That share is the p-value. A sign of bias needs less than {_threshold(test)}."
    if test.suspicious:
        return Tile(name.capitalize(), "Sign of bias", note, explained)
    return Tile(
        name.capitalize(), "No sign", note, f"{explained} This test could miss {_hidden(test)}."
    )


def working(findings: Findings) -> None:
    """Every count beside its exact chance, and each test's method."""
    tests = named(findings)
    rows = [row for name, test in tests.items() for row in _rows(name.capitalize(), test)]
    table("rolls", rows, "How often each face and total came up")
    for name, test in tests.items():
        st.caption(f"{name.capitalize()}: {_method(test)}.")
    st.caption(
        f"Fair dice get a false alarm at most about {percent(FALSE_ALARMS, 0)} of the time, from "
        "all tests together. A test “could miss” a bias that it catches less than four times in "
        "five."
    )


def _rows(name: str, test: Test) -> list[Row]:
    return [
        {
            "Of": name,
            "Value": value,
            "Rolls": count,
            **beside(Measurement(observed, fair, exact_is_own=False), OBSERVED, FAIR_EXACT),
        }
        for value, count, observed, fair in bars(test)
    ]


def _method(test: Test) -> str:
    if isinstance(test, SevensTest):
        return "the exact binomial test, for too many or too few"
    source = "the chi-square distribution"
    if test.monte_carlo:
        source = f"{MONTE_CARLO_TRIALS:,} simulated fair logs, as the counts are small"
    return f"chi-square {test.statistic:,.2f}, with its p-value from {source}"


def claim(findings: Findings | None) -> None:
    """The throws that it takes to show a claimed rate of sevens."""
    controls.typed(CLAIM, "A shooter claims one 7 in this many throws (fair dice give 6)")
    rate = current_link()[CLAIM]
    needed = throws_to_show(rate)
    if needed is None:
        st.markdown("One 7 in 6 throws is what fair dice give, so there is nothing to show.")
        return
    sentence = (
        f"Telling 1 in {number_text(rate)} from 1 in 6 takes about **{counted(needed, 'throw')}**. "
        "That many show a true claim about four times in five, or more."
    )
    if findings and (test := findings.sevens):
        if (shared := throws_to_show(rate, test.threshold) or 0) > needed:
            sentence += f" A log like this one needs about {shared:,}, as it gets several tests."
        sentence += f" This log has {test.rolls:,}."
    st.markdown(sentence)
