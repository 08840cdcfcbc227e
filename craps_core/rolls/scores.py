"""How much speaks for a reading. In each list of rules, the first that applies gives the score."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from craps_core.rolls.cells import spells_an_outcome
from craps_core.rolls.log import FACE_TALLY, ONE_DIE, TOTAL_TALLY
from craps_core.rolls.table import KIND_TITLED, Column, DataTable, Search
from craps_core.rolls.tally import TallyTable
from craps_core.rolls.values import LONG_RUN, fits, is_roll
from craps_core.rolls.words import NOT_ROLLS, OF_ROLLS, Sense, die_named, sense_of

RULED_OUT = -40
MISFIT = -10
UNLIKELY = -1  # Below 0, only the user can ask for it.
DOUBTFUL = 0  # It is never read without asking.
FITS = 2
NAMED = FITS + 3
ORDERLY = 7
PROVEN = 8  # For two dice that a column of sums bears out.
CERTAIN = 12
RIVAL = None  # It ties with any reading that is not proven, so that the user must say.

SHORT_TALLY = 20
MANY_COLUMNS = 5

_TITLED = {Sense.FACE: FACE_TALLY, Sense.TOTAL: TOTAL_TALLY}

Score = TypeVar("Score", int, int | None)
Rules = dict[str, tuple[Score, Callable[[Any], object]]]


def first_score(rules: Rules[Score], subject: object, otherwise: Score) -> Score:
    return next((score for score, applies in rules.values() if applies(subject)), otherwise)


class Held(NamedTuple):
    """A column taken to hold one kind of roll. With nothing else `among`, only values count."""

    column: Column
    among: Sequence[Column]
    kind: str = ONE_DIE

    @property
    def is_called_other(self) -> bool:
        return self.column.sense in NOT_ROLLS and len(self.among) > 1

    @property
    def is_named(self) -> bool:
        is_telling = len(self.among) > 1 or len(self.column.codes) > LONG_RUN
        sense = self.column.sense
        return KIND_TITLED.get(sense) == self.kind or (sense == Sense.ROLL and is_telling)

    @property
    def is_label(self) -> bool:
        """A pattern marks labels, as long as that leaves something for them to label."""
        are_labels = (each.has_pattern or each.sense in NOT_ROLLS for each in self.among)
        return self.column.has_pattern and not all(are_labels)

    @property
    def is_plain(self) -> bool:
        return fits(self.column.codes, ONE_DIE) and not self.is_label


ALONE: Rules[int] = {
    "its title names something else": (RULED_OUT, lambda it: it.is_called_other),
    "it numbers the rows": (RULED_OUT, lambda it: it.column.is_index and it.among[1:]),
    "its values do not fit": (MISFIT, lambda it: it.kind not in it.column.loose_kinds),
    "its title and its pattern disagree": (FITS, lambda it: it.is_label and it.is_named),
    "it has the pattern of labels": (UNLIKELY, lambda it: it.is_label),
    "many of its values are wrong": (DOUBTFUL, lambda it: not it.column.kinds),
    "its title names the rolls": (NAMED, lambda it: it.is_named),
}
# Two dice add up the scores of their columns. A label adds 0, so taking it or not is a tie.
AS_A_DIE: Rules[int] = {
    "its title names something else": (RULED_OUT, lambda it: it.is_called_other),
    "it numbers the rows": (RULED_OUT, lambda it: it.column.numbers_rows),
    "it is a die with many wrong values": (DOUBTFUL, lambda it: is_spoiled(it.column)),
    "its values do not fit": (MISFIT, lambda it: not fits(it.column.codes, ONE_DIE, loosely=True)),
    "its title and its values are a die's": (FITS + 1, lambda it: it.column.is_titled_die),
    "only its title is a die's": (1, lambda it: it.column.sense == Sense.DIE),
    "it may number throws": (DOUBTFUL, lambda it: it.column.sense == Sense.THROW and it.is_plain),
    "it does number throws": (-FITS, lambda it: it.column.sense == Sense.THROW),
    "it has a pattern or many typos": (DOUBTFUL, lambda it: not it.is_plain),
}


def alone(column: Column, kind: str, among: Sequence[Column]) -> int:
    return first_score(ALONE, Held(column, among, kind), FITS)


def as_a_die(column: Column, among: Sequence[Column]) -> int:
    return first_score(AS_A_DIE, Held(column, among), FITS)


def as_one_list(search: Search, pool: Column, kind: str) -> int:
    """A few columns together are one more choice in a question. Many are a class's rolls."""
    table = search.table
    are_rolls = all(table.column(n).sense == Sense.DIE for n in pool.numbers) and pool.numbers[2:]
    is_of_one_die = len({die_named(table.titles.get(n, "")) for n in pool.numbers}) == 1
    if are_rolls and (is_of_one_die or names_dice_by_turns(table, pool)):
        return ORDERLY
    if len(pool.numbers) >= MANY_COLUMNS and pool.kinds == [kind]:
        return NAMED
    is_told = search.reading == kind == ONE_DIE and not search.table.titles
    return 2 * FITS if is_told else DOUBTFUL + 1


