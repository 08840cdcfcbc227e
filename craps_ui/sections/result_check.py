"""Check my result."""

import streamlit as st

from craps_core import InputError
from craps_core.estimates import relative_error
from craps_core.result_check import POSSIBLE, USUAL, Claim, usual_wins
from craps_core.slips import Slip, common_slips, fitting_slips
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui import controls, results
from craps_ui import parameters as p
from craps_ui.formats import NUMBER, percent, plain
from craps_ui.layout import Tile, fold, heading, tiles
from craps_ui.link import Link
from craps_ui.tables import Row, exactly, table

SLIPS_WITHOUT_A_VALUE = """
- **The program never finishes.** A point loop that goes on while the throw is "not the point
  OR not 7" never ends, because every throw is one or the other. It needs AND.
- **The error comes out near 1.** Measured / exact is not the relative error. Subtract first:
  |(measured − exact) / exact|.
"""


def was_asked(link: Link) -> bool:
    """Whether the link carries a result to check, or part of one."""
    return any(each in link.values for each in (p.check.MY_GAMES, p.check.MY_WINS, p.check.MY_RATE))


def check_my_result(link: Link) -> None:
    """Hold a student's own result against the exact chance."""
    heading("Check my result", anchor="check")
    by_rate = link[p.check.GIVEN] == "rate"
    with st.grid(3, min_column_width=165):
        controls.choice(p.check.GIVEN, "My program printed", {"wins": "Wins", "rate": "A rate"})
        controls.typed_count(p.check.MY_GAMES, "Games it played")
        if by_rate:
            controls.typed(p.check.MY_RATE, "Win rate", help="As it was printed: 0.4931 or 49.31%.")
        else:
            controls.typed_count(p.check.MY_WINS, "Games it won")
    exact = results.exact(link.settings.dice, link.settings.rules)
    games = link[p.check.MY_GAMES]
    with st.container():
        try:
            rate, wins = link[p.check.MY_RATE], link[p.check.MY_WINS]
            claim = Claim.from_rate(games, rate) if by_rate else Claim.from_wins(games, wins)
        except InputError as error:
            st.error(plain(str(error)))
        else:
            _verdict(claim, exact)
    st.markdown("Two slips give no win rate to compare:\n" + SLIPS_WITHOUT_A_VALUE)
    fold("All common slips", lambda: _slips_table("slips", common_slips(exact)))


def _verdict(claim: Claim, exact: Solution) -> None:
    error = relative_error(claim.rate, exact.win)
    fewest, most = usual_wins(claim.games, exact.win)
    tiles(
        Tile("Your win rate", percent(claim.rate), f"Exact: {percent(exact.win)}"),
        Tile("Your relative error", "None", "The exact chance is 0, and nothing divides by 0")
        if error is None
        else Tile("Your relative error", percent(error), "|(measured − exact) / exact|"),
    )
    usual = (
        f"In {counted(claim.games, 'game')}, a correct program gets {fewest:,} to {most:,} wins "
        "at least 95% of the time."
    )
    p_value = claim.p_value(exact.win)
    if p_value >= USUAL:
        rounded = ", allowing for its rounding" if claim.rounding else ""
        st.success(f"A correct program could well give this result{rounded}. {usual}")
        return
    if p_value >= POSSIBLE:
        st.warning(f"This is unusual, but possible. {usual} Run it again, with more games.")
    else:
        st.warning(f"A correct program would almost never give this result. {usual}")
    if slips := fitting_slips(claim, common_slips(exact)):
        st.markdown("These slips would fit. They are candidates, not a verdict.")
        _slips_table("fitting-slips", slips)
    else:
        st.markdown("No common slip fits. Check that the dice and rules here match your program's.")


def _slips_table(name: str, slips: list[Slip]) -> None:
    rows: list[Row] = [
        {"Slip": slip.name, "Settles on": exactly(slip.value, NUMBER, 4), "Hint": slip.hint}
        for slip in slips
    ]
    if rows:
        table(name, rows, "Common slips, the rate each gives, and a hint")
    else:
        st.markdown("None of them changes the answer for these dice and rules.")
