"""Turns the rows of a class's table into results, and names each row that gives none."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from unicodedata import normalize

from craps_core.checks import refusal, whole_number
from craps_core.classroom.columns import (
    GROUPED_BY_POINTS,
    OUT_OF,
    RESULTS,
    Column,
    Kind,
    Role,
    find_roles,
    kind_of,
    named_roles,
)
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.result_check import Claim, wins_count
from craps_core.rules import RULE_NAMES, Rules
from craps_core.simulation.streams import MAX_GAMES, game_count, seed_number

MAX_ROWS = 1_000
MAX_HEADING = 20
MAX_COLUMNS = 100
LONGEST_NAME = 60

Line = tuple[int, list[str]]  # A line's number and its cells.

_SUMMARY = re.compile(
    r"(class |grand )?(totals?|sum|average|mean|median|pooled|overall|summe|gesamt|mittelwert"
    r"|durchschnitt|moyenne|promedio|totale|totaal):?",
    re.I,
)
# The dashboard's own downloads end in these columns, which say where the file came from.
_ORIGIN = ["Settings", "Version", "Link"]


@dataclass(frozen=True)
class Result:
    """One student's result. Dice, rules and seed are None unless the row gives them."""

    claim: Claim
    dice: Dice | None = None
    rules: Rules | None = None
    seed: int | None = None
    stream: int | None = None  # Set if the result was recomputed from its seed.
    name: str = ""
    line: int = 0
    note: str = ""


@dataclass(frozen=True)
class BadRow:
    """A row that gives no result."""

    line: int
    name: str
    reason: str


@dataclass(frozen=True, eq=False)
class ClassTable:
    """The rows below any title and header, and what each column holds."""

    rows: Sequence[Line] = field(repr=False)
    columns: Sequence[Column] = field(repr=False)
    roles: Mapping[int, Role]
    title_lines: Sequence[int]

    def with_roles(self, chosen: Mapping[int, Role]) -> "ClassTable":
        """The same table, with these columns (numbered from 1) in the roles that the user chose."""
        return replace(self, roles=find_roles(self.columns, chosen))

    @property
    def has_results(self) -> bool:
        """Whether some column gives wins, rates or links."""
        return bool({Role.WINS, Role.RATE, Role.LINK} & set(self.roles.values()))

    @property
    def lacks_games(self) -> bool:
        """Whether the number of games has to come from elsewhere."""
        roles = set(self.roles.values())
        rates = (c for c in self.columns if self.roles.get(c.number) is Role.RATE)
        return not (
            roles & {Role.GAMES, Role.LINK}
            or roles >= {Role.WINS, Role.LOSSES}
            or any(OUT_OF.fullmatch(cell) for column in rates for cell in column.cells)
        )


def find_table(lines: Iterable[Line]) -> ClassTable:
    """The table in these filled lines."""
    rows = [(n, _trimmed(cells)) for n, cells in islice(lines, MAX_HEADING + MAX_ROWS + 2)]
    if any(len(cells) > MAX_COLUMNS for _, cells in rows):
        raise InputError(
            f"There are more than {MAX_COLUMNS} columns. Give each student a row, not a column."
        )
    start, header = _start_and_header([cells for _, cells in rows[:MAX_HEADING]])
    body = [(line, cells) for line, cells in rows[start:] if cells != header]
    if len(body) > MAX_ROWS:
        raise InputError(
            f"There are more than {MAX_ROWS:,} rows, which is the limit. Check them in parts."
        )
    by_column = zip_longest(header, *(cells for _, cells in body), fillvalue="")
    columns = [
        Column(number, " ".join(title.split()), tuple(filter(None, cells)))
        for number, (title, *cells) in enumerate(by_column, start=1)
        if any(cells)
    ]
    if header[-len(_ORIGIN) :] == _ORIGIN:
        columns = [column for column in columns if column.title not in _ORIGIN]
    titles = [line for line, cells in rows[:start] if cells is not header]
    return ClassTable(body, columns, find_roles(columns, {}), titles)


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]


def _start_and_header(rows: list[list[str]]) -> tuple[int, list[str]]:
    """Where the body starts, and the header above it if there is one."""
    results = [sum(kind_of(cell) in RESULTS for cell in cells if cell) for cells in rows]
    known = [sum(bool(named_roles(cell)) for cell in cells) for cells in rows]
    # A title may hold a number too, as in "Class, 7", so look as far as a full row.
    end = results.index(max(results, default=0)) if any(results) else len(rows)
    # "Student 1, absent, absent" is no header, since it repeats itself.
    varied = [len({*cells, ""}) > sum(map(bool, cells)) for cells in rows]
    worded = [n for n in range(end) if not results[n] and (varied[n] or known[n] > 1)]
    best = max(worded, key=lambda n: (known[n], sum(map(bool, rows[n])), -n), default=None)
    if best is None:
        return 0, []
    width = sum(map(bool, rows[best]))
    if width > 1 or (known[best] and all(len(cells) == 1 for cells in rows)):
        return best + 1, rows[best]
    return best + 1, []


