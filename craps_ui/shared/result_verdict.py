"""Whether luck could have given one result, and what else could."""

from collections.abc import Sequence
from functools import lru_cache

import streamlit as st

from craps_core.estimates import relative_error
from craps_core.inference.causes import Cause, Causes, games_to_tell_apart, likely_causes
from craps_core.inference.mistakes import Mistake, common_mistakes
from craps_core.inference.result_check import Claim, Verdict, usual_wins
from craps_core.simulation.streams import MAX_GAMES
from craps_core.solver import Solution
from craps_core.wording import counted, listed
from craps_ui.charts.landings import landings
from craps_ui.link import Settings
from craps_ui.link import parameters as p
from craps_ui.link.routes import run_changes
from craps_ui.shell import controls, state
from craps_ui.shell.layout import Stage, Tile, caption, heading, tiles, words
from craps_ui.shell.tables import Row, exactly, table
from craps_ui.text.formats import NUMBER, decimal, percent, percents_apart, rough
from craps_ui.text.luck import tail_in_words
from craps_ui.text.words import settings_in_words

MOST_MISTAKES = 5
HEADLINES = {
    Verdict.FITS: "{} could well give this result",
    Verdict.UNUSUAL: "This is unusual, but possible",
    Verdict.ALMOST_NEVER: "{} would almost never give this result",
    Verdict.TOO_FEW_DIGITS: "This rate has too few digits to judge",
}
WITHOUT_A_VALUE = (
    "**The program never finishes.** A point loop that goes on while the throw is “not the point "
    "OR not 7” never ends, because every throw is one or the other: it needs AND. Nor does a loop "
    "end that forgets to throw again.",
    "**The error comes out near 1.** Measured / exact is not the relative error. Subtract first: "
    "|(measured − exact) / exact|.",
)


def game_in_words(game: Solution) -> str:
    """Fair dice and casino rules, to stand inside a sentence."""
    settings = Settings(game.dice, game.rules, games=1, seed=0)
    return " and ".join(settings_in_words(settings, [part]) for part in ("dice", "rules"))


def use_game(name: str, label: str, game: Solution) -> None:
    """A button that puts these dice and rules in force."""
    run = run_changes(Settings(game.dice, game.rules, games=1, seed=0))
    changes = {each: value for each, value in run.items() if each not in (p.GAMES, p.SEED)}
    controls.button(name, label, state.setting(changes))


def in_words(claim: Claim, exact: Solution, of_program: bool) -> str:
    """The verdict, and the chance that it rests on."""
    found, wins = claim.verdict(exact.win), claim.possible_wins()
    if found is Verdict.NO_SUCH_RATE:
        return f"**Check the games and the rate.** {claim.no_such_rate()}"
    headline = f"**{HEADLINES[found].format('A correct program' if of_program else 'Luck')}**"
    if found is Verdict.TOO_FEW_DIGITS:
        return (
            f"{headline}: it could mean anything from {wins[0]:,} to {wins[-1]:,} wins. Give more "
            "digits, or enter the wins."
        )
    rounded = ", allowing for its rounding" * (len(wins) > 1)
    run = f"In {counted(claim.games, 'game')} with {game_in_words(exact)}"
    return f"{headline}{rounded}. {run}, luck gives {tail_in_words(claim, exact.win)}."


@lru_cache(maxsize=64)
def _causes(claim: Claim, exact: Solution, of_program: bool) -> Causes:
    is_fine = claim.verdict(exact.win) in (Verdict.FITS, Verdict.TOO_FEW_DIGITS)
    return Causes([], []) if is_fine else likely_causes(claim, exact, of_program=of_program)


def picture(
    stage: Stage, games: int, exact: Solution, claim: Claim | None = None, of_program: bool = False
) -> None:
    """Where luck lands a run, beside any result and its likeliest cause."""
    causes = _causes(claim, exact, of_program) if claim else Causes([], [])
    # One cause among many would look like the answer. A wrong division gives no share of games.
    best = causes.found[0] if causes.fitting and len(causes.rivals) == 1 else None
    is_drawn = best and not (isinstance(best, Mistake) and best.in_division)
    with stage.picture:
        landings(games, exact.win, claim, cause=best.win if best and is_drawn else None)
    fewest, most = usual_wins(games, exact.win)
    usual = counted(most, "win") if fewest == most else f"{fewest:,} to {counted(most, 'win')}"
    often = "Every run" if exact.win in (0, 1) else "At least 95% of runs"
    with stage.details:
        shaded = " That likely range is shaded." * (claim is None)
        caption(f"{often} of {counted(games, 'game')} will have {usual}.{shaded}")


def details(claim: Claim, exact: Solution, of_program: bool) -> None:
    """The result's figures, and what else could have given it."""
    found, causes = claim.verdict(exact.win), _causes(claim, exact, of_program)
    if found not in (Verdict.TOO_FEW_DIGITS, Verdict.NO_SUCH_RATE):
        _figures(claim, exact)
    if found is Verdict.UNUSUAL:
        words("Luck alone may have done it. Try again with more games to be sure.")
    if causes.found:
        _explain(causes, claim.games)
    elif found is Verdict.ALMOST_NEVER:
        no_mistake = "No common mistake fits. " * of_program
        words(f"{no_mistake}Check that the dice and rules here are those that were played.")
    if not of_program and found not in (Verdict.FITS, Verdict.TOO_FEW_DIGITS):
        label = "A program played them: look for its mistake"
        controls.button("ask_mistakes", label, state.setting({p.check.PROGRAM: True}))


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


def _explain(causes: Causes, played: int) -> None:
    heading("What could have given it")
    if len(rivals := causes.rivals) > 1:
        words(_too_few(rivals, played))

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
            words(f"**{best[0].upper()}{best[1:]}** {verb(games[0])}.{also}")
            use_game("use_fitting_game", f"Check it against {best}", games[0])
    if mistakes:
        with second if is_game_best else first:
            words(_candidates(mistakes, verb(mistakes[0])))
            _mistakes_table("fitting-slips", mistakes[:MOST_MISTAKES])


def _too_few(rivals: Sequence[Cause], played: int) -> str:
    needed = games_to_tell_apart(*rivals[:2]) or 0
    more = f" It takes about {rough(needed)} games to tell the likeliest two apart."
    few = f"With only {counted(played, 'game')}, {len(rivals):,} causes cannot be told apart."
    return f"**Too few games to name one cause.** {few}{more * (played < needed <= MAX_GAMES)}"


def _candidates(mistakes: Sequence[Mistake], verb: str) -> str:
    if len(mistakes) == 1:
        return f"This mistake {verb}. It is a candidate, not a verdict."
    shown = mistakes[:MOST_MISTAKES]
    which = f"The likeliest {len(shown)} of {len(mistakes):,}" * (shown != mistakes) or "These"
    same = " No number of games tells apart those that settle on the same rate."
    has_twins = len({each.value for each in shown}) < len(shown)
    return f"{which} mistakes {verb}. They are candidates, not a verdict.{same * has_twins}"


def common(exact: Solution) -> None:
    """Every common mistake that matters for these dice and rules."""
    _mistakes_table("slips", common_mistakes(exact))
    for paragraph in WITHOUT_A_VALUE:
        words(paragraph)


def _mistakes_table(name: str, mistakes: Sequence[Mistake]) -> None:
    """The files keep the word of earlier releases."""
    rows: list[Row] = [
        {"Slip": each.name, "Settles on": exactly(each.value, NUMBER, 4), "Hint": each.hint}
        for each in mistakes
    ]
    table(name, rows, "Mistakes, the rate each gives, and a hint", titles={"Slip": "Mistake"})
