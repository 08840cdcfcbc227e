"""Recognises rolls in order: in one column or two, along named lines, or in a list."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from craps_core.rolls import scores
from craps_core.rolls.gathering import Rolls, from_digits, gathered
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.lists import pooled, wrapped_list
from craps_core.rolls.log import ONE_DIE, READINGS, TOTALS
from craps_core.rolls.ranking import Candidate
from craps_core.rolls.scores import DOUBTFUL, FITS, MISFIT, NAMED, PROVEN, RULED_OUT
from craps_core.rolls.sums import sums_of
from craps_core.rolls.table import Column, DataTable, Search
from craps_core.rolls.values import KINDS, SHORT_RUN, is_roll
from craps_core.rolls.words import Sense
from craps_core.tabular.cells import PAIR_DATE
from craps_core.tabular.grid import count

MOST_DICE = 12
STRAY_DIGITS = 0.02
SAMPLE_CELLS = 30_000

Weighed = Iterator[tuple[Rolls, int]]


def rolls(search: Search) -> Iterator[Candidate]:
    table = search.table
    pool, sideways = None if search.chosen else wrapped_list(table), [*_sideways(search)]
    found = sideways or [*_in_rows(search, table, search.chosen or _full(table))]
    if pool:  # Unless they are named lines, it takes sums to show that a list's columns are dice.
        found = [*_in_a_list(search, pool, FITS), *(sideways or (f for f in found if f[0].sums))]
    elif not sideways:
        found += _in_several_columns(search)
    for each, score in [*found, *_by_name(found)]:
        yield _candidate(search, each, score, is_placed=each.dice != (pool,))


def _candidate(search: Search, rolls: Rolls, score: int, *, is_placed: bool) -> Candidate:
    reading = rolls.reading_if_told(search.reading)
    is_tally = scores.is_titled_as_tally(search.table) and not search.chosen
    is_pooled = len(rolls.numbers) > len(rolls.dice)
    place = rolls.table.name(rolls.numbers)
    place = f"all these columns: {place.removeprefix('columns ')}" if is_pooled else place
    place = "the lines named as dice" if rolls.by_rows else place
    return Candidate(
        reading=reading,
        score=score - (reading != rolls.reading_if_told(None)) + RULED_OUT * is_tally,
        read=partial(gathered, rolls, reading),
        columns=rolls.numbers if is_placed and not rolls.table.across else (),
        label=f"{place}, as {READINGS[reading].lower()}",
        is_pooled=is_pooled,
        is_suspect=any(map(scores.is_spoiled, rolls.dice)),
    )


def _by_name(found: list[tuple[Rolls, int]]) -> Weighed:
    """Faces that stand beside or beneath the names of two dice are two dice."""
    for rolls, score in found:
        if rolls.reading == ONE_DIE and not (rolls.is_chosen or rolls.table.across):
            cells = rolls.dice[0].cells
            cells = cells[cells.are_filled & (cells.codes != Sense.DIE)]
            names = rolls.table.dice_named[cells.at // cells.grid.width]
            if names.all() and len(both := dict.fromkeys(names.tolist())) == 2:
                dice = tuple(Column(cells[names == name], ()) for name in both)
                yield replace(rolls, dice=dice, by_rows=True), score + (score >= FITS)


def run_together(search: Search) -> Iterator[Candidate]:
    """Digits with nothing between them, such as 634554."""
    table = search.table
    cells = table.body[table.body.are_filled][:SAMPLE_CELLS]
    if 2 * count(cells.codes >= 100) > len(cells) and not 0 < len(search.chosen) < table.width:
        digits, doubt = "".join(cells.texts), "These digits have nothing between them."
        for kind in KINDS:
            wrong = re.sub("1[0-2]|[2-9]+" if kind == TOTALS else "[1-6]+", "", digits)
            if len(wrong) <= STRAY_DIGITS * len(digits):
                check_rolls(len(digits) // 2)
                yield Candidate(kind, NAMED, partial(from_digits, table, kind), doubt=doubt)


def _full(table: DataTable) -> list[Column]:
    """Sparse columns, such as a summary at the side, hold no rolls."""
    numeric = [c for c in table.columns if c.is_numeric or (c.codes == PAIR_DATE).all()]
    enough = max((len(c.codes) / (2 if c.kinds else 10) for c in numeric), default=0)
    return [column for column in numeric if len(column.codes) >= enough]


def _kinds(search: Search, column: Column) -> list[str]:
    """The user's word is final. With a reading but no columns, half of the values must fit."""
    enough = 1 if search.chosen else len(column.codes) / 2
    told = {search.reading, ONE_DIE} if search.reading in KINDS else ()
    forced = [k for k in KINDS if k in told and count(is_roll(column.codes, k)) >= enough]
    return [*dict.fromkeys(column.loose_kinds + forced)]


