"""Charts of what bets cost."""

from collections.abc import Mapping
from math import ceil, floor
from typing import Any, NamedTuple

import altair as alt

from craps_ui.charts import base
from craps_ui.charts.base import LOST, WON, layer

DOLLAR_LABEL = "format(datum.value, datum.value % 1 ? '$,.2f' : '$,d')"
DOLLAR_AXIS = alt.Axis(
    labelExpr=DOLLAR_LABEL, tickCount=5, labelOverlap="greedy", labelSeparation=8
)
# The ranking's axis moves in steps of this many dollars, so that a drag moves the bars and not it.
AXIS_STEP = 20
OUTCOME_WIDTH = 88
LOSS_TITLE = "Average loss per $100 (− is a gain)"
NOTE: dict[str, Any] = {"color": base.GREY, "fontSize": 12, "aria": False}


class Loss(NamedTuple):
    """Dollars lost for each $100, in words too. `fair` is None if the dice are fair themselves."""

    yours: float
    fair: float | None
    outcome: str
    explanation: str


def side_colour(is_ahead: bool) -> str:
    """The colour of a gain, or of a loss."""
    return base.COLOURS[WON if is_ahead else LOST]


@base.spec
def _ranking() -> object:
    def loss(field: str) -> alt.X:
        ends: list[Any] = [0, alt.ExprRef(f"width - {OUTCOME_WIDTH}")]
        scale = alt.Scale(domain=alt.ExprRef("[least, most]"), range=ends, nice=False)
        return alt.X(f"{field}:Q", title=LOSS_TITLE, axis=DOLLAR_AXIS, scale=scale)

    colour, row = alt.Color("colour:N", scale=None), alt.RelativeBandSize(0.55)
    tall = "0.85 * bandwidth('y')"
    fair = layer().transform_filter("isValid(datum.fair)").encode(loss("fair"))
    first = fair.transform_filter("datum._row == 1")
    outcome = layer().mark_text(align="right", x="width", fontSize=13, fontWeight=600, aria=False)
    bet = alt.Y("bet:N", title=None, sort=None, axis={"labelLimit": 190, "labelOverlap": False})
    tips = [alt.Tooltip("bet:N", title="Bet"), alt.Tooltip("explanation:N", title="How it wins")]
    return base.layered(
        layer().mark_bar(height=row).encode(loss("yours"), colour),
        fair.mark_tick(color=base.GREY, thickness=3, size=alt.ExprRef(tall), opacity=1),
        first.mark_text(text="grey marks: fair dice", dy=alt.ExprRef(f"-{tall} / 2 - 6"), **NOTE),
        outcome.encode(colour, text="outcome:N"),
        encoding={"y": bet, "tooltip": tips},
        params=base.constants("least", "most"),
    )


def ranking(losses: Mapping[str, Loss]) -> None:
    """A bar for each bet, by its title."""
    steps = [x / AXIS_STEP for each in losses.values() for x in (each.yours, each.fair or 0)]
    ends = {"least": AXIS_STEP * floor(min(0, *steps)), "most": AXIS_STEP * ceil(max(1, *steps))}
    points = [
        {"bet": title, **loss._asdict(), "colour": side_colour(loss.yours < 0), **ends}
        for title, loss in losses.items()
    ]
    base.draw(_ranking(), points, "Bets ranked from the cheapest to the dearest.")
