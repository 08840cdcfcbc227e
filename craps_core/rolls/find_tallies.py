"""Recognises tallies, down or across: each outcome once with its counts, or bare counts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from craps_core.rolls.cells import FRACTION, is_date, is_face, is_total, is_value, is_word, tidy
from craps_core.rolls.columns import Column, Request, upright
from craps_core.rolls.grid import MAX_COLUMNS, Part, several
from craps_core.rolls.limits import MAX_COUNT
from craps_core.rolls.log import FACE_TALLY, SEVENS, TOTAL_TALLY
from craps_core.rolls.ranking import Candidate, Evidence, cell_set
from craps_core.rolls.tally import OUTCOMES, Tally, from_tally, measured
from craps_core.rolls.words import NUMBER_WORDS, Role

SORTED_RUN = {FACE_TALLY: 4, TOTAL_TALLY: 5}  # Rolls would hardly fall in order for so long.
MAX_ROWS = 40
MAX_SUMMARY_ROWS = 4

_NAMES = {Role.FACE: FACE_TALLY, Role.TOTAL: TOTAL_TALLY}
_UNRELATED = (Role.WINS, Role.SEVENS, Role.KIND, Role.OTHER_SIDED)
_NAMED_OUTCOME = re.compile(r"\D{0,20}(\d\d?)\D{0,20}")


def tallies(request: Request) -> Iterator[Candidate]:
    grid, chosen = request.grid, [column.number for column in request.chosen]
    if len(grid.code) > len(grid.opening) or grid.width > MAX_COLUMNS:
        return
    is_data = ~np.isin(grid.parts, (Part.HEADING, Part.OTHER_DIE))
    down = upright(grid, is_data[grid.row]) if is_data.sum() <= MAX_ROWS else []
    related = chosen + [c.number for c in request.columns if c.role not in _UNRELATED]
    down = [column for column in down if column.number in related]
    usable = [column for column in down if column.number in chosen or not chosen]
    found = [tally for labels in down for tally in _labelled(request, labels, usable)]
    lines = [line for line in request.lines if line.role not in _UNRELATED]
    lines = [] if chosen and len(chosen) < len(request.columns) else lines
    across = [line for line in lines if line.is_numeric]
    # The outcomes are on the first line of numbers, or in a header above it.
    for at, labels in enumerate(lines[: lines.index(across[0]) + 1] if across else []):
        if below := lines[at + 1 :]:
            corner = _outcome(labels.texts.get(1, ""), int(labels.codes[0]))
            lacks_corner = 1 in labels.texts and corner is not None and bool(below[0].title)
            found += _labelled(request, replace(labels, shift=int(lacks_corner)), below)
    if not any(len(tally.outcomes) > 2 for tally in found) and not is_date(grid.code).any():
        found += [*_bare(usable), *_bare(across if len(across) >= grid.height else [])]
    for tally in found:
        yield from _candidates(request, tally)


def _outcome(text: str, code: int) -> int | None:
    if not Role.EXTREME <= code <= Role.UNKNOWN or code in (Role.SERIES, Role.OTHER):
        return code if code >= 0 else None
    named = _NAMED_OUTCOME.fullmatch(text)
    return int(named[1]) if named else NUMBER_WORDS.get(tidy(text))


def _labelled(request: Request, labels: Column, others: list[Column]) -> Iterator[Tally]:
    cells = zip(labels.texts.items(), labels.codes.tolist(), strict=True)
    found = [(n, at) for (at, text), code in cells if (n := _outcome(text, code)) is not None]
    first_at = dict(reversed(found))
    named = {at: n for n, at in found if first_at[n] == at}
    typos = int(len(found) >= 6 and found == sorted(found))  # In order, one may be repeated.
    enough = 1 if Role.OTHER in labels.codes else max(2, len(labels.cells) / 2)
    if len(found) - len(named) > typos or len(named) < enough:
        return
    series = [each for each in others if each is not labels and _holds_counts(each, list(named))]
    # A spreadsheet's histogram also lists outcomes that cannot occur, with a count of 0.
    seen = {n for at, n in named.items() if any(each.counts.get(at) for each in series)}
    for reading, possible in OUTCOMES.items():
        tally = Tally(reading, {at: n for at, n in named.items() if n in possible}, labels, series)
        is_told = request.reading == reading and request.chosen
        # A few wide lines name a few outcomes in almost any column.
        is_tall = tally.is_complete or len(series) <= len(tally.outcomes)
        if seen and is_tall and (seen <= set(possible) or is_told):
            yield tally
            if sorted(first_at) == [*possible] and not request.reading:  # Even with no 1s.
                return


def _holds_counts(series: Column, places: list[int]) -> bool:
    """Whether it has counts there, but for a few words, and does not run on far beyond."""
    codes = dict(zip(series.counts, series.codes.tolist(), strict=True))
    unread = [codes[at] for at in places if series.counts.get(at, 0) is None]
    written = sum(bool(series.counts.get(at)) or codes.get(at) == 0 for at in places)
    few_typos = len(unread) <= len(places) // 4 and all(code > FRACTION for code in unread)
    runs_on = len(codes) > len(places) + MAX_SUMMARY_ROWS
    return few_typos and 3 * written >= len(places) and not runs_on


def _bare(columns: list[Column]) -> Iterator[Tally]:
    """Six or eleven counts with no labels, perhaps followed by their sum."""
    series = [c for c in columns if is_value(c.codes).any() and c.role != Role.SUMMARY]
    if not series or any(c.numbers_rows and c.codes[0] <= 1 < len(series) for c in series):
        return
    places = series[0].places[~is_word(series[0].codes)].tolist()
    rows = [[each.counts.get(at) for at in places] for each in series]
    if any(None in row for row in rows) or any(len(c.cells) > len(places) + 1 for c in series):
        return
    ends_in_sum = all(sum(filter(None, row[:-1])) == row[-1] for row in rows)
    for reading, possible in OUTCOMES.items():
        is_few = series[0].across or len(series) <= 2
        if is_few and len(places) in (len(possible), len(possible) + ends_in_sum):
            yield Tally(reading, dict(zip(places, possible, strict=False)), None, series)


def _candidates(request: Request, whole: Tally) -> Iterator[Candidate]:
    """The series together and, where they may not belong together, each column alone."""
    grid, labels, across = request.grid, whole.labels, whole.series[0].across
    tally = whole if request.chosen and not across else measured(whole)
    if not (kept := tally.series) or (tally.rest and 7 not in tally.outcomes.values()):
        return
    if (evidence := _evidence(tally, labels) if labels else _bare_evidence(tally)) is None:
        return
    beside = [c for c in request.columns if c.role == Role.LABEL]
    beside += [c for c in (request.lines if across else request.columns) if FRACTION in c.codes]
    beside += [labels] if labels and (_is_orderly(tally) or evidence == Evidence.NAMED) else []
    explains = cell_set(grid, *(each.cells for each in whole.series + beside))
    even = [len(set(tally.counts(each))) == 1 for each in kept]
    as_dice = tally.reading == FACE_TALLY and len(kept) == 2
    is_plain = len(kept) == 1 or (as_dice and (even[0] == even[1] or kept[1].role == Role.DIE))
    for series in [kept] if is_plain or across or request.chosen else [*([c] for c in kept), kept]:
        numbers = [each.number for each in series]
        how = "" if len(series) == 1 else " as two dice" if as_dice else " added up"
        doubt = f"{several('Line', numbers)} all look like counts, and would be taken{how}."
        columns = () if across else tuple(each.number for each in [labels, *series] if each)
        yield Candidate(
            reading=SEVENS if tally.rest else tally.reading,
            evidence=evidence,
            explains=explains,
            columns=columns,
            read=partial(from_tally, replace(tally, series=series), columns),
            label=grid.name(numbers) + how,
            doubt=doubt if across and not is_plain else "",
        )


def _is_orderly(tally: Tally) -> bool:
    named = list(tally.outcomes.values())
    is_sorted = sorted(named) in (named, named[::-1])
    return tally.is_complete or (is_sorted and len(named) >= SORTED_RUN[tally.reading])


def _looks(tally: Tally) -> tuple[bool, bool, bool]:
    """Whether the counts could be faces, could be totals, and add up to different numbers."""
    rows = [tally.counts(each) for each in tally.series]
    counts = np.minimum(np.array(rows, float), MAX_COUNT).astype(np.int32)
    return bool(is_face(counts).all()), bool(is_total(counts).all()), len(set(map(sum, rows))) > 1


def _bare_evidence(tally: Tally) -> Evidence:
    as_faces, _, uneven = _looks(tally)
    first, roles = tally.series[0], {each.role for each in tally.series}
    if min(tally.counts(first)) > MAX_COUNT or roles == {Role.LABEL}:
        return Evidence.FORCED
    has_sum = sum(tally.counts(first)) in list(first.counts.values())[len(tally.outcomes) :]
    is_two_dice = roles == {Role.DIE} and not uneven and (first.across or not as_faces)
    if Role.COUNT in roles or has_sum or is_two_dice:
        return Evidence.NAMED
    # Dice that are thrown together have tallies of one size.
    as_dice = len(tally.series) == 2 and tally.reading == FACE_TALLY
    is_likely = not uneven or (as_dice and (first.across or not as_faces))
    return Evidence.PLAIN if is_likely else Evidence.WEAK


def _evidence(tally: Tally, labels: Column) -> Evidence | None:
    as_faces, as_totals, uneven = _looks(tally)
    named, roles = list(tally.outcomes.values()), {each.role for each in tally.series}
    is_misnamed = _NAMES.get(labels.role, tally.reading) != tally.reading
    if tally.rest:
        return Evidence.NAMED
    if labels.across and not _is_orderly(tally):
        return None
    if is_misnamed and all(2 <= outcome <= 6 for outcome in named):
        return Evidence.FORCED
    if labels.role == Role.LABEL and (not labels.across or as_faces or as_totals):
        return Evidence.FORCED if uneven or len(tally.series) == 1 else Evidence.PLAIN
    in_words = any(tidy(text) in NUMBER_WORDS for text in labels.texts.values())
    if Role.COUNT in roles or in_words or (labels.role in _NAMES and _is_orderly(tally)):
        return Evidence.NAMED
    if not tally.is_complete:
        is_index = labels.codes.tolist()[: len(named)] == list(range(1, len(named) + 1))
        is_weak = (as_faces or as_totals) and (is_index or not _is_orderly(tally))
        is_stacked = labels.across and len(tally.series) > 2
        return Evidence.WEAK if is_weak or is_stacked else Evidence.PLAIN
    if as_faces and uneven:
        return Evidence.WEAK
    values = labels.grid.code[is_value(labels.grid.code)]
    is_header = labels.across and named == sorted(named) and not is_face(values).all()
    is_named = is_header or labels.role == Role.ROLL or Role.DIE in roles
    return Evidence.NAMED if is_named else Evidence.PLAIN
