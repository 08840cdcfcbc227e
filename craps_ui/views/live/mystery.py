"""What the board, a phone and the game alone all show of mystery dice."""

from craps_core import Dice
from craps_core.classroom.mystery import FAIR_WIN, Says, games_to_tell, truth_of
from craps_core.inference.result_check import Claim
from craps_core.rules import CASINO
from craps_core.wording import counted
from craps_ui.charts import base
from craps_ui.charts.landings import landings
from craps_ui.edits.actions import Action
from craps_ui.runtime import results
from craps_ui.shell import browser, controls, layout
from craps_ui.shell.state import Field
from craps_ui.text.formats import percent
from craps_ui.text.luck import tail_in_words
from craps_ui.text.words import weights_in_words

ANSWERS = {each.value: each.value.capitalize() for each in Says}


def among_fair_dice(wins: int | None, games: int, whose: str) -> None:
    """A result in the exact distribution that fair dice give, with its tail shaded."""
    claim = None if wins is None else Claim.from_wins(games, wins)
    fair, about = base.COLOURS[base.FAIR], "Where fair dice land in as many games."
    luck = f"Fair dice, {counted(games, 'game')}"
    landings(games, FAIR_WIN, claim, luck=luck, yours=whose, colour=fair, about=about)


def tail_sentence(wins: int, games: int) -> str:
    """The chance of that tail."""
    tail = tail_in_words(Claim.from_wins(games, wins), FAIR_WIN)
    return f"In {counted(games, 'game')}, fair dice give {tail}."


def ask(said: Says | None, apply: Action) -> None:
    """Fair, loaded or can't tell."""
    field = Field("says", said.value if said else "", apply, private=True)
    controls.choice(field, "What do you think?", ANSWERS)


def own_verdict(said: Says | None, dice: Dice) -> str:
    """How one player did."""
    if said is Says.CANNOT_TELL:
        return "You said that you could not tell."
    if said is None:
        return ""
    return f"You said {said.value}: **{'right' if said is truth_of(dice) else 'wrong'}**."


def solution(dice: Dice, verdict: str) -> None:
    """The dice, who was right, and how many games it takes to tell."""
    win, needed = percent(results.exact(dice, CASINO).win), round(games_to_tell(dice), -1)
    chances = win if dice.is_fair else f"{win}, against {percent(FAIR_WIN)} with fair dice"
    caught = "loaded mystery dice" if dice.is_fair else "them"
    with controls.together("solution"):
        about = f"Each die is weighted {weights_in_words(dice.first)}"
        browser.show("die", "mystery_die", weights=list(map(float, dice.first)), about=about)
        layout.words(
            f"**The dice were {truth_of(dice).value}.** {verdict} The exact chance of a win is "
            f"{chances}. By counting wins, it takes **about {needed:,} games** to catch {caught} "
            "4 times in 5.",
            "finding",
        )
