"""The one place where candidates are weighed: a reading, a question or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass

from craps_core.rolls.account import Draft
from craps_core.rolls.log import READINGS, AmbiguousRolls
from craps_core.rolls.refusals import misfit, refusal
from craps_core.rolls.scores import DOUBTFUL, PROVEN, UNLIKELY
from craps_core.rolls.table import Search
from craps_core.rolls.values import KINDS
from craps_core.wording import listed

MOST_RIVALS = 6
MOST_CHOICES = 8


@dataclass(frozen=True)
class Candidate:
    """One way to read a grid."""

    reading: str
    score: int
    read: Callable[[], Draft]
    columns: tuple[int, ...] = ()  # What the user would choose to get it, if anything.
    label: str = ""  # Its name among the choices of a question.
    doubt: str = ""  # A reason to ask, however high its score.
    is_rival: bool = False  # It ties with any other that is not proven.
    is_pooled: bool = False  # It takes several columns together, and is always a choice.
    is_suspect: bool = False  # Many of its values do not fit, which a question should say.

    def ties_with(self, best: "Candidate") -> bool:
        return self.score == best.score or (self.is_rival and best.score < PROVEN)

    @property
    def is_long_shot(self) -> bool:
        """A short tally of two columns looks like anything, so a question offers it anyway."""
        return self.score == UNLIKELY and self.reading not in KINDS and len(self.columns) == 2


def decide(search: Search, candidates: list[Candidate]) -> Draft:
    """The highest score wins, and a tie is a question."""
    found = _ranked(search, candidates)
    best = [each for each in found if each.ties_with(found[0])]
    rest = [each for each in found if each not in best]
    # Counts that cannot be read are refused at once, and not after a question.
    counts = best[0].read() if len(best) == 1 and best[0].reading not in KINDS else None
    _ask_if_in_doubt(search, best, rest)
    return counts or best[0].read()


def _ask_if_in_doubt(search: Search, best: list[Candidate], rest: list[Candidate]) -> None:
    is_weak = best[0].score == DOUBTFUL and not (search.reading or search.chosen)
    lead = misfit(search) if is_weak or any(each.is_suspect for each in best) else ""
    if not search.chosen and _differ_in_columns(best, is_weak):
        raise _which_columns(best, rest, lead)
    if not search.reading and _differ_in_reading(best, is_weak):
        raise _which_reading(best, rest, lead)


def _ranked(search: Search, found: list[Candidate]) -> list[Candidate]:
    told = search.reading
    found = [each for each in found if each.reading == (told or each.reading)]
    found.sort(key=lambda each: -each.score)
    if not found or (found[0].score < DOUBTFUL and not told):
        raise refusal(search)
    return found


def _differ_in_columns(best: list[Candidate], is_weak: bool) -> bool:
    readings, places = {each.reading for each in best}, {each.columns for each in best}
    is_one_sort = len(readings) == 1 or readings <= set(KINDS)
    return is_one_sort and () not in places and (len(places) > 1 or is_weak)


def _differ_in_reading(best: list[Candidate], is_weak: bool) -> bool:
    return is_weak or bool(best[0].doubt) or len({each.reading for each in best}) > 1


def _which_reading(best: list[Candidate], rest: list[Candidate], lead: str) -> AmbiguousRolls:
    offered = best + [each for each in rest if each.is_long_shot]
    choices = {READINGS[each.reading]: each.reading for each in offered}
    lead = best[0].doubt or lead or "These numbers can be read in more than one way."
    options = listed((label[0].lower() + label[1:] for label in choices), "or")
    return AmbiguousRolls(f"{lead} Are they {options}?", "reading", choices, lead)


def _which_columns(best: list[Candidate], rest: list[Candidate], lead: str) -> AmbiguousRolls:
    others = [
        each for each in rest if (each.columns and each.score >= DOUBTFUL) or each.is_long_shot
    ]
    labels: dict[tuple[int, ...], str] = {}
    pooled = [each for each in best + others if each.is_pooled][:1]
    for each in best[:MOST_RIVALS] + pooled + others:
        if len(labels) < MOST_CHOICES:
            labels.setdefault(each.columns, each.label)
    question = "Which should be read:" if len(labels) > 1 else "Read"
    question = f"{lead} {question} {'; or '.join(labels.values())}?".lstrip()
    choices = {label[0].upper() + label[1:]: columns for columns, label in labels.items()}
    return AmbiguousRolls(question, "columns", choices, lead)
