"""Recognises counts: a tally of faces or totals, down or across, or a count of sevens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, combinations

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.errors import InputError, quote
from craps_core.rolls.account import Fault, accounted
from craps_core.rolls.candidate import Candidate, Evidence, Request, cell_set
from craps_core.rolls.cells import (
    FRACTION,
    Mask,
    classify,
    is_date,
    is_face,
    is_value,
    is_word,
    tidy,
)
from craps_core.rolls.columns import Column, upright
from craps_core.rolls.counts import sevens_log, tally_log
from craps_core.rolls.grid import MAX_COLUMNS, Part, several
from craps_core.rolls.limits import MAX_COUNT
from craps_core.rolls.log import FACE_TALLY, SEVENS, TOTAL_TALLY, RollLog
from craps_core.rolls.words import NUMBER_WORDS, Role

OUTCOMES = {FACE_TALLY: FACES, TOTAL_TALLY: TOTALS}
SORTED_RUN = {FACE_TALLY: 4, TOTAL_TALLY: 5}  # Rolls would hardly fall in order for so long.
MAX_ROWS = 40
MAX_SUMMARY_ROWS = 4
FEW_SERIES = 8

_NAMES = {Role.FACE: FACE_TALLY, Role.TOTAL: TOTAL_TALLY}
_NOT_COUNTS = (Role.SUMMARY, Role.WINS, Role.KIND, Role.OTHER_SIDED)
_NONE = ("", "-", "–")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' ’])\d{3}(?:\1\d{3}){0,4}")
_NAMED_OUTCOME = re.compile(r"\D{0,20}(\d\d?)\D{0,20}")


@dataclass(frozen=True)
class Tally:
    reading: str
    outcomes: dict[int, int]  # The face or total at each place along the series.
    labels: Column | None  # None when the counts stand alone, in order.
    series: list[Column]

    def counts(self, series: Column) -> list[int]:
        return [count_in(series.texts.get(place, "")) or 0 for place in self.outcomes]

    @property
    def is_complete(self) -> bool:
        return len(self.outcomes) == len(OUTCOMES[self.reading])


def tallies(request: Request) -> Iterator[Candidate]:
    """Faces or totals, each named once with counts beside it, or six or eleven bare counts."""
    grid, chosen = request.grid, [column.number for column in request.chosen]
    if len(grid.code) > len(grid.opening) or grid.width > MAX_COLUMNS:
        return
    is_data = ~np.isin(grid.parts, (Part.HEADING, Part.OTHER_DIE))
    down = upright(grid, is_data[grid.row]) if is_data.sum() <= MAX_ROWS else []
    usable = [column for column in down if column.number in chosen or not chosen]
    lines = [] if chosen and len(chosen) < len(request.columns) else request.lines
    found = [tally for labels in down for tally in _labelled(request, labels, usable)]
    for at, labels in enumerate(lines[:3]):
        if at == 0 or not lines[at - 1].is_numeric:
            found += _labelled(request, labels, lines[at + 1 :])
    if not any(len(tally.outcomes) > 2 for tally in found) and not is_date(grid.code).any():
        across = [line for line in lines if line.is_numeric]
        found += [*_bare(usable), *(_bare(across) if len(across) >= grid.height else ())]
    for tally in found:
        yield from _candidates(request, tally)


def count_in(text: str) -> int | None:
    """The count in a cell, which may have thousands separators. An empty cell counts 0."""
    if (text.isdecimal() and len(text) < 20) or _THOUSANDS.fullmatch(tidy(text)):
        return int(re.sub(r"\D", "", text))
    return 0 if text in _NONE else code if (code := classify(text)) >= 0 else None


def _outcome(text: str, code: int) -> int | None:
    if code >= 0 or code in (Role.SERIES, Role.OTHER, Role.OTHER_SIDED) or code <= FRACTION:
        return code if code >= 0 else None
    named = _NAMED_OUTCOME.fullmatch(text)
    return int(named[1]) if named else NUMBER_WORDS.get(tidy(text))


def _labelled(request: Request, labels: Column, others: list[Column]) -> Iterator[Tally]:
    cells = zip(labels.texts.items(), labels.codes.tolist(), strict=True)
    found = [(n, at) for (at, text), code in cells if (n := _outcome(text, code)) is not None]
    first_at = dict(reversed(found))
    named = {at: n for n, at in found if first_at[n] == at}
    typos = int(len(found) >= 6 and found == sorted(found))  # In order, one may be repeated.
    if len(found) - len(named) > typos or len(named) < max(2, len(labels.cells) / 2):
        return
    series = [each for each in others if each is not labels and _holds_counts(each, named)]
    # A spreadsheet's histogram also lists outcomes that cannot occur, with a count of 0.
    seen = {n for at, n in named.items() if any(count_in(s.texts.get(at, "")) for s in series)}
    for reading, possible in OUTCOMES.items():
        outcomes = {at: n for at, n in named.items() if n in possible}
        is_told = request.reading == reading and request.chosen and not labels.across
        if seen and outcomes and (seen <= set(possible) or is_told):
            tally = Tally(reading, outcomes, labels, series)
            if tally.is_complete or len(series) <= len(outcomes):
                yield tally


def _holds_counts(series: Column, named: dict[int, int]) -> bool:
    texts = [series.texts.get(place, "") for place in named]
    unread = np.array([classify(text) for text in texts if count_in(text) is None], np.int32)
    few_typos = len(unread) <= len(texts) // 4 and not (is_value(unread) | is_date(unread)).any()
    written = sum(text not in _NONE for text in texts) - len(unread)
    runs_on = len(series.cells) > len(texts) + MAX_SUMMARY_ROWS
    return few_typos and 3 * written >= len(texts) and not runs_on


def _bare(columns: list[Column]) -> Iterator[Tally]:
    """Six or eleven counts with no labels, perhaps followed by their sum."""
    series = [c for c in columns if is_value(c.codes).any() and c.role not in _NOT_COUNTS]
    if not series or any(c.numbers_rows and c.codes[0] <= 1 < len(series) for c in series):
        return
    places = series[0].places[~is_word(series[0].codes)].tolist()
    numbers = [[count_in(each.texts.get(at, "?")) for at in places] for each in series]
    if any(None in row for row in numbers) or any(len(c.cells) > len(places) + 1 for c in series):
        return
    ends_in_sum = all(sum(filter(None, row[:-1])) == row[-1] for row in numbers)
    for reading, possible in OUTCOMES.items():
        is_few = series[0].across or len(series) <= 2
        if is_few and len(places) in (len(possible), len(possible) + ends_in_sum):
            yield Tally(reading, dict(zip(places, possible, strict=False)), None, series)


def _candidates(request: Request, tally: Tally) -> Iterator[Candidate]:
    """The series together and, where they may not belong together, each column alone."""
    grid, labels, across = request.grid, tally.labels, tally.series[0].across
    cells = [each.cells[is_value(each.codes)] for each in tally.series]
    kept, doubtful = (tally.series, []) if request.chosen and not across else _measured(tally)
    tally = replace(tally, series=kept)
    if not kept or (evidence := _evidence(tally)) is None:
        return
    if labels and (_is_orderly(tally) or evidence == Evidence.NAMED):
        cells.append(labels.cells[is_value(labels.codes)])
    cells += [c.cells for c in request.columns if c.role == Role.LABEL or FRACTION in c.codes]
    explains, reading = cell_set(grid, *cells), tally.reading
    if labels and not tally.is_complete and _rest(tally):  # The missing outcomes are not 0.
        if 7 not in tally.outcomes.values():
            return
        reading, evidence = SEVENS, Evidence.NAMED
    even = [len(set(tally.counts(each))) == 1 for each in kept]
    as_dice = reading == FACE_TALLY and len(kept) == 2
    is_plain = len(kept) == 1 or (as_dice and (even[0] == even[1] or kept[1].role == Role.DIE))
    options = [kept] if is_plain or across or request.chosen else [*([c] for c in kept), kept]
    for series in options:
        numbers = [each.number for each in series]
        how = "" if len(series) == 1 else " as two dice" if as_dice else " added up"
        doubt = f"{several('Line', numbers)} all look like counts, and would be read{how}."
        columns = () if across else tuple(c.number for c in [labels, *series] if c)
        read = partial(_read, replace(tally, series=series), reading, columns, doubtful)
        label, doubt = grid.name(numbers) + how, doubt if across and not is_plain else ""
        yield Candidate(reading, evidence, explains, columns, read, label, doubt)


def _rest(tally: Tally) -> int:
    """How many rolls stand beside a label such as "other"."""
    labels = tally.labels
    places = labels.places[labels.codes == Role.OTHER].tolist() if labels else []
    return sum(count_in(each.texts.get(at, "")) or 0 for each in tally.series for at in places)


def _is_orderly(tally: Tally) -> bool:
    named = list(tally.outcomes.values())
    is_sorted = sorted(named) in (named, named[::-1])
    return tally.is_complete or (is_sorted and len(named) >= SORTED_RUN[tally.reading])


def _evidence(tally: Tally) -> Evidence | None:
    labels, across = tally.labels, tally.series[0].across
    counts = [tally.counts(each) for each in tally.series]
    lowest, highest = min(map(min, counts)), max(map(max, counts))
    as_faces = lowest >= 1 and highest <= 6
    as_rolls = as_faces or (lowest >= 2 and highest <= 12)
    uneven = len({sum(row) for row in counts}) > 1  # Dice thrown together have tallies of one size.
    is_titled = any(each.role == Role.COUNT for each in tally.series)
    if labels is None:
        if lowest > MAX_COUNT or all(each.role == Role.LABEL for each in tally.series):
            return Evidence.FORCED
        is_weak = uneven and (len(counts) > 2 or (as_faces and not across))
        return Evidence.NAMED if is_titled else Evidence.WEAK if is_weak else Evidence.PLAIN
    named = list(tally.outcomes.values())
    if across and not (_is_orderly(tally) and _is_aligned(tally, labels)):
        return None
    is_other_kind = _NAMES.get(labels.role, tally.reading) != tally.reading
    if labels.role == Role.LABEL or (is_other_kind and set(named) <= set(FACES) & set(TOTALS)):
        return Evidence.FORCED
    in_words = any(tidy(text) in NUMBER_WORDS for text in labels.texts.values())
    values = labels.grid.code[is_value(labels.grid.code)]
    is_header = across and named == list(OUTCOMES[tally.reading]) and not is_face(values).all()
    if is_titled or in_words or is_header or (labels.role in _NAMES and _is_orderly(tally)):
        return Evidence.NAMED
    if tally.is_complete and as_faces and uneven and not across:
        return Evidence.WEAK
    if tally.is_complete:
        is_named = labels.role == Role.ROLL or tally.series[0].role == Role.DIE
        return Evidence.NAMED if is_named else Evidence.PLAIN
    is_index = named == list(range(1, len(named) + 1))
    is_weak = (as_rolls and (is_index or not _is_orderly(tally))) or (across and len(counts) > 2)
    return Evidence.WEAK if is_weak else Evidence.PLAIN


def _is_aligned(tally: Tally, labels: Column) -> bool:
    """Whether every number on the lines stands under a label, or is the total of its line."""
    return (
        all(
            at in labels.texts or at == 1 or count_in(text) in (None, 0, sum(tally.counts(series)))
            for series in tally.series
            for at, text in series.texts.items()
        )
        and count_in(tally.series[0].texts.get(min(tally.outcomes), "")) is not None
    )


def _measured(tally: Tally) -> tuple[list[Column], list[Column]]:
    """The series that were counted, and those set aside only because fair dice expect them."""
    kept, doubtful = [each for each in tally.series if each.role not in _NOT_COUNTS], []
    outcomes = np.array(list(tally.outcomes.values()))
    fair = (6 - abs(outcomes - 7)) / 36 if tally.reading == TOTAL_TALLY else np.full(1, 1 / 6)
    counts = {each: tally.counts(each) for each in kept}
    for series in kept[::-1][:FEW_SERIES]:
        others = [counts[other] for other in kept if other is not series]
        if not others:
            break
        few = others if len(others) < FEW_SERIES else []
        worked_out = [np.sum(group, 0).tolist() for group in [others, *combinations(few, 2)]]
        worked_out = worked_out * (len(others) > 1)
        worked_out += [list(range(start, start + len(outcomes))) for start in (0, 1)]
        for row in few:
            worked_out += [list(accumulate(row)), (outcomes * row).tolist()]
        is_expected = (abs(fair * sum(others[0]) - counts[series]) <= 0.5).all()
        if counts[series] in worked_out or any(_is_percentage(counts[series], row) for row in few):
            kept.remove(series)
        elif len(others) == 1 and series.role not in (Role.DIE, Role.COUNT) and is_expected:
            kept.remove(series)
            doubtful.append(series)
    return kept, doubtful


def _is_percentage(numbers: list[int], counts: list[int]) -> bool:
    total = sum(counts)
    return total > 0 and any(
        abs(total - whole) > len(counts) / 2
        and all(abs(n - whole * c / total) <= 0.51 for n, c in zip(numbers, counts, strict=True))
        for whole in (100, 100_000)  # 16.667 reads as a count with a thousands separator.
    )


def _read(tally: Tally, reading: str, columns: tuple[int, ...], doubtful: list[Column]) -> RollLog:
    grid, across, possible = tally.series[0].grid, tally.series[0].across, OUTCOMES[tally.reading]
    dice = [dict(zip(tally.outcomes.values(), tally.counts(s), strict=True)) for s in tally.series]
    rows = [[die.get(outcome, 0) for outcome in possible] for die in dice]
    is_added = len(rows) > (2 if reading == FACE_TALLY else 1)
    rows = [list(map(sum, zip(*rows, strict=True)))] if is_added else rows
    used, faults = _check_cells(tally, reading)
    if reading == SEVENS:
        log = sevens_log(rows[0][possible.index(7)], sum(rows[0]) + _rest(tally))
        return accounted(replace(log, columns=columns), grid, used, faults)
    log = tally_log(rows) if reading == FACE_TALLY else tally_log(total_counts=rows[0])
    missing = [str(outcome) for outcome in possible if outcome not in tally.outcomes.values()]
    text = log.description.removesuffix(".") + f" (none of {', '.join(missing)})" * bool(missing)
    text += f" (the counts of {possible[0]} to {possible[-1]}, in that order)" * (not tally.labels)
    text += ", added up" * is_added
    text += f" from {several('line', [each.number for each in tally.series])}" * across
    preview = tuple(
        {"Line": tally.series[0].number if across else int(grid.lines[at])}
        | log.preview[possible.index(outcome)]
        for at, outcome in tally.outcomes.items()
    )
    confirm = None
    if lines := sorted({grid.line(int(cells[0])) for cells, _ in faults}):
        confirm = f"A count could not be used on {several('line', lines)}."
    elif doubtful:
        place = f"line {doubtful[0].number}" if across else grid.name([doubtful[0].number])
        confirm = f"The counts in {place} were left out, as they are just what fair dice expect."
    columns = columns if grid.width > 1 else ()
    log = replace(log, columns=columns, description=text, preview=preview, confirm=confirm)
    return accounted(log, grid, used, faults)


def _check_cells(tally: Tally, reading: str) -> tuple[Mask, list[Fault]]:
    """The cells used, and the counts that are unreadable or belong to no outcome."""
    labels = tally.labels
    used, faults = np.zeros(len(tally.series[0].grid.code), bool), []
    said = dict(zip(labels.places.tolist(), labels.codes.tolist(), strict=True)) if labels else {}
    if labels:
        used[labels.cells[np.isin(labels.places, list(tally.outcomes))]] = True
    for series in tally.series:
        total = sum(tally.counts(series))
        if all(series.texts.get(at, "").endswith(".000") for at in tally.outcomes):
            raise InputError(
                f"A count such as {quote(series.texts[min(tally.outcomes)])} could be in thousands "
                "or have three decimals. Write the counts as plain digits."
            )
        for cell, (at, text) in zip(series.cells[:, None], series.texts.items(), strict=True):
            count, is_rest = count_in(text), reading == SEVENS and said.get(at) == Role.OTHER
            is_aside = said.get(at) in (Role.SUMMARY, Role.LABEL, Role.THROW, Role.EXTREME)
            is_aside |= series.across and at < min(tally.outcomes)
            used[cell] = at in tally.outcomes or is_rest or count == total
            if at in tally.outcomes and count is None:
                faults.append((cell, "{} is not a count, so it was taken as 0."))
            elif count and not used[cell] and not is_aside:
                reason = f"{{}} has no face or total of its own. The others add up to {total:,}."
                faults.append((cell, reason))
    return used, faults
