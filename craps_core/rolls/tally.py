"""A tally in a table: which of its series were counted, and the log that they make."""

from dataclasses import dataclass, replace
from itertools import accumulate, combinations

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.account import Fault, accounted
from craps_core.rolls.counts import sevens_log, tally_log
from craps_core.rolls.log import FACE_TALLY, TOTAL_TALLY, RollLog
from craps_core.rolls.table import Column, DataTable, several
from craps_core.rolls.words import Role

OUTCOMES = {FACE_TALLY: FACES, TOTAL_TALLY: TOTALS}
SORTED_RUN = {FACE_TALLY: 4, TOTAL_TALLY: 5}  # Rolls would hardly fall in order for so long,
DISTINCT_RUN = 8  # or all be different for so long.
FEW_SERIES = 8


@dataclass(frozen=True)
class Tally:
    table: DataTable
    reading: str
    outcomes: dict[int, int]  # The face or total in each row.
    labels: Column | None  # None when the counts stand alone, in order.
    series: list[Column]
    expected: Column | None = None  # Set aside only because fair dice expect just these counts.

    def counts(self, series: Column) -> list[int]:
        return [series.counts[row] or 0 for row in self.outcomes]

    @property
    def is_complete(self) -> bool:
        return len(self.outcomes) == len(OUTCOMES[self.reading])

    @property
    def is_sorted(self) -> bool:
        named = [*self.outcomes.values()]
        return len(named) > 3 and sorted(named) in (named, named[::-1])

    @property
    def is_orderly(self) -> bool:
        enough = SORTED_RUN[self.reading] if self.is_sorted else DISTINCT_RUN
        return self.is_complete or len(self.outcomes) >= enough

    @property
    def is_numbering(self) -> bool:
        """Whether the labels run down from 1, so that they may only number some rolls."""
        in_order = [*self.outcomes.values()] == [*range(1, len(self.outcomes) + 1)]
        return in_order and bool(self.labels) and not self.table.across

    @property
    def is_even(self) -> bool:
        """Dice that are thrown together have tallies of one size."""
        return len({sum(self.counts(each)) for each in self.series}) == 1

    def labelled(self, *roles: Role) -> list[int]:
        return (
            np.flatnonzero(np.isin(self.labels.cells.codes, roles)).tolist() if self.labels else []
        )

    @property
    def rest(self) -> list[int]:
        """The rows with a label such as "other", where that stands for the missing outcomes."""
        rows = [] if self.is_complete else self.labelled(Role.OTHER)
        return [row for row in rows if any(each.counts[row] for each in self.series)]


def measured(tally: Tally) -> Tally:
    """The tally without the series that were worked out from the others."""
    aside = (Role.SUMMARY,) if tally.table.across else (Role.SUMMARY, Role.LABEL)
    counts = {each: tally.counts(each) for each in tally.series if each.role not in aside}
    outcomes = list(tally.outcomes.values())
    for series in list(counts)[::-1][:FEW_SERIES]:
        others = [row for other, row in counts.items() if other is not series]
        may_go = series.role != Role.DIE and (others or not tally.is_complete)
        if may_go and _is_worked_out(counts[series], others, outcomes):
            del counts[series]
    kept = list(counts)
    fair = [1 / 6 if tally.reading == FACE_TALLY else (6 - abs(n - 7)) / 36 for n in outcomes]
    for seen, other in (kept, kept[::-1]) if len(kept) == 2 else ():
        is_fair = np.allclose(np.multiply(fair, sum(counts[seen])), counts[other], 0, 0.5)
        if is_fair and other.role not in (Role.DIE, Role.COUNT) and counts[seen] != counts[other]:
            return replace(tally, series=[seen], expected=other)
    return replace(tally, series=kept)


