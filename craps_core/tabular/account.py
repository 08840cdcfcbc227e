"""The one check after any reading. It is sure only if every cell is accounted for in a plain way.

A cell is used, or else is a title, a row counter, a date, a sum that checks, a name or a label
that is understood. There is no list of doubts: whatever is left makes the reading a proposal.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from craps_core.errors import quote
from craps_core.tabular.cells import DATE, GAP, PAIR_DATE
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.grid import Cells, Codes, count, is_value
from craps_core.tabular.ledger import MOST_NAMED, Ledger, columns_named, several
from craps_core.tabular.marks import IGNORE, NAME, OUTCOME
from craps_core.tabular.numbers import LIST, NUMBER_IN_TEXT
from craps_core.tabular.sheet import split_lines
from craps_core.tabular.splitting import comments
from craps_core.tabular.vocabulary import Topic, sides_named, topics_of

LONGEST_LINE = 120
MOST_COLUMNS = 120  # Any further ones are not looked into, and so are not understood.
MOST_DOUBTS = 4
TELLING_RUN = 5  # Fewer numbers may count up by luck.

_NAMES = Topic.NAME | Topic.OCCASION | Topic.ORDINAL
_COUNTERS = Topic.THROW | Topic.ROLL | Topic.NUMBER | Topic.SIZE | Topic.FIGURE | _NAMES
_LABEL = re.compile(r"([^\d,;(\[=:]*)(\d*)[\W_]*")


@dataclass(frozen=True, slots=True)
class SkippedLine:
    """A line of data that was left out, wholly or in part. Lines are numbered from 1."""

    line: int
    text: str
    reason: str
    column: int = field(default=0, repr=False, compare=False)


@dataclass(frozen=True)
class Account:
    confirm: str | None = None  # What was not understood. None only when the reading is sure.
    left_out: tuple[str, ...] = ()  # A phrase for each column or line of numbers not used.
    skipped: tuple[SkippedLine, ...] = ()
    skipped_count: int = 0


def account_of(ledger: Ledger, said: Corrections, unseen: Sequence[str] = ()) -> Account:
    """`unseen` names what the reader was never shown, such as hidden rows."""
    skipped = tuple(_skipped(ledger))
    audit = _Audit(ledger, said, skipped)
    doubts = [*unseen, *audit.doubts, *ledger.guesses]
    doubts[MOST_DOUBTS:] = ["and more"] if doubts[MOST_DOUBTS:] else []
    confirm = f"Not understood: {'; '.join(doubts)}." if doubts else None
    return Account(confirm, (*audit.left_out, *_ignored(said)), skipped, len(skipped))


class _Audit:
    """Strikes off each cell that has a plain account. `open` holds the rest."""

    def __init__(self, ledger: Ledger, said: Corrections, skipped: Sequence[SkippedLine]) -> None:
        self.ledger, self.cells, self.said = ledger, ledger.cells, said
        self.lines, self.used = self.cells[:, 0].lines, ledger.uses > 0
        self.open = self.cells.are_filled & ~self.used
        self.is_skipped = np.isin(self.lines, np.array([each.line for each in skipped], int))
        self.is_told = bool(said.columns or said.reading)
        self.has_names = NAME in ledger.roles.columns.values()
        self.first = int(self.used.any(axis=1).argmax())
        # A pair's code is below 0, and what was counted is no amount.
        is_outcome = np.array([name == OUTCOME for name in ledger.names])[ledger.uses]
        self.amounts = self.used & ~is_outcome & (self.cells.codes >= 0)
        self.doubts: list[str] = []
        self.left_out: list[str] = []
        self._heading()
        self._sums_beneath()
        for at in np.flatnonzero(self.open.any(axis=0))[:MOST_COLUMNS].tolist():
            self._column(at)
        self._rest()
        self._comments()

    def _heading(self) -> None:
        """Titles must fit their columns' use. Above them may stand anything but more data."""
        ledger, marks = self.ledger, self.said.marks
        end = min([self.first, *(np.flatnonzero(ledger.header)[-1:] + 1)])
        rows = [n for n in range(end)[:MOST_COLUMNS] if ledger.header[n] or self._is_title(n)]
        self.open[rows] = self.open[ledger.header] = False
        above = [n for n in rows if not ledger.header[n] and self._has_number(self.cells[n])]
        self._leave_out(self.lines[above].tolist(), "a heading")
        uses = {n: ledger.names[ledger.uses[:, n - 1].max()] for n in [*ledger.titles][:2000]}
        titles = {n: ledger.titles[n] for n in uses if uses[n] and n not in marks.columns}
        if self.is_told or {*marks.columns.values(), *marks.rows.values()} & {*ledger.names[1:]}:
            rows = []  # The user has said what these numbers are.
        texts = self.cells[rows, :MOST_COLUMNS].texts
        text, topics = " ".join(filter(None, texts)), topics_of(*texts)
        unfit = [title for n, title in titles.items() if not ledger.fits(title, uses[n])]
        if not unfit and topics and not topics & ledger.subject:
            unfit = [*titles.values()] or [text] * (Topic.UNKNOWN in topics)
        if unfit and not self.is_told:
            self.doubts.append(f"the {several('title', [*map(quote, dict.fromkeys(unfit))])}")

    def _is_title(self, at: int) -> bool:
        row = self.cells[at]
        numbers = row.codes[is_value(row.codes)]
        if len(numbers) > 2:
            return _counts_up(numbers)
        is_plain = len(numbers) <= count(row.are_words) and not self.is_skipped[at]
        return is_plain and _is_remark(" ".join(row[row.are_filled][:MOST_COLUMNS].texts))

    def _sums_beneath(self) -> None:
        codes = self.cells.codes
        rows = np.flatnonzero(~self.used.any(axis=1) & (self.open & (codes > 0)).any(axis=1))
        if len(rows := rows[rows > self.first]):
            sums = codes.sum(axis=0, where=self.amounts)
            is_sum = (codes[rows] == sums) | (codes[rows] == sums.sum()) | ~is_value(codes[rows])
            rows = rows[is_sum.all(axis=1) & (self.cells[rows].are_words.sum(axis=1) < 2)]
            self.open[rows] = False
            self._leave_out(self.lines[rows].tolist(), "the sums")

    def _column(self, at: int) -> None:
        title, rows = self.ledger.titles.get(at + 1, ""), np.flatnonzero(self.open[:, at])
        cells = self.cells[rows, at]
        is_idle = not self.used[:, at].any()
        is_plain = np.isin(cells.codes, (DATE, PAIR_DATE)) & is_idle
        is_plain |= cells.where(lambda text: not re.search(r"\w", text), cells.codes == GAP)
        is_plain |= cells.where(lambda text: text.lower() == title.lower(), cells.are_words)
        numbers, words = is_value(cells.codes), cells.are_words & ~is_plain
        if words.any() and is_idle and self._are_names(title):
            is_plain |= ~numbers
        elif words.any() and self._are_labels(cells[words], self.cells[: self.first, at]):
            is_plain |= words & ~self.is_skipped[rows]
        if is_idle and (why := self._why_unused(at, rows[numbers]) if numbers.any() else ""):
            is_plain |= numbers
            self.left_out.append(f"{columns_named([at + 1], self.ledger.titles)}, {why}")
        self.open[rows[is_plain], at] = False

    def _are_names(self, title: str) -> bool:
        topics = topics_of(title)
        is_titled = Topic.NAME in topics and topics in _NAMES
        are_names = not self.has_names and (is_titled or self.is_told)
        self.has_names |= are_names
        return are_names

    def _are_labels(self, cells: Cells, above: Cells) -> bool:
        """Such as "Monday" and "Round 2". Their numbers must count, or they might be data."""
        fits = cache(self.ledger.fits)
        numbers = {1 for text in above[-MOST_NAMED:].texts if re.search(r"\b1\W*$", text)}
        for text in cells.distinct_texts:
            label = _LABEL.fullmatch(text)
            if not (label and fits(label[1] + label[2][:1], "")):
                return False
            numbers.add(int(label[2][:9] or 0))
        return max(numbers) <= len(numbers - {0})

    def _why_unused(self, at: int, rows: Codes) -> str:
        cells, title = self.cells[rows, at], self.ledger.titles.get(at + 1, "")
        once = cells.codes[np.diff(self.lines[rows], prepend=0) > 0]  # A list repeats its line.
        is_called_so = bool(title) and topics_of(title) in _COUNTERS
        is_marked = not cells[:1].texts[0].isdecimal() or once[0] == 0
        if _counts_up(once) and (len(once) >= TELLING_RUN or is_called_so or is_marked):
            return "which counts up"
        amounts = self.amounts[rows]
        sums = self.cells.codes[rows].sum(axis=1, where=amounts)
        is_sum = (sums == cells.codes) & (amounts.sum(axis=1, dtype=np.int32) > 1)
        return "which adds up the others" if is_sum.all() else ""

    def _rest(self) -> None:
        """Whole columns are named as such, and anything else by its line."""
        idle = np.flatnonzero(~self.used.any(axis=0) & (self.open.sum(axis=0, dtype=np.int32) > 1))
        if numbered := [n + 1 for n in idle[:MOST_COLUMNS] if self._has_number(self.cells[:, n])]:
            self.left_out.append(f"{columns_named(numbered, self.ledger.titles)}, not understood")
        if len(idle) and not self.said.columns:
            firsts = {n + 1: self.cells[self.open[:, n], n][:1].texts[0] for n in idle[:MOST_NAMED]}
            titles = {n: f"{text}…" for n, text in firsts.items()} | {**self.ledger.titles}
            place = columns_named((idle + 1).tolist(), titles)
            self.doubts.append(f"{place}, left out")
        self.open[:, idle] = False
        if len(rows := np.flatnonzero(self.open.any(axis=1))):
            first = self.cells[rows[0], self.open[rows[0]]][:MOST_NAMED].texts
            place = several("line", np.unique(self.lines[rows]).tolist())
            self.doubts.append(
                f"{quote(' '.join(first))}{' and more' * (len(rows) > 1)} in {place}"
            )
            others = np.unique(self.lines[rows[~self.is_skipped[rows]]])
            self._leave_out(others.tolist(), "not understood")

    def _comments(self) -> None:
        found = comments(self.cells.grid.sheet.text)
        self._leave_out([n for n in found if NUMBER_IN_TEXT.search(found[n])], "comments")
        start = self.lines[self.first]
        if lines := [n for n in found if n >= start or not _is_remark(found[n])]:
            self.doubts.append(f"the comment in {several('line', lines)}")

    def _leave_out(self, lines: Sequence[int], why: str) -> None:
        self.left_out += [f"{several('line', lines)} ({why})"] if lines else []

    @staticmethod
    def _has_number(cells: Cells) -> bool:
        texts = cells[cells.are_words][:MOST_COLUMNS].texts
        is_number = is_value(cells.codes) | (cells.codes == GAP)
        return bool(is_number.any()) or any(map(NUMBER_IN_TEXT.search, texts))


