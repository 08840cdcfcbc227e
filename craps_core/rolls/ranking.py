"""The one place where candidates are weighed: a log, a question or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass

from craps_core.rolls.log import READINGS, AmbiguousRolls, RollLog
from craps_core.rolls.refusals import misfit, refusal
from craps_core.rolls.scores import DOUBTFUL, PROVEN, UNLIKELY
from craps_core.rolls.table import Request
from craps_core.rolls.values import KINDS
from craps_core.wording import listed

MOST_RIVALS = 6
MOST_CHOICES = 8


@dataclass(frozen=True)
class Candidate:
    """One way to read a grid."""

    reading: str
    score: int
    read: Callable[[], RollLog]
    columns: tuple[int, ...] = ()  # What the user would choose to get it, if anything.
    label: str = ""  # Its name among the choices of a question.
    doubt: str = ""  # A reason to ask, however high its score.
    is_rival: bool = False  # It ties with any other that is not proven.
    is_suspect: bool = False  # Many of its values do not fit, which a question should say.


def decide(request: Request, found: list[Candidate]) -> RollLog:
    """The highest score wins, and a tie is a question."""
    told = request.reading
    found = [each for each in found if (each.reading == told if told else each.score >= UNLIKELY)]
    found.sort(key=lambda each: -each.score)
    if not found or (found[0].score < DOUBTFUL and not told):
        raise refusal(request)
    top = found[0].score
    best = [each for each in found if each.score == top or (each.is_rival and top < PROVEN)]
    readings, places = [each.reading for each in best], {each.columns for each in best}
    is_weak = best[0].score == DOUBTFUL and not (told or request.chosen)
    lead = misfit(request) if is_weak or any(each.is_suspect for each in best) else ""

    # A short tally of two columns looks like anything, so a question offers even an unlikely one.
    unlikely = (each for each in found if each.score == UNLIKELY)
    tallies = [each for each in unlikely if each.reading not in KINDS and len(each.columns) == 2]
    by_columns = not request.chosen and () not in places and (len(places) > 1 or is_weak)
    if by_columns and (len(set(readings)) == 1 or set(readings) <= set(KINDS)):
        others = [c for c in found if c not in best and c.columns and c.score >= DOUBTFUL]
        raise _which_columns(best[:MOST_RIVALS] + others + tallies, lead)
    if not told and (len(set(readings)) > 1 or best[0].doubt or is_weak):
        raise _which_reading([each.reading for each in best + tallies], best[0].doubt or lead)
    return best[0].read()


def _which_reading(readings: list[str], lead: str) -> AmbiguousRolls:
    choices = {READINGS[reading]: reading for reading in readings}
    lead = lead or "These numbers can be read in more than one way."
    options = listed((label[0].lower() + label[1:] for label in choices), "or")
    return AmbiguousRolls(f"{lead} Are they {options}?", "reading", choices)


def _which_columns(candidates: list[Candidate], lead: str) -> AmbiguousRolls:
    labels: dict[tuple[int, ...], str] = {}
    for each in candidates:
        if len(labels) < MOST_CHOICES:
            labels.setdefault(each.columns, each.label)
    question = "Which should be read:" if len(labels) > 1 else "Read"
    question = f"{lead} {question} {'; or '.join(labels.values())}?".lstrip()
    choices = {label[0].upper() + label[1:]: columns for columns, label in labels.items()}
    return AmbiguousRolls(question, "columns", choices)
