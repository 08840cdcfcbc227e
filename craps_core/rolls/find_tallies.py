"""Recognises tallies, down or across: each outcome once with its counts, or bare counts."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.layout import Part
from craps_core.rolls.limits import MAX_COUNTED_LINES
from craps_core.rolls.log import COUNT, FACE_TALLY, SEVENS, TOTAL_TALLY
from craps_core.rolls.marked import from_marks
from craps_core.rolls.ranking import Candidate
from craps_core.rolls.scores import CERTAIN, FITS, as_a_tally
from craps_core.rolls.table import Column, DataTable, Search
from craps_core.rolls.tally import OUTCOMES, TallyTable, from_tally, measured
from craps_core.rolls.words import UNRELATED, Sense
from craps_core.tabular.cells import DATE, FRACTION, PAIR_DATE
from craps_core.tabular.marks import OUTCOME, Marks

MAX_ROWS = 50
MAX_SUMMARY_ROWS = 4


def tallies(search: Search) -> Iterator[Candidate]:
    turned = None if 0 < len(search.chosen) < len(search.table.columns) else search.turned
    tables = [table for table in (search.table, turned) if table and len(table.cells) <= MAX_ROWS]
    found = [tally for table in tables for tally in _labelled(search, table)]
    for tally in found + _unlabelled(search, tables, found):
        yield from _candidates(search, tally)


def in_blocks(search: Search) -> Iterator[Candidate]:
    """A tally that goes on beside itself: outcomes and counts by turns."""
    table, titles = search.table, [*search.table.titles.values()]
    if len(table.columns) < 4 or len(table.body) > MAX_ROWS or search.chosen:
        return
    turns = (COUNT, OUTCOME) if table.columns[0].sense == Sense.COUNT else (OUTCOME, COUNT)
    roles = {column.number: turns[at % 2] for at, column in enumerate(table.columns)}
    named = [n for c in table.columns if roles[c.number] == OUTCOME for n in c.outcomes.values()]
    is_titled = len(titles) > 2 and titles == titles[:2] * (len(titles) // 2)
    is_titled &= Sense.COUNT in (column.sense for column in table.columns)
    if is_titled or sorted(named) == [*OUTCOMES[TOTAL_TALLY]]:
        with suppress(InputError):
            draft = from_marks(table, Marks(roles), search.reading)
            yield Candidate(draft.log.reading, CERTAIN + 1, lambda: draft)


def _usable(search: Search, table: DataTable, columns: list[Column]) -> list[Column]:
    if search.chosen and not table.across:
        return [c for c in columns if c.number in [each.number for each in search.chosen]]
    return [column for column in columns if column.sense not in UNRELATED]


def _labelled(search: Search, table: DataTable) -> Iterator[TallyTable]:
    columns = table.columns_of(table.cells[np.isin(table.parts, (Part.BODY, Part.NOTE))])
    usable = _usable(search, table, columns)
    for labels in columns[:1] if table.across else columns:
        if (labels.sense not in UNRELATED or labels in usable) and (named := _named(labels)):
            series = [c for c in usable if c is not labels and _holds_counts(c, list(named))]
            yield from _of_each_kind(search, TallyTable(table, "", named, labels, series))


def _named(labels: Column) -> dict[int, int]:
    """The outcome in each row, if they are named once each. In order, one may be repeated."""
    found = [*labels.outcomes.values()]
    named = labels.first_outcomes
    typos = len(found) >= 6 and found == sorted(found)
    enough = 1 if Sense.OTHER in labels.codes else max(2, len(labels.codes) / 2)
    return named if len(found) - len(named) <= typos and len(named) >= enough else {}


def _of_each_kind(search: Search, whole: TallyTable) -> Iterator[TallyTable]:
    # A spreadsheet's histogram also lists outcomes that cannot occur, with a count of 0.
    named = whole.outcomes
    seen = {n for row, n in named.items() if any(each.counts[row] for each in whole.series)}
    for reading, possible in OUTCOMES.items() if seen else ():
        tally = whole.of(reading)
        if tally.is_tall and (seen <= {*possible} or _is_told(search, tally, len(named))):
            yield tally
            if sorted(named.values()) == [*possible] and not search.reading:  # Even with no 1s.
                return


def _is_told(search: Search, tally: TallyTable, rows: int) -> bool:
    is_chosen = bool(search.chosen) and search.reading == tally.reading
    return is_chosen and 2 * len(tally.outcomes) >= rows


def _holds_counts(series: Column, rows: list[int]) -> bool:
    """Whether it has counts there, but for a few words, and does not run on far beyond."""
    unread = [series.cells.codes[row] for row in rows if series.counts[row] is None]
    written = sum(bool(series.counts[row]) or series.cells.codes[row] == 0 for row in rows)
    few_typos = len(unread) <= len(rows) // 4 and all(code > FRACTION for code in unread)
    return few_typos and 3 * written >= len(rows) >= len(series.codes) - MAX_SUMMARY_ROWS


def _unlabelled(
    search: Search, tables: list[DataTable], labelled: list[TallyTable]
) -> list[TallyTable]:
    has_dates = np.isin(search.table.body[:MAX_ROWS].codes, (DATE, PAIR_DATE)).any()
    if has_dates or any(len(tally.outcomes) > 2 for tally in labelled):
        return []
    return [tally for table in tables for tally in _bare(search, table)]


def _bare(search: Search, table: DataTable) -> Iterator[TallyTable]:
    """Six or eleven counts, perhaps followed by their sum."""
    usable = _usable(search, table, table.columns)
    series = [column for column in usable if column.is_numeric and column.sense != Sense.SUMMARY]
    if series and _stand_alone(table, series) and not _has_labels(table, series):
        rows = series[0].rows_with_values
        for reading, possible in OUTCOMES.items():
            if _are_bare_counts(series, rows, len(possible)):
                yield TallyTable(
                    table, reading, dict(zip(rows, possible, strict=False)), None, series
                )


def _are_bare_counts(series: list[Column], rows: list[int], outcomes: int) -> bool:
    spare = len(rows) - outcomes
    return spare in (0, 1) and all(_are_counts(each, rows, with_sum=spare > 0) for each in series)


def _stand_alone(table: DataTable, series: list[Column]) -> bool:
    if upright := table.upright:
        is_header = upright.headers[np.isin(upright.lines, series[0].cells.lines)].any()
        return len(series) >= min(len(upright.body), MAX_COUNTED_LINES + 1) and not is_header
    return len(series) <= 2


def _has_labels(table: DataTable, series: list[Column]) -> bool:
    """Whether the rows are numbered or named as rolls are. A name on many rows is no outcome."""
    is_numbered = any(
        each.is_marked or (each.is_index and table.columns[1:] and len(series) <= 2)
        for each in series
    )
    is_numbered |= any(np.isin(c.codes, (Sense.DIE, Sense.SERIES)).sum() > 2 for c in table.columns)
    names = table.columns[0].cells[table.columns[0].cells.are_words].texts
    return is_numbered or 2 * len(set(names)) < len(names)


def _are_counts(series: Column, rows: list[int], *, with_sum: bool) -> bool:
    counts = [series.counts[row] for row in rows]
    is_whole = series.cells[rows].are_filled.all() and len(series.codes) <= len(rows) + 1
    has_sum = counts[-1:] == [sum(filter(None, counts[:-1]))]
    return bool(is_whole and None not in counts and (has_sum or not with_sum))


def _candidates(search: Search, whole: TallyTable) -> Iterator[Candidate]:
    """The series together and, where they may not belong together, each column alone."""
    tally = whole if search.chosen and not whole.table.across else measured(whole)
    if not tally.series or (tally.rest and 7 not in tally.outcomes.values()):
        return
    score = as_a_tally(tally)
    if not (_belong_together(tally) or tally.table.across or search.chosen):
        yield from (_candidate(replace(tally, series=[each]), score) for each in tally.series)
    yield _candidate(tally, score)


def _belong_together(tally: TallyTable) -> bool:
    """One series, or two dice. Equal counts throughout are more likely the expected ones."""
    if tally.reading != FACE_TALLY or len(tally.series) != 2:
        return len(tally.series) == 1
    first, second = (len(set(tally.counts(each))) == 1 for each in tally.series)
    return first == second or tally.series[1].sense == Sense.DIE


def _candidate(tally: TallyTable, score: int | None) -> Candidate:
    table, numbers = tally.table, tuple(each.number for each in tally.series)
    how = " added up" if tally.is_added_up else " as two dice" * (len(numbers) - 1)
    fate = "added up" if tally.is_added_up else "taken as two dice"
    doubt = f"{table.name(numbers).capitalize()} all look like counts, and would be {fate}."
    columns = numbers if table.across or not tally.labels else tally.labels.numbers + numbers
    return Candidate(
        reading=SEVENS if tally.rest else tally.reading,
        score=FITS if score is None else score,
        read=partial(from_tally, tally, columns),
        columns=() if table.across else columns,
        label=table.name(numbers) + how,
        doubt=doubt * (table.across and not _belong_together(tally)),
        is_rival=score is None,
    )
