"""Turns the students' rows into results, and names each row that gives none."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from craps_core.checks import refusal, whole_number
from craps_core.classroom.class_list import ClassList
from craps_core.classroom.columns import OUT_OF, Kind, Role, kind_of
from craps_core.dice import Dice
from craps_core.errors import InputError
from craps_core.inference.result_check import Claim, wins_count
from craps_core.rules import RULE_NAMES, Rules
from craps_core.simulation.streams import MAX_GAMES, game_count, seed_number
from craps_core.tabular.numbers import count_in
from craps_core.tabular.vocabulary import Topic, topics_of
from craps_core.wording import rounded

LONGEST_NAME = 60
NO_STUDENT = "This row is a title, or sums up the others."

_SUMMING_UP = Topic.TOTAL | Topic.SUMMARY | Topic.GAMES


class Guess(NamedTuple):
    """A guess at the chance of winning, or of a game with `tail` throws or more."""

    chance: Fraction
    dice: Dice | None = None  # With the rules, if they are not the result's.
    rules: Rules | None = None
    tail: int | None = None


@dataclass(frozen=True)
class Result:
    """One student's result. Dice, rules and seed are None unless the row gives them."""

    claim: Claim
    dice: Dice | None = None
    rules: Rules | None = None
    seed: int | None = None
    stream: int | None = None  # Set if the result was recomputed from its seed.
    name: str = ""
    row: int = 0
    note: str = ""
    guesses: tuple[Guess, ...] = ()


@dataclass(frozen=True)
class BadRow:
    """A row that gives no result."""

    row: int
    name: str
    reason: str


def read_results(
    table: ClassList, open_link: Callable[[str], Result], games: int | None = None
) -> tuple[list[Result], list[BadRow]]:
    """Each row's result or its fault. `games` stands in where the list gives none."""
    counts, rates = table.cells(Role.GAMES, Role.WINS, Role.LOSSES), table.cells(Role.RATE)
    # 100.000 could be a hundred, but 4.926 wins or a rate of 0,49 settles it for all rows.
    points_group = any(re.search(r"[1-9]\.(?!000)\d{3}\b|0\.\d{3}\.", cell) for cell in counts)
    decimals = max((len(re.sub(r"^0|\D", "", cell)) for cell in rates), default=0)
    reader = _RowReader(open_link, games, points_group or "," in "".join(rates), decimals)
    results, bad = [], []
    for number, cells in table.rows:
        used = [(table.roles.get(n), cell) for n, cell in enumerate(cells, start=1) if cell]
        name = " ".join(dict.fromkeys(cell for role, cell in used if role is Role.NAME))
        name = " ".join(name.split())[:LONGEST_NAME]
        # Where most typed their numbers, a few may have put a link in their place.
        row: dict[Role, str] = {
            Role.LINK if kind_of(cell) is Kind.LINK else role: normalize("NFKC", cell)
            for role, cell in used
            if role and role is not Role.NAME
        }
        try:
            if number not in table.marks.rows and any(map(_is_no_name, (name, cells[0]))):
                raise InputError(NO_STUDENT)
            results.append(replace(reader.result(row), name=name, row=number))
        except InputError as error:
            bad.append(BadRow(number, name, str(error)))
    return results, bad


def _is_no_name(cell: str) -> bool:
    """Such as "Class total", "Games each:" or "Week"."""
    topics = topics_of(cell)
    is_occasion = topics is Topic.OCCASION and cell.isalpha()
    is_understood = not topics & (Topic.UNKNOWN | Topic.LINK) and not re.search(r"\d", cell)
    return is_occasion or (is_understood and bool(topics & _SUMMING_UP))


@dataclass(frozen=True)
class _RowReader:
    open_link: Callable[[str], Result]
    games: int | None
    points_group: bool
    most_digits: int  # Of any rate in the list.

    def result(self, row: Mapping[Role, str]) -> Result:
        typed = self._claim(row) if row.keys() & {Role.WINS, Role.RATE} else None
        if Role.LINK in row:
            found = self.open_link(row[Role.LINK])
            found = _beside_link(typed, found) if typed else found
        elif typed:
            dice = dice_in(row[Role.DICE]) if Role.DICE in row else None
            rules = _rules(row[Role.RULES]) if Role.RULES in row else None
            seed = seed_number(self._count(row[Role.SEED])) if Role.SEED in row else None
            found = Result(typed, dice, rules, seed)
        else:
            raise InputError("This row has no wins, win rate or link.")
        with suppress(InputError, KeyError):  # A result stands without its guess.
            found = replace(found, guesses=(Guess(Claim.from_rate(1, row[Role.GUESS]).rate),))
        return found

    def _claim(self, row: Mapping[Role, str]) -> Claim:
        if both := OUT_OF.fullmatch(row.get(Role.WINS) or row[Role.RATE]):
            games = game_count(self._count(both[2]))
            if Role.GAMES in row and self._games(row) != games:
                raise InputError(f"This row has both {self._games(row):,} and {games:,} games.")
            return Claim.from_wins(games, self._count(both[1]))
        games = self._games(row)
        if Role.WINS in row:
            return Claim.from_wins(games, self._count(row[Role.WINS]))
        claim = Claim.from_rate(games, row[Role.RATE])
        if not (wins := claim.possible_wins()):
            raise InputError(claim.no_such_rate())
        # Beside 0.463, a rate of 0.5 has only lost its zeros, as it does in any spreadsheet.
        lost_zeros = games <= 10**self.most_digits and len(wins) <= 101
        is_whole = (claim.rate * games).denominator == 1
        return replace(claim, rounding=Fraction(0)) if lost_zeros and is_whole else claim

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

    def _count(self, cell: str) -> int | str:
        """Text that is no count is passed on, for a refusal to quote."""
        count = count_in(cell, points_group=self.points_group)
        return cell if count is None else count


def _beside_link(typed: Claim, linked: Result) -> Result:
    """A typed result stands, since a link gives the same digits only within one release."""
    games = linked.claim.games
    if typed.games == games and round(linked.claim.rate * games) in typed.possible_wins():
        return linked
    rate = rounded(linked.claim.rate, 4) / 100
    note = f"The link gives another result: {rate:.2f}% of {games:,} games."
    return replace(linked, claim=typed, stream=None, note=note)


def dice_in(cell: str) -> Dice:
    """The dice that a cell names."""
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
