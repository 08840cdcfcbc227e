"""Game lengths."""

from craps_core import Dice
from craps_core.simulation.run import Run
from craps_core.simulation.tally import MAX_THROWS, OVERFLOW
from craps_core.solver import Solution
from craps_ui.charts import tails
from craps_ui.charts.lengths import Bins, LongGames, histogram
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shared import kept_runs, prediction, run_tables
from craps_ui.shared.playback import felt
from craps_ui.shared.stage import set_stage
from craps_ui.shell import controls
from craps_ui.shell.layout import Tile, answer, caption, fold, measured_tile, tiles, to_try
from craps_ui.text.formats import (
    one_in,
    percent,
)
from craps_ui.text.words import dice_in_words, who_is_ahead_briefly
from craps_ui.views.lengths import hand, outcomes

TAIL_STOPS = [*range(1, 41), 50, 75, 100, 200, 500, MAX_THROWS]
FEWEST_ROWS = 21
ROWS_PAST_THE_TAIL = 6


def show() -> None:
    """Draw the page."""
    link, stage = set_stage("lengths", "How long does a game last?", keeps_runs=True)
    if prediction.hides_tail(link):
        with stage.lead:
            prediction.ask_tail()
        return
    run, exact = results.run_and_exact(link.settings)
    bins = Bins(link[p.TAIL])
    chance = results.long_game(exact, bins.tail)
    with stage.lead:
        verdict = "" if prediction.hides_win(link) else f" {who_is_ahead_briefly(exact.win)}"
        answer(
            f"With {dice_in_words(run.dice)}, "
            f"**{one_in(chance, 'game', 'take')} {bins.tail:,} or more throws.**"
            f"{prediction.beside(link, p.GUESS_LONG)}{verdict}"
        )
        felt({"": run}, bins)
    with stage.picture:
        _chart(link, run, exact, bins)
    with stage.tools, controls.together("view"):
        with controls.in_a_row("12rem"):
            controls.slider(p.TAIL, "Throws in a long game", TAIL_STOPS, "{:,}+".format, live=True)
        with controls.in_a_row("6.5rem", stretch=False):
            controls.toggle(p.SCALE, "Log scale", on="log", off="linear")
    with stage.details:
        _tiles(link, run, exact)
        caption(f"A length counts the first throw.{kept_runs.faint_lines(link)}")
        kept_runs.section(link)
        to_try("Slide **Throws in a long game** up by ten. How much rarer are such games?")
        _folds(link, run, exact)


def _chart(link: Link, run: Run, exact: Solution, bins: Bins) -> None:
    earlier = [played.run for played in kept_runs.earlier(link)]
    kept = {letter: played.run for letter, (_, played) in kept_runs.played(link).items()}
    tail = LongGames(bins, percent(results.long_game(exact, bins.tail)), earlier, kept)
    if not exact.dice.is_fair:
        fair = results.exact(Dice(), exact.rules)
        tail = tail._replace(
            fair=bins.gathered(fair.length_chances(bins.last)),
            fair_chance=percent(results.long_game(fair, bins.tail)),
        )
    histogram(
        bins.gathered(run.length_counts(bins.last)),
        bins.gathered(exact.length_chances(bins.last)),
        tail,
        log=link[p.SCALE] == "log",
        by_outcome=not prediction.hides_win(link),
    )


def _tiles(link: Link, run: Run, exact: Solution) -> None:
    tail = link[p.TAIL]
    long_games = run_tables.long_games(run, exact, tail)
    tiles(
        measured_tile(f"{tail:,} or more throws", long_games, with_exact=True),
        measured_tile("Mean throws", run_tables.mean_throws(run, exact), with_exact=True),
        Tile(
            "Median throws",
            f"{run.median_throws:,}",
            f"Exact: {exact.median_throws}",
            "At least half of all games end within this many throws.",
        ),
        Tile("Longest game", f"{run.longest:,}", "Throws, in this run"),
    )


def _folds(link: Link, run: Run, exact: Solution) -> None:
    log = link[p.SCALE] == "log"
    rows = min(max(FEWEST_ROWS, link[p.TAIL] + ROWS_PAST_THE_TAIL), OVERFLOW)
    hides_win = prediction.hides_win(link)
    fold("more_lengths", "More figures", lambda: outcomes.more_figures(run, exact, hides_win))
    fold("lengths_by_point", "The length by point", lambda: outcomes.by_point(run, exact))
    if not hides_win:
        label = "Do longer games favour the player?"
        fold("longer_games_favour", label, lambda: outcomes.share_won(run, exact))
        label = "Wins and losses by throw"
        fold("wins_losses_throw", label, lambda: run_tables.by_length(run, exact, rows))
    fold(
        "chance_throws_more",
        "The chance of this many throws or more",
        lambda: tails.tail_curve(run, exact, rows, log),
    )
    fold(
        "shooters_hand",
        "A shooter's hand",
        lambda: hand.section(exact, link[p.HAND], log),
        opened=link.has(p.HAND),
    )
