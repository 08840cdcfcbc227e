"""A tally in a grid: which of its series were counted, and the log that they make."""

from dataclasses import dataclass, replace
from itertools import accumulate, combinations

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.account import Fault, accounted
from craps_core.rolls.cells import Mask
from craps_core.rolls.columns import Column
from craps_core.rolls.counts import sevens_log, tally_log
from craps_core.rolls.grid import several
from craps_core.rolls.log import FACE_TALLY, TOTAL_TALLY, RollLog
from craps_core.rolls.words import Role

OUTCOMES = {FACE_TALLY: FACES, TOTAL_TALLY: TOTALS}
FEW_SERIES = 8


@dataclass(frozen=True)
class Tally:
    reading: str
    outcomes: dict[int, int]  # The face or total at each place along the series.
    labels: Column | None  # None when the counts stand alone, in order.
    series: list[Column]
    expected: Column | None = None  # Set aside only because fair dice expect just these counts.

    def counts(self, series: Column) -> list[int]:
        return [series.counts.get(place) or 0 for place in self.outcomes]

    @property
    def is_complete(self) -> bool:
        return len(self.outcomes) == len(OUTCOMES[self.reading])

    def labelled(self, *roles: Role) -> list[int]:
        return self.labels.places[np.isin(self.labels.codes, roles)].tolist() if self.labels else []

    @property
    def rest(self) -> int:
        """The count beside a label such as "other", where it stands for the missing outcomes."""
        places = [] if self.is_complete else self.labelled(Role.OTHER)
        return sum(each.counts.get(place) or 0 for each in self.series for place in places)


def measured(tally: Tally) -> Tally:
    """The tally without the series that were worked out from the others."""
    counts = {each: tally.counts(each) for each in tally.series if each.role != Role.SUMMARY}
    outcomes = list(tally.outcomes.values())
    for series in list(counts)[::-1][:FEW_SERIES]:
        others = [row for other, row in counts.items() if other is not series]
        if others and _is_worked_out(counts[series], others, outcomes):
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
    return numbers in exact or any(
        np.allclose([whole * n / sum(row) for n in row], numbers, 0, 0.51)
        for row in few
        for whole in (100, 100_000)  # 16.667 reads as a count with a thousands separator.
        if sum(row) and abs(sum(row) - whole) > len(row) / 2
    )


def from_tally(tally: Tally, columns: tuple[int, ...]) -> RollLog:
    first, possible = tally.series[0], OUTCOMES[tally.reading]
    grid, (used, faults) = first.grid, _checked(tally)
    dice = [dict(zip(tally.outcomes.values(), tally.counts(s), strict=True)) for s in tally.series]
    rows = [[die.get(outcome, 0) for outcome in possible] for die in dice]
    notes = []
    if len(rows) > (2 if tally.reading == FACE_TALLY and not tally.rest else 1):
        rows, notes = [list(map(sum, zip(*rows, strict=True)))], ["added up"]
    if tally.rest:
        log = sevens_log(rows[0][possible.index(7)], sum(rows[0]) + tally.rest)
    else:
        log = tally_log(rows) if tally.reading == FACE_TALLY else tally_log(total_counts=rows[0])
        preview = (
            {"Line": first.number if first.across else int(grid.lines[place])}
            | log.preview[possible.index(outcome)]
            for place, outcome in tally.outcomes.items()
        )
        log = replace(log, preview=tuple(preview))
        if missing := [str(n) for n in possible if n not in tally.outcomes.values()]:
            notes.append(f"none of {', '.join(missing)}")
    if not tally.labels:
        notes.append(f"the counts of {possible[0]} to {possible[-1]}, in that order")
    text = log.description.removesuffix(".") + (f" ({'; '.join(notes)})" if notes else "")
    if first.across:
        text += f" from {several('line', [each.number for each in tally.series])}"
    confirm = None
    if lines := sorted({grid.line(int(cells[0])) for cells, _ in faults}):
        confirm = f"A count could not be used on {several('line', lines)}."
    elif tally.expected:
        place = tally.expected.name
        confirm = f"The counts in {place} were left out, as they are just what fair dice expect."
    log = replace(log, columns=columns if grid.width > 1 else (), description=text, confirm=confirm)
    return accounted(log, grid, used, faults)


def _checked(tally: Tally) -> tuple[Mask, list[Fault]]:
    """The cells used, and the counts that are unreadable or belong to no outcome."""
    used, faults = np.zeros(len(tally.series[0].grid.code), bool), []
    counted = [*tally.outcomes, *(tally.labelled(Role.OTHER) if tally.rest else ())]
    aside = tally.labelled(Role.SUMMARY, Role.LABEL, Role.THROW, Role.EXTREME)
    if tally.labels:
        used[tally.labels.cells[np.isin(tally.labels.places, counted)]] = True
    for series in tally.series:
        if all(series.texts.get(place, "").endswith(".000") for place in tally.outcomes):
            raise InputError(
                f"A count such as {quote(series.texts[min(tally.outcomes)])} could be in thousands "
                "or have three decimals. Write the counts as plain digits."
            )
        total = sum(series.counts.get(place) or 0 for place in counted)
        stray = f"{{}} has no face or total of its own. The others add up to {total:,}."
        for cell, (place, count) in zip(series.cells[:, None], series.counts.items(), strict=True):
            used[cell] = is_used = place in counted or count == total
            is_aside = place in aside or (series.across and place < min(counted))
            if place in counted and count is None:
                faults.append((cell, "{} is not a count, so it was taken as 0."))
            elif count and not (is_used or is_aside):
                faults.append((cell, stray))
    return used, faults