def read_results(
    table: ClassTable, open_link: Callable[[str], Result], games: int | None = None
) -> tuple[list[Result], list[BadRow]]:
    """Each row's result or its fault. `games` stands in where the table gives none."""
    reader = _RowReader(open_link, games, _points_group_thousands(table))
    results, bad = [], []
    for line, cells in table.rows:
        used = [(table.roles.get(n), cell) for n, cell in enumerate(cells, start=1) if cell]
        name = " ".join(dict.fromkeys(cell for role, cell in used if role is Role.NAME))
        name = " ".join(name.split())[:LONGEST_NAME]
        # Where most typed their numbers, a few may have put a link in their place.
        row = {
            Role.LINK if kind_of(cell) is Kind.LINK else role: normalize("NFKC", cell)
            for role, cell in used
            if role
        }
        try:
            if any(_SUMMARY.fullmatch(cell) for cell in (name, cells[0])):
                raise InputError("This row sums up the others.")
            results.append(replace(reader.result(row), name=name, line=line))
        except InputError as error:
            bad.append(BadRow(line, name, str(error)))
    if _ends_in_a_sum(results):
        last = results.pop()
        bad.append(BadRow(last.line, last.name, "This row sums up the others."))
    return results, bad


def _points_group_thousands(table: ClassTable) -> bool:
    """100.000 could be a hundred, but 4.926 wins or a rate of 0,49 settles it for all rows."""
    counts = (Role.GAMES, Role.WINS, Role.LOSSES)
    columns = (column for column in table.columns if table.roles.get(column.number) in counts)
    cells = [cell for column in columns for cell in column.cells]
    grouped = [cell for cell in cells if GROUPED_BY_POINTS.fullmatch(cell)]
    decimal_commas = any(
        "," in cell
        for column in table.columns
        if table.roles.get(column.number) is Role.RATE
        for cell in column.cells
    )
    return decimal_commas or any(not re.fullmatch(r"\d+\.000", cell) for cell in grouped)


def _ends_in_a_sum(results: list[Result]) -> bool:
    if len(results) < 3:
        return False
    *others, last = (result.claim for result in results)
    wins = sum(claim.rate * claim.games for claim in others)
    return (last.games, last.rate * last.games) == (sum(claim.games for claim in others), wins)


@dataclass(frozen=True)
class _RowReader:
    open_link: Callable[[str], Result]
    games: int | None
    points_group_thousands: bool

    def result(self, row: Mapping[Role, str]) -> Result:
        typed = self._claim(row) if row.keys() & {Role.WINS, Role.RATE} else None
        if Role.LINK in row:
            linked = self.open_link(row[Role.LINK])
            return _beside_link(typed, linked) if typed else linked
        if typed is None:
            raise InputError("This row has no wins, win rate or link.")
        return Result(
            typed,
            _dice(row[Role.DICE]) if Role.DICE in row else None,
            _rules(row[Role.RULES]) if Role.RULES in row else None,
            seed_number(self._count(row[Role.SEED])) if Role.SEED in row else None,
        )

    def _claim(self, row: Mapping[Role, str]) -> Claim:
        if both := OUT_OF.fullmatch(row.get(Role.WINS) or row[Role.RATE]):
            row = {Role.GAMES: both[2], **row, Role.WINS: both[1]}
        games = self._games(row)
        if Role.WINS in row:
            return Claim.from_wins(games, self._count(row[Role.WINS]))
        claim = Claim.from_rate(games, row[Role.RATE])
        if not claim.possible_wins():
            raise InputError(claim.no_such_rate())
        return claim

    def _games(self, row: Mapping[Role, str]) -> int:
        if Role.GAMES in row:
            return game_count(self._count(row[Role.GAMES]))
        if row.keys() >= {Role.WINS, Role.LOSSES}:
            losses = whole_number(self._count(row[Role.LOSSES]), "The losses", 0, MAX_GAMES)
            return game_count(wins_count(self._count(row[Role.WINS])) + losses)
        if Role.LINK in row:
            return self.open_link(row[Role.LINK]).claim.games
        if self.games is None:
            raise InputError("The number of games is missing.")
        return self.games

    def _count(self, cell: str) -> str:
        cell = re.sub(r"(?<=\d),00?$", "", cell)  # A decimal comma.
        grouped = self.points_group_thousands and GROUPED_BY_POINTS.fullmatch(cell)
        return cell.replace(".", "") if grouped else cell


def _beside_link(typed: Claim, linked: Result) -> Result:
    """A typed result stands, since a link gives the same digits only within one release."""
    games = linked.claim.games
    if typed.games == games and round(linked.claim.rate * games) in typed.possible_wins():
        return linked
    note = f"The link gives another result: {float(linked.claim.rate):.2%} of {games:,} games."
    return replace(linked, claim=typed, stream=None, note=note)


def _dice(cell: str) -> Dice:
    if re.fullmatch(r"(fair|normal|standard)( dice)?", cell, re.I):
        return Dice()
    try:
        return Dice(re.split(r"[,;\s]+", cell))
    except InputError:
        raise refusal("The dice must be “fair” or six weights", cell) from None


def _rules(cell: str) -> Rules:
    name = cell.casefold().removesuffix(" rules").replace(" ", "-")
    if name not in RULE_NAMES:
        raise refusal(f"The rules must be one of {', '.join(RULE_NAMES)}", cell)
    return Rules.named(name)
