"""An evening at the table."""

from collections.abc import Iterator
from typing import Any

import streamlit as st

from craps_core import Dice, InputError
from craps_core.bets.catalogue import LINE_TITLES, ODDS, TABLES, bets_at, table_for
from craps_core.bets.evenings import MAX_EVENINGS, SYSTEMS, SystemEvenings, simulate_evenings
from craps_core.bets.plan import LINES, MAX_EVENING_GAMES, Plan
from craps_core.bets.ruin import ExactEvening, chance_of_goal, flat_edge, solve_evening
from craps_core.rules import CASINO
from craps_core.wording import counted, listed
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.runtime.slow_work import Progress, compute_once, progress_bar
from craps_ui.shared.fan import fan_and_finals
from craps_ui.shell import controls
from craps_ui.shell.layout import heading, measured_tile, tiles
from craps_ui.shell.tables import Cell, Row, exact, missing, simulated, table
from craps_ui.text.formats import CHANCE, MONEY, Measurement, money, percent, plain

Played = dict[str, SystemEvenings]

ROUND_STOPS = [10, 20, 50, 100, 200, 500, MAX_EVENING_GAMES]
EVENING_STOPS = [100, 200, 500, 1_000, 2_000, 5_000, MAX_EVENINGS]
ODDS_TITLES = {odds: odds.capitalize() for odds in ODDS}
ODDS_HELP = "An extra bet once a point is set, as a multiple of the stake."
TITLES = {system: system.capitalize() for system in SYSTEMS}
SYSTEMS_EXPLAINED = (
    "Flat bets the same stake every game. Martingale doubles it after each loss. Paroli doubles "
    "it after each win, for three wins at most. Broke means less than one stake left."
)
AMOUNTS: tuple[tuple[Parameter[Any], str, str | None], ...] = (
    (p.bets.BANKROLL, "Bankroll in dollars", "The money at the start."),
    (p.bets.STAKE, "Stake in dollars", None),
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
) -> tuple[Played, ExactEvening | None]:
    return simulate_evenings(dice, plan, count, seed, progress), solve_evening(dice, plan)


def evening_at_the_table(link: Link) -> None:
    """The controls, one system in detail, and the three side by side."""
    heading("An evening at the table")
    inputs, outputs = st.columns([1, 2], gap="medium")
    with inputs:
        plan = _plan_from_controls(link)
    if plan is None:
        outputs.caption("The evenings will be played as soon as the amounts agree.")
        return
    dice, system = link.settings.dice, link[p.bets.SYSTEM]
    with outputs:
        with progress_bar("Playing the evenings.") as show:
            count, seed = link[p.bets.EVENINGS], link[p.SEED]
            played, known = compute_once(_play, dice, plan, count, seed, progress=show)
        _one_system(system, played[system], known, dice, plan)
    _side_by_side(played, known, dice, plan)


def _plan(link: Link) -> Plan:
    rules, line = table_for(link.settings.rules), link[p.bets.LINE]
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


def _plan_from_controls(link: Link) -> Plan | None:
    """Draws the controls. Amounts that contradict each other are refused right under them."""
    with controls.together("amounts"):
        controls.choice(p.bets.SYSTEM, "System", TITLES, SYSTEMS_EXPLAINED)
        with controls.in_a_row("40%"):
            for amount, label, help in AMOUNTS:
                controls.typed(amount, label, p.bets.write_money, help, keyboard="decimal")
    plan, notice = None, st.empty()
    try:
        plan = _plan(link)
    except InputError as error:
        notice.error(plain(str(error)))
    if plan and plan.rules != (chosen := table_for(link.settings.rules)):
        notice.info(
            f"A {TABLES[chosen]} table has no {LINE_TITLES[plan.line].lower()} bet, so these "
            "evenings are played at the casino table."
        )
    with controls.together("play"):
        controls.choice(p.bets.LINE, "Bet", {line: LINE_TITLES[line] for line in LINES})
        controls.choice(p.bets.BET_ODDS, "Odds", ODDS_TITLES, ODDS_HELP)
        controls.slider(p.bets.ROUNDS, "Games in an evening", ROUND_STOPS)
        controls.slider(p.bets.EVENINGS, "Evenings to simulate", EVENING_STOPS)
    st.caption(f"The most allowed is {MAX_EVENINGS:,} evenings of {MAX_EVENING_GAMES:,} games.")
    return plan


def _figures(
    system: str, evenings: SystemEvenings, flat: ExactEvening | None
) -> dict[str, Measurement]:
    known = flat if system == "flat" else None
    return {
        title: Measurement(getattr(evenings, name), getattr(known, name, None), unit)
        for title, name, unit in FIGURES
        if evenings.goal or name != "reached_goal"
    }


def _one_system(
    system: str, evenings: SystemEvenings, flat: ExactEvening | None, dice: Dice, plan: Plan
) -> None:
    figures = _figures(system, evenings, flat)
    st.markdown(
        f"Starting with {plain(money(plan.bankroll))} for up to {counted(plan.games, 'game')}, the "
        f"{TITLES[system]} player ended ahead on **{figures['Ends ahead'].value}** of "
        f"{evenings.net.size:,} evenings and went broke on **{figures['Goes broke'].value}**."
    )
    tiles(*(measured_tile(t, f, with_exact=f.exact is not None) for t, f in figures.items()))
    with st.container():
        if system == "flat" and (chance := chance_of_goal(dice, plan)) is not None:
            said = percent(chance) if chance > 1e-12 else "less than one in a trillion"
            st.markdown(
                f"With no limit on games{' and no odds' * (plan.odds != 'none')}, the exact chance "
                f"of reaching {plain(money(plan.goal or 0))} is **{said}**."
            )
    fan_and_finals(evenings)


def _side_by_side(played: Played, flat: ExactEvening | None, dice: Dice, plan: Plan) -> None:
    heading("No system changes the edge")
    edge, rounded = plan.bet.edge(dice) or 0, flat_edge(dice, plan)
    st.markdown(
        f"{SYSTEMS_EXPLAINED} A system changes how much is staked and how an evening feels. But "
        f"each dollar staked meets the same dice, and so the same house edge: **{percent(edge)}**."
    )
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
    notes = ["Likely ranges are in brackets."]
    if rounding_shows:
        notes.append(
            f"Odds and payouts are rounded down to the cent. On a stake of {money(plan.stake)} "
            f"that turns the edge of {percent(edge)} into {percent(rounded)}."
        )
    st.caption(plain(" ".join([*notes, *_warnings(played)])))


def _warnings(played: Played) -> Iterator[str]:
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
