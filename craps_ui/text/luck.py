"""How often luck alone gives a result, in plain words."""

from fractions import Fraction

from craps_core.inference.result_check import Claim
from craps_core.wording import counted
from craps_ui.text.formats import number, percent, rough

RAREST = 1e-6
COUNTED_IN_100 = 0.1


def how_often(chance: float) -> str:
    """About 1 time in 66, or about 34 times in 100."""
    if chance < RAREST:
        return "less than 1 time in a million"
    if chance < COUNTED_IN_100:
        return f"about 1 time in {rough(1 / chance)}"
    times = number(100 * chance, 0)
    return "nearly every time" if times == "100" else f"about {times} times in 100"


def brief_chance(chance: float) -> str:
    """A tail's chance for a label."""
    return f"under {RAREST:.4%}" if chance < RAREST else percent(chance, 1)


def tail_in_words(claim: Claim, win: Fraction) -> str:
    """What follows “luck gives”: the shaded tail, and the doubled one on which a verdict rests."""
    tail, both = claim.tail(win), claim.p_value(win)
    side = "at most " if tail.is_low else "at least "
    is_end = tail.wins == (0 if tail.is_low else claim.games)
    result = side * (not is_end) + counted(tail.wins, "win")
    if win in (0, 1):
        return f"{result} {'every time' if both else 'in no run at all'}"
    one_side = f"{result} {how_often(tail.chance)}"
    if not RAREST <= both < 1:
        return one_side
    return f"{one_side}, and a result this far out on either side {how_often(both)}"
