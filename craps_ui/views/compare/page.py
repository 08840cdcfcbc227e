"""Fair vs loaded."""

from dataclasses import replace
from fractions import Fraction

from craps_core import Dice
from craps_core.estimates import difference
from craps_core.inference.accuracy import games_to_tell_apart, normal_is_poor
from craps_core.wording import counted
from craps_ui.charts import compare as charts
from craps_ui.charts.base import FAIR, FAIR_AGAIN, LOADED
from craps_ui.charts.compare import Pair
from craps_ui.charts.settling import settling
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.routes import COMPARE
from craps_ui.runtime import results
from craps_ui.runtime.results import Played
from craps_ui.shared import kept_runs, prediction, run_tables
from craps_ui.shared.playback import felt
from craps_ui.shared.stage import set_stage
from craps_ui.shared.weight_curve import weight_curve
from craps_ui.shell.layout import answer, caption, fold, measured_tile, tiles, to_try, words
from craps_ui.text.formats import POINTS, Measurement, percent, percents_apart, typed_percent
from craps_ui.text.words import by_luck, games_in_words, gap_in_words, upset, who_is_ahead
from craps_ui.views.compare import why
from craps_ui.views.compare.figures import side_by_side

FAIR_DICE = Dice()
LOADED_RUN = "the loaded run"
LINES = "The dashed lines are the exact chances. Each band holds about 95% of runs or more."
FALSE_ALARMS = " By design, this test takes luck for a real gap about 1 time in 20."
TRY = "Slide **Games** to 500 and press **Roll again** a few times. Can you still tell?"
TRY_FAIR = "Press **Roll again** until luck fools the test. Then move a weight to load one pair."


def show() -> None:
    """Draw the page."""
    link, stage = set_stage(COMPARE, "Do loaded dice change the game?", keeps_runs=True)
    if prediction.hides_loaded(link):
        with stage.lead:
            prediction.ask_loaded()
        return
    fair = results.played(replace(link.settings, dice=FAIR_DICE))
    earlier = {FAIR: kept_runs.earlier(link, FAIR_DICE)}
    if link.settings.dice.is_fair:
        name, other = FAIR_AGAIN, results.played(link.settings, stream=1)
        earlier[name] = []
    else:
        name, other = LOADED, results.played(link.settings)
        earlier[name] = kept_runs.earlier(link)
    pair = {FAIR: fair, name: other}
    with stage.lead:
        answer(_verdict(fair, other) + prediction.beside(link, p.GUESS_LOADED))
        felt({name: played.run for name, played in pair.items()})
    with stage.picture:
        settling(pair, earlier, kept_runs.played(link))
    with stage.details:
        caption(f"{LINES}{kept_runs.faint_lines(link)}")
        _gap(fair, other)
        if name == LOADED:
            why.section(fair.exact, other.exact)
        side_by_side(pair, run_tables.shown_tail(link))
        kept_runs.section(link)
        to_try(TRY if name == LOADED else TRY_FAIR)
        _folds(link, pair)


def _verdict(fair: Played, other: Played) -> str:
    usual, win, dice = fair.exact.win, other.exact.win, other.exact.dice
    if dice.is_fair:
        luck = by_luck(upset(fair.run, win, "the first"), upset(other.run, win, "the second"))
        return f"{who_is_ahead(win, dice)}. Both runs have these dice.{luck}"
    written = (percents_apart(win, usual) or [percent(usual)])[-1]
    against = "as" if win == usual else f"against **{written}**"
    lead, own, reversal = other.run.wins - fair.run.wins, upset(other.run, win, LOADED_RUN), ""
    if lead * (win - usual) < 0:
        subject = "it" if own else LOADED_RUN
        reversal = f"{subject} {'beat' if lead > 0 else 'fell behind'} the fair run"
    luck = by_luck(own, reversal)
    return f"{who_is_ahead(win, dice, beside=usual)}, {against} with fair dice.{luck}"


def _gap(fair: Played, other: Played) -> None:
    """Both shares won, and whether luck explains the gap."""
    first, second = (Measurement(each.run.win, each.exact.win) for each in (fair, other))
    exact_gap = other.exact.win - fair.exact.win
    gap = Measurement(difference(second.estimate, first.estimate), exact_gap, POINTS)
    is_fair = other.exact.dice.is_fair
    tiles(
        measured_tile("Won with fair dice", first),
        measured_tile("Won with fair dice again" if is_fair else "Won with loaded dice", second),
        measured_tile("Gap, in percentage points", gap, with_exact=True),
    )
    sentence = f"With {counted(fair.run.games, 'game')} each, the gap {gap_in_words(gap)}."
    if is_fair:
        sentence += FALSE_ALARMS
    elif gap.estimate.covers(0):
        sentence += _games_that_would_tell(fair.exact.win, other.exact.win)
    words(sentence)


def _games_that_would_tell(fair: Fraction, loaded: Fraction) -> str:
    confidence, power = p.accuracy.CONFIDENCE.default, p.accuracy.POWER.default
    games = games_to_tell_apart(fair, loaded, float(confidence), float(power))
    if games is None:
        return ""
    is_rough = normal_is_poor(fair, games) or normal_is_poor(loaded, games)
    return (
        f" The chances do differ: runs of {games_in_words(games)} each show that about "
        f"{typed_percent(power)} of the time{' (only a rough guide)' * is_rough}."
    )


def _folds(link: Link, pair: Pair) -> None:
    fold("totals_compared", "How often each total comes up", lambda: charts.totals(pair))
    if not prediction.hides_tail(link):
        fold("long_games_last", "How long the games last", lambda: charts.lengths(pair))
    if link.has(p.FACES):
        weight_curve(link)
