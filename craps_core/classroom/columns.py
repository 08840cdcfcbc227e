"""Which column of a class's list holds what. Headers decide, and values where they do not."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from statistics import median

from craps_core.tabular.marks import IGNORE, NAME
from craps_core.tabular.numbers import DATE, count_in, is_number, tidy
from craps_core.tabular.vocabulary import Topic, topics_of, words_of


class Role(Enum):
    """What a column is used for."""

    NAME = NAME
    GAMES = "games"
    WINS = "wins"
    LOSSES = "losses"
    RATE = "rate"
    LINK = "link"
    GUESS = "guess"
    SEED = "seed"
    DICE = "dice"
    RULES = "rules"
    UNUSED = IGNORE


class Kind(Enum):
    """What a cell looks like."""

    COUNT = auto()
    RATE = auto()
    LINK = auto()
    TIME = auto()
    TEXT = auto()


RESULTS = (Kind.COUNT, Kind.RATE, Kind.LINK)
LONGEST_HEADER = 200
OUT_OF = re.compile(
    r"(?:won |wins:? )?(\d[\d,.'’ ]*?)(?: wins)? ?(?:/|of|out of|in) ?(\d[\d,.'’ ]*)(?:games)?",
    re.I,
)
# The first that a header speaks of counts, so "Games won" is wins, and "Win rate" is a rate.
_TOPICS = (
    (Role.UNUSED, Topic.SUMMARY | Topic.THROW | Topic.ROLL),
    (Role.GUESS, Topic.GUESS),
    (Role.LINK, Topic.LINK),
    (Role.SEED, Topic.SEED),
    (Role.LOSSES, Topic.LOSSES),
    (Role.RATE, Topic.RATE),
    (Role.WINS, Topic.WINS),
    (Role.GAMES, Topic.GAMES | Topic.SIZE),
    (Role.RULES, Topic.RULES),
    (Role.DICE, Topic.DICE | Topic.FACE),
    (Role.NAME, Topic.NAME),
    (Role.UNUSED, Topic.FIGURE),
)
_AMOUNT = Topic.GAMES | Topic.SIZE | Topic.COUNT | Topic.NUMBER | Topic.TOTAL | Topic.VALUE
_WON = _AMOUNT | Topic.WINS | Topic.NAME
# All that a header may speak of, if it is to be understood word for word.
_FITTING = {
    Role.NAME: Topic.NAME | Topic.ORDINAL | Topic.NUMBER,
    Role.GAMES: _AMOUNT | Topic.NAME,
    Role.WINS: _WON,
    Role.LOSSES: _AMOUNT | Topic.LOSSES | Topic.NAME,
    Role.RATE: _WON | Topic.RATE,
    Role.GUESS: _WON | Topic.RATE | Topic.GUESS,
    Role.SEED: Topic.SEED | Topic.NUMBER,
}
# What the cells must look like for a header to be believed. Most roles take counts.
_SUITS = {
    Role.NAME: (Kind.TEXT, Kind.COUNT),
    Role.RATE: (Kind.RATE, Kind.COUNT),
    Role.GUESS: (Kind.RATE, Kind.COUNT),
    Role.LINK: (Kind.LINK,),
    Role.UNUSED: tuple(Kind),
}
# A survey asks about dice and rules too, so some cell must name them.
_NAMED_IN_A_CELL = {
    Role.DICE: re.compile(r"fair|normal|standard|(\d[,;\s]+[\d./]*){5}", re.I),
    Role.RULES: re.compile(r"casino|seven.eleven|crapless", re.I),
}


def kind_of(cell: str) -> Kind:
    """What a filled cell looks like."""
    plain = tidy(cell[:LONGEST_HEADER])
    if re.match(r"\S*\?\w+=|https?://", plain):
        return Kind.LINK
    if count_in(plain, points_group=True) is not None:
        return Kind.COUNT
    if DATE.fullmatch(plain) or re.search(r"\d:\d\d", plain):
        return Kind.TIME
    number = re.sub(r"^[^\d:=]+[:=] *|^%", "", plain)
    is_rate = is_number(number) and count_in(number) is None
    return Kind.RATE if is_rate or OUT_OF.fullmatch(plain) else Kind.TEXT


def named_roles(title: str) -> list[Role]:
    """What a header says that its column may hold, the likeliest first."""
    spoken_of = topics_of(title)
    return [role for role, topics in _TOPICS if topics & spoken_of]


def title_fits(title: str, role: Role) -> bool:
    """Links, dice and rules speak for themselves."""
    return role not in _FITTING or topics_of(title) in _FITTING[role]


@dataclass(frozen=True)
class ListColumn:
    """A column's number (from 1), its header and its filled cells."""

    number: int
    title: str
    cells: tuple[str, ...]

    @cached_property
    def kind(self) -> Kind:
        """What most of its cells look like. Words such as "absent" do not outvote results."""
        kinds = Counter(map(kind_of, self.cells))
        results = max(RESULTS, key=kinds.__getitem__)
        return results if 3 * kinds[results] >= kinds.total() else kinds.most_common(1)[0][0]

    @cached_property
    def counts(self) -> list[int]:
        """Its whole numbers, near enough to compare columns by."""
        counts = (count_in(cell, points_group=True) for cell in self.cells)
        return [count for count in counts if count is not None]

    @property
    def numbers_the_rows(self) -> bool:
        """Whether it counts 1, 2, 3 and so on."""
        return any(self.counts == [*range(n, n + len(self.counts))] for n in (0, 1))

    def suits(self, role: Role) -> bool:
        """Whether its cells could be what the role needs."""
        if role in _NAMED_IN_A_CELL:
            return any(map(_NAMED_IN_A_CELL[role].search, self.cells))
        is_out_of = role is Role.WINS and any(map(OUT_OF.fullmatch, self.cells))
        return is_out_of or self.kind in _SUITS.get(role, (Kind.COUNT,))


