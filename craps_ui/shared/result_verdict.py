"""What one result says about the program that gave it."""

from collections.abc import Sequence
from functools import lru_cache

import streamlit as st

from craps_core.estimates import relative_error
from craps_core.inference.causes import Cause, Causes, likely_causes
from craps_core.inference.mistakes import Mistake, common_mistakes
from craps_core.inference.result_check import Claim, Verdict, usual_wins
from craps_core.rules import RULE_NAMES, Rules
from craps_core.solver import Solution
from craps_core.wording import counted, listed
from craps_ui.charts.landings import landings
from craps_ui.link import Changes, Settings
from craps_ui.link import parameters as p
from craps_ui.link.routes import dice_changes
from craps_ui.shell import controls, state
from craps_ui.shell.layout import Stage, Tile, heading, tiles
from craps_ui.shell.tables import Row, exactly, table
from craps_ui.text.formats import NUMBER, decimal, percent, percents_apart
from craps_ui.text.words import settings_in_words

HEADLINES = {
    Verdict.FITS: "A correct program could well give this result",
    Verdict.UNUSUAL: "This is unusual, but possible",
    Verdict.ALMOST_NEVER: "A correct program would almost never give this result",
    Verdict.TOO_FEW_DIGITS: "This rate has too few digits to judge",
}
WITHOUT_A_VALUE = """Two more mistakes give no win rate to compare:
- **The program never finishes.** A point loop that goes on while the throw is "not the point
  OR not 7" never ends, because every throw is one or the other: it needs AND. Nor does a loop end
  that forgets to throw again.
- **The error comes out near 1.** Measured / exact is not the relative error. Subtract first:
  |(measured − exact) / exact|.
"""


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


def in_words(claim: Claim, exact: Solution) -> str:
    """The verdict, and the range that it rests on."""
    found, wins = claim.verdict(exact.win), claim.possible_wins()
    if found is Verdict.NO_SUCH_RATE:
        return f"**Check the games and the rate.** {claim.no_such_rate()}"
    headline = f"**{HEADLINES[found]}**"
    if found is Verdict.TOO_FEW_DIGITS:
        return (
            f"{headline}: it could mean anything from {wins[0]:,} to {wins[-1]:,} wins. Print more "
            "digits, or enter the wins."
        )
    rounded = ", allowing for its rounding" * (found is Verdict.FITS and len(wins) > 1)
    fewest, most = usual_wins(claim.games, exact.win)
    usual = counted(most, "win") if fewest == most else f"{fewest:,} to {counted(most, 'win')}"
    often = "every run" if exact.win in (0, 1) else "at least 95% of correct runs"
    return f"{headline}{rounded}. With {game_in_words(exact)}, {often} will have {usual}."


@lru_cache(maxsize=64)
def _causes(claim: Claim, exact: Solution) -> Causes:
    is_fine = claim.verdict(exact.win) in (Verdict.FITS, Verdict.TOO_FEW_DIGITS)
    return Causes([], []) if is_fine else likely_causes(claim, exact)


def picture(stage: Stage, games: int, exact: Solution, claim: Claim | None = None) -> None:
    """Where correct runs land, beside any result and its likeliest cause."""
    causes = _causes(claim, exact).found if claim else []
    # A mistake in the division gives rates that are not shares of the games.
    best = [each.win for each in causes[:1] if isinstance(each, Solution) or not each.in_division]
    with stage.picture:
        landings(games, exact.win, claim, cause=best[0] if best else None)
    stage.details.caption(
        f"Where runs of {counted(games, 'game')} land. The band is the likely range."
    )


def details(claim: Claim, exact: Solution) -> None:
    """The result's figures, and what else could have given it."""
    found, causes = claim.verdict(exact.win), _causes(claim, exact)
    if found not in (Verdict.TOO_FEW_DIGITS, Verdict.NO_SUCH_RATE):
        _figures(claim, exact)
    if found is Verdict.UNUSUAL:
        st.markdown("Luck alone may have done it. Run it again with more games to be sure.")
    if causes.found:
        _explain(causes)
    elif found is Verdict.ALMOST_NEVER:
        st.markdown("No common mistake fits. Check that the dice and rules match your program's.")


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


def _explain(causes: Causes) -> None:
    heading("What could have given it")

    def verb(best: Cause) -> str:
        return (
            "would fit this result"
            if best in causes.fitting
            else "would come closer, but still be unusual"
        )

    games = [cause for cause in causes.found if isinstance(cause, Solution)]
    mistakes = [cause for cause in causes.found if isinstance(cause, Mistake)]
    # Two places, so that whichever kind fits best comes first.
    first, second = st.container(), st.container()
    is_game_best = isinstance(causes.found[0], Solution)
    if games:
        with first if is_game_best else second:
            best, *others = map(game_in_words, games)
            also = f" So would {listed(others, 'or')}." * bool(others)
            st.markdown(f"**{best[0].upper()}{best[1:]}** {verb(games[0])}.{also}")
            use_game("use_fitting_game", f"Check it against {best}", games[0])
    if mistakes:
        with second if is_game_best else first:
            st.markdown(_candidates(len(mistakes), verb(mistakes[0])))
            _mistakes_table("fitting-slips", mistakes)


def _candidates(count: int, verb: str) -> str:
    if count == 1:
        return f"This mistake {verb}. It is a candidate, not a verdict."
    return f"These mistakes {verb}, the best first. They are candidates, not a verdict."


def all_mistakes(exact: Solution) -> None:
    """Every common mistake that matters for these dice and rules."""
    _mistakes_table("slips", common_mistakes(exact))
    st.markdown(WITHOUT_A_VALUE)


def _mistakes_table(name: str, mistakes: Sequence[Mistake]) -> None:
    """The files keep the word of earlier releases."""
    rows: list[Row] = [
        {"Slip": each.name, "Settles on": exactly(each.value, NUMBER, 4), "Hint": each.hint}
        for each in mistakes
    ]
    table(name, rows, "Mistakes, the rate each gives, and a hint", titles={"Slip": "Mistake"})
