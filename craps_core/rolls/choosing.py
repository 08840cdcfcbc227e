"""Weighs the readings of one table against each other: reads it, asks, or refuses."""

from dataclasses import replace

from craps_core.errors import InputError
from craps_core.rolls.cells import is_face, is_value
from craps_core.rolls.collecting import collect
from craps_core.rolls.counting import count
from craps_core.rolls.log import (
    FACE_TALLY,
    READINGS,
    TWO_DICE,
    RollLog,
    ask_columns,
    ask_reading,
)
from craps_core.rolls.plans import find_plans, pooled_cells
from craps_core.rolls.refusals import has_pairs_as_dates, refusal
from craps_core.rolls.reports import describe
from craps_core.rolls.reshaping import pulled_apart, run_together_readings, turned_upright
from craps_core.rolls.source import Source
from craps_core.rolls.sums import Plan
from craps_core.rolls.table import Table, body, scan
from craps_core.rolls.tallies import COUNT_TITLE, MAX_ROWS, OUTCOMES, Tally, find_tallies
from craps_core.rolls.values import FITS, counts_up, numbers_rows, readings_of

MAX_CHOICES = 12


def read_source(source: Source, reading: str | None, columns: tuple[int, ...]) -> RollLog:
    if reading == "sevens":
        raise InputError("This cannot be read as a count of sevens.")
    whole = scan(source)
    table = body(whole)
    _check_columns(table, columns)
    tallies = [] if reading in FITS else _best(find_tallies(whole, table, columns), reading)
    del whole
    plans = [] if reading in OUTCOMES else _trusted_plans(table, reading, columns)
    runs = [] if plans or reading in OUTCOMES else run_together_readings(table)
    if tallies:
        tallies, plans = _weigh(table, tallies, plans, columns)
    if tallies:
        rivals = [plan.reading for plan in plans] + runs * (tallies[0].labels is None)
        if len(tallies) > 1 or rivals:
            raise ask_reading([tally.reading for tally in tallies] + rivals)
        return count(table, tallies[0], chosen=bool(reading if tallies[0].across else columns))
    if runs:
        return _read_run_together(table, runs, reading)
    if not columns and reading not in OUTCOMES and (sideways := _read_sideways(table, reading)):
        return sideways
    if not plans:
        raise refusal(table, reading, columns)
    return collect(table, _only_plan(table, plans))


def _check_columns(table: Table, columns: tuple[int, ...]) -> None:
    filled = set(table.column[table.column <= max(columns, default=0)].tolist())
    for column in columns:
        if column not in filled:
            raise InputError(
                f"There is nothing in column {column}. Choose from columns 1 to {table.width}."
            )


def _trusted_plans(table: Table, reading: str | None, columns: tuple[int, ...]) -> list[Plan]:
    """The plans, unless the only one takes a lone column from beside the real rolls."""
    plans = find_plans(table, reading, columns)
    if columns or not plans or any(p.pooled or p.columns != plans[0].columns[:1] for p in plans):
        return plans
    (column,) = plans[0].columns
    if counts_up(table.filled(column)) and has_pairs_as_dates(table, ()):
        return []
    holds_counts = table.height <= MAX_ROWS and COUNT_TITLE.search(table.title(column))
    others = (table.filled(other) for other in table.filled_columns() if other != column)
    has_spoiled_die = any(
        is_face(codes).sum() > table.height / 2 and not (counts_up(codes) or readings_of(codes))
        for codes in others
    )
    return [] if (holds_counts or has_spoiled_die) and not reading else plans


def _best(tallies: list[Tally], reading: str | None) -> list[Tally]:
    """The likeliest tally for each reading, dropping those clearly worse than another."""
    tallies = [tally for tally in tallies if reading in (None, tally.reading)]
    top = max(map(_merit, tallies), default=None)
    return list({t.reading: t for t in reversed(tallies) if _merit(t) == top}.values())


def _merit(tally: Tally) -> tuple[bool, bool, int]:
    return tally.is_titled, tally.is_orderly, len(tally.outcomes)


def _weigh(
    table: Table, tallies: list[Tally], plans: list[Plan], columns: tuple[int, ...]
) -> tuple[list[Tally], list[Plan]]:
    """Keeps whichever explains every number. If both do, both are kept for a question."""
    tally = tallies[0]
    flawless = [plan for plan in plans if _is_flawless(table, plan)]
    if tally.is_titled or not plans:
        return tallies, []
    if tally.across:
        return _weigh_across(table, tallies, plans)
    if tally.labels is None:
        numbered = any(counts_up(table.filled(series.number)) for series in tally.counts)
        is_table = len(tally.counts) == 2 and (numbered or plans[0].reading == TWO_DICE)
        return ([], plans) if is_table else (tallies, flawless)
    return _weigh_labelled(table, tallies, plans, columns)


