"""The formula, the error's fall, and detecting a difference."""

from fractions import Fraction

from craps_core import Dice
from craps_core.estimates import z_score
from craps_core.inference.accuracy import (
    RUNS_PER_SIZE,
    SIZES,
    chance_within,
    games_to_detect,
    games_to_tell_apart,
    normal_is_poor,
)
from craps_core.simulation.streams import MAX_GAMES
from craps_ui.charts import accuracy as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.shell import controls
from craps_ui.shell.layout import Tile, caption, tiles, words
from craps_ui.text.formats import (
    decimal,
    in_points,
    percent,
    percents_apart,
    significant,
    typed_percent,
)
from craps_ui.text.words import dice_in_words, games_in_words
from craps_ui.views.accuracy.target import LEVEL_STOPS, Target

EVEN = Fraction(1, 2)


def formula(target: Target) -> None:
    """The formula for the games needed, with the visitor's numbers in it."""
    words("**games = z² × p × (1 − p) / e²**, rounded up")
    if not target.exists:
        words("Here p is 0, so a relative error makes e 0 too, and nothing divides by 0.")
        return
    needed, z = target.games, significant(z_score(float(target.confidence)), 7)
    chance = decimal(target.chance) if target.chance > EVEN else significant(target.chance)
    rest, error = significant(1 - target.chance), significant(target.error)
    size = typed_percent(target.size)
    allowed = f"{size} of p" if target.relative else in_points(size)
    squared = f"({error})²" if "×" in error else f"{error}²"
    words(f"**p** = {chance}, the exact {target.name}")
    words(f"**e** = {error}, the error allowed: {allowed}")
    words(
        f"**z** = {z}, since {typed_percent(target.confidence)} of a bell curve lies within that "
        "many standard deviations of its middle"
    )
    if target.chance in (0, 1):
        words("That gives 0, because the outcome is certain. One game shows it.")
        return
    words(f"{z}² × {chance} × {rest} / {squared} gives **{games_in_words(needed)}**.")
    note = "The numbers are rounded here, but not in the calculation."
    if normal_is_poor(target.chance, needed):
        note += " A bell curve fits poorly when an outcome is expected fewer than 10 times."
    if needed <= MAX_GAMES:
        met = percent(chance_within(needed, target.chance, target.error))
        note += f" A run of that size meets the target with an exact chance of {met}."
    caption(note)


def error_against_games(link: Link, target: Target) -> None:
    """The measured error beside the expected one."""
    if not 0 < float(target.chance) < 1:
        words("This outcome is certain, or too nearly so to draw: runs have no error.")
        return
    s = link.settings
    measured = results.typical_errors(s.dice, s.rules, s.seed, target.chance, target.tail)
    charts.errors(measured, target.chance, target.relative)
    note = (
        "100 times the games buys one more digit. "
        f"Each dot is the typical (root-mean-square) error of {RUNS_PER_SIZE} fresh runs."
    )
    if SIZES[0] * RUNS_PER_SIZE * min(target.chance, 1 - target.chance) < 1:
        note += " Dots fall below the line where no run meets the rare outcome."
    caption(note)


def detection(link: Link) -> None:
    """The games it takes to notice the edge, and to notice loaded dice."""
    dice, rules = link.settings.dice, link.settings.rules
    confidence, power = link[p.accuracy.CONFIDENCE], link[p.accuracy.POWER]
    win, fair = (results.exact(each, rules).win for each in (dice, Dice()))
    edge = "the house edge" if win < EVEN else "the player's edge" if win > EVEN else "an edge"
    same = "They win exactly as often as fair dice"
    figures = []
    for label, test, assumed, never in (
        (f"To detect {edge}", games_to_detect, EVEN, "The game is exactly even"),
        ("To tell these dice from fair, in one run", games_to_detect, fair, same),
        ("To tell them from fair, in two runs", games_to_tell_apart, fair, same),
    ):
        games = test(assumed, win, float(confidence), float(power))
        if games is None:
            figures.append(Tile(label, "Never", never))
        else:
            needed = games_in_words(games) + " each" * (test is games_to_tell_apart)
            figures.append(Tile(label, needed, _telling(win, assumed, games)))
    tiles(*figures)
    words(
        f"These figures are for {dice_in_words(dice)}. One run is tested against an exact chance. "
        "Two runs, as on Fair vs loaded, need more games, because luck moves both. Where there is "
        f"a difference, a test at {typed_percent(confidence)} confidence then finds it about "
        f"{typed_percent(power)} of the time. That share is called its power."
    )
    controls.slider(p.accuracy.POWER, "Power", LEVEL_STOPS, typed_percent)


def _telling(win: Fraction, assumed: Fraction, games: int) -> str:
    if apart := percents_apart(win, assumed):
        note = f"Telling {apart[0]} from {apart[1]}"
    else:
        note = f"The chances are {in_points(percent(abs(win - assumed)))} apart"
    if games > MAX_GAMES:
        return f"{note}. Above the game limit"
    if normal_is_poor(assumed, games) or normal_is_poor(win, games):
        return f"{note}. Rough, with so few games"
    return note