def _in_rows(search: Search, table: DataTable, columns: list[Column]) -> Weighed:
    """Every two columns as dice, and every column alone. Others may hold their sums."""
    numeric = [column for column in table.columns if column.is_numeric]
    for used, kind, score in _choices(search, columns):
        sums = sums_of(used, kind, numeric, titled=table.is_titled)
        if set(search.chosen) <= {*used, *sums}:
            score = max(score, DOUBTFUL) // FITS + PROVEN if sums else score
            yield Rolls(table, used, kind, sums, is_chosen=bool(search.chosen)), score


def _choices(
    search: Search, columns: list[Column]
) -> Iterator[tuple[tuple[Column, ...], str, int]]:
    def among(column: Column) -> list[Column]:
        """The titles and patterns of chosen columns count for nothing."""
        return [column] if search.chosen else columns

    dice = {c: scores.as_a_die(c, among(c)) for c in columns}
    faces = [c for c in columns if dice[c] > MISFIT or ONE_DIE in _kinds(search, c)][:MOST_DICE]
    for first, second, are_apart in _twos(search, faces):
        yield (first, second), ONE_DIE, dice[first] + dice[second] - are_apart
    # Labels often look like faces, and seldom like pairs or totals, which therefore come first.
    for column in sorted(columns, key=faces.__contains__):
        for kind in _kinds(search, column):
            yield (column,), kind, scores.alone(column, kind, among(column))


def _twos(search: Search, faces: list[Column]) -> Iterator[tuple[Column, Column, bool]]:
    """Every two columns of faces, and whether they stand apart among many."""
    for (at, first), (to, second) in combinations(enumerate(faces), 2):
        if ONE_DIE in _kinds(search, first) + _kinds(search, second):
            yield first, second, len(faces) > 4 and to > at + 1


def _sideways(search: Search) -> Weighed:
    """A few named lines of one length. No line may be passed over."""
    if not (table := search.turned) or not (lines := _named_lines(search, table)):
        return
    for each, score in _in_rows(search, table, [c for c in lines if c.sense != Sense.SERIES]):
        rest = {*lines} - {*each.dice, *each.sums}
        score -= FITS * (len(each.dice) - 1)  # Two people's lines are as likely one list.
        is_long = len(table.body) >= 5 or each.sums
        if score >= FITS and is_long and not any(map(_could_be_rolls, rest)):
            yield each, score


def _could_be_rolls(line: Column) -> bool:
    return bool(line.kinds) and not line.is_index


def _named_lines(search: Search, turned: DataTable) -> list[Column]:
    lines = [line for line in turned.columns if line.is_numeric and line.number in turned.titles]
    is_even = all(len(line.codes) >= 0.9 * len(turned.body) for line in lines)
    is_few = max(2, len(search.table.body)) <= len(lines) <= 4
    return lines * all((is_even, is_few, not search.table.is_titled, not search.chosen))


def _in_several_columns(search: Search) -> Weighed:
    """Columns of one kind as one list, as when each student has a column."""
    table, full = search.table, _full(search.table)
    columns = [c for c in table.columns if c in full or len(c.codes) >= SHORT_RUN]
    for kind in KINDS:
        alike = search.chosen or _alike(columns, kind)
        if len(alike) >= 2 + (kind == ONE_DIE and not search.chosen):
            pool = pooled(table, [column.number for column in alike])
            yield from _in_a_list(search, pool, scores.as_one_list(search, pool, kind))


def _alike(columns: list[Column], kind: str) -> list[Column]:
    numeric = [column for column in columns if column.is_numeric]
    return [column for column in numeric if scores.alone(column, kind, numeric) >= FITS]


def _in_a_list(search: Search, pool: Column, score: int) -> Weighed:
    are_paired = scores.names_dice_by_turns(search.table, pool)
    for kind in _kinds(search, pool):
        otherwise = DOUBTFUL if kind in pool.loose_kinds else 3 * MISFIT  # After forced columns.
        yield (
            Rolls(search.table, (pool,), kind, (), are_paired, bool(search.chosen)),
            score if kind in pool.kinds else otherwise,
        )
