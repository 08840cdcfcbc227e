"""What one result says about the program that gave it."""

from functools import lru_cache

import streamlit as st

from craps_core.estimates import relative_error
from craps_core.result_check import Claim, Verdict, usual_wins
from craps_core.rules import RULE_NAMES, Rules
from craps_core.slips import Slip, best_explanation, common_slips, fitting_games, fitting_slips
from craps_core.solver import Solution
from craps_core.wording import counted, listed
from craps_ui.link import Changes, Settings
from craps_ui.link import parameters as p
from craps_ui.link.routes import dice_changes
from craps_ui.shell import controls, state
from craps_ui.shell.layout import Tile, tiles
from craps_ui.shell.tables import Row, exactly, table
from craps_ui.text.formats import NUMBER, decimal, percent, percents_apart
from craps_ui.text.words import settings_in_words

SLIPS_WITHOUT_A_VALUE = """Two more slips give no win rate to compare:
- **The program never finishes.** A point loop that goes on while the throw is "not the point
  OR not 7" never ends, because every throw is one or the other. It needs AND.
- **The error comes out near 1.** Measured / exact is not the relative error. Subtract first:
  |(measured − exact) / exact|.
"""

slips_of = lru_cache(16)(common_slips)


def game_in_words(game: Solution) -> str:
    """Fair dice and casino rules, to stand inside a sentence."""
    settings = Settings(game.dice, game.rules, games=1, seed=0)
    return " and ".join(settings_in_words(settings, [part]) for part in ("dice", "rules"))


def use_game(name: str, label: str, game: Solution) -> None:
    """A button that puts these dice and rules in force."""
    rules = game.rules
    named = next((each for each in RULE_NAMES if Rules.named(each) == rules), None)
    totals = (rules.first_wins, rules.first_loses, rules.point_loses)
    custom: Changes = {} if named else dict(zip(p.CUSTOM_RULES, totals, strict=True))
    changes = {**dice_changes(game.dice), p.RULES: named or p.CUSTOM, **custom}
    controls.button(name, label, state.setting(changes))


def verdict(claim: Claim, exact: Solution) -> None:
    """The verdict, its figures, and what else could have given the result."""
    found, game = claim.verdict(exact.win), f"With {game_in_words(exact)}"
    usual = _usual(claim, exact)
    if found is Verdict.FITS:
        rounded = ", allowing for its rounding" * (len(claim.possible_wins()) > 1)
        st.success(f"{game}, a correct program could well give this result{rounded}. {usual}")
    elif found is Verdict.UNUSUAL:
        st.warning(f"{game}, this is unusual, but possible. {usual} Run it again, with more games.")
    elif found is Verdict.ALMOST_NEVER:
        st.warning(f"{game}, a correct program would almost never give this result. {usual}")
    elif found is Verdict.TOO_FEW_DIGITS:
        wins = claim.possible_wins()
        st.info(
            f"This rate has too few digits to judge: it could mean anything from {wins[0]:,} to "
            f"{wins[-1]:,} wins. {game}, {usual[0].lower()}{usual[1:]} Print more digits, or "
            "enter the wins."
        )
    else:
        st.warning(
            f"{claim.no_such_rate()} Check the number of games, and that this is the rate that "
            "your program measured."
        )
        if slips := [s for s in fitting_slips(claim, slips_of(exact)) if s.per_loss]:
            _candidates(slips)
        return
    if found is not Verdict.TOO_FEW_DIGITS:
        _figures(claim, exact)
    if found in (Verdict.UNUSUAL, Verdict.ALMOST_NEVER):
        _explanations(claim, exact)


def _usual(claim: Claim, exact: Solution) -> str:
    fewest, most = usual_wins(claim.games, exact.win)
    wins = counted(most, "win") if fewest == most else f"{fewest:,} to {counted(most, 'win')}"
    often = "every time" if exact.win in (0, 1) else "at least 95% of the time"
    return f"In {counted(claim.games, 'game')}, a correct program gets {wins} {often}."


def _figures(claim: Claim, exact: Solution) -> None:
    yours, known = percents_apart(claim.rate, exact.win) or (percent(exact.win),) * 2
    error = relative_error(claim.rate, exact.win)
    working = f"|({decimal(claim.rate)} − {decimal(exact.win)}) / {decimal(exact.win)}|"
    tiles(
        Tile("Your win rate", yours, f"Exact: {known}"),
        Tile("Your relative error", "None", "The exact chance is 0, and nothing divides by 0")
        if error is None
        else Tile("Your relative error", percent(error), working, "|(measured − exact) / exact|"),
    )


def _explanations(claim: Claim, exact: Solution) -> None:
    games, slips = fitting_games(claim, exact), fitting_slips(claim, slips_of(exact))
    slip_is_best = isinstance(best_explanation(claim, exact, slips), Slip)
    if slip_is_best:
        _candidates(slips)
    if games:
        best, *others = map(game_in_words, games)
        subject, also = best[0].upper() + best[1:], f" So would {listed(others, 'or')}."
        fits = (
            f"{subject} could fit too." if slip_is_best else f"**{subject} would fit this result.**"
        )
        st.markdown(fits + also * bool(others))
        use_game("use_fitting_game", f"Check it against {best}", games[0])
        if slips and not slip_is_best:
            _candidates(slips)
    elif not slips:
        st.markdown("No common slip fits. Check that the dice and rules here match your program's.")


def _candidates(slips: list[Slip]) -> None:
    if len(slips) == 1:
        st.markdown("This slip would fit. It is a candidate, not a verdict.")
    else:
        st.markdown("These slips would fit, the best first. They are candidates, not a verdict.")
    _slips_table("fitting-slips", slips)


def all_slips(exact: Solution) -> None:
    """Every common slip that matters for these dice and rules."""
    _slips_table("slips", slips_of(exact))
    st.markdown(SLIPS_WITHOUT_A_VALUE)


def _slips_table(name: str, slips: list[Slip]) -> None:
    rows: list[Row] = [
        {"Slip": slip.name, "Settles on": exactly(slip.value, NUMBER, 4), "Hint": slip.hint}
        for slip in slips
    ]
    table(name, rows, "Common slips, the rate each gives, and a hint")
