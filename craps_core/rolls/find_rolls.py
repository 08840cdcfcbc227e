"""Recognises rolls in order: in columns, along named lines, in a list, or run together."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from craps_core.rolls.cells import FITS, Codes, count, is_face, split_pairs
from craps_core.rolls.columns import LONG_RUN, TYPO_SHARE, Column, Request, fits, kinds_of
from craps_core.rolls.gathering import from_columns, from_digits, from_list
from craps_core.rolls.grid import Grid, where
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.log import ONE_DIE, READINGS, TOTALS, TWO_DICE
from craps_core.rolls.ranking import Candidate, Evidence, cell_set
from craps_core.rolls.words import OF_ROLLS, Role

MOST_DICE = 12
SAMPLE_ROWS = 300
BEYOND_CHANCE = 6  # Among many columns and fewer rows than this, some add up by luck.
SHORT_TALLY = 20

_NOT_ROLLS = {Role.WINS, Role.SUMMARY, Role.SEVENS, Role.KIND, Role.OTHER_SIDED, Role.LABEL}
_NAMES = {Role.TOTAL: TOTALS, Role.FACE: ONE_DIE}


def in_columns(request: Request) -> Iterator[Candidate]:
    """A roll in each row. Where the columns only wrap a list, it takes sums to show that."""
    if request.wrapped is not None and len(request.columns) > BEYOND_CHANCE:
        return
    for each in _in_rows(request, request.full_columns, request.columns):
        if each.evidence == Evidence.PROVEN or request.wrapped is None:
            yield each


def along_lines(request: Request) -> Iterator[Candidate]:
    """A sideways table: a few named lines of one length, with a roll in each column."""
    lines = [line for line in request.lines if line.is_numeric and line.title]
    lengths = [len(line.cells) for line in lines if len(line.cells) >= 5]
    if request.chosen or request.grid.titles or not 2 <= len(lengths) == len(lines) <= 4:
        return
    if min(lengths) >= (1 - TYPO_SHARE) * max(lengths) and len(lines) >= request.grid.height:
        lines = [replace(c, role=Role.LABEL) if c.role == Role.SERIES else c for c in lines]
        rolls = [c.cells[FITS[c.kinds[0]](c.codes)] for c in lines if c.kinds]
        for each in _in_rows(request, lines, lines):
            # Lines cannot be chosen, so none that holds rolls may be passed over.
            if each.evidence >= Evidence.PLAIN and each.covers(cell_set(request.grid, *rolls)):
                yield replace(each, columns=())


def in_a_list(request: Request) -> Iterator[Candidate]:
    """Many rolls on a line, or several columns of one kind taken together."""
    grid, wrapped = request.grid, request.wrapped
    usable = [c for c in request.full_columns if not c.is_label and c.role not in _NOT_ROLLS]
    for kind in FITS:
        alike = request.chosen or [column for column in usable if kind in column.kinds]
        if wrapped is not None:
            cells, alike, evidence = wrapped, [], Evidence.PLAIN
        elif len(alike) >= (3 if kind == ONE_DIE and not request.chosen else 2):
            cells = np.sort(np.concatenate([column.cells for column in alike]))
            is_told = request.reading == kind == ONE_DIE and not grid.titles
            is_plain = is_told or (grid.height == 1 and len(alike) > 2)
            evidence = Evidence.PLAIN if is_plain else Evidence.POSSIBLE
        else:
            continue
        codes = grid.code[cells]
        if kind in (strict := kinds_of(codes)):
            yield _pooled(request, alike, cells, kind, evidence)
        elif not strict and kind in kinds_of(codes, loosely=True):
            yield _pooled(request, alike, cells, kind, Evidence.WEAK)
        elif _is_forced(request, codes, kind):
            yield _pooled(request, alike, cells, kind, Evidence.FORCED)


def run_together(request: Request) -> Iterator[Candidate]:
    """Digits with nothing between them, such as 634554."""
    grid, cells = request.grid, where(request.grid.in_body)
    if 2 * count(grid.code[cells] >= 100) <= len(cells) or 0 < len(request.chosen) < grid.width:
        return
    digits = "".join(map(grid.text, cells[cells < len(grid.opening)].tolist()))
    allowed = len(digits) * TYPO_SHARE / 5
    single = digits.replace("10", "").replace("11", "").replace("12", "")
    readings = [ONE_DIE, TWO_DICE] * (len(digits) - sum(map(digits.count, "123456")) <= allowed)
    readings += [TOTALS] * (len(single) - sum(map(single.count, "23456789")) <= allowed)
    for reading in readings:
        check_rolls(len(digits) // 2)
        read, doubt = partial(from_digits, grid, reading), "These digits have nothing between them."
        yield Candidate(reading, Evidence.PLAIN, cell_set(grid, cells), (), read, doubt=doubt)


def _in_rows(request: Request, columns: list[Column], beside: list[Column]) -> Iterator[Candidate]:
    """Every two columns as dice, and every column alone. `beside` may hold sums and labels."""
    # A short run that rises from 3 or so is as likely the outcomes of a tally as an index.
    labels = [c.cells for c in beside if c.is_label and (c.codes[0] <= 1 or len(c.codes) > 11)]
    labelling = cell_set(request.grid, *labels)
    totals = {column: _totals(column) for column in beside if column.is_numeric}
    for dice, kind, evidence in _possible_dice(request, columns):
        is_pair = len(dice) == 2 or kind == TWO_DICE
        sums, is_firm = _sums(dice, totals) if is_pair else ([], False)
        if not set(request.chosen) <= {*dice, *sums}:
            continue
        reading = TWO_DICE if is_pair else kind
        if is_pair and request.reading in FITS and (request.chosen or not dice[0].is_label):
            reading = request.reading  # Two dice can be taken singly or added up.
        check = next((column for column in sums if column.kinds != [TWO_DICE]), None)
        evidence = Evidence.PROVEN if is_firm else evidence
        rivals = [c for c in columns if c.kinds and not c.is_label and c not in (*dice, *sums)]
        rivals = [c for c in rivals if c.role not in _NOT_ROLLS and evidence < Evidence.NAMED]
        cells = [die.cells[FITS[kind](die.codes)] for die in dice]
        cells = cells if is_pair else [_fitting(request.grid, dice[0].cells, kind)]
        explains = labelling | cell_set(request.grid, *cells, *(column.cells for column in sums))
        numbers = tuple(column.number for column in dice)
        read = partial(from_columns, dice, kind, reading, check, rivals)
        label = f"{request.grid.name(numbers)}, as {READINGS[reading].lower()}"
        yield Candidate(reading, evidence, explains, numbers, read, label)
        if reading == ONE_DIE and request.reading == TWO_DICE and not dice[0].across:
            yield _pooled(request, list(dice), dice[0].cells, kind, min(evidence, Evidence.WEAK))


def _possible_dice(
    request: Request, columns: list[Column]
) -> Iterator[tuple[tuple[Column, ...], str, Evidence]]:
    faces = [c for c in columns if c.may_be_faces or _is_forced(request, c.codes, ONE_DIE)]
    has_dice = False
    for (at, first), (to, second) in combinations(enumerate(faces[:MOST_DICE]), 2):
        is_near = len(faces) <= 4 or to == at + 1
        evidence = _as_two_dice(request, first, second) if is_near else Evidence.FORCED
        has_dice |= evidence >= Evidence.PLAIN and not (first.is_label or second.is_label)
        yield (first, second), ONE_DIE, evidence
    # Labels often look like faces, and seldom like pairs or totals, which therefore come first.
    for column in sorted(columns, key=lambda column: column.may_be_faces):
        for kind in FITS:
            if (alone := _alone(request, column, kind, columns)) is not None:
                gives_way = has_dice and kind != TWO_DICE and alone == Evidence.PLAIN
                yield (column,), kind, Evidence.POSSIBLE if gives_way else alone


def _as_two_dice(request: Request, first: Column, second: Column) -> Evidence:
    two, roles = (first, second), {first.role, second.role}
    if not (first.may_be_faces and second.may_be_faces):
        return Evidence.FORCED
    if request.chosen:
        return Evidence.PLAIN
    if roles == {Role.DIE} or (first.title == second.title and roles <= {Role.FACE, Role.ROLL}):
        return Evidence.NAMED
    counters = [column for column in two if column.numbers_rows]
    if roles & _NOT_ROLLS or any(c.role == Role.THROW or c.codes.max() > 6 for c in counters):
        return Evidence.FORCED
    if not all(fits(column.codes, ONE_DIE) for column in two):
        return Evidence.WEAK
    return Evidence.POSSIBLE if len(roles) > 1 and Role.THROW in roles else Evidence.PLAIN


def _alone(request: Request, column: Column, kind: str, columns: list[Column]) -> Evidence | None:
    """How much speaks for one column holding whole rolls of this kind."""
    named, others = _NAMES.get(column.role), [other for other in columns if other is not column]
    kinds = column.kinds or kinds_of(column.codes, loosely=True)
    is_kind = kind == named if named in kinds else kind in kinds
    if request.chosen and is_kind:
        return Evidence.PLAIN
    if column.numbers_rows and not request.chosen:
        return None
    if not is_kind or _is_ruled_out(request, column):
        return Evidence.FORCED if _is_forced(request, column.codes, kind) else None
    if named == kind or (column.role == Role.ROLL and (others or len(column.cells) > LONG_RUN)):
        return Evidence.PLAIN if column.groups_rows else Evidence.NAMED
    may_be_counts = column.role == Role.COUNT and others and len(column.cells) <= SHORT_TALLY
    is_doubtful = column.is_label or may_be_counts or any(map(_is_spoiled, others))
    return Evidence.WEAK if is_doubtful or not column.kinds else Evidence.PLAIN


def _is_ruled_out(request: Request, column: Column) -> bool:
    """By its own title, or by titles such as "face" and "count", which belong to a tally."""
    roles = {c.role for c in request.columns if not c.numbers_rows or c.role in _NAMES}
    is_tally = Role.COUNT in roles and not roles.isdisjoint(_NAMES)
    if len(column.cells) <= SHORT_TALLY and (is_tally or Role.SEVENS in roles):
        return True
    if column.role == Role.COUNT:
        return is_tally
    return column.role in _NOT_ROLLS and request.grid.width > 1


def _is_spoiled(column: Column) -> bool:
    """Whether a column seems meant for rolls but holds none, which casts doubt on the others."""
    is_meant = column.role in OF_ROLLS or 2 * count(is_face(column.codes)) > len(column.codes)
    return is_meant and not (column.kinds or column.is_label or column.role in _NOT_ROLLS)


def _is_forced(request: Request, codes: Codes, kind: str) -> bool:
    """The user's word is final. With a reading but no columns, half of the values must fit."""
    enough = 1 if request.chosen else len(codes) / 2
    is_wanted = request.reading == kind or (request.reading in FITS and kind == ONE_DIE)
    return is_wanted and count(FITS[kind](codes)) >= enough


