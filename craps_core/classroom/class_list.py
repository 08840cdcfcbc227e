"""A class's list as a whole: its header, the students' rows under it, and the user's choices."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest

from craps_core.classroom.columns import (
    OUT_OF,
    RESULTS,
    ListColumn,
    Role,
    find_roles,
    kind_of,
    named_roles,
)
from craps_core.errors import InputError
from craps_core.tabular.marks import DATA, HEADER, IGNORE, Marks
from craps_core.tabular.sheet import Row

MAX_ROWS = 1_000
MAX_HEADING = 20
MAX_COLUMNS = 100
# The dashboard's own downloads end in these columns, which say where the file came from.
_ORIGIN = ["Settings", "Version", "Link"]


@dataclass(frozen=True, eq=False)
class ClassList:
    """Every filled row, and the roles that the user gave to some rows and columns."""

    all_rows: Sequence[Row] = field(repr=False)
    marks: Marks = field(default_factory=Marks)

    @cached_property
    def _heading(self) -> Row:
        """The number of the last row above the students, and the header's cells if any."""
        chosen = self.marks.rows
        if headers := [row for row in self.all_rows if chosen.get(row[0]) == HEADER]:
            return headers[0]
        return _find_heading([row for row in self.all_rows[:MAX_HEADING] if row[0] not in chosen])

    @cached_property
    def row_roles(self) -> dict[int, str]:
        """Whether each row is a student's, a header or ignored."""
        last, header = self._heading
        return {
            n: self.marks.rows.get(n, HEADER if cells == header else DATA if n > last else IGNORE)
            for n, cells in self.all_rows
        }

    @cached_property
    def rows(self) -> list[Row]:
        """The students' rows."""
        return [row for row in self.all_rows if self.row_roles[row[0]] == DATA]

    @cached_property
    def columns(self) -> list[ListColumn]:
        """The columns that hold anything."""
        by_column = zip_longest(self._heading[1], *(row[1] for row in self.rows), fillvalue="")
        return [
            ListColumn(number, " ".join(title.split()), tuple(filter(None, cells)))
            for number, (title, *cells) in enumerate(by_column, start=1)
            if any(cells)
        ]

    @cached_property
    def roles(self) -> dict[int, Role]:
        """The role of each column that is used."""
        origin = _ORIGIN if self._heading[1][-len(_ORIGIN) :] == _ORIGIN else ()
        unused = {each.number: Role.UNUSED for each in self.columns if each.title in origin}
        chosen = {number: Role(role) for number, role in self.marks.columns.items()}
        return find_roles(self.columns, unused | chosen)

    def cells(self, *roles: Role) -> list[str]:
        """The students' cells in the columns with these roles."""
        return [cell for c in self.columns if self.roles.get(c.number) in roles for cell in c.cells]

    @property
    def has_results(self) -> bool:
        """Whether some column gives wins, rates or links."""
        return bool(self.cells(Role.WINS, Role.RATE, Role.LINK))

    @property
    def lacks_games(self) -> bool:
        """Whether the number of games has to come from elsewhere."""
        return not (
            self.cells(Role.GAMES, Role.LINK)
            or {Role.WINS, Role.LOSSES} <= {*self.roles.values()}
            or any(map(OUT_OF.fullmatch, self.cells(Role.WINS, Role.RATE)))
        )


def class_list(rows: Iterable[Row], marks: Marks) -> ClassList:
    """The list in these rows, if it is within the limits."""
    trimmed = ((n, _trimmed([cell.strip() for cell in cells])) for n, cells in rows)
    kept = list(islice((row for row in trimmed if row[1]), 2 * MAX_ROWS))
    if any(len(cells) > MAX_COLUMNS for _, cells in kept):
        raise InputError(
            f"There are more than {MAX_COLUMNS} columns. Give each student a row, not a column."
        )
    if len((found := ClassList(kept, marks)).rows) > MAX_ROWS or len(kept) == 2 * MAX_ROWS:
        raise InputError(
            f"There are more than {MAX_ROWS:,} rows, which is the limit. Check them in parts."
        )
    return found


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]


def _find_heading(rows: list[Row]) -> Row:
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    results = [sum(kind_of(cell) in RESULTS for cell in cells) for cells in filled]
    known = [len({role for cell in cells for role in named_roles(cell)[:1]}) for cells in filled]
    # A title may hold a number too, as in "Games each:, 100", so look past such pairs.
    first_full = results.index(max(results)) if any(results) else len(rows)
    after_pairs = next((n for n, cells in enumerate(filled) if len(cells) > 2), len(rows) - 2)

    def may_be_header(n: int) -> bool:
        if n > first_full:
            return n <= after_pairs and known[n] > 1 and not re.search(r"\d", "".join(filled[n]))
        # "Student 1, absent, absent" is none, since it repeats itself.
        return known[n] > 1 or len({*filled[n]}) == len(filled[n])

    worded = (n for n in range(len(rows)) if not results[n] and may_be_header(n))
    best = max(worded, key=lambda n: (known[n], len(filled[n]), -n), default=None)
    if best is None:
        return 0, []
    is_header = len(filled[best]) > 1 or (known[best] and max(map(len, filled)) == 1)
    return rows[best] if is_header else (rows[best][0], [])
