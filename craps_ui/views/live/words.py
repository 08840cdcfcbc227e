"""What the board and the phones say of a round. An exact value comes only from `revealed_win`."""

from fractions import Fraction
from statistics import median

from craps_core import Dice
from craps_core.classroom.live import Round
from craps_core.classroom.mystery import Says, truth_of
from craps_core.wording import counted
from craps_ui.link import Settings
from craps_ui.runtime import results
from craps_ui.shell import navigation
from craps_ui.text.formats import Measurement, number, percent
from craps_ui.text.words import dice_in_words, settings_in_words

ROUTE = "class"
ARE_THEY_FAIR = "Are these dice fair?"


def revealed_win(each: Round) -> Fraction | None:
    """The exact win chance, once it may be known."""
    return results.exact(each.dice, each.rules).win if each.is_revealed and each.dice else None


def dice_of(each: Round) -> str:
    """A round's dice, as far as they are known."""
    known = dice_in_words(each.dice) if each.dice else ""
    return f"mystery dice{known and f' ({known})'}" if each.is_mystery else known


def rules_of(each: Round) -> str:
    """A round's rules."""
    return settings_in_words(Settings(Dice(), each.rules, each.games, 0), ["rules"])


def settings_of(each: Round) -> str:
    """A round in one line."""
    games = f"{counted(each.games, 'game')} each"
    return " · ".join([f"Round {each.number}", games, dice_of(each), rules_of(each)])


def title(now: Round) -> None:
    """Begin a page whose settings are a round's, and not the link's."""
    navigation.begin(ROUTE, (), line=settings_of(now))
    navigation.title(ARE_THEY_FAIR if now.is_mystery else "How often does the player win?")


def have(players: int) -> str:
    """1 has, 2 have."""
    return f"{players:,} {'has' if players == 1 else 'have'}"


def progress(now: Round) -> str:
    """How many have thrown, and what they have won together."""
    thrown = f"**{have(len(now.wins))} thrown.**"
    if not now.wins:
        guessed = f" {have(len(now.guesses))} guessed." * now.asks_first
        return f"{thrown}{guessed} A dot lands here for everybody who finishes."
    pooled = Measurement(now.pooled, None)
    return (
        f"{thrown} Together: {counted(sum(now.wins), 'win')} in {counted(now.all_games, 'game')}, "
        f"or **{pooled.value}** (likely range {pooled.range})."
    )


def exact_chance(now: Round) -> str:
    """For a revealed round."""
    win = revealed_win(now)
    assert win is not None
    told = f"**The exact chance is {percent(win)}.**"
    if not now.wins:
        return told
    if Measurement(now.pooled, win).misses_by_luck:
        return f"{told} The class’s likely range misses it by luck, as about 1 in 20 do."
    return f"{told} The class’s likely range holds it."


def about_the_guesses(now: Round) -> str:
    """Nothing, if there were none."""
    if not now.guesses:
        return ""
    low, middle, high = (as_guessed(pick(now.guesses)) for pick in (min, median, max))
    if low == high:
        return f"Every guess was {low}."
    return f"The guesses ran from {low} to {high}, with **{middle}** in the middle."


def as_guessed(share: float) -> str:
    """45%, or 45.5%."""
    return f"{number(100 * share).rstrip('0').rstrip('.')}%"


def who_was_right(now: Round) -> str:
    """For a revealed mystery."""
    answers = now.answers
    if not (answers and now.dice):
        return "Nobody had said what they thought."
    right, unsure = answers[truth_of(now.dice)], answers[Says.CANNOT_TELL]
    return (
        f"**{right:,} of {answers.total():,} {'was' if right == 1 else 'were'} right**, "
        f"{answers.total() - right - unsure:,} wrong, and {unsure:,} could not tell."
    )
