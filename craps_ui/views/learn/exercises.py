"""Three published classroom exercises, worked through."""

from dataclasses import dataclass
from fractions import Fraction

import streamlit as st

from craps_core import Dice, Rules, games_needed
from craps_core.estimates import relative_error, standard_errors_apart
from craps_core.result_check import usual_wins
from craps_core.rules import CASINO
from craps_ui.link import Changes, Settings
from craps_ui.link import parameters as p
from craps_ui.link.routes import EXAMPLE_DICE, MENU, dice_changes
from craps_ui.runtime import results
from craps_ui.shell.layout import fold
from craps_ui.shell.navigation import link_to
from craps_ui.shell.tables import Row, beside, exactly, table
from craps_ui.text.formats import NUMBER, Measurement, number, percent
from craps_ui.text.words import dice_in_words

EXAM_GAMES = 10_000
CHALLENGE_GAMES = 5_000_000
ABBASI_GAMES = 100_000
ABBASI_RULES = "seven-eleven"
ABBASI_TAIL = 10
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


def worked_examples(seed: int) -> None:
    """Each exercise, with a link that opens its settings with a seed of the visitor's own."""
    fold("estimate_win_chance", "Estimate the win chance", lambda: _exam(seed))
    fold("find_games_enough", "Find how many games are enough", _challenge)
    fold("compare_fair_loaded", "Compare fair and loaded dice", lambda: _abbasi(seed))


def _open(route: str, games: int, rules: str = "casino", also: Changes | None = None) -> None:
    changes: Changes = {p.GAMES: games, p.RULES: rules, **dice_changes(Dice()), **(also or {})}
    link_to(route, f"Open these settings in “{MENU[route]}”", changes, own_seed=True)


def _exam(seed: int) -> None:
    run, exact = results.run_and_exact(Settings(Dice(), CASINO, EXAM_GAMES, seed))
    share = Fraction(run.wins, run.games)
    error = relative_error(share, exact.win) or 0
    fewest, most = usual_wins(run.games, exact.win)
    st.caption("ITPEC FE exam, April 2025, Subject B, question 16")
    st.markdown(
        f"Play {run.games:,} casino games with fair dice, and compare the share won with "
        f"{exact.win}. Our run won {run.wins:,}, which is {number(share, 4)}. Its relative error "
        f"is |({number(share, 4)} − {number(exact.win, 6)}) / {number(exact.win, 6)}| ≈ "
        f"**{percent(error, 3)}**. Yours will differ: 95% of runs win {fewest:,} to {most:,}."
    )
    _open("home", EXAM_GAMES)


def _challenge() -> None:
    win = results.exact(Dice(), CASINO).win
    rough, fine = (games_needed(win, error) for error in (0.01, 0.001))
    st.caption("AiS Challenge 2003, craps simulation")
    st.markdown(
        "Play millions of casino games with fair dice, check against the exact chance, and decide "
        "how many give acceptable accuracy. That depends on what you accept. To be 95% sure of a "
        f"relative error under 1% takes **{rough:,}** games, and under 0.1% takes **{fine:,}**."
    )
    target = {
        each: each.default
        for each in (p.accuracy.MEASURE, p.accuracy.ERROR_KIND, p.accuracy.CONFIDENCE)
    }
    _open("accuracy", CHALLENGE_GAMES, also={**target, p.accuracy.ERROR: Fraction(1, 1000)})


def _abbasi(seed: int) -> None:
    rules, fair = Rules.named(ABBASI_RULES), ABBASI["Fair"]
    his, casino = (results.exact(Dice(), each).win for each in (rules, CASINO))
    from_casino = standard_errors_apart(fair.win, casino, casino * (1 - casino), ABBASI_GAMES)
    st.caption("Nasser Abbasi, problem 11.18")
    st.markdown(
        f"Play {ABBASI_GAMES:,} games with fair dice, and as many with 1 and 6 twice as likely. "
        f"Abbasi's fair dice won {percent(fair.win, 1)}, which is {from_casino:.1f} standard "
        f"errors from the casino's {percent(casino, 1)}: far too many for luck. His program plays "
        "**seven-eleven** rules, where no first throw loses but 11 loses once a point is set. "
        f"Their exact chance is {percent(his, 1)}, and his figures fit them."
    )
    rows = [row for name in ABBASI for row in _abbasi_rows(name, rules, seed)]
    games = f"{ABBASI_GAMES:,} games each · fair dice and {dice_in_words(EXAMPLE_DICE)}"
    settings = f"{games} · {ABBASI_RULES} rules · seed {seed}"
    table(
        "abbasi",
        rows,
        "Abbasi's published figures beside simulated and exact ones",
        settings=settings,
    )
    st.caption(
        "A standard error is the typical size of luck, and a gap of up to 2 from the exact value "
        "is ordinary. Your simulated figures will differ."
    )
    _open(
        "compare", ABBASI_GAMES, ABBASI_RULES, {**dice_changes(EXAMPLE_DICE), p.TAIL: ABBASI_TAIL}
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
    # The same streams as the comparison page, so that one seed gives the same figures on both.
    settings = Settings(published.dice, rules, ABBASI_GAMES, seed)
    run = results.run(settings, stream=int(published.dice.is_fair))
    exact = results.exact(published.dice, rules)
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
