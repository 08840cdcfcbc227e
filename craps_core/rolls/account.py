"""A draft of the rolls as a ledger: which cells it used, and which words may stand beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from craps_core.errors import quote
from craps_core.rolls.layout import MAX_COLUMNS, Part
from craps_core.rolls.limits import MAX_COUNTED_LINES
from craps_core.rolls.log import ONE_DIE, SEVENS, TOTALS, TWO_DICE, USES, RollLog
from craps_core.rolls.table import DataTable
from craps_core.rolls.words import NOT_ROLLS, Sense, die_named, sense_of
from craps_core.tabular.grid import Cells, Codes
from craps_core.tabular.ledger import Fault, Ledger, several
from craps_core.tabular.marks import DATA, Marks
from craps_core.tabular.vocabulary import Topic as T
from craps_core.tabular.vocabulary import topics_of

_OF_DICE = T.FACE | T.DICE | T.ROLL | T.THROW | T.COLOUR
_SUBJECT = _OF_DICE | T.TOTAL | T.COUNT | T.SEVENS | T.NUMERAL
_WHOSE_AND_WHICH = T.NAME | T.OCCASION | T.WEEKDAY | T.ORDINAL | T.NUMERAL | T.NUMBER | T.SIZE
_OF_FACES = _OF_DICE | _WHOSE_AND_WHICH | T.VALUE
# The topics that the titles and labels of each reading may have.
_FITTING = {ONE_DIE: _OF_FACES, TWO_DICE: _OF_FACES | T.TOTAL, TOTALS: _OF_FACES | T.TOTAL}
_OF_COUNTS = _OF_FACES | _SUBJECT | T.REST


@dataclass(frozen=True, eq=False)
class Draft:
    """A log that has not been checked yet, and the cells that it rests on."""

    source: DataTable
    log: RollLog
    used: Sequence[tuple[Cells, str]]  # Each with one of `USES`.
    columns: tuple[int, ...] = ()  # Of `source`, for the description.
    faults: Sequence[Fault] = ()
    guesses: Sequence[str] = ()
    remark: str = ""
    by_rows: bool = False  # The roles belong to rows, although `source` is upright.

    @property
    def table(self) -> DataTable:
        return self.source.upright or self.source

    @cached_property
    def uses(self) -> Codes:
        """For each cell of `table`, its place in `USES`."""
        uses = np.zeros(self.table.cells.at.shape, np.int8)
        for cells, use in (*self.used, *((cells, "") for cells, _ in self.faults)):
            uses.ravel()[cells.at] = USES.index(use)
        return uses

    @property
    def roles(self) -> Marks:
        """Those that the reading gave, to its columns or else to its lines."""
        by_rows, most = self.by_rows or self.source.across, 2 * MAX_COUNTED_LINES
        places = self.table.lines[:most].tolist() if by_rows else range(1, most)
        uses = zip(places, self.uses.max(axis=int(by_rows)), strict=False)
        roles = {place: USES[use] for place, use in uses if use}
        return Marks(rows=roles) if by_rows else Marks(columns=roles)

    def described(self) -> RollLog:
        table, columns = self.table, () if self.source.across else self.columns
        sheet = table.cells.grid.sheet.name
        place = f" from {self.source.name(self.columns)}" if self.columns else ""
        place += f" on sheet {quote(sheet)}" if sheet else ""
        text = f"{self.log.description.removesuffix('.')}{place}{self.remark}."
        if columns and len(idle := table.filled[self.uses.max(axis=0)[table.filled - 1] == 0]):
            text += f" Ignored {table.name(idle.tolist())}."
        text += " Kept only the six-sided dice." * (Part.OTHER_DIE in table.parts)
        return replace(self.log, columns=columns, description=text)

    def ledger(self, *, is_told: bool) -> Ledger:
        guesses = [*self.guesses, *([] if is_told else self._words_in_use())]
        found = replace(unread(self.table), uses=self.uses, names=USES, roles=self.roles)
        return replace(found, faults=self.faults, guesses=guesses, fits=self._fits)

    def _fits(self, text: str, use: str) -> bool:
        """One die's rolls cannot stand under the names of two."""
        reading, sense, topics = self.log.reading, sense_of(text), topics_of(text)
        # Beside rolls, a number in words may be a roll itself.
        is_no_label = topics is T.NUMERAL or (use and sense in NOT_ROLLS)
        names_else = sense == Sense.OTHER_SIDED or (is_no_label and reading in _FITTING)
        is_one_of_two = reading == ONE_DIE and die_named(text) and len(self._dice_named) > 1
        return topics in _FITTING.get(reading, _OF_COUNTS) and not (names_else or is_one_of_two)

    @cached_property
    def _dice_named(self) -> set[str]:
        cells, uses = self.table.cells, self.uses.max(axis=0)
        labels = cells[(cells.codes == Sense.DIE) & (self.table.parts == Part.BODY)[:, None]]
        above = cells[(cells.codes == Sense.DIE) & (self.table.parts != Part.BODY)[:, None]]
        titles = [title for n, title in self.table.titles.items() if uses[n - 1]]
        texts = labels.distinct_texts[:MAX_COLUMNS] + (titles or above.distinct_texts)
        return set(map(die_named, texts)) - {""}

    def _words_in_use(self) -> Iterator[str]:
        """A tally's labels, and the sentence around a count of sevens."""
        texts = self.table.cells[self.table.cells.are_words & (self.uses > 0)].distinct_texts
        if unfit := [quote(text) for text in texts if not self._fits(text, "")]:
            yield f"the {several('word' if self.log.reading == SEVENS else 'label', unfit)}"


def unread(table: DataTable) -> Ledger:
    """Beside a question or a refusal, the table shows only which rows hold data."""
    is_data = np.broadcast_to((table.parts == Part.BODY)[:, None], table.cells.at.shape)
    uses = is_data.view(np.int8)
    return Ledger(table.cells, uses, ("", DATA), table.title_rows, table.titles, subject=_SUBJECT)
