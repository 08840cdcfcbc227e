"""Dice, rules and results in plain sentences."""

from collections.abc import Iterable
from fractions import Fraction

from craps_core import Dice, Rules
from craps_core.checks import number_text
from craps_core.dice import Weights
from craps_core.simulation.run import Run
from craps_core.simulation.streams import MAX_GAMES
from craps_core.wording import counted, either
from craps_ui.link.settings import NAMES_OF_RULES, Settings
from craps_ui.text.formats import Measurement, money, percents_apart, plain, rough

HALF = Fraction(1, 2)
HOUSE_IS_FAVOURED = "**the game favours the house** (the casino)"
WHOLE_RUN = ("games", "dice", "rules", "seed")
LIKELY_RANGE = (
    "The likely range is a 95% confidence interval (Wilson's for a chance, Newcombe's for a "
    "gap between two): about 19 such ranges in 20 hold the exact value."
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


def games_in_words(count: int) -> str:
    """A number of games, which may be more than any run can have."""
    return counted(count, "game") if count <= MAX_GAMES else f"about {rough(count)} games"


def gap_in_words(gap: Measurement) -> str:
    """What a measured gap between two win chances shows, to follow "the gap"."""
    if gap.estimate.covers(0):
        return "**cannot be told from luck**"
    if gap.exact is None or gap.exact * gap.estimate.value > 0:
        return "**is more than luck explains**"
    truth = "differ the other way" if gap.exact else "are equal"
    return f"**looks real, but is luck**: the exact chances {truth}"


def who_is_ahead(win: Fraction, dice: Dice, beside: Fraction = HALF) -> str:
    """Whom the exact win chance favours, and that chance. It lacks only its full stop."""
    side = "**the game favours nobody**"
    if win != HALF:
        side = "**the game favours the player**" if win > HALF else HOUSE_IS_FAVOURED
    chance = "exactly **50%**" if win == HALF else f"**{_told_from(win, HALF, beside)}**"
    return f"With {dice_in_words(dice)}, {side}: in the long run the player wins {chance} of games"


def who_is_ahead_briefly(win: Fraction) -> str:
    """The same as a short sentence, for a page that has another question."""
    if win == HALF:
        return "Nobody is ahead: the player wins exactly half of all games."
    side = (
        "The player is ahead, and" if win > HALF else "The house (the casino) is ahead: the player"
    )
    return f"{side} wins {_told_from(win, HALF)} of games."


def _told_from(win: Fraction, *others: Fraction) -> str:
    """A chance with the digits that tell it from 50%, and if they can from the others."""
    if not percents_apart(win, HALF):
        return f"just {'over' if win > HALF else 'under'} 50%"
    pairs = (percents_apart(win, other) for other in others)
    return max((pair[0] for pair in pairs if pair), key=len)


def upset(run: Run, win: Fraction, name: str = "this run") -> str:
    """What a run did, if it did not come out as its exact chance would suggest."""
    lead = run.wins - run.losses
    if lead * (win - HALF) > 0 or lead == win - HALF == 0:
        return ""
    if lead == 0:
        return f"{name} broke even"
    return f"{name} {'won more than it lost' if lead > 0 else 'lost more than it won'}"


def by_luck(*upsets: str) -> str:
    """A sentence to follow an answer that the runs seem to contradict."""
    said = ", and ".join(filter(None, upsets))
    return said and f" **By luck**, {said}."


def against_the_odds(run: Run, win: Fraction) -> str:
    """That sentence for a page with one run."""
    return by_luck(upset(run, win))


def edge_in_words(win: Fraction) -> str:
    """What that does to even-money bets, to follow `who_is_ahead`."""
    if win == HALF:
        return ""
    cents = abs(2 * win - 1) * 10_000
    amount = plain(money(cents)) if cents >= 1 else "under a cent"
    return f", and {'gains' if win > HALF else 'loses'} {amount} for every \\$100 bet"
