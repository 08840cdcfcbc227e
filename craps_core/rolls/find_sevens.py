"""Recognises a count of sevens: in words, or in a table with a row for each session."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations

import numpy as np

from craps_core.errors import InputError
from craps_core.rolls.account import accounted
from craps_core.rolls.counts import sevens_log
from craps_core.rolls.log import SEVENS, RollLog
from craps_core.rolls.ranking import Candidate
from craps_core.rolls.scores import CERTAIN, RULED_OUT
from craps_core.rolls.table import Column, DataTable, Request
from craps_core.rolls.values import is_value
from craps_core.rolls.words import Role, role_of

SENTENCE_CELLS = 20
MOST_SESSIONS = 2_000

_OF_THROWS = (Role.THROW, Role.ROLL, Role.TOTAL, Role.OTHER)
_SEVENS = re.compile(r"\b7['’]?s\b|\b7\b(?= +\d+ +(?:all|total|sum)\b)", re.IGNORECASE)
_TOKEN = re.compile(r"\d{1,3}(?:[,.'’]\d{3})+(?!\d)|\d+(?:\.\d+)?%?|[^\W\d_]+")


def sevens_in_words(request: Request) -> Iterator[Candidate]:
    """Two counts and a word for sevens, in any layout, such as "74 sevens in 500"."""
    table = request.table
    text = _SEVENS.sub("sevens", " ".join(table.cells[:SENTENCE_CELLS, :SENTENCE_CELLS].texts))
    tokens = _TOKEN.findall(text[:1000])
    numbers = [token for token in tokens if token[0].isdigit()]
    if len(numbers) != 2 or not all(re.fullmatch(r"\d+(\D\d{3})*", each) for each in numbers):
        return
    counts, roles = [int(re.sub(r"\D", "", each)) for each in numbers], set(map(role_of, tokens))
    is_in_order = re.match(r"(?i)\W*[\d,.]+ sevens (in|out|of)", text)
    sevens, throws = counts if is_in_order else sorted(counts)
    if Role.OTHER not in roles and "/0!" not in text:  # A tally has "other". #DIV/0! is no count.
        read = partial(_sentence, table, sevens, throws)
        yield Candidate(SEVENS, CERTAIN if Role.SEVENS in roles else RULED_OUT, read)


def sevens_by_session(request: Request) -> Iterator[Candidate]:
    """A column of sevens beside one of all throws, or of the other throws."""
    table, chosen = request.table, [column.number for column in request.chosen]
    if Role.SEVENS not in table.cells.codes or len(table.body) > MOST_SESSIONS:
        return
    columns = table.columns_of(table.body[is_value(table.body.codes).any(axis=1)])
    columns = [c for c in columns if c.number in (chosen or table.filled) and None not in c.counts]
    for sevens, beside in permutations(columns, 2):
        if sevens.role != Role.SEVENS or beside.role not in _OF_THROWS:
            continue
        is_rest, numbers = beside.role == Role.OTHER, (sevens.number, beside.number)
        is_paired = (sevens.cells.are_filled == beside.cells.are_filled).all()
        # A column of 0 and 1 only marks the sevens among rolls.
        if is_paired and sevens.codes.max(initial=0) > 1 and not beside.is_index:
            read = partial(_sessions, table, sevens, beside)
            yield Candidate(SEVENS, CERTAIN + (not is_rest), read, numbers, table.name(numbers))


def _sessions(table: DataTable, sevens: Column, beside: Column) -> RollLog:
    seen, throws = (np.array(column.counts, object) for column in (sevens, beside))
    throws += seen * (beside.role == Role.OTHER)
    if len(wrong := sevens.cells[seen > throws]):
        raise InputError(f"There cannot be more sevens than throws ({wrong.example()}).")
    log = sevens_log(seen.sum(), throws.sum())
    return accounted(table, log, sevens.numbers + beside.numbers, [sevens.cells, beside.cells])


def _sentence(table: DataTable, sevens: int, throws: int) -> RollLog:
    return accounted(table, sevens_log(sevens, throws), (), [table.cells])