def _totals(*dice: Column) -> Codes:
    """What the first rows add up to: two columns of faces, one of pairs, or one of totals."""
    codes = [die.spread(SAMPLE_ROWS) for die in dice]
    if len(dice) == 1 and dice[0].kinds != [TWO_DICE]:
        return codes[0]
    first, second = codes if len(dice) == 2 else split_pairs(codes[0])
    return np.where(is_face(first) & is_face(second), first + second, -1)


def _sums(dice: tuple[Column, ...], totals: dict[Column, Codes]) -> tuple[list[Column], bool]:
    """The columns that agree with the dice in most rows, and whether luck is ruled out."""
    thrown, sums, is_firm = _totals(*dice), [], False
    luck = 2 if dice[0].title else len(totals) - 1
    luck = max(luck + any(die.numbers_rows for die in dice), min(BEYOND_CHANCE, len(dice[0].cells)))
    for column, codes in totals.items():
        agreeing, compared = count((codes == thrown) & (thrown > 0)), (codes >= 0) & (thrown > 0)
        if column not in dice and 2 * agreeing > max(count(compared), count(thrown > 0) / 4):
            sums.append(column)
            is_firm |= agreeing >= luck
    return sums, is_firm


def _fitting(grid: Grid, cells: Codes, kind: str) -> Codes:
    """The cells of this kind. Where the values allow two kinds, neither is to explain more."""
    codes = grid.code[cells]
    kinds = kinds_of(codes)
    masks = [FITS[each](codes) for each in (kinds if kind in kinds else [kind])]
    fitting: Codes = cells[np.logical_or.reduce(masks)]
    return fitting


def _pooled(
    request: Request, columns: list[Column], cells: Codes, kind: str, evidence: Evidence
) -> Candidate:
    grid, numbers, told = request.grid, tuple(c.number for c in columns), request.reading
    # On request, faces are paired up, and pairs are taken singly or added up.
    reading = told if told in FITS and kind != TOTALS and TWO_DICE in (kind, told) else kind
    numbering = [column.cells for column in request.columns if column.numbers_rows]
    explains = cell_set(grid, _fitting(grid, cells, kind), *numbering)
    read = partial(from_list, grid, cells, kind, reading, numbers)
    label = f"{grid.name(numbers)} together, as {READINGS[reading].lower()}"
    return Candidate(reading, evidence, explains, numbers, read, label)