def _weigh_across(
    table: Table, tallies: list[Tally], plans: list[Plan]
) -> tuple[list[Tally], list[Plan]]:
    """The rival is a list of rolls, whose first line would hardly be all of 2 to 12."""
    tally = tallies[0]
    if not tally.is_complete and (len(tally.counts) > 2 or any(plan.check for plan in plans)):
        return [], plans
    if tally.labels and tally.is_complete and tally.reading != FACE_TALLY:
        return tallies, []
    values = table.code[is_value(table.code)]
    return tallies, [plan for plan in plans if plan.pooled and FITS[plan.cells](values).all()]


def _weigh_labelled(
    table: Table, tallies: list[Tally], plans: list[Plan], columns: tuple[int, ...]
) -> tuple[list[Tally], list[Plan]]:
    tally = tallies[0]
    labels = tally.labels.number if tally.labels else 0
    rivals = [
        plan
        for plan in plans
        if _explains(table, plan, tally) and (_is_flawless(table, plan) or not tally.is_complete)
    ]
    if rivals:
        # Two dice that are thrown together have tallies of one size.
        sizes = [sum(tally.numbers(series)) for series in tally.counts]
        both_dice = any(p.check or len({*p.columns} - {labels}) == 2 for p in rivals)
        if both_dice and not (len(sizes) == 2 and sizes[0] == sizes[1]):
            return [], plans
        named = list(tally.outcomes.values())
        has_gaps = tally.is_orderly and named != list(range(1, len(named) + 1))
        return (tallies, rivals) if tally.is_complete or has_gaps else ([], plans)
    if tally.is_orderly:
        return tallies, []
    return ([] if columns and labels not in columns else tallies), plans


def _explains(table: Table, plan: Plan, tally: Tally) -> bool:
    """Whether a plan accounts for a tally's labels and for its counts."""
    used, counts = {*plan.columns, plan.check}, {series.number for series in tally.counts}
    if tally.labels and tally.labels.number not in used:
        named = list(tally.outcomes.values())
        is_index = named[0] == 1 and named == sorted(named)
        return (is_index or plan.reading == TWO_DICE) and bool(used & counts)
    if plan.pooled:
        return len(plan.columns) > 2
    return bool(used & counts) or all(numbers_rows(table.filled(column)) for column in counts)


def _is_flawless(table: Table, plan: Plan) -> bool:
    codes = table.code[pooled_cells(table, plan.columns)]
    return bool(FITS[plan.cells](codes[is_value(codes)]).all())


def _only_plan(table: Table, plans: list[Plan]) -> Plan:
    if len(plans) == 1:
        return plans[0]
    if len({plan.columns for plan in plans}) == 1:
        raise ask_reading(plan.reading for plan in plans)
    by_columns: dict[tuple[int, ...], Plan] = {}
    for plan in [p for p in plans if not p.pooled][:MAX_CHOICES] + [p for p in plans if p.pooled]:
        by_columns.setdefault(plan.columns, plan)
    raise ask_columns("rolls", {_label(table, p): chosen for chosen, p in by_columns.items()})


def _label(table: Table, plan: Plan) -> str:
    together = " together" * plan.pooled
    return f"{table.name(plan.columns)}{together}, as {READINGS[plan.reading].lower()}"


def _read_run_together(table: Table, runs: list[str], reading: str | None) -> RollLog:
    if reading is None:
        raise ask_reading(runs, "These digits have nothing between them.")
    if reading not in runs:
        raise refusal(table, reading, ())
    cells = runs[0] if reading == TWO_DICE else reading
    return collect(pulled_apart(table, reading), Plan(reading, (), cells, pooled=True))


def _read_sideways(table: Table, reading: str | None) -> RollLog | None:
    """A roll in each column, with the dice on lines of their own."""
    upright = turned_upright(table)
    plans = find_plans(upright, reading, ()) if upright else []
    if upright is None or len(plans) != 1 or plans[0].pooled:
        return None
    log = collect(upright, plans[0])
    line = int(table.lines[plans[0].columns[0] - 1])
    what = f"{READINGS[log.reading].lower()} written across, one in each of {log.rolls:,} columns"
    return replace(
        log,
        columns=(),
        description=describe(table, what, ()),
        preview=tuple(row | {"Line": line} for row in log.preview),
        skipped=tuple(
            replace(s, line=line, reason=f"Column {s.line} was left out. {s.reason}")
            for s in log.skipped
        ),
    )
