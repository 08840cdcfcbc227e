"""The simulated side of the page: an evening with each strategy, and how evenings scatter."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.betting.luck import contradicts, lean_one_way
from craps_core.betting.scatter import deviation_range, percentile_ranges
from craps_core.estimates import Estimate
from craps_core.wording import counted, listed
from craps_ui.charts import bets as charts
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.shared.evenings import fan, luck_in_words
from craps_ui.shell import controls
from craps_ui.shell.downloads import Record, download
from craps_ui.shell.layout import fold
from craps_ui.shell.tables import Cell, Row, exact, simulated, table
from craps_ui.text.formats import MONEY, Measurement, money, plain
from craps_ui.views.strategies import replays
from craps_ui.views.strategies.lineup import Contender
from craps_ui.views.strategies.results import EveningSettings, StrategyRun, money_to_begin, play

TOO_FEW = "too few evenings for a range"
STOPPING = "stopping early, since these bets do not all favour the same side"


def picture(link: Link, playing: Sequence[Contender]) -> list[StrategyRun]:
    """Play the evenings and draw how they end, or say why there are none."""
    if not playing:
        return []
    settings = EveningSettings.of(link)
    able = [each for each in playing if not money_to_begin(each, settings)]
    try:
        if not able:
            raise InputError(_too_poor(playing, settings))
        played = play(able, settings)
    except InputError as error:
        st.info(plain(str(error)))
        return []
    charts.results({each.contender.title: each.evenings for each in played})
    return played


def figures(link: Link, playing: Sequence[Contender], played: Sequence[StrategyRun]) -> None:
    """The evenings' figures side by side, and their folded details."""
    settings = EveningSettings.of(link)
    with st.container():
        for sentence in filter(None, [_too_poor(playing, settings), *_luck(played, settings)]):
            st.info(plain(sentence))
    _side_by_side(played, settings, link)
    fold("fan", "How an evening unfolds, and the percentiles", partial(_scatter, played, link))
    one_evening = partial(replays.one_evening, played, settings, link)
    fold("follow_one_evening", "Follow one evening throw by throw", one_evening)


def _too_poor(playing: Sequence[Contender], settings: EveningSettings) -> str:
    needs = ((each.title, money_to_begin(each, settings)) for each in playing)
    short = listed(f"{title} ({money(needed)})" for title, needed in needs if needed)
    return short and (
        f"A bankroll of {money(settings.bankroll or 0)} does not cover the first bets of {short}. "
        "Raise the bankroll or lower the stakes to play evenings with them."
    )


def _luck(played: Sequence[StrategyRun], settings: EveningSettings) -> Iterator[str]:
    for contender, evenings, exact_loss in played:
        if contradicts(evenings, exact_loss):
            lines = contender.lines.values()
            bets = [bet for line in lines for bet in line.bets_at(settings.rules).values()]
            may_turn = settings.can_stop_early and not lean_one_way(bets, settings.dice, exact_loss)
            yield luck_in_words(contender.title, evenings, STOPPING * may_turn)


def _evenings_in_words(settings: EveningSettings, link: Link) -> str:
    hours = f"{counted(link[p.HOURS], 'hour')} ({counted(settings.throws or 0, 'throw')})"
    length = counted(settings.shooters, "shooter") if settings.shooters else hours
    parts = [f"{settings.evenings:,} simulated evenings of {length}"]
    if settings.bankroll:
        parts.append(f"starting with {money(settings.bankroll)}")
    if settings.gain_to_stop:
        parts.append(f"stopping when {money(settings.gain_to_stop)} ahead")
    return ", ".join(parts)


def _row(title: str, played: Sequence[StrategyRun], cell: Callable[[StrategyRun], Cell]) -> Row:
    return {"Figure": title} | {each.contender.title: cell(each) for each in played}


def _share(name: str, run: StrategyRun) -> Cell:
    return simulated(Measurement(getattr(run.evenings, name), None))


def _mean_loss(can_stop_early: bool, run: StrategyRun) -> Cell:
    own = not can_stop_early
    figure = Measurement(run.evenings.mean_loss, run.exact_loss, MONEY, exact_is_own=own)
    cell, known = simulated(figure), exact(figure)
    condition = " if never stopped" * can_stop_early
    numbers = {**cell.numbers, f" exact{condition}": known.numbers[""]}
    return Cell(f"{cell.text}\nexact {known.text}{condition}", numbers)


def _side_by_side(played: Sequence[StrategyRun], settings: EveningSettings, link: Link) -> None:
    figures: list[tuple[object, str, Callable[[StrategyRun], Cell]]] = [
        (True, "Ends ahead", partial(_share, "ahead")),
        (settings.bankroll, "Goes broke", partial(_share, "broke")),
        (settings.gain_to_stop, "Reaches the goal", partial(_share, "reached_goal")),
        (True, "Mean loss", partial(_mean_loss, settings.can_stop_early)),
    ]
    rows = [_row(title, played, cell) for applies, title, cell in figures if applies]
    with controls.together("evening_files"):
        table("strategies", rows, "The strategies' evenings side by side")
        download("strategy_evenings", "Download every evening (CSV)", partial(_records, played))
    notes = [
        f"From {_evenings_in_words(settings, link)}. Every strategy meets the same dice. Likely "
        "ranges are in brackets, and a negative loss is a gain.",
        "Broke means unable to cover the next bets." * bool(settings.bankroll),
        "Stopping early changes the mean. Empty the bankroll and the goal to meet the exact one."
        * settings.can_stop_early,
    ]
    st.caption(plain(" ".join(filter(None, notes))))


def _records(played: Sequence[StrategyRun]) -> Iterator[Record]:
    for contender, evenings, _ in played:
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


def _deviation_cell(each: StrategyRun) -> Cell:
    figure = Measurement(deviation_range(each.evenings), None, MONEY)
    cell = simulated(figure)
    return cell if figure.has_range else Cell(f"{figure.value} (no honest range)", cell.numbers)


def _scatter(played: Sequence[StrategyRun], link: Link) -> None:
    evenings = played[replays.choose([each.contender for each in played], link, "fan")].evenings
    fan(evenings)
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