def names_dice_by_turns(table: DataTable, pool: Column) -> bool:
    """As "Roll 1 die 1", "Roll 1 die 2", "Roll 2 die 1" and "Roll 2 die 2" do."""
    dice = [die_named(table.titles.get(number, "")) for number in pool.numbers]
    return len({*dice} - {""}) == 2 and dice == dice[:2] * (len(dice) // 2)


def is_spoiled(column: Column) -> bool:
    """Whether a column seems meant for a die but holds no rolls, which casts doubt on the rest."""
    faces = is_roll(column.codes, ONE_DIE).mean()
    is_meant = faces > (0 if column.sense in OF_ROLLS else 1 / 2)
    return is_meant and not (column.kinds or column.has_pattern or column.sense in NOT_ROLLS)


def is_titled_as_tally(table: DataTable) -> bool:
    """A short table with titles such as "face" and "count" holds no rolls, whatever its values."""
    counters = {c.number for c in table.columns if c.sense == Sense.COUNT and c.is_index}
    senses = {sense_of(title) for number, title in table.titles.items() if number not in counters}
    is_tally = Sense.COUNT in senses and not senses.isdisjoint(KIND_TITLED)
    return (is_tally or Sense.SEVENS in senses) and len(table.body) <= SHORT_TALLY


def _is_the_other_kind(tally: TallyTable) -> bool:
    fits_both = all(2 <= outcome <= 6 for outcome in tally.outcomes.values())
    return fits_both and _TITLED.get(tally.title, tally.reading) != tally.reading


def _names_people(tally: TallyTable) -> bool:
    are_dice = tally.is_even and tally.series[1:]
    return tally.title == Sense.LABEL and not (tally.table.across or are_dice)


def _is_called_rolls(tally: TallyTable) -> bool:
    scores = (alone(s, kind, tally.table.columns) for s in tally.series for kind in s.kinds)
    is_unlabelled = not tally.labels or tally.is_numbering or tally.is_headed_rolls
    return tally.title not in _TITLED and is_unlabelled and NAMED in scores


def _is_spelled(tally: TallyTable) -> bool:
    return bool(tally.labels) and all(map(spells_an_outcome, tally.label_cells.texts))


def _is_titled(tally: TallyTable) -> bool:
    return tally.is_orderly and (tally.title in _TITLED or tally.is_headed_rolls)


def _is_a_few_rolls(tally: TallyTable) -> bool:
    is_small = bool(tally.series[1:]) or len(tally.outcomes) < 5
    is_short_list = tally.is_numbering and not tally.is_complete
    return all(tally.kinds) and (is_short_list or (is_small and not tally.is_orderly))


def _are_lines_of_faces(tally: TallyTable) -> bool:
    return ONE_DIE in tally.fitting and not tally.is_even


def _is_a_numbered_list(tally: TallyTable) -> bool:
    return tally.is_ragged and tally.is_numbering and bool(tally.fitting)


def _is_surely_counts(tally: TallyTable) -> bool:
    is_labelled = bool(tally.labels) and not tally.is_numbering
    is_sure = tally.is_even or tally.table.across or is_labelled or not any(tally.kinds)
    return is_sure and not tally.could_be_rolls


def _is_as_likely_rolls(tally: TallyTable) -> bool:
    could_be_dice = ONE_DIE in tally.fitting and max(tally.outcomes.values()) <= 6
    is_short_line = tally.table.across and not tally.is_complete
    return not tally.labels or tally.is_numbering or could_be_dice or is_short_line


AS_A_TALLY: Rules[int | None] = {
    # What its words say.
    "a row stands for the other outcomes": (CERTAIN, lambda it: it.rest),
    "its title names the other kind of outcome": (RULED_OUT, _is_the_other_kind),
    "its outcomes are titled as people": (RULED_OUT, _names_people),
    "its counts are titled as rolls": (RULED_OUT, _is_called_rolls),
    "it runs across in no order": (RULED_OUT, lambda it: it.table.across and not it.is_orderly),
    "its counts are titled so": (CERTAIN, lambda it: Sense.COUNT in [s.sense for s in it.series]),
    "its labels spell outcomes": (CERTAIN, _is_spelled),
    "its outcomes are titled so, and in order": (CERTAIN, _is_titled),
    "it ends in its sum": (CERTAIN, lambda it: it.ends_in_sum),
    # What its values say.
    "it is a few numbers that fit rolls": (UNLIKELY, _is_a_few_rolls),
    "a few outcomes are in order": (FITS + 1, lambda it: it.is_sorted and not it.is_orderly),
    "its outcomes are in no order": (FITS, lambda it: not it.is_orderly),
    "its series are faces with unequal sums": (UNLIKELY, _are_lines_of_faces),
    "it may be numbered lines of rolls": (RIVAL, _is_a_numbered_list),
    "many unequal series have labels": (ORDERLY, lambda it: it.is_ragged and it.labels),
    "many unequal series have none": (DOUBTFUL, lambda it: it.is_ragged),
    "its counts cannot be rolls": (ORDERLY, _is_surely_counts),
    "some of its counts can be rolls": (RIVAL, lambda it: not it.could_be_rolls),
    "its labels are such as Roll 3": (UNLIKELY, lambda it: it.label_cells.are_words.any()),
    "it is as likely rolls": (RIVAL, _is_as_likely_rolls),
}


def as_a_tally(tally: TallyTable) -> int | None:
    return first_score(AS_A_TALLY, tally, ORDERLY)
