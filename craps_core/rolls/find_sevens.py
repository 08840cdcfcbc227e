"""Recognises a count of sevens: in words, or in a table with a row for each session."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.account import Draft
from craps_core.rolls.counts import sevens_log
from craps_core.rolls.limits import MAX_COUNTED_LINES, check_counted_lines
from craps_core.rolls.log import COUNT, SEVENS
from craps_core.rolls.ranking import Candidate
from craps_core.rolls.scores import CERTAIN, RULED_OUT
from craps_core.rolls.table import Column, DataTable, Search
from craps_core.rolls.words import Sense, sense_of
from craps_core.tabular.grid import Cells, is_value
from craps_core.tabular.numbers import count_in

SENTENCE_CELLS = 20
SENTENCE_LENGTH = 10_000

_OF_THROWS = (Sense.THROW, Sense.ROLL, Sense.TOTAL, Sense.OTHER)
_SEVENS = re.compile(r"\b7['’]?s\b|\b7\b(?= +\d+ +(?:all|total|sum)\b)", re.IGNORECASE)
_TOKEN = re.compile(r"\d{1,3}(?:[,.'’]\d{3})+(?!\d)|\d+(?:\.\d+)?%?|[^\W\d_]+")


def sevens_in_words(search: Search) -> Iterator[Candidate]:
    """Two counts and a word for sevens, in any layout, such as "74 sevens in 500"."""
    table = search.table
    text = _SEVENS.sub("sevens", " ".join(_top(table).texts))
    tokens = _TOKEN.findall(text) if len(text) <= SENTENCE_LENGTH else []
    if len(counts := _counts(tokens)) != 2:
        return
    senses = set(map(sense_of, tokens))
    is_in_order = re.match(r"(?i)\W*[\d,.]+ sevens (in|out|of)", text)
    sevens, throws = counts if is_in_order else sorted(counts)
    if Sense.OTHER not in senses and "/0!" not in text:  # A tally has "other". #DIV/0! is no count.
        read = partial(_sentence, table, sevens, throws)
        yield Candidate(SEVENS, CERTAIN if Sense.SEVENS in senses else RULED_OUT, read)


def _top(table: DataTable) -> Cells:
    return table.cells[:SENTENCE_CELLS, :SENTENCE_CELLS]


def _counts(tokens: list[str]) -> list[int]:
    """None at all, unless every number is a count."""
    found = [count_in(token, points_group=True) for token in tokens if token[0].isdigit()]
    return [] if None in found else [each or 0 for each in found]


def sevens_by_session(search: Search) -> Iterator[Candidate]:
    """A column of sevens beside one of all throws, or of the other throws."""
    table, chosen = search.table, [column.number for column in search.chosen]
    if Sense.SEVENS not in table.cells.codes:
        return
    rows = table.body[is_value(table.body.codes).any(axis=1)][: MAX_COUNTED_LINES + 1]
    columns = [c for c in table.columns_of(rows) if c.number in (chosen or table.filled)]
    for sevens, beside in permutations(columns, 2):
        if _are_sessions(sevens, beside):
            is_rest, numbers = beside.sense == Sense.OTHER, (sevens.number, beside.number)
            read = partial(_sessions, table, sevens, beside)
            yield Candidate(SEVENS, CERTAIN + (not is_rest), read, numbers, table.name(numbers))


def _are_sessions(sevens: Column, beside: Column) -> bool:
    """A column of 0 and 1 only marks the sevens among rolls."""
    is_titled = sevens.sense == Sense.SEVENS and beside.sense in _OF_THROWS
    is_paired = is_titled and (sevens.cells.are_filled == beside.cells.are_filled).all()
    are_counts = is_paired and None not in sevens.counts + beside.counts
    return bool(are_counts and sevens.codes.max(initial=0) > 1 and not beside.is_index)


def _sessions(table: DataTable, sevens: Column, beside: Column) -> Draft:
    check_counted_lines(len(sevens.cells))
    seen, throws = (np.array(column.counts, object) for column in (sevens, beside))
    throws += seen * (beside.sense == Sense.OTHER)
    if len(wrong := sevens.cells[seen > throws]):
        raise InputError(f"There cannot be more sevens than throws ({wrong.example()}).")
    log = sevens_log(seen.sum(), throws.sum())
    return Draft(
        table, log, [(sevens.cells, COUNT), (beside.cells, COUNT)], sevens.numbers + beside.numbers
    )


def _sentence(table: DataTable, sevens: int, throws: int) -> Draft:
    return Draft(table, sevens_log(sevens, throws), [(_top(table), COUNT)], by_rows=True)
