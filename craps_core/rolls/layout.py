"""Tells the body of a table from its headings, notes and summaries, and finds its titles."""

from enum import IntEnum

import numpy as np

from craps_core.dice import FACES, TOTALS
from craps_core.rolls.words import Sense, die_named, sense_of
from craps_core.tabular.cells import DATE, PAIR_DATE
from craps_core.tabular.grid import Cells, Codes, Mask, count, is_value
from craps_core.tabular.vocabulary import SIDES

MAX_COLUMNS = 60  # Anything wider is a list of rolls rather than a table.
SHORT_BLOCK = 5
YEARS = range(1900, 2100)


class Part(IntEnum):
    """What a row is."""

    HEADING = 0
    BODY = 1
    NOTE = 2
    OTHER_DIE = 3


def per_row(mask: Mask) -> Codes:
    return np.asarray(mask.sum(axis=1, dtype=np.int32))


def typical(amounts: Codes, weights: Codes) -> int:
    """The commonest value, with rows weighted so that a title cannot outvote a long line."""
    return int(np.bincount(amounts, weights, minlength=1).argmax())


def openings(cells: Cells) -> Cells:
    """The first filled cell of each row."""
    return cells[np.arange(len(cells)), cells.are_filled.argmax(axis=1)]


def laid_out(
    cells: Cells, headers: Mask, wanted: Mask, *, spaced: bool, upright: bool
) -> tuple[Codes, dict[int, str], Mask]:
    """Each row's `Part`, the titles, and their row. The user marked `headers` and `wanted` rows."""
    parts, headings = _guessed(cells, spaced=spaced)
    body = np.flatnonzero(parts == Part.BODY)
    # Among many titles of words, such a header has already been taken for a title.
    for top in range(max(0, body[0] - 1), body[0] + 1) if upright and len(body) > 1 else ():
        if _numbers_the_columns(cells[top], count(body > top)):
            parts[top], headings = Part.HEADING, np.array([top])
            break
    parts[headers], parts[wanted] = Part.HEADING, Part.BODY
    headings = np.flatnonzero(headers)[:1] if headers.any() else headings[~wanted[headings]]
    row = max(headings[::-1][:MAX_COLUMNS], key=lambda n: count(cells[n].are_filled), default=None)
    titles = {} if row is None else _titles(cells, row, parts == Part.BODY, spaced)
    parts[_other_dice(cells, parts == Part.BODY, titles) & ~wanted] = Part.OTHER_DIE
    return (
        parts,
        titles,
        headers | (np.arange(len(cells), dtype=np.int32) == (row if titles else -1)),
    )


def _numbers_the_columns(row: Cells, rows_below: int) -> bool:
    """Such as "Name, 1, 2, 3", or a longer run above several rows."""
    numbers = row.codes[is_value(row.codes)]
    is_long = len(numbers) >= 3 if Sense.LABEL in row.codes else len(numbers) >= SHORT_BLOCK
    is_long &= rows_below > 1 or bool(row.are_words.any())
    return is_long and 0 <= numbers[0] <= 2 and bool((np.diff(numbers) == 1).all())


def dice_named(cells: Cells) -> Codes:
    """For each row, the die that its label or the last label above it names, from 1, or else 0."""
    first = openings(cells)
    texts = cells.grid.text_numbers[first.at]
    names = np.unique(texts[first.codes == Sense.DIE])[:MAX_COLUMNS].tolist()
    dice: dict[str, int] = {}
    own = np.zeros(len(cells), np.int8)
    for text in (text for text in names if die_named(cells.grid.texts[text])):
        own[texts == text] = dice.setdefault(die_named(cells.grid.texts[text]), len(dice) + 1)
    # "Throws:" and "Mean:" go on under the same name.
    is_new = first.are_words & ~np.isin(first.codes, (Sense.THROW, Sense.ROLL, Sense.SUMMARY))
    return np.asarray(own[np.maximum.accumulate(np.arange(len(cells)) * is_new)])


