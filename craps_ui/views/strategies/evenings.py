"""The simulated side of the page: an evening with each strategy, and how evenings scatter."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.betting.strategies.evenings import histogram_span
from craps_core.betting.strategies.luck import is_mostly_noise
from craps_core.betting.strategies.scatter import deviation_range, percentile_ranges
from craps_core.estimates import Estimate
from craps_core.wording import counted, listed
from craps_ui.charts import evenings as charts
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.bets import SYSTEMS
from craps_ui.link.systems import TITLES, plays_the_systems
from craps_ui.shell import controls
from craps_ui.shell.downloads import Record, download
from craps_ui.shell.layout import caption, fold, words
from craps_ui.shell.state import remembered
from craps_ui.shell.tables import Cell, Row, exact, exactly, missing, records, simulated, table
from craps_ui.text.formats import CHANCE, MONEY, Measurement, money, plain
from craps_ui.views.strategies import remarks, replays
from craps_ui.views.strategies.lineup import Contender
from craps_ui.views.strategies.results import (
    EveningSettings,
    StrategyRun,
    check_work,
    money_to_begin,
    play,
)

TOO_FEW = "too few evenings for a range"
STOPPING = "Stopping early changes a mean, as luck does. For luck alone, set no bankroll or goal."
# Each share's name in `StrategyEvenings` and `ExactEvening`, and its title.
SHARES = {
    "ahead": "Ends ahead",
    "reached_goal": "Reaches the goal",
    "broke": "Cannot cover the next bets",
}


def picture(link: Link, playing: Sequence[Contender]) -> list[StrategyRun]:
    """Play the evenings and draw how they end, or say why there are none."""
    if not playing:
        return []
    settings = EveningSettings.of(link)
    able = [each for each in playing if not money_to_begin(each, settings)]
    try:
        if not able:
            raise InputError(_too_poor(playing, settings))
        check_work(able, link)
        played = play(able, settings)
    except InputError as error:
        st.info(plain(str(error)))
        return []
    charts.results({each.title: each.evenings for each in played}, *_span(played))
    return played


def _span(played: Sequence[StrategyRun]) -> tuple[int, int, int]:
    return histogram_span([each.evenings for each in played], charts.BARS)


def under_the_picture(link: Link, played: Sequence[StrategyRun]) -> None:
    """What the picture has no room for, and where its luck could mislead."""
    if played and (said := " ".join(remarks.off_the_chart(played, *_span(played)[:2]))):
        words(plain(said))
    luck = [*remarks.wrong_signs(played, EveningSettings.of(link)), *remarks.wrong_order(played)]
    if luck:
        st.info(plain(" ".join(luck)))


def figures(link: Link, playing: Sequence[Contender], played: Sequence[StrategyRun]) -> None:
    """The evenings' figures side by side, and their folded details."""
    settings = EveningSettings.of(link)
    with st.container():
        if too_poor := _too_poor(playing, settings):
            st.info(plain(too_poor))
    _side_by_side(played, settings, link)
    # A link that names a strategy is about that one. A later choice must not open the fold.
    is_named = remembered("strategy_named", None, lambda: link[p.SHOWN] > 1)
    scatter = partial(_scatter, played, link)
    fold("fan", "How an evening unfolds, and the percentiles", scatter, opened=is_named)
    one_evening = partial(replays.one_evening, played, settings, link)
    fold("follow_one_evening", "Follow one evening throw by throw", one_evening)


def _too_poor(playing: Sequence[Contender], settings: EveningSettings) -> str:
    needs = ((each.title, money_to_begin(each, settings)) for each in playing)
    short = listed(f"{title} ({money(needed)})" for title, needed in needs if needed)
    return short and (
        f"A bankroll of {money(settings.stops.credit)} does not cover the first bets of {short}. "
        "Raise the bankroll or lower the stakes to play evenings with them."
    )


def _evenings_in_words(settings: EveningSettings, link: Link) -> str:
    length = counted(settings.count, settings.clock[:-1])
    if settings.clock == "throws":
        length = f"{counted(link[p.HOURS], 'hour')} ({length})"
    parts = [f"{settings.evenings:,} simulated evenings of {length}"]
    if bankroll := link[p.BUY_IN]:
        parts.append(f"starting with {money(bankroll)}")
    if gain := link[p.WIN_GOAL]:
        parts.append(f"stopping when {money(gain)} ahead")
    return ", ".join(parts)


def _row(title: str, played: Sequence[StrategyRun], cell: Callable[[StrategyRun], Cell]) -> Row:
    return {"Figure": title} | {each.title: cell(each) for each in played}