def _is_remark(text: str) -> bool:
    """Whether a line could be left out without changing what the numbers beneath it mean."""
    return not LIST.search(text[:2000]) and sides_named(text) in (None, 6)


def _counts_up(numbers: Codes) -> bool:
    """By ones. A long counter may start over at 1."""
    steps = np.diff(numbers) == 1
    if steps.all():
        return bool(numbers[0] >= 0 and (numbers[0] <= 1 or len(numbers) >= TELLING_RUN))
    return bool((steps | (numbers[1:] == 1)).all() and count(steps) >= 2 * TELLING_RUN)


def _ignored(said: Corrections) -> Iterator[str]:
    for noun, roles in (("column", said.marks.columns), ("line", said.marks.rows)):
        if numbers := sorted(number for number, role in roles.items() if role == IGNORE):
            yield f"{several(noun, numbers)} (as you chose)"


def _skipped(ledger: Ledger) -> Iterator[SkippedLine]:
    """A report for each line at fault, on its first fault. A repeated header needs none."""
    grid, faults = ledger.cells.grid, ledger.faults
    at = np.concatenate([[], *(cells.at for cells, _ in faults)]).astype(int)
    reasons = np.repeat(np.arange(len(faults)), [len(cells) for cells, _ in faults]).astype(int)
    lines, first, times = np.unique(Cells(grid, at).lines, return_index=True, return_counts=True)
    originals = enumerate(split_lines(grid.sheet.text), 1)
    rows = grid.text_numbers.reshape(-1, grid.width)
    header = [title.lower() for title in ledger.titles.values()]

    @cache  # Equal reasons share one string.
    def why(reason: int, text: str, column: int, more: bool) -> str:
        others = " Other values on this line were left out too." * more
        return faults[reason][1].format(text=quote(text), column=column + 1) + others

    found = (lines, at[first], reasons[first], times > 1)
    for line, cell, reason, more in zip(*(each.data for each in found), strict=True):
        row, column = divmod(cell, grid.width)
        texts = [grid.texts[n].strip() for n in rows[row].tolist()]
        filled = list(filter(None, texts))
        if [text.lower() for text in filled] != header:
            text = next((text for n, text in originals if n == line), ", ".join(filled))
            text = text[:LONGEST_LINE] + "…" * (len(text) > LONGEST_LINE)
            yield SkippedLine(line, text, why(reason, texts[column], column, more), column + 1)
