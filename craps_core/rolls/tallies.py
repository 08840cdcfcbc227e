"""Finds tallies: faces or totals, each named once, with counts beside or beneath them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.cells import (
    EMPTY,
    FRACTION,
    GAP,
    HUGE,
    WORD,
    classify,
    is_date,
    is_value,
    tidy,
)
from craps_core.rolls.log import FACE_TALLY, TOTAL_TALLY
from craps_core.rolls.table import MAX_COLUMNS, Table
from craps_core.rolls.values import numbers_rows

OUTCOMES = {FACE_TALLY: FACES, TOTAL_TALLY: TOTALS}
SORTED_RUN = {FACE_TALLY: 4, TOTAL_TALLY: 5}
MAX_ROWS = 40
MAX_SUMMARY_ROWS = 4

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' ’])\d{3}(?:\1\d{3})*")
_NAMED_OUTCOME = re.compile(r"\D{0,20}(\d\d?)\D{0,20}")
COUNT_TITLE = re.compile(
    r"\bcounts?\b|fr[eé][qck]|tally|\btimes\b|occur|observ|anzahl|häufig|effectif|aantal",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cell:
    line: int
    column: int
    text: str


@dataclass(frozen=True)
class Series:
    """A column of a tally that runs down, or a line of one that runs across."""

    number: int
    title: str
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Tally:
    reading: str
    outcomes: dict[int, int]  # The face or total at each position along the series.
    labels: Series | None  # None when the counts stand alone, in order.
    counts: list[Series] = field(default_factory=list)
    across: bool = False

    @property
    def is_complete(self) -> bool:
        return len(self.outcomes) == len(OUTCOMES[self.reading])

    @property
    def is_orderly(self) -> bool:
        """Complete, or sorted and long enough that rolls would hardly fall that way."""
        named = list(self.outcomes.values())
        is_sorted = sorted(named) in (named, named[::-1])
        return self.is_complete or (is_sorted and len(named) >= SORTED_RUN[self.reading])

    @property
    def is_titled(self) -> bool:
        """Whether a header calls the numbers counts. It only settles what the values leave open."""
        return any(COUNT_TITLE.search(series.title) for series in self.counts)

    def numbers(self, series: Series) -> list[int]:
        return [count_in(series.cells[position].text) or 0 for position in self.outcomes]


def count_in(text: str) -> int | None:
    """The count in a cell, which may have thousands separators. An empty cell counts 0."""
    if len(text) < len(str(HUGE)) * 2 and _THOUSANDS.fullmatch(plain := tidy(text)):
        return int(re.sub(r"\D", "", plain))
    code = classify(text)
    return code if code >= 0 else 0 if code == EMPTY or text.strip() in ("-", "–") else None


def find_tallies(whole: Table, table: Table, columns: tuple[int, ...]) -> list[Tally]:
    """Every way in which a small table could be a tally."""
    if table.height > MAX_ROWS or len(table.strays) > MAX_ROWS or table.width > MAX_COLUMNS:
        return []
    down = _down(table)
    across = [] if columns else _across(whole)
    found = [tally for labels in down for tally in _labelled(labels, down, columns)]
    # A few wide lines name a few outcomes in almost any column.
    found = [t for t in found if t.is_complete or len(t.counts) <= len(t.outcomes)]
    if across:
        found += [t for t in _labelled(across[0], across, (), across=True) if t.is_orderly]
    if any(len(tally.outcomes) > 2 for tally in found) or is_date(table.code).any():
        return found
    chosen = [series for series in down if series.number in columns or not columns]
    if not columns and (table.code == FRACTION).any():  # 1 to 6 beside shares are not counts.
        chosen = [series for series in chosen if not numbers_rows(table.filled(series.number))]
    across = across if len(across) == table.height else []
    return [*found, *_bare(chosen, across=False), *_bare(across, across=True)]


def _cells(table: Table, lines: list[int]) -> list[list[Cell]]:
    rows = [(line, cells[:MAX_COLUMNS]) for line, cells in table.source.rows_at(lines)]
    width = max((len(cells) for _, cells in rows), default=0)
    padded = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return [[Cell(line, c, text) for c, text in enumerate(cells, 1)] for line, cells in padded]


def _down(table: Table) -> list[Series]:
    below = [line for line in table.strays if line > table.lines[-1]]
    columns = zip(*_cells(table, table.lines.tolist() + below), strict=True)
    return [Series(number, table.title(number), cells) for number, cells in enumerate(columns, 1)]


def _across(whole: Table) -> list[Series]:
    """The lines with several numbers, below a header such as 1s, 2s, 3s if there is one."""
    if whole.height > 2 * MAX_ROWS:
        return []
    rows = _cells(whole, whole.lines.tolist())
    values = whole.per_row(is_value(whole.code))
    kept = [
        cells
        for cells, numbers in zip(rows, values, strict=True)
        if numbers > 2 or sum(_outcome(cell.text) is not None for cell in cells) >= 6
    ]
    return [Series(row[0].line, row[0].text * (classify(row[0].text) == WORD), row) for row in kept]


def _outcome(text: str) -> int | None:
    code = classify(text)
    if code == WORD and (named := _NAMED_OUTCOME.fullmatch(text)):
        return int(named[1])
    return code if code >= 0 else None


def _named_once(labels: Series) -> dict[int, int]:
    """The outcome at each position. One may be repeated, as a typo, if they are in order."""
    found = [(n, at) for at, c in enumerate(labels.cells) if (n := _outcome(c.text)) is not None]
    first_at = dict(reversed(found))
    typos = int(len(found) >= 6 and found == sorted(found))
    if len(found) - len(first_at) > typos:
        return {}
    return {at: n for n, at in found if first_at[n] == at}


def _labelled(
    labels: Series, everything: list[Series], columns: tuple[int, ...], *, across: bool = False
) -> Iterator[Tally]:
    named = _named_once(labels)
    if len(named) < 2 or 2 * len(named) < _filled(labels):
        return
    others = [s for s in everything if s is not labels and (not columns or s.number in columns)]
    counts = [series for series in others if _holds_counts(series, list(named))]
    # A spreadsheet's histogram also lists outcomes that cannot occur, with a count of 0.
    seen = {n for at, n in named.items() if any(count_in(s.cells[at].text) for s in counts)}
    for reading, possible in OUTCOMES.items():
        outcomes = {at: n for at, n in named.items() if n in possible}
        tally = Tally(reading, outcomes, labels, counts, across)
        if seen and seen <= set(possible) and not (across and _is_misaligned(tally, named)):
            yield tally if columns else _without_derived(tally)


def _filled(series: Series) -> int:
    return sum(classify(cell.text) != EMPTY for cell in series.cells)


def _holds_counts(series: Series, positions: list[int]) -> bool:
    texts = [series.cells[position].text for position in positions]
    unread = [classify(text) for text in texts if count_in(text) is None]
    written = sum(bool(count_in(text)) or classify(text) == 0 for text in texts)
    few_typos = len(unread) <= len(texts) // 4 and set(unread) <= {WORD, GAP}
    runs_on = _filled(series) > len(texts) + MAX_SUMMARY_ROWS
    return few_typos and 3 * written >= len(texts) and not runs_on and "%" not in series.title


def _is_misaligned(tally: Tally, named: dict[int, int]) -> bool:
    """Whether a line has a number under no label that is not its total either."""
    labels = tally.labels.cells if tally.labels else ()
    unlabelled = [at for at, cell in enumerate(labels) if classify(cell.text) == EMPTY]
    return any(
        count_in(series.cells[at].text) not in (None, 0, sum(tally.numbers(series)))
        for series in tally.counts
        for at in unlabelled
    ) or any(count_in(tally.counts[0].cells[at].text) is None for at in list(named)[:1])


def _without_derived(tally: Tally) -> Tally:
    """Drops the series that were worked out from the others."""
    kept = list(tally.counts)
    for series in reversed(tally.counts):
        others = [tally.numbers(other) for other in kept if other is not series]
        if others and _is_derived(tally.numbers(series), others, list(tally.outcomes.values())):
            kept.remove(series)
    return Tally(tally.reading, tally.outcomes, tally.labels, kept, tally.across)


def _is_derived(numbers: list[int], others: list[list[int]], outcomes: list[int]) -> bool:
    """A row number, a sum, a running total, count times outcome, or a percentage."""
    groups = [others, *combinations(others[:6], 2)] if len(others) > 1 else []
    derived = [[sum(row) for row in zip(*group, strict=True)] for group in groups]
    derived += [list(range(start, start + len(numbers))) for start in (0, 1)]
    for counts in others:
        derived.append(list(accumulate(counts)))
        derived.append([count * n for count, n in zip(counts, outcomes, strict=True)])
    return numbers in derived or any(_is_percentage(numbers, counts) for counts in others)


def _is_percentage(numbers: list[int], counts: list[int]) -> bool:
    total = sum(counts)
    return total > 0 and any(
        abs(total - whole) > len(counts) / 2
        and all(abs(n - whole * c / total) <= 0.51 for n, c in zip(numbers, counts, strict=True))
        for whole in (100, 100_000)  # 16.667 reads as a count with a thousands separator.
    )


def _bare(everything: list[Series], *, across: bool) -> Iterator[Tally]:
    """Six or eleven counts with no labels, perhaps followed by their sum."""
    counts = [
        s
        for s in everything
        if any(classify(c.text) != EMPTY and count_in(c.text) is not None for c in s.cells)
    ]
    if not 1 <= len(counts) <= 2:
        return
    cells = counts[0].cells
    written = [at for at, cell in enumerate(cells) if classify(cell.text) not in (EMPTY, WORD)]
    numbers = [[count_in(series.cells[at].text) for at in written] for series in counts]
    if any(None in row for row in numbers) or not 0 <= _filled(counts[-1]) - len(written) <= 1:
        return
    ends_in_sum = all(sum(filter(None, row[:-1])) == row[-1] for row in numbers if row)
    for reading, possible in OUTCOMES.items():
        if len(written) == len(possible) or (len(written) == len(possible) + 1 and ends_in_sum):
            yield Tally(reading, dict(zip(written, possible, strict=False)), None, counts, across)


def check_separators(tally: Tally) -> None:
    """Refuses counts that all end in .000, which may be thousands or decimals."""
    for series in tally.counts:
        texts = [series.cells[position].text.strip() for position in tally.outcomes]
        if all(text.endswith(".000") for text in texts):
            raise InputError(
                f"A count such as {quote(texts[0])} could be in thousands or have three "
                "decimals. Write the counts as plain digits."
            )
