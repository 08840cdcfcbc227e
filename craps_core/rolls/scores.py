"""What speaks for a reading, as a score. Two dice add up those of their columns."""

from collections.abc import Sequence

import numpy as np

from craps_core.rolls.cells import spells_an_outcome
from craps_core.rolls.log import FACE_TALLY, ONE_DIE, TOTAL_TALLY
from craps_core.rolls.table import KIND_TITLED, Column, DataTable
from craps_core.rolls.tally import Tally
from craps_core.rolls.values import KINDS, LONG_RUN, fits, is_roll, is_value, kinds_of
from craps_core.rolls.words import NOT_ROLLS, OF_ROLLS, Role, role_of

RULED_OUT = -40  # Its title says that it holds no rolls, or it numbers the rows.
MISFIT = -10  # Its values do not fit.
UNLIKELY = -1  # Below 0, only the user can ask for it.
DOUBTFUL = 0  # It may hold rolls or not, and is never read without asking.
FITS = 2  # Its values fit.
A_DIE = 1  # More if its title names one die of several,
NAMED = 3  # or says that it holds the rolls.
ORDERLY = 7  # For counts that cannot be rolls, beside outcomes that luck would not give.
PROVEN = 8  # For two dice that a column of sums bears out.
CERTAIN = 12  # For counts that are called so.

SHORT_TALLY = 20

_TITLED = {Role.FACE: FACE_TALLY, Role.TOTAL: TOTAL_TALLY}


def alone(column: Column, kind: str, among: Sequence[Column]) -> int:
    """For holding whole rolls of this kind. With nothing else `among`, only values count."""
    if (column.role in NOT_ROLLS or column.is_index) and len(among) > 1:
        return RULED_OUT
    if kind not in column.loose_kinds:
        return MISFIT
    is_named = column.role == Role.ROLL and (len(among) > 1 or len(column.codes) > LONG_RUN)
    is_named |= KIND_TITLED.get(column.role) == kind
    if _is_label(column, among):
        return FITS if is_named else UNLIKELY
    return FITS + NAMED * is_named if column.kinds else DOUBTFUL


def as_a_die(column: Column, among: Sequence[Column]) -> int:
    """For holding one of two dice. A label adds nothing, so taking it or not is a tie."""
    numbers_rows = column.is_marked or (column.is_index and column.codes.max() > 6)
    if numbers_rows or (column.role in NOT_ROLLS and len(among) > 1):
        return RULED_OUT
    if not fits(column.codes, ONE_DIE, loosely=True):
        return DOUBTFUL if is_spoiled(column) else MISFIT
    if column.role == Role.DIE:
        return A_DIE + FITS * (ONE_DIE in column.kinds and not column.is_index)
    is_plain = fits(column.codes, ONE_DIE) and not _is_label(column, among)
    return FITS * is_plain - FITS * (column.role == Role.THROW)


def is_spoiled(column: Column) -> bool:
    """Whether a column seems meant for a die but holds no rolls, which casts doubt on the rest."""
    is_meant = column.role in OF_ROLLS or is_roll(column.codes, ONE_DIE).mean() > 1 / 2
    return is_meant and not (column.kinds or column.has_pattern or column.role in NOT_ROLLS)


def _is_label(column: Column, among: Sequence[Column]) -> bool:
    """A pattern marks labels, as long as that leaves something for them to label."""
    return column.has_pattern and not all(c.has_pattern or c.role in NOT_ROLLS for c in among)


def is_titled_as_tally(table: DataTable) -> bool:
    """A short table with titles such as "face" and "count" holds no rolls, whatever its values."""
    counters = {c.number for c in table.columns if c.role == Role.COUNT and c.is_index}
    roles = {role_of(title) for number, title in table.titles.items() if number not in counters}
    is_tally = Role.COUNT in roles and not roles.isdisjoint(KIND_TITLED)
    return (is_tally or Role.SEVENS in roles) and len(table.body) <= SHORT_TALLY


def as_a_tally(tally: Tally) -> int | None:
    """None if the counts are as likely rolls, so that the user must say."""
    return _by_words(tally) or _by_values(tally)


def _by_words(tally: Tally) -> int | None:
    """Titles, labels or a sum at the end may settle whether this is a tally."""
    labels, series, rows = tally.labels, tally.series, [*tally.outcomes]
    role, texts = (labels.role, labels.cells[rows].texts) if labels else (Role.UNKNOWN, [""])
    fits_both = all(2 <= outcome <= 6 for outcome in tally.outcomes.values())
    is_misnamed = fits_both and _TITLED.get(role, tally.reading) != tally.reading
    is_people = role == Role.LABEL and not (tally.table.across or (tally.is_even and series[1:]))
    as_rolls = [alone(each, kind, tally.table.columns) for each in series for kind in each.kinds]
    is_header = tally.table.across and role == Role.ROLL
    is_unlabelled = role not in _TITLED and (not labels or tally.is_numbering or is_header)
    is_rolls = is_unlabelled and FITS + NAMED in as_rolls
    if tally.rest:
        return CERTAIN
    if is_misnamed or is_people or is_rolls or (tally.table.across and not tally.is_orderly):
        return RULED_OUT
    has_sum = tally.is_complete and sum(tally.counts(series[0])) in series[0].counts[rows[-1] + 1 :]
    is_called = Role.COUNT in [each.role for each in series] or all(map(spells_an_outcome, texts))
    is_titled = tally.is_orderly and (role in _TITLED or is_header)
    return CERTAIN if is_called or has_sum or is_titled else None


def _by_values(tally: Tally) -> int | None:
    labels, series, rows, across = tally.labels, tally.series, [*tally.outcomes], tally.table.across
    values = [codes[is_value(codes)] for codes in (each.cells.codes[rows] for each in series)]
    nearly_rolls = all(map(kinds_of, values))
    if tally.is_numbering and not tally.is_complete and nearly_rolls:
        return UNLIKELY
    if not tally.is_orderly:
        return (
            UNLIKELY if nearly_rolls and (series[1:] or len(rows) < 5) else FITS + tally.is_sorted
        )
    as_faces, *as_others = (is_roll(np.concatenate(values), kind).all() for kind in KINDS)
    if not tally.is_even and (as_faces or len(series) > 2):
        is_list = tally.is_numbering and any(as_others)
        return UNLIKELY if as_faces else None if is_list else ORDERLY if labels else DOUBTFUL
    if not (as_faces or (any(as_others) and (len(series) == 1 or not labels))):
        is_sure = tally.is_even or across or (labels and not tally.is_numbering)
        return ORDERLY if is_sure or not any(map(kinds_of, values)) else None
    if labels and labels.cells[rows].are_words.any():  # Such as "Roll 3".
        return UNLIKELY
    could_be_dice = as_faces and max(tally.outcomes.values()) <= 6
    is_short_line = across and not tally.is_complete
    return None if not labels or tally.is_numbering or could_be_dice or is_short_line else ORDERLY