def tell_apart(names: Sequence[object]) -> bool:
    """Whether these could name students. Groups, and a form's "anonymous", come again and again."""
    return 2 * len(set(names)) >= len(names)


def find_roles(columns: Sequence[ListColumn], chosen: Mapping[int, Role]) -> dict[int, Role]:
    """The role of each column that is used, by its number. The user's choices are final."""
    roles = {column.number: chosen[column.number] for column in columns if column.number in chosen}
    # Typed wins would stand in the place of the rates or links that the user chose.
    barred = {Role.WINS, Role.RATE} if {Role.RATE, Role.LINK} & {*roles.values()} else set()

    def give(column: ListColumn, role: Role) -> None:
        is_taken = role in barred or (role in roles.values() and role is not Role.NAME)
        roles.setdefault(column.number, Role.UNUSED if is_taken else role)

    def free(kind: Kind) -> list[ListColumn]:
        return [each for each in columns if each.number not in roles and each.kind is kind]

    # The plainest header goes first: "Wins" before "Wins on the first throw".
    for column in sorted(columns, key=_plainness):
        if role := _role_by_header(column):
            give(column, role)
    for column in free(Kind.LINK):
        give(column, Role.LINK)
    if not {Role.LINK, Role.WINS} & {*roles.values()}:  # Else decimals are something else.
        for column in free(Kind.RATE):
            give(column, Role.RATE)
    counts = [column for column in free(Kind.COUNT) if not column.numbers_the_rows]
    roles |= _counts_by_size(counts, {*roles.values(), *barred})
    names = [column for column in columns if roles.get(column.number) is Role.NAME]
    if all(len(set(column.cells)) == 1 < len(column.cells) - 1 for column in names):
        roles |= {column.number: chosen.get(column.number, Role.UNUSED) for column in names}
    if Role.NAME not in roles.values():
        roles |= _names(free(Kind.TEXT), free(Kind.COUNT))
    return {number: role for number, role in sorted(roles.items()) if role is not Role.UNUSED}


def _plainness(column: ListColumn) -> tuple[bool, int]:
    is_understood = any(title_fits(column.title, role) for role in named_roles(column.title)[:1])
    return not is_understood, len(words_of(column.title))


def _role_by_header(column: ListColumn) -> Role | None:
    named, kind = named_roles(column.title), column.kind
    of_wins = {Role.WINS, Role.GAMES} & {*named} or max(column.counts, default=0) > 100
    guesses_a_count = (
        Role.GUESS in named and Role.RATE not in named and kind is Kind.COUNT and of_wins
    )
    if guesses_a_count or (kind is Kind.RATE and Role.LOSSES in named):
        return Role.UNUSED
    if kind is Kind.RATE and Role.WINS in named:
        named.append(Role.RATE)
    # "Dice" over numbers names no role that suits them, and they are not results either.
    unsuited = Role.UNUSED if named and kind in (Kind.COUNT, Kind.RATE) else None
    return next(filter(column.suits, named), unsuited)


def _counts_by_size(counts: list[ListColumn], taken: set[Role]) -> dict[int, Role]:
    """Games and wins among columns without a known header, unless there is room for doubt."""
    wanted = [role for role in (Role.GAMES, Role.WINS) if role not in taken]
    if Role.LINK in taken or {Role.WINS, Role.LOSSES} <= taken or len(counts) > len(wanted):
        return {}
    if len(counts) < len(wanted):
        wanted = [Role.GAMES if Role.RATE in taken else Role.WINS]
    largest_first = sorted(counts, key=lambda column: -median(column.counts or [0]))
    return {column.number: role for column, role in zip(largest_first, wanted, strict=False)}


def _names(texts: list[ListColumn], counts: list[ListColumn]) -> dict[int, Role]:
    """The first text that tells rows apart, with its untitled neighbours: spaces split a name."""
    for first in texts:
        # A count may finish a name, as in "Student 7", unless the words are enough.
        is_enough = len(set(first.cells)) == len(first.cells) > 1
        parts = [first]
        for column in sorted(texts + counts * (not is_enough), key=lambda column: column.number):
            is_next = column.number == parts[-1].number + 1 and not column.title
            if is_next and Kind.TEXT in (column.kind, parts[-1].kind):
                parts.append(column)
        # Under any other title they may be remarks, and two equal ones are no student sent twice.
        is_distinct = len(set(first.cells)) == len(first.cells)
        if is_distinct if first.title else any(tell_apart(part.cells) for part in parts):
            return {part.number: Role.NAME for part in parts}
    return {}