def _is_worked_out(numbers: list[int], others: list[list[int]], outcomes: list[int]) -> bool:
    """A sum, a row number, a running total, count times outcome, or a percentage."""
    few = others if len(others) < FEW_SERIES else []
    groups = [others, *combinations(few, 2)] if len(others) > 1 else []
    exact = [list(map(sum, zip(*group, strict=True))) for group in groups]
    exact += [list(range(start, start + len(outcomes))) for start in (0, 1)]
    exact += [list(accumulate(row)) for row in few]
    exact += [[n * outcome for n, outcome in zip(row, outcomes, strict=True)] for row in few]
    # 16.667 reads as a count with a thousands separator.
    shares = [np.divide(row, sum(row) / whole) for row in few if sum(row) for whole in (100, 10**5)]
    return numbers in exact or any(np.allclose(each, numbers, 0, 0.51) for each in shares)


def from_tally(tally: Tally, columns: tuple[int, ...]) -> RollLog:
    table, possible, first = tally.table, OUTCOMES[tally.reading], tally.series[0].cells
    dice = [dict(zip(tally.outcomes.values(), tally.counts(s), strict=True)) for s in tally.series]
    rows, notes = [[die.get(outcome, 0) for outcome in possible] for die in dice], []
    if len(rows) > (2 if tally.reading == FACE_TALLY and not tally.rest else 1):
        rows, notes = [list(map(sum, zip(*rows, strict=True)))], ["added up"]
    if rest := sum(each.counts[row] or 0 for each in tally.series for row in tally.rest):
        log = sevens_log(rows[0][possible.index(7)], sum(rows[0]) + rest)
    else:
        log = tally_log(rows) if tally.reading == FACE_TALLY else tally_log(total_counts=rows[0])
        shown = dict(zip(possible, log.preview, strict=True))
        preview = ({"Line": int(first[row].lines)} | shown[n] for row, n in tally.outcomes.items())
        log = replace(log, preview=tuple(preview))
        if missing := [str(n) for n in possible if n not in tally.outcomes.values()]:
            notes.append(f"none of {', '.join(missing)}")
    if not tally.labels:
        notes.append(f"the counts of {possible[0]} to {possible[-1]}, in that order")
    if notes:
        log = replace(log, description=f"{log.description[:-1]} ({'; '.join(notes)}).")

    counted, doubts = [*tally.outcomes, *tally.rest], []
    faults = [fault for each in tally.series for fault in _faults(tally, each, counted)]
    if lines := sorted({int(cells.lines[0]) for cells, _ in faults}):
        doubts.append(f"A count could not be used on {several('line', lines)}.")
    if tally.expected:
        place = table.name(tally.expected.numbers)
        doubts.append(
            f"The counts in {place} were left out, as they are just what fair dice expect."
        )
    used = [each.cells[counted] for each in [*tally.series, tally.labels] if each]
    return accounted(
        table, log, columns if table.across or table.width > 1 else (), used, faults, doubts
    )


def _faults(tally: Tally, series: Column, counted: list[int]) -> list[Fault]:
    """The counts that are unreadable, or belong to no outcome and are not the sum."""
    texts = series.cells[counted].texts
    if all(text.endswith(".000") for text in texts):
        raise InputError(
            f"A count such as {quote(texts[0])} could be in thousands or have three decimals. "
            "Write the counts as plain digits."
        )
    total = sum(series.counts[row] or 0 for row in counted)
    aside = [*counted, *tally.labelled(Role.SUMMARY, Role.LABEL, Role.THROW, Role.EXTREME)]
    aside += range(min(counted) * tally.table.across)
    unread = [row for row in counted if series.counts[row] is None]
    stray = [row for row, n in enumerate(series.counts) if n and n != total and row not in aside]
    orphan = f"{{text}} has no face or total of its own. The others add up to {total:,}."
    faults = [(unread, "{text} is not a count, so it was taken as 0."), (stray, orphan)]
    return [(series.cells[[row]], reason) for rows, reason in faults for row in rows]