def _guessed(cells: Cells, *, spaced: bool) -> tuple[Codes, Codes]:
    """Each row's `Part`, and the rows of words above the body. `spaced` sentences are in pieces."""
    numbers = is_value(cells.codes)
    numbers = numbers if numbers.any() else np.isin(cells.codes, (DATE, PAIR_DATE))
    values, words, filled = map(per_row, (numbers, cells.are_words, cells.are_filled))
    first = openings(cells)
    # A row is odd if its numbers do not stand just where most numbers do.
    odd = (numbers != (2 * (values @ numbers) > values.sum())).any(axis=1)
    # Titles and notes are odd or set apart, and have words where the other rows have none.
    wordy = (words > typical(words, values)) & (words >= values) & spaced
    labelled = first.are_words & (first.codes != Sense.SERIES) & (values <= np.maximum(2, words))
    is_short, is_apart = filled < typical(filled, values), np.diff(first.lines, append=0) > 1
    is_year = (values == 1) & np.isin(first.codes, YEARS) & (odd | (count(cells.codes > 99) == 1))
    above_words = np.append(values[1:] == 0, False)
    is_title = (odd | is_apart & (is_short | above_words)) & (wordy | labelled) | is_year
    is_title[0] |= wordy[0] and values[0] == 1 and first.codes[0] >= 0  # Such as "2 red dice".
    start = int((is_title | (values == 0)).argmin())
    # Whatever stands above a header is a title, and whatever follows it is meant as a roll.
    full = max(start, (odd | is_short).argmin())
    headings = np.flatnonzero((values[:full] == 0) & (words[:full] > 0))
    headers = headings[words[headings] >= max(2, typical(values, values))]
    start = headers[-1] + 1 if len(headers) else start

    in_margin = first.are_words & ~first.are_words[full] & (labelled | (not spaced))
    opens_otherwise = first.are_words & (first.codes != first.codes[full])
    notes = wordy & odd | _summaries(cells, values, wordy & (odd | opens_otherwise) | in_margin)
    parts = np.where(notes & (values > 0), np.int8(Part.NOTE), np.int8(Part.BODY))
    parts[:start] = Part.HEADING
    return parts, headings[headings < start]


def _summaries(cells: Cells, values: Codes, suspect: Mask) -> Mask:
    """The few rows labelled Total, Mean and the like, and `suspect` ones at the foot."""
    first, has_numbers = openings(cells).codes, values > 0
    rows: Mask = np.isin(first, (Sense.TOTAL, Sense.COUNT))
    rows |= (cells.codes == Sense.SUMMARY).any(axis=1)
    extremes = (cells.codes == Sense.EXTREME).any(axis=1) & has_numbers
    others = np.flatnonzero(has_numbers & ~(rows | extremes | suspect))
    if count(rows & has_numbers) >= len(others):
        return np.zeros_like(rows)
    rows[: others[0]] = False
    # Max is a player, unless he comes once, at the foot, with the largest numbers.
    if extremes[: others[-1]].any() or not _are_extremes(cells, extremes, others):
        suspect, extremes = suspect & ~extremes, np.zeros_like(extremes)
        others = np.flatnonzero(has_numbers & ~(rows | suspect))
    rows[others[-1] + 1 :] = True
    # A last block, set off by a gap or a heading, may be a summary in other words, or a tally.
    is_set_off = (np.diff(cells[:, 0].lines) > 1) | ~has_numbers[:-1]
    top = np.flatnonzero(is_set_off & has_numbers[1:]).max(initial=0) + 1
    size, outcomes = len(rows) - top, first[top:][~rows[top:]][: len(TOTALS) + 1].tolist()
    is_tally = outcomes in (list(FACES), list(TOTALS)) and size < top and values[top] > 1
    is_summary = size <= min(SHORT_BLOCK, top / 3) and (rows | extremes)[top:-1].any()
    rows[top:] |= is_tally or is_summary
    return rows


def _are_extremes(cells: Cells, rows: Mask, others: Codes) -> bool:
    if not 0 < count(rows) <= 2:
        return not rows.any()
    found, rest = cells.codes[rows], cells.codes[others]
    is_within = (found > rest.min(axis=0)) & (found < rest.max(axis=0))
    return not (is_within & (found >= 0)).any()


def _titles(cells: Cells, row: int, body: Mask, spaced: bool) -> dict[int, str]:
    """The fullest row of words above the body, if it is wide enough to be a header."""
    used = np.flatnonzero(cells[body].are_filled.any(axis=0)) + 1
    if not len(used):
        return {}
    titles = {n: " ".join(text.split()) for n, text in enumerate(cells[row].texts, 1) if text}
    if spaced:
        return _spread([*titles.values()], used.tolist())
    spans = len(titles) > 1 and 2 * max(titles) > used[-1]
    return titles if spans or used[0] not in titles or len(used) == 1 else {}


def _spread(titles: list[str], columns: list[int]) -> dict[int, str]:
    """Spaces keep no places, and run titles together."""
    words = titles if len(titles) == len(columns) else " ".join(titles).split()
    return dict(zip(columns, words, strict=True)) if len(words) == len(columns) else {}


def _other_dice(cells: Cells, body: Mask, titles: dict[int, str]) -> Mask:
    """The rows that a column of kinds (d4, d6, or a number of sides) gives to another die."""
    codes = cells.codes[body]
    # D4 is no kind of die in a column that also has D1, D2 and D3.
    others = (codes == Sense.OTHER_SIDED) & ~(codes == Sense.DIE).any(axis=0)
    for number, title in titles.items():
        column, sense = codes[:, number - 1], sense_of(title)
        is_named = sense == Sense.KIND or (sense == Sense.FACE and len(column) > 9)
        if is_named and len(titles) > 1 and np.isin(column, SIDES).all():
            others[:, number - 1] = column != 6
    rows = body.copy()
    rows[body] = others.any(axis=1)
    return rows
