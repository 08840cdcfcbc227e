"""Dice, rules and results in plain sentences."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from craps_core import Dice, Rules
from craps_core.checks import number_text
from craps_core.dice import Weights
from craps_core.loading.shift import Shift
from craps_core.wording import counted, either
from craps_ui.link.settings import NAMES_OF_RULES, Settings
from craps_ui.text.formats import MOST_DECIMALS, Measurement, in_points, money, percent, plain

HALF = Fraction(1, 2)
WHOLE_RUN = ("games", "dice", "rules", "seed")
LIKELY_RANGE = (
    "The likely range is a 95% confidence interval (Wilson's, for chances): about 19 such "
    "ranges in 20 hold the exact value."
)


def weights_in_words(weights: Weights) -> str:
    """2, 1, 1, 1, 1, 2."""
    return ", ".join(map(number_text, weights))


def dice_in_words(dice: Dice) -> str:
    """The dice, to stand inside a sentence."""
    first, second = map(weights_in_words, (dice.first, dice.second))
    if len(set(dice.first)) == len(set(dice.second)) == 1:
        words = "dice" if dice.throws_per_seven else "fair dice"
    elif first == second:
        words = f"dice weighted {first}"
    else:
        words = f"one die weighted {first} and one weighted {second}"
    if rate := dice.throws_per_seven:
        throws = f"{number_text(rate)} throw{'s' * (rate != 1)}"
        words += f"{',' * (words != 'dice')} controlled to one 7 in {throws}"
    return words


def rules_in_a_line(rules: Rules) -> str:
    """The three sets of totals."""
    wins, loses, later = (
        either(totals) or "nothing"
        for totals in (rules.first_wins, rules.first_loses, rules.point_loses)
    )
    return f"First throw: {wins} wins; {loses} loses. After that: {later} loses."


def settings_in_words(settings: Settings, uses: Iterable[str] = WHOLE_RUN) -> str:
    """The run's games, dice, rules and seed, or those of them that a page uses."""
    name = NAMES_OF_RULES.get(settings.rules)
    rules = f"{name} rules" if name else f"custom rules ({rules_in_a_line(settings.rules)})"
    games, dice = counted(settings.games, "game"), dice_in_words(settings.dice)
    parts = dict(zip(WHOLE_RUN, (games, dice, rules, f"seed {settings.seed}"), strict=True))
    return " · ".join(parts[name] for name in uses)


def shift_in_words(shift: Shift) -> str:
    """Why the win chance moved."""

    def moved(change: Fraction) -> str:
        if not change:
            return "stays the same"
        return f"{'rises' if change > 0 else 'falls'} by {in_points(percent(abs(change)))}"

    return (
        f"With the loaded dice, the chance of a first-throw win {moved(shift.first_throw)}, and "
        f"that of making a point {moved(shift.points)}. So the win chance {moved(shift.total)}."
        f"{rounding_note(shift.first_throw, shift.points)}"
    )


def rounding_note(first: Fraction, second: Fraction) -> str:
    """A word on rounding, unless two percentages as written add up to their sum as written."""
    written = [percent(share).replace("−", "-")[:-1] for share in (first, second, first + second)]
    with suppress(ValueError):
        if Fraction(written[0]) + Fraction(written[1]) == Fraction(written[2]):
            return ""
    return " Each figure is rounded, so the last digits need not add up."


def gap_in_words(gap: Measurement) -> str:
    """What a measured gap between two win chances shows, to follow "the gap"."""
    if gap.estimate.covers(0):
        return "**cannot be told from luck**"
    if gap.exact == 0:
        return "**looks real, but is luck**: the exact chances are equal"
    return "**is more than luck explains**"


def who_is_ahead(win: Fraction, dice: str = "These dice") -> str:
    """Whom the exact win chance favours, and that chance. It lacks only its full stop."""
    if win == HALF:
        return f"**{dice} favour nobody**: in the long run the player wins exactly **50%** of games"
    side, chance = "player" if win > HALF else "house", _off_half(win)
    return f"**{dice} favour the {side}**: in the long run the player wins **{chance}** of games"


def who_is_ahead_briefly(win: Fraction) -> str:
    """The same as a short sentence, for a page that has another question."""
    if win == HALF:
        return "Nobody is ahead: the player wins exactly half of all games."
    side = "The player is ahead, and" if win > HALF else "The house is ahead: the player"
    return f"{side} wins {_off_half(win)} of games."


def _off_half(win: Fraction) -> str:
    """A chance with the digits that tell it from 50%."""
    for decimals in range(2, MOST_DECIMALS + 1):
        if percent(win, decimals) != percent(HALF, decimals):
            return percent(win, decimals)
    return f"just {'over' if win > HALF else 'under'} 50%"


def edge_in_words(win: Fraction) -> str:
    """What that does to even-money bets, to follow `who_is_ahead`."""
    if win == HALF:
        return ""
    cents = abs(2 * win - 1) * 10_000
    amount = plain(money(cents)) if cents >= 1 else "under a cent"
    return f", and {'gains' if win > HALF else 'loses'} {amount} for every \\$100 bet"
