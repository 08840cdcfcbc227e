"""Three published classroom exercises. Each keeps its answer until it is asked for."""

from dataclasses import dataclass
from fractions import Fraction

import streamlit as st

from craps_core import Dice, Rules, games_needed
from craps_core.estimates import relative_error, standard_errors_apart
from craps_core.inference.result_check import usual_wins
from craps_core.rules import CASINO
from craps_ui.link import Link, Settings, exercises
from craps_ui.link import parameters as p
from craps_ui.link.exercises import ABBASI_GAMES, ABBASI_RULES, ABBASI_TAIL, EXAM_GAMES
from craps_ui.link.routes import COMPARE, EXAMPLE_DICE, HOME, MENU
from craps_ui.runtime import results
from craps_ui.shared import prediction
from craps_ui.shell.layout import fold
from craps_ui.shell.navigation import link_to
from craps_ui.shell.state import current_link, visit
from craps_ui.shell.tables import Row, beside, exactly, table
from craps_ui.text.formats import NUMBER, Measurement, number, percent
from craps_ui.text.words import dice_in_words

ANSWER = "The answer"
ABBASI_MISPRINT = 339_928


@dataclass(frozen=True)
class Published:
    """One row of Abbasi's results."""

    dice: Dice
    throws: int
    win: float
    long_games: float


ABBASI = {
    "Fair": Published(Dice(), 340_657, 0.46472, 0.03566),
    "Loaded": Published(EXAMPLE_DICE, 323_375, 0.44257, 0.02905),
}


def show(link: Link) -> None:
    """Each task, a link that opens its settings with a seed of one's own, and its answer folded."""
    fold("estimate_win_chance", "Estimate the win chance", lambda: _exam(link))
    fold("find_games_enough", "Find how many games are enough", _challenge)
    fold("compare_fair_loaded", "Compare fair and loaded dice", lambda: _abbasi(link))


def _set_task(name: str, source: str, task: str, route: str) -> None:
    """The page that it opens asks for a guess before it shows any result."""
    st.caption(source)
    st.markdown(task)
    changes = exercises.entering(current_link(), name, visit().own_seed)
    link_to(route, f"Try it in “{MENU[route]}”", changes, name=f"try_{name}")


def _exam(link: Link) -> None:
    task = (
        f"Play {EXAM_GAMES:,} casino games with fair dice. What share do you win, and what is its "
        "relative error against the exact chance?"
    )
    source = "ITPEC FE exam, April 2025, Subject B, question 16"
    _set_task("exam", source, task, HOME)
    fold("exam_answer", ANSWER, lambda: _exam_answer(link.settings.seed))


def _exam_answer(seed: int) -> None:
    run, exact = results.run_and_exact(Settings(Dice(), CASINO, EXAM_GAMES, seed))
    share = Fraction(run.wins, run.games)
    error = relative_error(share, exact.win) or 0
    fewest, most = usual_wins(run.games, exact.win)
    st.markdown(
        f"The exact chance is {exact.win}. Our run won {run.wins:,}, which is {number(share, 4)}. "
        f"Its relative error is |({number(share, 4)} − {number(exact.win, 6)}) / "
        f"{number(exact.win, 6)}| ≈ **{percent(error, 3)}**. Yours will differ: 95% of runs win "
        f"{fewest:,} to {most:,}."
    )


def _challenge() -> None:
    task = (
        "Play millions of casino games with fair dice, then fewer, and roll each size again a few "
        "times. How many games nearly always keep the relative error under 1%? And under 0.1%?"
    )
    source = "AiS Challenge 2003, craps simulation"
    _set_task("challenge", source, task, HOME)
    fold("challenge_answer", ANSWER, _challenge_answer)


def _challenge_answer() -> None:
    win = results.exact(Dice(), CASINO).win
    rough, fine = (games_needed(win, error) for error in (0.01, 0.001))
    st.markdown(
        f"To be 95% sure of a relative error under 1% takes **{rough:,}** games, and under 0.1% "
        f"takes **{fine:,}**: one more digit costs 100 times the games."
    )
    target = (p.accuracy.MEASURE, p.accuracy.ERROR_KIND, p.accuracy.ERROR, p.accuracy.CONFIDENCE)
    changes = {**exercises.casino(rough), **{each: each.default for each in target}}
    link_to("accuracy", f"See why in “{MENU['accuracy']}”", changes)


