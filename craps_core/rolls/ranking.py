"""The one place where candidates are weighed: a log, a question or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from craps_core.rolls.cells import FITS, Codes, is_value
from craps_core.rolls.columns import Request
from craps_core.rolls.grid import Grid
from craps_core.rolls.log import READINGS, AmbiguousRolls, RollLog
from craps_core.rolls.refusals import misfit, refusal
from craps_core.wording import listed

MOST_RIVALS = 6
MOST_CHOICES = 8


class Evidence(IntEnum):
    FORCED = 0  # Only if the user names this reading.
    WEAK = 1  # Never read without asking.
    POSSIBLE = 2  # One more choice, if there is a question anyway.
    PLAIN = 3  # The values fit.
    NAMED = 4  # The headers or labels say so too.
    PROVEN = 5  # A column of sums bears it out.


@dataclass(frozen=True)
class Candidate:
    """One way to read a grid."""

    reading: str
    evidence: Evidence
    explains: int  # A set of cells, from `cell_set`.
    columns: tuple[int, ...]  # What the user would choose to get it. Empty for lines.
    read: Callable[[], RollLog]
    label: str = ""  # Its name among the choices of a question.
    doubt: str = ""  # A reason to ask, however good the evidence.

    def covers(self, cells: int) -> bool:
        return self.explains | cells == self.explains


def cell_set(grid: Grid, *groups: Codes) -> int:
    """The numbers among these cells as the bits of an integer, which compare at once."""
    mask = np.zeros(len(grid.code), bool)
    for cells in groups:
        mask[cells] = True
    return int.from_bytes(np.packbits(mask & is_value(grid.code)).tobytes())


def decide(request: Request, found: list[Candidate]) -> RollLog:
    """The best evidence wins. Among equals, one that explains all of another and more wins."""
    if request.reading:
        found = [each for each in found if each.reading == request.reading]
    else:
        found = [each for each in found if each.evidence > Evidence.FORCED]
    if not found:
        raise refusal(request)
    found.sort(key=lambda each: (each.evidence, each.explains.bit_count()), reverse=True)
    equals = [each for each in found if each.evidence == found[0].evidence]
    best = [each for each in equals if not any(_outdoes(other, each) for other in equals)]
    is_weak = best[0].evidence == Evidence.WEAK and not (request.reading or request.chosen)
    lead = misfit(request) if is_weak else ""

    readings = list(dict.fromkeys(each.reading for each in best))
    places = {each.columns for each in best}
    by_columns = not request.chosen and () not in places and (len(places) > 1 or is_weak)
    if by_columns and (len(readings) == 1 or set(readings) <= set(FITS)):
        # A weak candidate is worth offering only for numbers that the best leave unexplained.
        others = [
            each
            for each in found
            if each.evidence >= Evidence.POSSIBLE or not any(b.covers(each.explains) for b in best)
        ]
        others = [each for each in others if each.columns and each not in best]
        raise _which_columns(best[:MOST_RIVALS] + others, lead)
    if not request.reading and (len(readings) > 1 or best[0].doubt or is_weak):
        raise _which_reading(readings, best[0].doubt or lead)
    return best[0].read()


def _outdoes(one: Candidate, other: Candidate) -> bool:
    return one.explains != other.explains and one.covers(other.explains)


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
