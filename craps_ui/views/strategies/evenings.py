"""The simulated side of the page: an evening with each strategy, and how evenings scatter."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.bets.scatter import deviation_range, percentile_ranges
from craps_core.estimates import Estimate
from craps_core.wording import counted, listed
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.bets import write_money
from craps_ui.shared.fan import fan_and_finals
from craps_ui.shared.settings import roll_again
from craps_ui.shell import controls
from craps_ui.shell.downloads import Record, download
from craps_ui.shell.layout import fold, heading
from craps_ui.shell.tables import Cell, Row, exact, simulated, table
from craps_ui.text.formats import MONEY, Measurement, money, plain
from craps_ui.views.strategies import replays
from craps_ui.views.strategies.lineup import Contender
from craps_ui.views.strategies.results import Outing, Played, play

SHOOTER_STOPS = [1, 2, 3, 5, 10, 15, 20, 30, 50, 100, p.MAX_SHOOTERS]
HOUR_STOPS = [1, 2, 3, 4, 6, 8, 12, p.MAX_HOURS]
EVENING_STOPS = [100, 200, 500, 1_000, 2_000, 5_000, p.MAX_EVENINGS]
BANKROLL_HELP = "Dollars at the start. Leave it empty for money that never runs out."
GOAL_HELP = "The gain in dollars at which new bets stop. Leave it empty for no goal."
TOO_FEW = "too few evenings for a range"


def an_evening_with_each(link: Link, playing: Sequence[Contender]) -> None:
    """The controls of an evening, its figures side by side, and the folded details."""
    heading("An evening with each")
    inputs, outputs = st.columns([1, 2], gap="medium")
    with inputs, controls.together("outing"):
        _controls(link)
    outing = Outing.of(link)
    with outputs:
        try:
            played = play(playing, outing)
        except InputError as error:
            st.info(plain(str(error)))
            return
        _side_by_side(played, outing, link)
    fold(
        "fan_spread_percentiles",
        "The fan, the spread and the percentiles",
        partial(_scatter, played, link),
    )
    fold(
        "follow_one_evening",
        "Follow one evening throw by throw",
        partial(replays.one_evening, played, outing, link),
    )


def _controls(link: Link) -> None:
    controls.choice(p.CLOCK, "Measure an evening in", {"shooters": "Shooters", "hours": "Hours"})
    if link[p.CLOCK] == "hours":
        controls.slider(p.HOURS, "Hours", HOUR_STOPS)
    else:
        controls.slider(p.SHOOTERS, "Shooters", SHOOTER_STOPS, help="Each throws to a seven-out.")
    with controls.in_a_row("40%"):
        for amount, label, help in (
            (p.BUY_IN, "Bankroll", BANKROLL_HELP),
            (p.WIN_GOAL, "Stop when ahead by", GOAL_HELP),
        ):
            controls.typed(amount, label, write_money, help, placeholder="none", keyboard="decimal")
    controls.slider(p.EVENINGS, "Evenings to simulate", EVENING_STOPS)
    controls.button("play_again", "Play other evenings", roll_again)


def _plan_in_words(outing: Outing, link: Link) -> str:
    hours = f"{counted(link[p.HOURS], 'hour')} ({counted(outing.throws or 0, 'throw')})"
    length = counted(outing.shooters, "shooter") if outing.shooters else hours
    parts = [f"{outing.evenings:,} simulated evenings of {length}"]
    if outing.bankroll:
        parts.append(f"starting with {money(outing.bankroll)}")
    if outing.gain_to_stop:
        parts.append(f"stopping when {money(outing.gain_to_stop)} ahead")
    return ", ".join(parts)


def _row(title: str, played: Sequence[Played], cell: Callable[[Played], Cell]) -> Row:
    return {"Figure": title} | {each.contender.title: cell(each) for each in played}


def _side_by_side(played: Sequence[Played], outing: Outing, link: Link) -> None:
    def share(name: str) -> Callable[[Played], Cell]:
        return lambda each: simulated(Measurement(getattr(each.evenings, name), None))

    def unstopped(each: Played) -> Measurement:
        return Measurement(each.unstopped_loss, each.exact_cents, MONEY)

    def stopped(each: Played) -> Cell:
        return simulated(Measurement(each.evenings.mean_loss, None, MONEY))

    ahead = (
        f"**{Measurement(each.evenings.ahead, None).value}** with {each.contender.title}"
        for each in played
    )
    st.markdown(
        f"Of {plain(_plan_in_words(outing, link))}, the share that ended ahead was {listed(ahead)}."
    )
    stops = outing != outing.unstopped
    loss = "Mean loss, never stopping early" if stops else "Mean loss"
    figures: list[tuple[object, str, Callable[[Played], Cell]]] = [
        (True, "Ends ahead", share("ahead")),
        (outing.bankroll, "Goes broke", share("broke")),
        (outing.gain_to_stop, "Reaches the goal", share("reached_goal")),
        (stops, "Mean loss", stopped),
        (True, f"{loss}: simulated", lambda each: simulated(unstopped(each))),
        (True, f"{loss}: exact", lambda each: exact(unstopped(each))),
    ]
    rows = [_row(title, played, cell) for applies, title, cell in figures if applies]
    table("strategies", rows, "The strategies' evenings side by side")
    download("strategy_evenings", "Download every evening (CSV)", partial(_records, played))
    notes = [
        "Every strategy meets the same dice. Likely ranges (95%) are in brackets, and a negative "
        "loss is a gain.",
        "Broke means unable to cover the next bets." * bool(outing.bankroll),
        "The exact mean is for a player whom no bankroll or goal stops." * stops,
    ]
    st.caption(" ".join(filter(None, notes)))


def _records(played: Sequence[Played]) -> Iterator[Record]:
    for contender, evenings, _, _ in played:
        columns = (evenings.net, evenings.throws, evenings.went_broke, evenings.at_goal)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for number, (net, throws, broke, at_goal) in enumerate(rows, 1):
            yield {
                "Strategy": contender.title,
                "Evening": number,
                "Throws": throws,
                "Net": net / 100,
                "Ended": "broke" if broke else "goal" if at_goal else "time",
            }


def _percentile_cell(estimate: Estimate) -> Cell:
    """A percentile is an amount that some evening had, so it is not rounded to its range."""
    low, high = estimate.low, estimate.high
    span = f"{money(low)} to {money(high)}" if estimate.trusted else TOO_FEW
    numbers = simulated(Measurement(estimate, None, MONEY)).numbers
    return Cell(f"{money(estimate.value)} ({span})", numbers)


def _deviation_cell(each: Played) -> Cell:
    figure = Measurement(deviation_range(each.evenings), None, MONEY)
    cell = simulated(figure)
    return cell if figure.has_range else Cell(f"{figure.value} (no honest range)", cell.numbers)


def _scatter(played: Sequence[Played], link: Link) -> None:
    evenings = played[replays.choose([each.contender for each in played], link, "fan")].evenings
    fan_and_finals(evenings)
    ranges = {each.contender.title: percentile_ranges(each.evenings) for each in played}
    rows: list[Row] = [
        {"Figure": f"{rank}th percentile"}
        | {title: _percentile_cell(found[rank]) for title, found in ranges.items()}
        for rank in evenings.percentiles
    ]
    rows.append(_row("Standard deviation", played, _deviation_cell))
    table("strategy_spread", rows, "Percentiles and standard deviation of an evening's net result")
    st.caption(
        "Net results, with likely ranges in brackets. The 5th percentile is a bad evening: at most "
        "5 in 100 were worse. The standard deviation has no range with few evenings, or where rare "
        "large wins or losses carry it."
    )
