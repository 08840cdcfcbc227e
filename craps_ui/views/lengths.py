"""The body of /lengths: how long games last, who wins the long ones, and the shooter's hand."""

import streamlit as st

from craps_core import solve_hand
from craps_core.dice import SEVEN
from craps_core.estimates import proportion
from craps_core.lengths import shares_won, short_and_long_won
from craps_core.simulation.run import Run
from craps_core.simulation.tally import MAX_THROWS, OVERFLOW
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.charts import lengths as charts
from craps_ui.charts.base import EXACT, SIMULATED
from craps_ui.charts.run import shares
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import prediction, run_tables, settings
from craps_ui.shell import controls
from craps_ui.shell.layout import Tile, answer, fold, measured_tile, tiles, to_try
from craps_ui.shell.navigation import page
from craps_ui.shell.tables import Row, table
from craps_ui.text.formats import (
    Measurement,
    Real,
    length_label,
    number,
    one_in,
    percent,
    percents_apart,
    rough,
)

TAIL_STOPS = [*range(1, 41), 50, 75, 100, 200, 500, MAX_THROWS]
HAND_STOPS = [*range(2, 41), 50, 60, 80, 100, 154, 200, 500, 1000]
FEWEST_BINS = 21
BINS_PAST_THE_TAIL = 6
MOST_BARS = 56
HAND_BINS = 42
SHARE_WON_BINS = 15
LONG_GAME = 10


def long_games(link: Link) -> Measurement:
    """The share of games that reach the link's threshold."""
    run, exact = results.run_and_exact(link.settings)
    return Measurement(run.at_least(link[p.TAIL]), results.long_game(exact, link[p.TAIL]))


def body(link: Link) -> None:
    """Everything under the page's answer."""
    run, exact = results.run_and_exact(link.settings)
    tail, log = link[p.TAIL], link[p.SCALE] == "log"
    bins = min(max(FEWEST_BINS, tail + BINS_PAST_THE_TAIL), OVERFLOW)
    _controls()
    tiles(
        measured_tile(f"{tail:,} or more throws", long_games(link), with_exact=True),
        measured_tile("Mean throws", run_tables.mean_throws(run, exact), with_exact=True),
        Tile(
            "Median and mode",
            f"{run.median_throws:,} and {run.mode_throws:,}",
            f"Exact: {exact.median_throws} and {exact.mode_throws}",
            "At least half of all games end within the median. The mode is the most common length.",
        ),
        Tile("Longest game", f"{run.longest:,}", "Throws in the longest game of this run"),
    )
    bars = min(bins, MOST_BARS)
    charts.histogram(run.length_counts(bars), exact.length_chances(bars), tail, log)
    st.caption(f"{_shading(tail, bars)}The last bar holds every game of {bars} or more throws.")
    to_try(
        "Change the number of games below, and watch the rarest lengths."
        if log
        else "Slide the number of throws up by ten. How much rarer are such games?"
    )
    settings.folded_panel()
    fold(
        "longer_games_favour", "Do longer games favour the player?", lambda: _share_won(run, exact)
    )
    fold(
        "chance_throws_more",
        "The chance of this many throws or more",
        lambda: charts.tail_curve(run, exact, bins, log),
    )
    fold(
        "wins_losses_throw",
        "Wins and losses by throw",
        lambda: run_tables.by_length(run, exact, bins),
    )
    fold(
        "shooters_hand",
        "A shooter's hand",
        lambda: _hand(exact, link[p.HAND], log),
        opened=link.has(p.HAND),
    )


def _controls() -> None:
    with controls.together("view"):
        controls.slider(p.TAIL, "A long game has at least this many throws", TAIL_STOPS)
        controls.toggle(p.SCALE, "Log scale, to see rare games", on="log", off="linear")


def _share_won(run: Run, exact: Solution) -> None:
    st.markdown(_who_wins_long_games(exact))
    known = shares_won(exact, SHARE_WON_BINS)
    counts = run.length_counts(SHARE_WON_BINS).tolist()
    ended = {length_label(n, SHARE_WON_BINS): counts[n - 1] for n in known}
    seen = [proportion(won, won + lost) if won + lost else None for won, lost in ended.values()]
    titles = ("Throws in a game", "Share of those games won", SIMULATED, EXACT)
    shares(ended, seen, known.values(), titles, "The share won at each length of game.")
    rows: list[Row] = [
        {"Throws": label, **run_tables.won_and_lost(won, lost, share)}
        for (label, (won, lost)), share in zip(ended.items(), known.values(), strict=True)
    ]
    table("share-won", rows, "The share won among games of each length")


def _who_wins_long_games(exact: Solution) -> str:
    both = short_and_long_won(exact, LONG_GAME)
    if both is None:
        return f"With these dice and rules, no game takes {LONG_GAME} or more throws."
    short, long = both
    apart = percents_apart(long, short)
    if apart is None:
        return (
            f"**Length makes no visible difference.** The exact share won is {percent(long)} in "
            f"games of {LONG_GAME} or more throws, and in shorter ones too."
        )
    return (
        f"**Long games go {'better' if long > short else 'worse'} for the player.** The exact "
        f"share won is {apart[0]} in games of {LONG_GAME} or more throws, and {apart[1]} in "
        "shorter ones."
    )


def _hand(game: Solution, throws: int, log: bool) -> None:
    hand = solve_hand(game.dice, game.rules)
    if hand.mean_throws is None:
        st.markdown(
            "With these dice and rules a hand never ends: it takes a game lost after a point is "
            "set, and that cannot happen."
        )
        return
    chance = results.long_hand(hand, throws)
    name = " (the seven-out)" if game.rules.point_loses == {SEVEN} else ""
    st.markdown(
        f"The shooter keeps the dice, game after game, until a game is lost with a point "
        f"set{name}. A game averages **{_mean(game.mean_throws)}** throws and a hand "
        f"**{_mean(hand.mean_throws)}**. {one_in(chance, 'hand', 'last').capitalize()} "
        f"{counted(throws, 'throw')} or more (an exact chance of **{percent(chance)}**)."
    )
    controls.slider(p.HAND, "A long hand has at least this many throws", HAND_STOPS)
    charts.hand(hand.length_chances(HAND_BINS), throws, log)
    shading = _shading(throws, HAND_BINS)
    st.caption(f"{shading}The last mark holds every hand of {HAND_BINS} or more throws.")


def _shading(throws: int, bins: int) -> str:
    return f"Shading marks {throws:,} or more throws. " if throws <= bins else ""


def _mean(throws: Real) -> str:
    return number(throws) if throws < 10**6 else rough(throws)


def show() -> None:
    """Draw the page."""
    with page("lengths", "How long does a game last?") as link:
        tail, waiting = link[p.TAIL], prediction.waits_for(link, p.GUESS_LONG)
        if waiting:
            prediction.ask(p.GUESS_LONG, f"What share of games take {tail:,} or more throws?")
        else:
            chance = results.long_game(results.exact(link.settings.dice, link.settings.rules), tail)
            long = long_games(link)
            answer(
                f"**{one_in(chance, 'game', 'take').capitalize()} {tail:,} or more throws**: "
                f"**{long.value}** in this run, against an exact "
                f"**{long.exact_text}**. The first throw counts."
                + prediction.beside(link, p.GUESS_LONG, chance)
            )
        if waiting:
            settings.folded_panel()
        else:
            body(link)
