"""An evening at the table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import streamlit as st

from craps_core import Dice, InputError
from craps_core.betting.catalogue import LINE_TITLES, ODDS, TABLES, bets_at, table_for
from craps_core.betting.evenings import SYSTEMS, SystemEvenings, simulate_evenings
from craps_core.betting.luck import contradicts, lean_one_way
from craps_core.betting.plan import LINE_BETS, MAX_EVENING_GAMES, Plan
from craps_core.betting.ruin import ExactEvening, chance_of_goal, flat_edge, solve_evening
from craps_core.rules import CASINO
from craps_core.wording import listed
from craps_ui.charts import bets as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.runtime.slow_work import Progress, compute_once, progress_bar
from craps_ui.shared.evenings import EVENING_STOPS, fan, luck_in_words
from craps_ui.shell import controls
from craps_ui.shell.layout import fold, heading
from craps_ui.shell.state import remembered
from craps_ui.shell.tables import Cell, Row, exact, missing, simulated, table
from craps_ui.text.formats import CHANCE, MONEY, Measurement, money, percent, plain

BySystem = dict[str, SystemEvenings]

ROUND_STOPS = [10, 20, 50, 100, 200, 500, MAX_EVENING_GAMES]
ODDS_TITLES = {odds: odds.capitalize() for odds in ODDS}
ODDS_HELP = "An extra bet once a point is set, as a multiple of the stake."
TITLES = {system: system.capitalize() for system in SYSTEMS}
SYSTEMS_EXPLAINED = (
    "Flat bets the same stake every game. Martingale doubles it after each loss. Paroli doubles "
    "it after each win, for three wins at most."
)
AMOUNTS: tuple[tuple[Parameter[Any], str, str], ...] = (
    (p.bets.BANKROLL, "Bankroll", "Dollars at the start."),
    (p.bets.STAKE, "Stake", "Dollars on the first game."),
    (p.bets.GOAL, "Goal to stop at", "In dollars. Leave it empty for no goal."),
    (p.bets.TABLE_MAX, "Table maximum", "The largest stake; odds come on top."),
)
EDGE = "Loss as a share of all stakes"
# Each figure's title, its name in `Evenings` and `ExactEvening`, and its unit.
FIGURES = (
    ("Goes broke", "broke", CHANCE),
    ("Reaches the goal", "reached_goal", CHANCE),
    ("Ends ahead", "ahead", CHANCE),
    ("Mean final bankroll", "mean_final", MONEY),
)


def _play(
    dice: Dice, plan: Plan, count: int, seed: int, progress: Progress
) -> tuple[BySystem, ExactEvening | None]:
    return simulate_evenings(dice, plan, count, seed, progress), solve_evening(dice, plan)


def evening_at_the_table(link: Link) -> None:
    """The three systems side by side, with the controls beside their picture."""
    heading("An evening at the table")
    st.markdown(f"**No system changes the edge**, only how evenings end. {SYSTEMS_EXPLAINED}")
    with st.container(key="evening"):
        picture = st.container(key="evening_picture")
        _controls()
    try:
        plan = _plan(link)
    except InputError as error:
        picture.error(plain(str(error)))
        return
    dice, count, seed = link.settings.dice, link[p.bets.EVENINGS], link[p.SEED]
    with picture:
        with progress_bar("Playing the evenings.") as show:
            played, flat = compute_once(_play, dice, plan, count, seed, progress=show)
        charts.results({TITLES[system]: evenings for system, evenings in played.items()})
    with st.container():
        if plan.rules != (chosen := table_for(link.settings.rules)):
            st.info(
                f"A {TABLES[chosen]} table has no {LINE_TITLES[plan.line].lower()} bet, so these "
                "evenings are played at the casino table."
            )
        for sentence in _luck(played, dice, plan):
            st.info(plain(sentence))
    _side_by_side(played, flat, dice, plan)
    # A link that names a system is about that system. A later choice must not close the fold.
    is_named = remembered("system_named", None, lambda: link[p.bets.SYSTEM] != SYSTEMS[0])
    fold("system_fan", "How an evening unfolds", partial(_fan, played, link), opened=is_named)


def _controls() -> None:
    with controls.together("evening_controls"):
        with controls.in_a_row("40%"):
            for amount, label, help in AMOUNTS:
                controls.typed(amount, label, p.bets.write_money, help, keyboard="decimal")
            controls.dropdown(p.bets.LINE_BET, "Bet", {bet: LINE_TITLES[bet] for bet in LINE_BETS})
            controls.dropdown(p.bets.BET_ODDS, "Odds", ODDS_TITLES, ODDS_HELP)
        controls.slider(p.bets.ROUNDS, "Games in an evening", ROUND_STOPS, live=True)
        controls.slider(p.bets.EVENINGS, "Evenings to simulate", EVENING_STOPS, live=True)


def _plan(link: Link) -> Plan:
    rules, line = table_for(link.settings.rules), link[p.bets.LINE_BET]
    return Plan(
        bankroll=link[p.bets.BANKROLL],
        stake=link[p.bets.STAKE],
        table_max=link[p.bets.TABLE_MAX],
        games=link[p.bets.ROUNDS],
        goal=link[p.bets.GOAL],
        line=line,
        odds=link[p.bets.BET_ODDS],
        rules=rules if line in bets_at(rules) else CASINO,
    )


def _fan(played: BySystem, link: Link) -> None:
    controls.choice(p.bets.SYSTEM, "System", TITLES)
    fan(played[link[p.bets.SYSTEM]])


def _luck(played: BySystem, dice: Dice, plan: Plan) -> Iterator[str]:
    """A sentence for each system whose mean has the opposite sign to the edge."""
    edge = flat_edge(dice, plan)
    for system, evenings in played.items():
        if contradicts(evenings, edge):
            causes = {
                "odds that were cut for want of money": (
                    evenings.cut_odds and not lean_one_way([plan.bet], dice, edge)
                ),
                "rounding, which takes less from a doubled stake": (
                    system != "flat" and edge * (plan.bet.edge(dice) or 0) < 0
                ),
            }
            other = listed((cause for cause, applies in causes.items() if applies), "or")
            yield luck_in_words(TITLES[system], evenings, other)


def _figures(
    system: str, evenings: SystemEvenings, flat: ExactEvening | None
) -> dict[str, Measurement]:
    known = flat if system == "flat" else None
    return {
        title: Measurement(getattr(evenings, name), getattr(known, name, None), unit)
        for title, name, unit in FIGURES
        if evenings.goal or name != "reached_goal"
    }


def _side_by_side(played: BySystem, flat: ExactEvening | None, dice: Dice, plan: Plan) -> None:
    edge, rounded = plan.bet.edge(dice) or 0, flat_edge(dice, plan)
    rounding_shows = percent(rounded) != percent(edge)
    columns = {}
    for system, evenings in played.items():
        # Rounding takes less from a doubled stake, so only the flat player's edge is known then.
        known = not evenings.cut_odds and (system == "flat" or not rounding_shows)
        figure = Measurement(evenings.edge, rounded, exact_is_own=known)
        columns[TITLES[system]] = {EDGE: figure} | _figures(system, evenings, flat)
    rows: list[Row] = []
    for title, figure in columns["Flat"].items():
        cells: dict[str, Cell] = {name: simulated(each[title]) for name, each in columns.items()}
        cells["Exact, flat"] = (
            missing("only without odds") if figure.exact is None else exact(figure)
        )
        rows.append({"Figure": title, **cells})
    table("systems", rows, "The three betting systems side by side")
    notes = ["Likely ranges are in brackets. Broke means less than one stake left."]
    if (chance := chance_of_goal(dice, plan)) is not None:
        notes.append(
            f"With no limit on games{' and no odds' * (plan.odds != 'none')}, Flat's exact chance "
            f"of reaching {money(plan.goal or 0)} is "
            f"{percent(chance) if chance > 1e-12 else 'less than one in a trillion'}."
        )
    if rounding_shows:
        notes.append(
            f"Odds and payouts are rounded down to the cent. On a stake of {money(plan.stake)} "
            f"that turns the edge of {percent(edge)} into {percent(rounded)}."
        )
    st.caption(plain(" ".join([*notes, *_warnings(played)])))


def _warnings(played: BySystem) -> Iterator[str]:
    if short := [TITLES[system] for system, evenings in played.items() if evenings.cut_odds]:
        yield (
            f"The exact edge assumes full odds. {listed(short)} sometimes had too little money for "
            "those, which moves the simulated share towards the edge without odds."
        )
    martingale = played["martingale"]
    met_the_worst = martingale.went_broke.any() or martingale.net.min() <= -martingale.swing
    if not martingale.edge.trusted and not met_the_worst:
        yield (
            "One long run of losses takes back many of Martingale's small wins. No evening here "
            "ended on such a run at its worst, so its figures can look better than they are."
        )
