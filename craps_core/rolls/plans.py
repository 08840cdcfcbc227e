"""Finds the ways in which a table could hold rolls. One plan is an answer, more are a question."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from craps_core.rolls.cells import Codes, Mask, is_face, is_value
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.rolls.sums import Plan, Sums
from craps_core.rolls.table import MAX_COLUMNS, Table, typical
from craps_core.rolls.values import LONG_RUN, counts_up, fits, is_grouped, numbers_rows, readings_of

MAX_DICE_COLUMNS = 12
SHORT_TABLE = 6
LIST_WIDTH = {ONE_DIE: 5, TOTALS: 3, TWO_DICE: 2}  # From here on, bare columns are one list.


@dataclass(frozen=True)
class _Survey:
    """What each column of a table could be."""

    filled: dict[int, Codes]
    numeric: list[int]
    numbering: list[int]  # The numeric columns that count the rows.
    kinds: dict[int, list[str]]  # The readings that each of the others allows.
    faces: list[int]

    @property
    def doubtful(self) -> list[int]:
        """In a short file, 1, 2, 3 may be a die rather than the numbering."""
        return [column for column in self.numbering if is_face(self.filled[column]).all()]


def find_plans(table: Table, reading: str | None, columns: tuple[int, ...]) -> list[Plan]:
    if columns:
        plans = _in_chosen_columns(table, columns, reading)
    elif table.width > MAX_COLUMNS or (table.height == 1 and not table.titles):
        plans = _as_list(table, (), reading)
    else:
        plans = _in_columns(table, reading)
    if reading is None:
        return plans
    exact = [plan for plan in plans if plan.reading == reading]
    return exact or [recast for plan in plans if (recast := _recast(plan, reading))]


def pooled_cells(table: Table, columns: tuple[int, ...]) -> Mask:
    """The cells of a list: those of some columns, or all but a label or number on each line."""
    if columns:
        return np.isin(table.column, columns)
    first = table.filled(int(table.column.min()))
    is_label = 2 * is_value(first).sum() < len(first) or (len(first) > 3 and numbers_rows(first))
    return table.column > (table.column.min() if is_label else 0)


def _recast(plan: Plan, reading: str) -> Plan | None:
    """Faces can be taken singly, in twos or added up, if the user says so."""
    if plan.reading == TWO_DICE:
        return replace(plan, reading=reading)
    if plan.reading == ONE_DIE and reading == TWO_DICE:
        return replace(plan, reading=reading, pooled=True)
    return None


def _readings(codes: Codes, reading: str | None) -> list[str]:
    """The user's word overrules doubts about the values, though not their range."""
    return [reading] if reading and fits(codes, reading, told=True) else readings_of(codes)


def _as_list(table: Table, columns: tuple[int, ...], reading: str | None) -> list[Plan]:
    codes = table.code[pooled_cells(table, columns)]
    return [Plan(kind, columns, kind, pooled=True) for kind in _readings(codes, reading)]


def _in_chosen_columns(table: Table, columns: tuple[int, ...], reading: str | None) -> list[Plan]:
    sums = Sums(table)
    if len(columns) == 1:
        kinds = _readings(table.filled(columns[0]), reading)
        return [sums.checked(Plan(kind, columns, kind)) for kind in kinds]
    if len(columns) > MAX_COLUMNS:
        return _as_list(table, columns, reading)
    faces = tuple(c for c in columns if fits(table.filled(c), ONE_DIE, told=True))
    pairs = tuple(c for c in columns if fits(table.filled(c), TWO_DICE, told=True))
    dice = [Plan(TWO_DICE, two, ONE_DIE) for two in combinations(faces[:3], 2)]
    for plan in map(sums.checked, dice + [Plan(TWO_DICE, (c,), TWO_DICE) for c in pairs]):
        if set(columns) <= {*plan.columns, plan.check}:
            return [plan]
    return _as_list(table, columns, reading)


def _survey(table: Table, reading: str | None) -> _Survey:
    filled = {column: table.filled(column) for column in table.filled_columns()}
    numeric = [c for c, codes in filled.items() if 2 * is_value(codes).sum() >= len(codes)]
    numbering = [c for c in numeric if counts_up(filled[c])] if len(numeric) > 1 else []
    # Once one column numbers the rows, another that rises within the range of dice is luck.
    plainest = max(numbering, key=lambda c: (numbers_rows(filled[c]), filled[c].max()), default=0)
    numbering = [c for c in numbering if c == plainest or len(filled[c]) > SHORT_TABLE]
    # Numbering needs something to number: dice listed in order are all there is.
    if all(c in numbering or is_grouped(filled[c]) for c in numeric) and table.height >= LONG_RUN:
        numbering = [c for c in numbering if filled[c].max() > 12]
    kinds = _candidates({c: filled[c] for c in numeric if c not in numbering}, reading)
    faces = [column for column in kinds if fits(filled[column], ONE_DIE, told=bool(reading))]
    return _Survey(filled, numeric, numbering, kinds, faces)


def _in_columns(table: Table, reading: str | None) -> list[Plan]:
    survey, sums = _survey(table, reading), Sums(table)
    summed = _summed(survey, sums)
    needed = 2 if table.titles else len(survey.numeric) - 1
    if firm := [plan for plan in summed if sums.is_firm(plan, needed + bool(survey.doubtful))]:
        return firm
    plans = _bare_list(table, survey, reading)
    if plans and len(survey.numeric) >= LIST_WIDTH[ONE_DIE]:
        return plans
    plans = plans or _by_column(table, survey, sums, reading)
    return list(dict.fromkeys(summed + plans))


