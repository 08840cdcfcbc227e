"""Recognises rolls in order: in one column or two, along named lines, or in a list."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from craps_core.rolls import scores
from craps_core.rolls.cells import PAIR_DATE
from craps_core.rolls.gathering import Rolls, from_digits, gathered
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.lists import pooled, wrapped_list
from craps_core.rolls.log import ONE_DIE, READINGS, TOTALS, TWO_DICE
from craps_core.rolls.ranking import Candidate
from craps_core.rolls.scores import DOUBTFUL, FITS, MISFIT, NAMED, PROVEN, RULED_OUT
from craps_core.rolls.sums import sums_of
from craps_core.rolls.table import Column, DataTable, Request
from craps_core.rolls.values import KINDS, count, is_roll
from craps_core.rolls.words import Role

MOST_DICE = 12
STRAY_DIGITS = 0.02
SAMPLE_CELLS = 30_000

Weighed = Iterator[tuple[Rolls, int]]


def rolls(request: Request) -> Iterator[Candidate]:
    table = request.table
    pool, sideways = None if request.chosen else wrapped_list(table), [*_sideways(request)]
    found = sideways or [*_in_rows(request, table, request.chosen or _full(table))]
    if pool:  # Unless they are named lines, it takes sums to show that a list's columns are dice.
        found = [*_in_a_list(request, pool, FITS), *(sideways or (f for f in found if f[0].sums))]
    elif not sideways:
        found += _in_several_columns(request)
    against = RULED_OUT if scores.is_titled_as_tally(table) and not request.chosen else 0
    for each, score in found:
        reading, told = TWO_DICE if len(each.dice) == 2 else each.kind, request.reading
        # On request, two dice are taken singly or added up, and single faces are paired up.
        if told in KINDS and TWO_DICE in (reading, told) and reading not in (told, TOTALS):
            reading, score = told, score - 1
        together = " together" if len(each.numbers) > len(each.dice) else ""
        yield Candidate(
            reading=reading,
            score=score + against,
            read=partial(gathered, each, reading),
            columns=() if each.table.across or each.dice == (pool,) else each.numbers,
            label=f"{each.table.name(each.numbers)}{together}, as {READINGS[reading].lower()}",
            is_suspect=any(map(scores.is_spoiled, each.dice)),
        )


def run_together(request: Request) -> Iterator[Candidate]:
    """Digits with nothing between them, such as 634554."""
    table = request.table
    cells = table.body[table.body.are_filled][:SAMPLE_CELLS]
    if 2 * count(cells.codes >= 100) > len(cells) and not 0 < len(request.chosen) < table.width:
        digits, doubt = "".join(cells.texts), "These digits have nothing between them."
        for kind in KINDS:
            wrong = re.sub("1[0-2]|[2-9]+" if kind == TOTALS else "[1-6]+", "", digits)
            if len(wrong) <= STRAY_DIGITS * len(digits):
                check_rolls(len(digits) // 2)
                yield Candidate(kind, FITS + NAMED, partial(from_digits, table, kind), doubt=doubt)


def _full(table: DataTable) -> list[Column]:
    """Sparse columns, such as a summary at the side, hold no rolls."""
    numeric = [c for c in table.columns if c.is_numeric or (c.codes == PAIR_DATE).all()]
    enough = max((len(c.codes) / (2 if c.kinds else 10) for c in numeric), default=0)
    return [column for column in numeric if len(column.codes) >= enough]


def _kinds(request: Request, column: Column) -> list[str]:
    """The user's word is final. With a reading but no columns, half of the values must fit."""
    enough = 1 if request.chosen else len(column.codes) / 2
    told = {request.reading, ONE_DIE} if request.reading in KINDS else ()
    forced = [k for k in KINDS if k in told and count(is_roll(column.codes, k)) >= enough]
    return [*dict.fromkeys(column.loose_kinds + forced)]


def _in_rows(request: Request, table: DataTable, columns: list[Column]) -> Weighed:
    """Every two columns as dice, and every column alone. Others may hold their sums."""
    # The titles and patterns of chosen columns count for nothing.
    among = {c: [c] if request.chosen else columns for c in columns}
    dice = {c: scores.as_a_die(c, among[c]) for c in columns}
    faces = [c for c in columns if dice[c] > MISFIT or ONE_DIE in _kinds(request, c)][:MOST_DICE]
    found: list[tuple[tuple[Column, ...], str, int]] = [
        ((first, second), ONE_DIE, dice[first] + dice[second] - (len(faces) > 4 and to > at + 1))
        for (at, first), (to, second) in combinations(enumerate(faces), 2)
        if ONE_DIE in _kinds(request, first) + _kinds(request, second)
    ]
    # Labels often look like faces, and seldom like pairs or totals, which therefore come first.
    for column in sorted(columns, key=faces.__contains__):
        found += [
            ((column,), k, scores.alone(column, k, among[column])) for k in _kinds(request, column)
        ]
    numeric = [column for column in table.columns if column.is_numeric]
    plain = [c for c in columns if c.kinds and scores.alone(c, c.kinds[0], columns) >= FITS]
    for used, kind, score in found:
        is_pair = len(used) == 2 or kind == TWO_DICE
        sums = sums_of(used, numeric, titled=bool(table.titles)) if is_pair else []
        if set(request.chosen) <= {*used, *sums}:
            score = max(score, DOUBTFUL) // FITS + PROVEN if sums else score
            rivals = [c for c in plain if c not in (*used, *sums) and score < FITS + NAMED]
            yield Rolls(table, used, kind, sums, rivals, bool(request.chosen)), score


def _sideways(request: Request) -> Weighed:
    """A few named lines of one length. Lines cannot be chosen, so none may be passed over."""
    table = request.turned
    if not table or request.chosen or request.table.titles:
        return
    lines = [line for line in table.columns if line.is_numeric and line.number in table.titles]
    is_even = all(len(line.codes) >= 0.9 * len(table.body) for line in lines)
    if is_even and max(2, len(request.table.body)) <= len(lines) <= 4:
        for each, score in _in_rows(request, table, [c for c in lines if c.role != Role.SERIES]):
            rest = [line for line in lines if line not in (*each.dice, *each.sums)]
            score -= FITS * (len(each.dice) - 1)  # Two people's lines are as likely one list.
            is_long = len(table.body) >= 5 or each.sums
            if score >= FITS and is_long and all(line.is_index or not line.kinds for line in rest):
                yield each, score


def _in_several_columns(request: Request) -> Weighed:
    """One more choice in a question, unless the user has asked for it."""
    table, columns = request.table, _full(request.table)
    for kind in KINDS:
        alike = request.chosen or [c for c in columns if scores.alone(c, kind, columns) >= FITS]
        if len(alike) >= (3 if kind == ONE_DIE and not request.chosen else 2):
            is_told = request.reading == kind == ONE_DIE and not table.titles
            pool = pooled(table, [column.number for column in alike])
            yield from _in_a_list(request, pool, 2 * FITS if is_told else DOUBTFUL + 1)


def _in_a_list(request: Request, pool: Column, score: int) -> Weighed:
    for kind in _kinds(request, pool):
        otherwise = DOUBTFUL if kind in pool.loose_kinds else 3 * MISFIT  # After forced columns.
        yield Rolls(request.table, (pool,), kind), score if kind in pool.kinds else otherwise
