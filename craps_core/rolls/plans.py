"""Finds the ways in which a table could hold rolls. One plan is an answer, more are a question."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from craps_core.rolls.cells import Codes, Mask, is_face, is_pair, is_value, split_pairs
from craps_core.rolls.log import ONE_DIE, TOTALS, TWO_DICE
from craps_core.rolls.table import MAX_COLUMNS, Table, typical
from craps_core.rolls.values import LONG_RUN, counts_up, fits, is_grouped, readings_of

SAMPLE_ROWS = 300
MAX_DICE_COLUMNS = 12
LIST_WIDTH = {ONE_DIE: 5, TOTALS: 3, TWO_DICE: 2}  # From here on, bare columns are one list.


@dataclass(frozen=True)
class Plan:
    """Where the rolls are, and what they are."""

    reading: str
    columns: tuple[int, ...]  # Empty for every column of a very wide list.
    cells: str  # What each cell holds: a face (one die), a pair (two dice) or a total.
    pooled: bool = False  # The cells form one list, rather than a roll a row.
    check: int | None = None  # A column of sums.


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
    is_label = 2 * is_value(first).sum() < len(first) or (len(first) > 3 and counts_up(first))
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
    sums = _Sums(table)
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


def _in_columns(table: Table, reading: str | None) -> list[Plan]:
    filled = {column: table.filled(column) for column in table.filled_columns()}
    numeric = [c for c, codes in filled.items() if 2 * is_value(codes).sum() >= len(codes)]
    numbering = [c for c in numeric if counts_up(filled[c])] if len(numeric) > 1 else []
    if numbering == numeric:
        numbering = numbering[:1]
    others = [column for column in numeric if column not in numbering]
    kinds = _candidates({column: filled[column] for column in others}, reading)
    faces = [column for column in kinds if fits(filled[column], ONE_DIE, told=bool(reading))]
    doubtful = [column for column in numbering if is_face(filled[column]).all()]
    sums = _Sums(table)
    if confirmed := sums.confirmed(sorted(faces + doubtful), kinds):
        return confirmed
    if listed := _bare_list(table, filled, numeric, numbering, reading):
        return listed
    singles = [Plan(kind, (column,), kind) for column in kinds for kind in kinds[column]]
    if len(faces) == 1 and len(kinds) == 1:  # In a short file, 1, 2, 3 may be the other die.
        rivals = [tuple(sorted((column, faces[0]))) for column in doubtful]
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
    table: Table, faces: list[int], singles: list[Plan], sums: "_Sums", reading: str | None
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
    if len(lively) < 2:
        rivals += [p for p in singles if p.columns[0] in lively or p.columns[0] not in faces]
    if reading == TOTALS:
        rivals += [plan for plan in singles if plan.columns[0] not in faces]
    return plans + list(dict.fromkeys(rivals))


def _side_by_side(plan: Plan, dice: list[int]) -> bool:
    return dice.index(plan.columns[1]) - dice.index(plan.columns[0]) == 1


def _all_together(table: Table, kinds: dict[int, list[str]], reading: str | None) -> list[Plan]:
    alike = len(kinds) > 1 and set.intersection(*map(set, kinds.values()))
    return _as_list(table, tuple(kinds), reading) if alike else []


def _bare_list(
    table: Table,
    filled: dict[int, Codes],
    numeric: list[int],
    numbering: list[int],
    reading: str | None,
) -> list[Plan]:
    """Many rolls on a line: no header, columns that are alike, and wide or ragged lines."""
    if table.titles or len(numeric) < 2:
        return []
    first = numeric[0]
    is_index = first in numbering and filled[first][0] <= 1 and table.height > 2
    columns = tuple(c for c in filled if c > first or (c == first and not is_index))
    columns = tuple(c for c in columns if c in numeric or 2 * len(filled[c]) < table.height + 2)
    widths = table.per_row(pooled_cells(table, columns) & is_value(table.code))
    widths = widths[widths > 0]
    width = typical(widths, widths)
    ragged = (widths[:-1] != width).sum() > max(1, len(widths) / 5)
    return [
        plan
        for plan in _as_list(table, columns, reading)
        if (ragged or width >= LIST_WIDTH[plan.cells])
        and all(_belongs(filled[column], plan.cells) for column in columns)
    ]


def _belongs(codes: Codes, kind: str) -> bool:
    """Whether a column is like the rest of a list, as far as its length lets one tell."""
    if len(codes) < LONG_RUN:
        return len(codes) < 4 or fits(codes, kind, told=True) or fits(codes[2:], kind, told=True)
    return fits(codes, kind, told=True) and not (kind == TOTALS and is_face(codes).all())


class _Sums:
    """Compares columns on the first rows of a table."""

    def __init__(self, table: Table) -> None:
        top = table.between(0, SAMPLE_ROWS)
        self.top = top
        self.columns = {column: top.cells(column) for column in top.filled_columns()}

    def checked(self, plan: Plan) -> Plan:
        """The plan with the column that is the sum of its dice in most rows, if there is one."""
        if plan.reading != TWO_DICE:
            return plan
        first, second = self._dice(plan)
        thrown = is_face(first) & is_face(second)
        for column, codes in self.columns.items():
            compared = thrown & (codes >= 0)
            agreeing = (compared & (codes == first + second)).sum()
            if 2 * agreeing > max(compared.sum(), thrown.sum() / 4):
                return replace(plan, check=column)
        return plan

    def confirmed(self, faces: list[int], kinds: dict[int, list[str]]) -> list[Plan]:
        """The plans that a sum column bears out."""
        twos = combinations(faces[:MAX_DICE_COLUMNS], 2)
        dice = [p for two in twos if (p := self.checked(Plan(TWO_DICE, two, ONE_DIE))).check]
        pairs = [self.checked(Plan(TWO_DICE, (c,), TWO_DICE)) for c in kinds]
        plans = dice + [p for p in pairs if p.check and p.check not in {d.check for d in dice}]
        # Among many columns and few rows, some add up by chance.
        by_chance = len(faces) > 3 and self.top.height < 2 * len(faces) and not self.top.titles
        by_chance |= len(kinds) > 4 and self.top.height < LONG_RUN and not self.top.titles
        return [] if by_chance else plans

    def same_dice(self, pairs: Plan, dice: Plan) -> bool:
        written = is_pair(self.top.cells(pairs.columns[0]))
        same = np.sort(self._dice(pairs), axis=0) == np.sort(self._dice(dice), axis=0)
        return bool(2 * same.all(axis=0).sum() > written.sum())

    def _dice(self, plan: Plan) -> tuple[Codes, Codes]:
        cells = [self.top.cells(column) for column in plan.columns]
        return split_pairs(cells[0]) if plan.cells == TWO_DICE else (cells[0], cells[1])