def _summed(survey: _Survey, sums: Sums) -> list[Plan]:
    """The plans whose dice add up to another column in most rows."""
    twos = combinations(sorted(survey.faces + survey.doubtful)[:MAX_DICE_COLUMNS], 2)
    dice = [sums.checked(Plan(TWO_DICE, two, ONE_DIE)) for two in twos]
    written = [column for column, kinds in survey.kinds.items() if TWO_DICE in kinds]
    pairs = [sums.checked(Plan(TWO_DICE, (column,), TWO_DICE)) for column in written]
    explained = {plan.check for plan in dice}
    return [plan for plan in dice + [p for p in pairs if p.check not in explained] if plan.check]


def _by_column(table: Table, survey: _Survey, sums: Sums, reading: str | None) -> list[Plan]:
    kinds, faces = survey.kinds, survey.faces
    singles = [sums.checked(Plan(kind, (c,), kind)) for c in kinds for kind in kinds[c]]
    if len(faces) == len(kinds) == 1 and ONE_DIE in kinds[faces[0]]:
        rivals = [tuple(sorted((column, faces[0]))) for column in survey.doubtful]
        return singles + [Plan(TWO_DICE, two, ONE_DIE) for two in rivals]
    if len(faces) < 2:
        return singles + _all_together(table, kinds, reading)
    return _among_faces(table, faces, singles, sums, reading)


def _candidates(filled: dict[int, Codes], reading: str | None) -> dict[int, list[str]]:
    """The columns that could hold rolls, without sparse ones such as a summary at the side."""
    told = None if reading == TOTALS and len(filled) > 1 else reading
    kinds = {column: _readings(codes, told) for column, codes in filled.items()}
    if not any(kinds.values()):
        kinds = {column: _readings(codes, reading) for column, codes in filled.items()}
    fullest = max((len(codes) for codes in filled.values() if len(codes)), default=0)
    longest = max((len(filled[c]) for c in kinds if kinds[c]), default=0)
    enough = max(longest / 2, fullest / 10)
    return {c: found for c, found in kinds.items() if found and len(filled[c]) >= enough}


def _among_faces(
    table: Table, faces: list[int], singles: list[Plan], sums: Sums, reading: str | None
) -> list[Plan]:
    """Two columns of faces are two dice, unless something else has as good a claim."""
    lively = [column for column in faces if not is_grouped(table.filled(column))]
    dice = lively if len(lively) == 2 else faces
    plans = [sums.checked(Plan(TWO_DICE, two, ONE_DIE)) for two in combinations(dice, 2)]
    if len(dice) > 2:
        plans = plans if len(dice) <= 4 else [p for p in plans if _side_by_side(p, dice)]
        together = _as_list(table, tuple(dice), reading)
        if reading == ONE_DIE and not table.titles:
            return together
        return plans + together + [plan for plan in singles if plan.columns[0] in dice]
    rivals = [p for p in singles if p.cells == TWO_DICE and not sums.same_dice(p, plans[0])]
    if len(lively) < 2 and not any(counts_up(table.filled(column)) for column in dice):
        rivals += [p for p in singles if p.columns[0] in lively or p.columns[0] not in faces]
    if reading == TOTALS:
        rivals += [plan for plan in singles if plan.columns[0] not in faces]
    return plans + list(dict.fromkeys(rivals))


def _side_by_side(plan: Plan, dice: list[int]) -> bool:
    return dice.index(plan.columns[1]) - dice.index(plan.columns[0]) == 1


def _all_together(table: Table, kinds: dict[int, list[str]], reading: str | None) -> list[Plan]:
    alike = len(kinds) > 1 and set.intersection(*map(set, kinds.values()))
    return _as_list(table, tuple(kinds), reading) if alike else []


def _bare_list(table: Table, survey: _Survey, reading: str | None) -> list[Plan]:
    """Many rolls on a line: no header, columns that are alike, and wide or ragged lines."""
    if table.titles or len(survey.numeric) < 2:
        return []
    first, filled = survey.numeric[0], survey.filled
    rest = tuple(c for c in filled if c > first and (c in survey.numeric or len(filled[c]) == 1))
    if table.height <= 2 or not numbers_rows(filled[first]):
        return _list_in(table, filled, (first, *rest), reading)
    numbered = _list_in(table, filled, rest, reading)
    may_be_rolls = numbered and table.height <= 4 and numbered[0].cells == ONE_DIE
    return numbered + (_list_in(table, filled, (first, *rest), reading) if may_be_rolls else [])


def _list_in(
    table: Table, filled: dict[int, Codes], columns: tuple[int, ...], reading: str | None
) -> list[Plan]:
    width, ragged = _line_lengths(table, columns)
    plans = _as_list(table, columns, reading)
    is_list = all(ragged or width >= LIST_WIDTH[plan.cells] for plan in plans)
    alike = any(all(_belongs(filled[c], plan.cells) for c in columns) for plan in plans)
    return plans if is_list and alike else []


def _line_lengths(table: Table, columns: tuple[int, ...]) -> tuple[int, bool]:
    """The usual number of cells on a line, and whether it varies more than a table's does."""
    widths = table.per_row(pooled_cells(table, columns))
    widths = widths[widths > 0]
    width = typical(widths, widths)
    # Among lines of two, a line of one is a roll with a die missing.
    differing = widths[:-1] > width if width == 2 else widths[:-1] != width
    stops_short = width > 2 and widths[-1] < width and table.height < LONG_RUN
    return width, bool(stops_short or differing.sum() > max(1, len(widths) / 5))


def _belongs(codes: Codes, kind: str) -> bool:
    """Whether a column is like the rest of a list, as far as its length lets one tell."""
    if len(codes) < LONG_RUN:
        return len(codes) < 4 or fits(codes, kind, told=True) or fits(codes[2:], kind, told=True)
    return fits(codes, kind, told=True) and not (kind == TOTALS and is_face(codes).all())
