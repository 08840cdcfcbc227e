"""A tally in a table: which of its series were counted, and the log that they make."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.account import Draft
from craps_core.rolls.counts import sevens_log, tally_log
from craps_core.rolls.limits import check_counted_lines
from craps_core.rolls.log import COUNT, FACE_TALLY, ONE_DIE, TOTAL_TALLY, RollLog
from craps_core.rolls.table import Column, DataTable
from craps_core.rolls.values import KINDS, is_roll, kinds_of
from craps_core.rolls.words import Sense
from craps_core.tabular.grid import Cells, Codes, is_value
from craps_core.tabular.ledger import Fault
from craps_core.tabular.marks import OUTCOME
from craps_core.wording import listed

OUTCOMES = {FACE_TALLY: FACES, TOTAL_TALLY: TOTALS}
SORTED_RUN = {FACE_TALLY: 4, TOTAL_TALLY: 5}  # Rolls would hardly fall in order for so long,
DISTINCT_RUN = 8  # or all be different for so long.
FEW_SERIES = 8


@dataclass(frozen=True)
class TallyTable:
    table: DataTable
    reading: str
    outcomes: dict[int, int]  # The face or total in each row.
    labels: Column | None  # None when the counts stand alone, in order.
    series: list[Column]
    is_pooled: bool = False  # Even two series are added up.

    def of(self, reading: str) -> "TallyTable":
        """With only the rows that this reading has an outcome for."""
        outcomes = {row: n for row, n in self.outcomes.items() if n in OUTCOMES[reading]}
        return replace(self, reading=reading, outcomes=outcomes)

    def counts(self, series: Column) -> list[int]:
        return [series.counts[row] or 0 for row in self.outcomes]

    @property
    def is_complete(self) -> bool:
        return len(self.outcomes) == len(OUTCOMES[self.reading])

    @property
    def is_tall(self) -> bool:
        """A few wide lines name a few outcomes in almost any column."""
        return self.is_complete or len(self.series) <= max(2, len(self.outcomes) / 2)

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

    @cached_property
    def is_even(self) -> bool:
        """Dice that are thrown together have tallies of one size."""
        return len({sum(self.counts(each)) for each in self.series}) == 1

    @property
    def is_added_up(self) -> bool:
        """Only a tally of faces can be that of two dice."""
        could_be_dice = self.reading == FACE_TALLY and not (self.rest or self.is_pooled)
        return len(self.series) > 1 + could_be_dice

    @property
    def is_ragged(self) -> bool:
        return len(self.series) > 2 and not self.is_even

    @property
    def title(self) -> Sense:
        return self.labels.sense if self.labels else Sense.UNKNOWN

    @property
    def is_headed_rolls(self) -> bool:
        return self.table.across and self.title == Sense.ROLL

    @property
    def label_cells(self) -> Cells:
        return self.labels.cells[[*self.outcomes]] if self.labels else self.table.cells[:0]

    @property
    def ends_in_sum(self) -> bool:
        first, end = self.series[0], [*self.outcomes][-1] + 1
        return self.is_complete and sum(self.counts(first)) in first.counts[end:]

    @cached_property
    def values(self) -> list[Codes]:
        return [c[is_value(c)] for c in (s.cells.codes[[*self.outcomes]] for s in self.series)]

    @cached_property
    def kinds(self) -> list[list[str]]:
        """The kinds of roll that each series could nearly be."""
        return list(map(kinds_of, self.values))

    @cached_property
    def fitting(self) -> set[str]:
        """The kinds of roll that every count is."""
        return {kind for kind in KINDS if is_roll(np.concatenate(self.values), kind).all()}

    @property
    def could_be_rolls(self) -> bool:
        is_list = len(self.series) == 1 or not self.labels
        return ONE_DIE in self.fitting or (bool(self.fitting) and is_list)

    def labelled(self, *senses: Sense) -> list[int]:
        return (
            np.flatnonzero(np.isin(self.labels.cells.codes, senses)).tolist() if self.labels else []
        )

    @property
    def rest(self) -> list[int]:
        """The rows with a label such as "other", where that stands for the missing outcomes."""
        rows = [] if self.is_complete else self.labelled(Sense.OTHER)
        return [row for row in rows if any(each.counts[row] for each in self.series)]


def measured(tally: TallyTable) -> TallyTable:
    """The tally without the series that were worked out from the others."""
    aside = (Sense.SUMMARY,) if tally.table.across else (Sense.SUMMARY, Sense.LABEL)
    counts = {each: tally.counts(each) for each in tally.series if each.sense not in aside}
    outcomes = list(tally.outcomes.values())
    for series in list(counts)[::-1][:FEW_SERIES]:
        others = [row for other, row in counts.items() if other is not series]
        may_go = series.sense != Sense.DIE and (others or not tally.is_complete)
        if may_go and _is_worked_out(counts[series], others, outcomes):
            del counts[series]
    return _without_expected(replace(tally, series=list(counts)))


def _without_expected(tally: TallyTable) -> TallyTable:
    fair = [
        1 / 6 if tally.reading == FACE_TALLY else (6 - abs(n - 7)) / 36
        for n in tally.outcomes.values()
    ]
    for seen, other in permutations(tally.series) if len(tally.series) == 2 else ():
        counts, others = tally.counts(seen), tally.counts(other)
        is_fair = np.allclose(np.multiply(fair, sum(counts)), others, 0, 0.5)
        if is_fair and other.sense not in (Sense.DIE, Sense.COUNT) and counts != others:
            return replace(tally, series=[seen])
    return tally


def _is_worked_out(numbers: list[int], others: list[list[int]], outcomes: list[int]) -> bool:
    """A sum, a row number, a running total, count times outcome, or a percentage."""
    few = others if len(others) < FEW_SERIES else []
    groups = [others, *combinations(few, 2)] if len(others) > 1 else []
    exact = [np.sum(group, axis=0) for group in groups]
    exact += [np.arange(len(outcomes)) + start for start in (0, 1)]
    shares = []
    for row in few:
        exact += [np.cumsum(row), np.multiply(row, outcomes)]
        # 16.667 reads as a count with a thousands separator.
        shares += list(np.outer((100, 10**5), row) / max(1, sum(row))) * bool(sum(row))
    is_share = any(np.allclose(each, numbers, 0, 0.51) for each in shares)
    return is_share or any(np.array_equal(each, numbers) for each in exact)


def from_tally(tally: TallyTable, columns: tuple[int, ...]) -> Draft:
    check_counted_lines(len(tally.series))
    table, counted = tally.table, [*tally.outcomes, *tally.rest]
    faults = [fault for each in tally.series for fault in _faults(tally, each, counted)]
    used = [(each.cells[counted], COUNT) for each in tally.series]
    used += [(tally.labels.cells[counted], OUTCOME)] if tally.labels else []
    shown = columns if table.across or table.width > 1 else ()
    return Draft(table, _log(tally), used, shown, faults, [*_guesses(tally)])


def _log(tally: TallyTable) -> RollLog:
    possible, first = OUTCOMES[tally.reading], tally.series[0].cells
    dice = [dict(zip(tally.outcomes.values(), tally.counts(s), strict=True)) for s in tally.series]
    rows = [[die.get(outcome, 0) for outcome in possible] for die in dice]
    rows = [list(map(sum, zip(*rows, strict=True)))] if tally.is_added_up else rows
    if tally.rest:
        return _noted(tally, _sevens(tally, rows[0]))
    log = tally_log(rows) if tally.reading == FACE_TALLY else tally_log(total_counts=rows[0])
    shown = dict(zip(possible, log.preview, strict=True))
    preview = ({"Line": int(first[row].lines)} | shown[n] for row, n in tally.outcomes.items())
    return _noted(tally, replace(log, preview=tuple(preview)))


def _sevens(tally: TallyTable, totals: list[int]) -> RollLog:
    if 7 not in tally.outcomes.values():
        raise InputError("Beside a row for all other outcomes, only a count of sevens is tested.")
    rest = sum(each.counts[row] or 0 for each in tally.series for row in tally.rest)
    return sevens_log(totals[TOTALS.index(7)], sum(totals) + rest)


def _noted(tally: TallyTable, log: RollLog) -> RollLog:
    possible, notes = OUTCOMES[tally.reading], ["added up"] * tally.is_added_up
    if not (tally.rest or tally.is_complete):
        notes.append(
            f"none of {', '.join(str(n) for n in possible if n not in tally.outcomes.values())}"
        )
    if not tally.labels and [*tally.outcomes.values()] == [*possible]:
        notes.append(f"the counts of {possible[0]} to {possible[-1]}, in that order")
    return (
        replace(log, description=f"{log.description[:-1]} ({'; '.join(notes)}).") if notes else log
    )


def _guesses(tally: TallyTable) -> Iterator[str]:
    named = {*tally.outcomes.values()}
    if tally.rest and (merged := sorted(named - {7})):
        yield f"the count of {listed(merged)}, merged into the rest so that only sevens are tested"
    if not tally.rest and (missing := [n for n in OUTCOMES[tally.reading] if n not in named]):
        yield f"why there is no count for {listed(missing, 'or')}, taken as 0"


def _faults(tally: TallyTable, series: Column, counted: list[int]) -> list[Fault]:
    """The counts that are unreadable, or belong to no outcome and are not the sum."""
    _check_thousands(series.cells[counted].texts)
    total = sum(series.counts[row] or 0 for row in counted)
    aside = [*counted, *tally.labelled(Sense.SUMMARY, Sense.LABEL, Sense.THROW, Sense.EXTREME)]
    aside += range(min(counted) * tally.table.across)
    unread = [row for row in counted if series.counts[row] is None]
    stray = [
        row for row, n in enumerate(series.counts) if (n or total) != total and row not in aside
    ]
    orphan = f"{{text}} has no face or total of its own. The others add up to {total:,}."
    reasons = dict.fromkeys(unread, "{text} is not a count, so it was taken as 0.")
    reasons |= dict.fromkeys(stray, orphan)
    return [(series.cells[[row]], reason) for row, reason in reasons.items()]


def _check_thousands(texts: list[str]) -> None:
    if all(text.endswith(".000") for text in texts):
        raise InputError(
            f"A count such as {quote(texts[0])} could be in thousands or have three decimals. "
            "Write the counts as plain digits."
        )
