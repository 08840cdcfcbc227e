"""Real rolls beside fair dice: each die and the totals, side by side on one scale."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import altair as alt

from craps_core.dice import FACES, SEVEN, TOTALS
from craps_core.estimates import Estimate
from craps_core.inference.fairness import FAIR_CHANCES, FairnessTest
from craps_core.inference.sevens import FAIR_SHARE, SevensTest
from craps_ui.charts import base
from craps_ui.charts.base import FAIR_EXACT, OBSERVED, coloured, count_tip, layer, percent_tip

Test = FairnessTest | SevensTest

FEWEST_SLOTS = 6  # So that a lone bar does not fill the chart.
LOWEST_TOP, HEADROOM = 0.3, 1.05


class Bar(NamedTuple):
    """One face or total."""

    value: int
    rolls: int
    observed: Estimate
    fair: Fraction


def bars(test: Test) -> list[Bar]:
    """What a test counted."""
    if isinstance(test, SevensTest):
        return [Bar(SEVEN, test.sevens, test.observed, FAIR_SHARE)]
    return list(map(Bar, test.values, test.counts, test.observed, test.expected))


@base.spec
def _against_fair() -> object:
    def slot(field: str) -> alt.X:
        scale = alt.Scale(domain=alt.ExprRef("[first_slot, last_slot]"), nice=False, zero=False)
        return alt.X(f"{field}:Q", scale=scale, axis=None)

    def share(field: str) -> alt.Y:
        scale = alt.Scale(domain=alt.ExprRef("[0, top_share]"), nice=False)
        return alt.Y(f"{field}:Q", title="Share of rolls", scale=scale, axis=base.PERCENT_AXIS)

    def words(below: int, **look: Any) -> dict[str, Any]:
        return {"y": alt.ExprRef(f"height + {below}"), "color": base.INK, "aria": False, **look}

    tips = [
        alt.Tooltip("group:N", title="Of"),
        alt.Tooltip("label:N", title="Value"),
        count_tip("rolls", "Rolls"),
        percent_tip("value", OBSERVED),
        percent_tip("low", "Likely from"),
        percent_tip("high", "Likely to"),
        percent_tip("exact", FAIR_EXACT),
    ]
    series, each = (OBSERVED, FAIR_EXACT), layer().encode(slot("slot"))
    seen = each.transform_filter("datum.rolls >= 0").encode(tooltip=tips)
    groups = layer().transform_aggregate(
        start="min(slot)", middle="mean(slot)", end="max(slot)", groupby=["group", "is_suspect"]
    )
    return base.layered(
        groups.transform_filter("datum.is_suspect")
        .transform_calculate(left="datum.start - 0.7", right="datum.end + 0.7")
        .mark_rect(color=base.VIOLET, opacity=0.13, aria=False)
        .encode(slot("left"), x2="right:Q"),
        seen.transform_calculate(left="datum.slot - 0.42", right="datum.slot + 0.42")
        .mark_rect(opacity=0.55)
        .encode(slot("left"), share("value"), coloured(OBSERVED, *series))
        .encode(x2="right:Q", y2=alt.datum(0)),
        seen.mark_rule(color=base.BLUE, strokeWidth=2, aria=False).encode(
            share("low"), y2="high:Q"
        ),
        base.exact_marks(alt.ExprRef("min(85, width / 6)")).encode(
            slot("slot"), share("exact"), coloured(FAIR_EXACT, *series), tooltip=tips[:2] + tips[6:]
        ),
        each.mark_text(**words(11, fontSize=alt.ExprRef("width < 400 ? 9.5 : 12"))).encode(
            text="label:N"
        ),
        groups.transform_calculate(name="datum.group + (datum.is_suspect ? ': biased?' : '')")
        .mark_text(**words(27, fontSize=12, fontWeight=600))
        .encode(slot("middle"), text="name:N"),
        params=base.constants("first_slot", "last_slot", "top_share"),
    )


def against_fair(tests: Mapping[str, Test]) -> None:
    """A group of bars for each test, by its name. With none, just what fair dice give."""
    groups = [*_groups(tests)] or [_fair("One die", FACES), _fair("Totals of two dice", TOTALS)]
    points: list[dict[str, Any]] = []
    for gaps, group in enumerate(groups):
        points += [point | {"slot": n} for n, point in enumerate(group, len(points) + gaps)]
    margin = 0.7 + max(0, FEWEST_SLOTS - len(points)) / 2
    top = max(LOWEST_TOP, *(HEADROOM * point["high"] for point in points))
    points[0] |= {"first_slot": -margin, "last_slot": points[-1]["slot"] + margin}
    points[0]["top_share"] = min(1.0, top)
    base.draw(_against_fair(), points, "How often each face and total came up, beside fair dice.")


def _groups(tests: Mapping[str, Test]) -> Iterator[list[dict[str, Any]]]:
    for name, test in tests.items():
        if isinstance(test, FairnessTest) or len(tests) == 1:  # Else the totals show the sevens.
            yield [
                _point(name.capitalize(), bar.value, bar.fair)
                | {"rolls": float(bar.rolls), "is_suspect": test.suspicious}
                | base.estimate_fields(bar.observed)
                for bar in bars(test)
            ]


def _fair(name: str, values: range) -> list[dict[str, Any]]:
    return [_point(name, *each) for each in zip(values, FAIR_CHANCES[values], strict=True)]


def _point(group: str, value: int, fair: Fraction) -> dict[str, Any]:
    """With nothing observed yet."""
    unseen = {"rolls": -1.0, "value": 0.0, "low": 0.0, "high": 0.0, "is_suspect": False}
    return {"group": group, "label": str(value), "exact": float(fair), **unseen}
