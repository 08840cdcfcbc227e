"""An evening at the table."""

import streamlit as st

from craps_core import Dice, InputError
from craps_core.bets.catalogue import LINE_TITLES, ODDS
from craps_core.bets.evenings import MAX_EVENINGS, SYSTEMS, SystemEvenings, simulate_evenings
from craps_core.bets.plan import LINES, MAX_EVENING_GAMES, Plan
from craps_core.bets.ruin import ExactEvening, solve_evening
from craps_core.wording import counted
from craps_ui import controls
from craps_ui import parameters as p
from craps_ui.charts import bets as charts
from craps_ui.formats import CHANCE, MONEY, Figure, money, percent, plain
from craps_ui.layout import heading, measured_tile, tiles
from craps_ui.link import Link
from craps_ui.tables import Cell, Row, exact, missing, simulated, table

ROUND_STOPS = [10, 20, 50, 100, 200, 500, MAX_EVENING_GAMES]
EVENING_STOPS = [100, 200, 500, 1_000, 2_000, 5_000, MAX_EVENINGS]
GAMES_WORTH_A_PROGRESS_BAR = 500_000
TITLES = {system: system.capitalize() for system in SYSTEMS}
SYSTEMS_EXPLAINED = (
    "Flat bets the same stake every game. Martingale doubles it after each loss. Paroli doubles "
    "it after each win, for three wins at most. Broke means less than one stake left."
)
# Each figure's title, its name in `Evenings` and `ExactEvening`, and its unit.
FIGURES = (
    ("Goes broke", "broke", CHANCE),
    ("Reaches the goal", "reached_goal", CHANCE),
    ("Ends ahead", "ahead", CHANCE),
    ("Mean final bankroll", "mean_final", MONEY),
)


@st.cache_data(max_entries=24, show_spinner=False)
def _simulate(
    _dice: Dice, _plan: Plan, key: str, count: int, seed: int
) -> tuple[dict[str, SystemEvenings], ExactEvening | None]:
    slot = st.empty()

    def show(done: float) -> None:
        # Each update also lets Streamlit abandon the work when a control has moved.
        slot.progress(done, "Playing the evenings. Move any control to cancel.")

    slow = count * _plan.games > GAMES_WORTH_A_PROGRESS_BAR
    played = simulate_evenings(_dice, _plan, count, seed, show if slow else None)
    slot.empty()
    return played, solve_evening(_dice, _plan)


def evening_at_the_table(link: Link) -> None:
    """The controls, one system in detail, and the three side by side."""
    heading("An evening at the table")
    inputs, outputs = st.columns([1, 2], gap="medium")
    with inputs:
        _controls()
    amounts = (link[p.bets.BANKROLL], link[p.bets.STAKE], link[p.bets.TABLE_MAX])
    try:
        plan = Plan(
            *amounts,
            link[p.bets.ROUNDS],
            link[p.bets.GOAL],
            link[p.bets.LINE],
            link[p.bets.BET_ODDS],
        )
    except InputError as error:
        outputs.error(plain(str(error)))
        return
    dice, system = link.settings.dice, link[p.bets.SYSTEM]
    with outputs:
        played, known = _simulate(
            dice, plan, repr((dice, plan)), link[p.bets.EVENINGS], link[p.SEED]
        )
        _one_system(system, played[system], known if system == "flat" else None)
    _side_by_side(played, known, dice, plan)


def _controls() -> None:
    controls.choice(p.bets.SYSTEM, "System", TITLES, SYSTEMS_EXPLAINED)
    with st.grid(2, min_column_width=120):
        controls.typed(p.bets.BANKROLL, "Bankroll in dollars", help="The money at the start.")
        controls.typed(p.bets.STAKE, "Stake in dollars")
        controls.typed(
            p.bets.GOAL, "Goal to stop at", help="In dollars. Leave it empty for no goal."
        )
        controls.typed(
            p.bets.TABLE_MAX, "Table maximum", help="The largest stake; odds come on top."
        )
    controls.choice(p.bets.LINE, "Bet", {line: LINE_TITLES[line] for line in LINES})
    odds_help = "An extra bet once a point is set, as a multiple of the stake."
    controls.choice(p.bets.BET_ODDS, "Odds", {odds: odds.capitalize() for odds in ODDS}, odds_help)
    controls.slider(p.bets.ROUNDS, "Games in an evening", ROUND_STOPS)
    controls.slider(p.bets.EVENINGS, "Evenings to simulate", EVENING_STOPS)
    st.caption(f"The most allowed is {MAX_EVENINGS:,} evenings of {MAX_EVENING_GAMES:,} games.")


def _figures(evenings: SystemEvenings, known: ExactEvening | None) -> dict[str, Figure]:
    return {
        title: Figure(getattr(evenings, name), getattr(known, name, None), unit)
        for title, name, unit in FIGURES
        if evenings.goal or name != "reached_goal"
    }


def _one_system(system: str, evenings: SystemEvenings, known: ExactEvening | None) -> None:
    figures = _figures(evenings, known)
    st.markdown(
        f"Starting with {plain(money(evenings.start))} for up to "
        f"{counted(evenings.times[-1], 'game')}, the "
        f"{TITLES[system]} player ended ahead on **{figures['Ends ahead'].value}** of "
        f"{evenings.final.size:,} evenings and went broke on **{figures['Goes broke'].value}**."
    )
    tiles(*(measured_tile(*each, with_exact=known is not None) for each in figures.items()))
    left, right = st.columns(2)
    with left:
        charts.fan(evenings)
        st.caption(
            "The thick line is the middle evening. The bands hold 50% and 90% of evenings. Thin "
            "lines are single evenings."
        )
    with right:
        charts.finals(evenings)
        st.caption("The dashed line is the starting bankroll.")


def _side_by_side(
    played: dict[str, SystemEvenings], known: ExactEvening | None, dice: Dice, plan: Plan
) -> None:
    heading("No system changes the edge")
    edge = plan.bet.edge(dice) or 0
    st.markdown(
        f"{SYSTEMS_EXPLAINED} A system changes how much is staked and how an evening feels. But "
        f"each dollar staked meets the same dice, and so the same house edge: **{percent(edge)}**."
    )
    columns = {
        TITLES[system]: {"Loss as a share of all stakes": Figure(evenings.edge, edge)}
        | _figures(evenings, known)
        for system, evenings in played.items()
    }
    rows: list[Row] = []
    for title, flat in columns["Flat"].items():
        cells: dict[str, Cell] = {
            name: simulated(column[title]) for name, column in columns.items()
        }
        cells["Exact, flat"] = missing("only without odds") if flat.exact is None else exact(flat)
        rows.append({"Figure": title, **cells})
    table("systems", rows, "The three betting systems side by side")
    st.caption("Likely ranges are in brackets. By luck, about 1 in 20 misses its exact value.")
    if plan.odds != "none":
        st.caption(
            "The exact edge assumes full odds. A player who is short of money takes less, which "
            "moves the simulated share towards the edge without odds."
        )