def _abbasi(link: Link) -> None:
    task = (
        f"Under **{ABBASI_RULES}** rules no first throw loses, but 11 loses once a point is set. "
        f"Play {ABBASI_GAMES:,} such games with fair dice, and as many with 1 and 6 twice as "
        "likely. Which pair wins more often, and which has the longer games?"
    )
    _set_task("abbasi", "Nasser Abbasi, problem 11.18", task, COMPARE)
    fold("abbasi_answer", ANSWER, lambda: _abbasi_answer(link))


def _abbasi_answer(link: Link) -> None:
    rules, fair, seed = Rules.named(ABBASI_RULES), ABBASI["Fair"], link.settings.seed
    his, casino = (results.exact(Dice(), each).win for each in (rules, CASINO))
    from_casino = standard_errors_apart(fair.win, casino, casino * (1 - casino), ABBASI_GAMES)
    st.markdown(
        "**The fair dice** win more often, and their games are longer. "
        f"Abbasi's won {percent(fair.win, 1)}, which is {from_casino:.1f} standard errors from the "
        f"casino's {percent(casino, 1)}: far too many for luck. His program plays {ABBASI_RULES} "
        f"rules, whose exact chance is {percent(his, 1)}, and his figures fit them."
    )
    shown = slice(-1 if prediction.hides_tail(link) else None)
    rows = [row for name in ABBASI for row in _abbasi_rows(name, rules, seed)[shown]]
    games = f"{ABBASI_GAMES:,} games each · fair dice and {dice_in_words(EXAMPLE_DICE)}"
    settings = f"{games} · {ABBASI_RULES} rules · seed {seed}"
    table(
        "abbasi",
        rows,
        "Abbasi's published figures beside simulated and exact ones",
        settings=settings,
        titles={"Standard errors off, his": "His gap", "Standard errors off, ours": "Our gap"},
    )
    st.caption(
        "A gap from the exact value is in standard errors, the typical size of luck. Up to 2 is "
        "ordinary. Your simulated figures will differ."
    )
    fold("two_slips_abbasis", "Two slips in Abbasi's table", _abbasi_errata)


def _abbasi_errata() -> None:
    st.markdown(
        f"His table prints {ABBASI_MISPRINT:,} throws for the fair dice, a misprint: his run log "
        f"and his mean both give {ABBASI['Fair'].throws:,}. His last column is labelled as ten "
        "throws without making the point, but it counts all games of 10 or more throws."
    )


def _abbasi_rows(name: str, rules: Rules, seed: int) -> list[Row]:
    published = ABBASI[name]
    run, exact = results.run_and_exact(Settings(published.dice, rules, ABBASI_GAMES, seed))
    tail = exact.at_least(ABBASI_TAIL)
    figures = (
        ("win chance", published.win, Measurement(run.win, exact.win)),
        (
            "mean throws",
            published.throws / run.games,
            Measurement(run.mean_throws, exact.mean_throws, NUMBER),
        ),
        (
            "10 or more throws",
            published.long_games,
            Measurement(run.at_least(ABBASI_TAIL), tail),
        ),
    )
    variances = (exact.win * (1 - exact.win), exact.variance_throws, tail * (1 - tail))
    rows: list[Row] = []
    for (title, value, figure), variance in zip(figures, variances, strict=True):
        his, ours = (
            standard_errors_apart(each, figure.exact or 0, variance, run.games)
            for each in (value, figure.estimate.value)
        )
        rows.append(
            {
                "Figure": f"{name}: {title}",
                "Published": exactly(value, figure.unit, figure.decimals),
                **beside(figure),
                "Standard errors off, his": exactly(his, NUMBER),
                "Standard errors off, ours": exactly(ours, NUMBER),
            }
        )
    return rows