def _exact_first(figure: Measurement, condition: str = "", remark: str = "") -> Cell:
    cell = simulated(figure)
    if figure.exact is None:
        return Cell(cell.text + remark, cell.numbers)
    known = exact(figure)
    numbers = {**cell.numbers, f" exact{condition}": known.numbers[""]}
    return Cell(f"exact {known.text}{condition}\nsimulated {cell.text}{remark}", numbers)


def _measured(name: str, run: StrategyRun) -> Measurement:
    unit = CHANCE if name in SHARES else MONEY
    return Measurement(getattr(run.evenings, name), getattr(run.flat, name, None), unit)


def _share(name: str, run: StrategyRun) -> Cell:
    return _exact_first(_measured(name, run))


def _mean_loss(run: StrategyRun) -> Cell:
    mean = run.evenings.mean_loss
    figure = Measurement(mean, run.exact_loss, MONEY, exact_is_own=not run.ignores_stops)
    noise = ", mostly noise" * is_mostly_noise(mean)
    gain = ", a gain" * (mean.value < 0)
    return _exact_first(figure, " if never stopped" * run.ignores_stops, gain + noise)


def _left_when_short(run: StrategyRun) -> Cell:
    left = run.evenings.final[run.evenings.ran_short]
    return exactly(float(left.mean()), MONEY, 0) if left.size else missing("it never happened")


def _worst(run: StrategyRun) -> Cell:
    return exactly(int(run.evenings.net.min()), MONEY)


def _side_by_side(played: Sequence[StrategyRun], settings: EveningSettings, link: Link) -> None:
    stops = settings.stops
    applies = {"ahead": True, "reached_goal": stops.goal, "broke": stops.bankroll}
    shares = {name: title for name, title in SHARES.items() if applies[name]}
    rows = [
        _row("Mean loss", played, _mean_loss),
        *(_row(title, played, partial(_share, name)) for name, title in shares.items()),
        *([_row("Mean money left in those", played, _left_when_short)] if stops.bankroll else []),
        _row("Worst evening", played, _worst),
    ]
    systems = [each for each in played if each.contender.slot in TITLES]
    table("strategies", rows, "The strategies' evenings side by side")
    with controls.together("evening_files"):
        download("strategy_evenings", "Download every evening (CSV)", partial(_records, played))
        if len(systems) == len(SYSTEMS) and plays_the_systems(link):
            file = partial(_systems, systems, shares | {"mean_final": "Mean final bankroll"})
            download("systems", "Download the three systems (CSV)", file)
    notes = [
        f"From {_evenings_in_words(settings, link)}. Every strategy meets the same dice. Likely "
        "ranges are in brackets, and a negative loss is a gain. A mean is mostly noise when luck "
        "could well have moved it by half.",
        STOPPING * any(each.ignores_stops for each in played),
        *remarks.goal_chances(played, settings),
    ]
    caption(plain(" ".join(filter(None, notes))))


def _systems(played: Sequence[StrategyRun], titles: dict[str, str]) -> Iterator[Record]:
    named = list(zip(SYSTEMS, played, strict=True))
    rows: list[Row] = [
        {"Figure": title}
        | {system.capitalize(): simulated(_measured(name, run)) for system, run in named}
        | {"Exact, flat": exact(_measured(name, played[0]))}
        for name, title in titles.items()
    ]
    return records(rows)


def _records(played: Sequence[StrategyRun]) -> Iterator[Record]:
    for run in played:
        evenings = run.evenings
        columns = (evenings.net, evenings.throws, evenings.ran_short, evenings.at_goal)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for number, (net, throws, ran_short, at_goal) in enumerate(rows, 1):
            yield {
                "Strategy": run.title,
                "Evening": number,
                "Throws": throws,
                "Net": net / 100,
                "Ended": "broke" if ran_short else "goal" if at_goal else "time",
                "Money left": evenings.bankroll and (evenings.bankroll + net) / 100,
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
    shown = played[replays.choose([each.contender for each in played], link, "fan")]
    charts.fan(shown.title, shown.evenings)
    caption(charts.FAN_KEY)
    ranges = {each.title: percentile_ranges(each.evenings) for each in played}
    rows: list[Row] = [
        {"Figure": f"{rank}th percentile"}
        | {title: _percentile_cell(found[rank]) for title, found in ranges.items()}
        for rank in shown.evenings.percentiles
    ]
    rows.append(_row("Standard deviation", played, _deviation_cell))
    table("strategy_spread", rows, "Percentiles and standard deviation of an evening's net result")
    caption(
        "Net results, with likely ranges in brackets. The 5th percentile is a bad evening: at most "
        "5 in 100 were worse. The standard deviation has no range with few evenings, or where rare "
        "large wins or losses carry it."
    )
