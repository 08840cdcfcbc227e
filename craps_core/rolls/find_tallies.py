"""Recognises tallies, down or across: each outcome once with its counts, or bare counts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from craps_core.rolls.cells import DATE, FRACTION, PAIR_DATE, outcome_in
from craps_core.rolls.layout import Part
from craps_core.rolls.log import FACE_TALLY, SEVENS
from craps_core.rolls.ranking import Candidate
from craps_core.rolls.scores import FITS, as_a_tally
from craps_core.rolls.table import Column, DataTable, Request
from craps_core.rolls.tally import OUTCOMES, Tally, from_tally, measured
from craps_core.rolls.words import UNRELATED, Role

MAX_ROWS = 50
MAX_SUMMARY_ROWS = 4


def tallies(request: Request) -> Iterator[Candidate]:
    chosen = {column.number for column in request.chosen}
    turned = None if 0 < len(chosen) < len(request.table.columns) else request.turned
    labelled: list[Tally] = []
    bare: list[Tally] = []
    for table in (t for t in (request.table, turned) if t and len(t.cells) <= MAX_ROWS):
        everything = table.columns_of(table.cells[np.isin(table.parts, (Part.BODY, Part.NOTE))])
        related = {c.number for c in everything if c.role not in UNRELATED}
        usable = chosen if chosen and not table.across else related
        series = [column for column in everything if column.number in usable]
        for labels in everything[:1] if table.across else everything:
            if labels.number in related | chosen:
                labelled += _labelled(request, table, labels, series)
        bare += _bare(table, [column for column in table.columns if column.number in usable])
    has_dates = np.isin(request.table.body[:MAX_ROWS].codes, (DATE, PAIR_DATE)).any()
    is_labelled = any(len(tally.outcomes) > 2 for tally in labelled)
    for tally in labelled + ([] if is_labelled or has_dates else bare):
        yield from _candidates(request, tally)


def _labelled(
    request: Request, table: DataTable, labels: Column, others: list[Column]
) -> Iterator[Tally]:
    outcomes = map(outcome_in, labels.cells.texts, labels.cells.codes.tolist())
    found = [(n, row) for row, n in enumerate(outcomes) if n is not None]
    first_at = dict(reversed(found))
    named = {row: n for n, row in found if first_at[n] == row}
    typos = int(len(found) >= 6 and found == sorted(found))  # In order, one may be repeated.
    enough = 1 if Role.OTHER in labels.codes else max(2, len(labels.codes) / 2)
    if len(found) - len(named) > typos or len(named) < enough:
        return
    series = [each for each in others if each is not labels and _holds_counts(each, list(named))]
    # A spreadsheet's histogram also lists outcomes that cannot occur, with a count of 0.
    seen = {n for row, n in named.items() if any(each.counts[row] for each in series)}
    for reading, possible in OUTCOMES.items():
        rows = {row: n for row, n in named.items() if n in possible}
        tally = Tally(table, reading, rows, labels, series)
        is_told = request.chosen and request.reading == reading and 2 * len(rows) >= len(named)
        # A few wide lines name a few outcomes in almost any column.
        is_tall = tally.is_complete or len(series) <= max(2, len(rows) / 2)
        if seen and is_tall and (is_told or seen <= set(possible)):
            yield tally
            if sorted(first_at) == [*possible] and not request.reading:  # Even with no 1s.
                return


def _holds_counts(series: Column, rows: list[int]) -> bool:
    """Whether it has counts there, but for a few words, and does not run on far beyond."""
    unread = [series.cells.codes[row] for row in rows if series.counts[row] is None]
    written = sum(bool(series.counts[row]) or series.cells.codes[row] == 0 for row in rows)
    few_typos = len(unread) <= len(rows) // 4 and all(code > FRACTION for code in unread)
    return few_typos and 3 * written >= len(rows) >= len(series.codes) - MAX_SUMMARY_ROWS


def _bare(table: DataTable, columns: list[Column]) -> Iterator[Tally]:
    """Six or eleven counts, perhaps followed by their sum. A name on many rows is no outcome."""
    series = [c for c in columns if c.is_numeric and c.role != Role.SUMMARY]
    is_all = len(series) >= len(table.upright.body) if table.upright else len(series) <= 2
    is_numbered = any(each.is_marked or (each.is_index and len(series) == 2) for each in series)
    is_numbered |= any(np.isin(c.codes, (Role.DIE, Role.SERIES)).sum() > 2 for c in table.columns)
    names = table.columns[0].cells[table.columns[0].cells.are_words].texts if table.columns else []
    if is_numbered or 2 * len(set(names)) < len(names) or not (series and is_all):
        return
    rows = np.flatnonzero(series[0].cells.are_filled & ~series[0].cells.are_words).tolist()
    counts = [[each.counts[row] for row in rows] for each in series]
    is_whole = all(c.cells[rows].are_filled.all() and len(c.codes) <= len(rows) + 1 for c in series)
    if is_whole and not any(None in row for row in counts):
        ends_in_sum = all(sum(filter(None, row[:-1])) == row[-1] for row in counts)
        for reading, possible in OUTCOMES.items():
            if len(rows) in (len(possible), len(possible) + ends_in_sum):
                yield Tally(table, reading, dict(zip(rows, possible, strict=False)), None, series)


def _candidates(request: Request, whole: Tally) -> Iterator[Candidate]:
    """The series together and, where they may not belong together, each column alone."""
    table, labels, across = whole.table, whole.labels, whole.table.across
    tally = whole if request.chosen and not across else measured(whole)
    if not (kept := tally.series) or (tally.rest and 7 not in tally.outcomes.values()):
        return
    score = as_a_tally(tally)
    flat = [len(set(tally.counts(each))) == 1 for each in kept]
    as_dice = tally.reading == FACE_TALLY and len(kept) == 2
    is_plain = len(kept) == 1 or (as_dice and (flat[0] == flat[1] or kept[1].role == Role.DIE))
    for series in [kept] if is_plain or across or request.chosen else [*([c] for c in kept), kept]:
        numbers = tuple(each.number for each in series)
        how = "" if len(series) == 1 else " as two dice" if as_dice else " added up"
        doubt = f"{table.name(numbers).capitalize()} all look like counts, and would be taken{how}."
        columns = numbers if across or not labels else labels.numbers + numbers
        yield Candidate(
            reading=SEVENS if tally.rest else tally.reading,
            score=FITS if score is None else score,
            read=partial(from_tally, replace(tally, series=series), columns),
            columns=() if across else columns,
            label=table.name(numbers) + how,
            doubt=doubt if across and not is_plain else "",
            is_rival=score is None,
        )
