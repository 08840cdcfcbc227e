"""Which column of a class's table holds what. Headers decide, and values where they do not."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from statistics import median

from craps_core.checks import written_amount


class Role(Enum):
    """What a column is used for."""

    NAME = "names"
    GAMES = "games"
    WINS = "wins"
    LOSSES = "losses"
    RATE = "win rates"
    LINK = "links"
    SEED = "seeds"
    DICE = "dice"
    RULES = "rules"
    UNUSED = "nothing"


class Kind(Enum):
    """What a cell looks like."""

    COUNT = auto()
    RATE = auto()
    LINK = auto()
    TIME = auto()
    TEXT = auto()


RESULTS = (Kind.COUNT, Kind.RATE, Kind.LINK)
GROUPED_BY_POINTS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
OUT_OF = re.compile(r"(\d[\d,.]*) ?(?:/|of|out of) ?(\d[\d,.]*)", re.I)

_LOOKS = {
    Kind.LINK: r"\S*\?\w+=.*|https?://.*",
    Kind.TIME: r"\d{1,4}([-/.])\d\d?\1\d\d(\d\d)?\b(?!\.\d).*|\d\d?/\d\d?/\d\d?|.*\d:\d\d.*",
    Kind.COUNT: r"[1-9]\d{0,2}([,.' _\u00a0\u202f]\d{3})+([.,]00?)?|\d+([.,]0+)?"
    r"|[\d.]+(e\+?\d+| (thousand|million|billion|trillion))",
    Kind.RATE: rf"([^\d:=]+[:=] *)?%?(\d*[.,]\d+(e-\d+)?\s?%?|\d+\s?%)|{OUT_OF.pattern}",
}
# English, German, French, Spanish, Portuguese, Italian and Dutch. The first match counts, so
# "Games won" is wins, and "Win rate" is a rate. A word that ends in * may go on.
_WORDS = (
    (
        Role.UNUSED,
        "error fehler erreur* errore erro exact* exakt* expect* theor* erwartet* guess* predict* "
        "throws rolls würfe lancers tiradas mean difference deviation low high",
    ),
    (Role.LINK, "link* url lien enlace"),
    (Role.SEED, "seed* startwert graine semilla"),
    (Role.LOSSES, "loss losses lost lose verloren* niederlagen perdu* défaites perdid* derrotas"),
    (
        Role.RATE,
        "% rate* ratio percent* pct share proportion probab* chance fraction frequency estimate "
        "gewinnquote gewinnrate quote anteil prozent taux pourcentage tasa porcent* taxa",
    ),
    (
        Role.WINS,
        "win wins won gewonnen* gewinne siege gagn* victoires ganad* victorias vitórias vint* "
        "vittorie",
    ),
    (
        Role.GAMES,
        "games played plays trials rounds n spiele partien parties partidas juegos jogos partite "
        "spellen",
    ),
    (Role.RULES, "rules rule regeln règles reglas regras regole regels"),
    (Role.DICE, "dice weights würfel dés dados dadi"),
    (
        Role.NAME,
        "name* surname firstname lastname student* pupil* who team group vorname nachname "
        "schüler* nom prénom élève nombre apellido* alumn* estudiante nome aluno naam",
    ),
    (Role.UNUSED, "timestamp time seconds date zeitstempel datum id verdict comment* note notes"),
)
_PATTERNS = [
    (role, re.compile("|".join(words.replace("*", ".*").split()))) for role, words in _WORDS
]
_SUITS = {
    Role.NAME: (Kind.TEXT, Kind.COUNT),
    Role.GAMES: (Kind.COUNT,),
    Role.WINS: (Kind.COUNT,),
    Role.LOSSES: (Kind.COUNT,),
    Role.RATE: (Kind.RATE, Kind.COUNT),
    Role.LINK: (Kind.LINK,),
    Role.SEED: (Kind.COUNT,),
    Role.DICE: (Kind.TEXT,),
    Role.RULES: (Kind.TEXT,),
    Role.UNUSED: tuple(Kind),
}
LONGEST_HEADER = 200


def kind_of(cell: str) -> Kind:
    """What a filled cell looks like."""
    start = cell[:LONGEST_HEADER]
    looks = (kind for kind, pattern in _LOOKS.items() if re.fullmatch(pattern, start, re.I | re.S))
    return next(looks, Kind.TEXT)


def named_roles(title: str) -> list[Role]:
    """What a header says that its column may hold, the likeliest first."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:LONGEST_HEADER])
    words = re.findall(r"[^\W\d_]+|%", spaced.casefold())
    return [role for role, pattern in _PATTERNS if any(map(pattern.fullmatch, words))]


@dataclass(frozen=True)
class Column:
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
        texts = (c.replace(".", "") if GROUPED_BY_POINTS.fullmatch(c) else c for c in self.cells)
        return [int(number) for number in map(written_amount, texts) if number is not None]

    @property
    def numbers_the_rows(self) -> bool:
        """Whether it counts 1, 2, 3 and so on."""
        counts = self.counts
        return counts in (list(range(len(counts))), list(range(1, len(counts) + 1)))


def find_roles(columns: Sequence[Column], chosen: Mapping[int, Role]) -> dict[int, Role]:
    """The role of each column that is used, by its number. The user's choices are final."""
    roles = {column.number: chosen[column.number] for column in columns if column.number in chosen}
    for column in columns:
        if column.number not in roles and (role := _role_by_header(column)):
            roles[column.number] = Role.UNUSED if _is_taken(role, roles) else role

    def free(kind: Kind) -> list[Column]:
        return [each for each in columns if each.number not in roles and each.kind is kind]

    for role, kind in ((Role.LINK, Kind.LINK), (Role.RATE, Kind.RATE)):
        # Beside wins or links, decimals under an unknown header are something else.
        rivals = {role, Role.LINK, Role.WINS} if role is Role.RATE else {role}
        if not rivals & set(roles.values()) and (found := free(kind)):
            roles[found[0].number] = role
    counts = [column for column in free(Kind.COUNT) if not column.numbers_the_rows]
    roles |= _counts_by_size(counts, set(roles.values()))
    if Role.NAME not in roles.values():
        roles |= _names(free(Kind.TEXT), free(Kind.COUNT))
    return {number: role for number, role in sorted(roles.items()) if role is not Role.UNUSED}


def _is_taken(role: Role, roles: Mapping[int, Role]) -> bool:
    return role in roles.values() and role is not Role.NAME  # A name may fill several columns.


def _role_by_header(column: Column) -> Role | None:
    named, kind = named_roles(column.title), column.kind
    if kind is Kind.RATE and Role.LOSSES in named:
        return Role.UNUSED
    if kind is Kind.RATE and Role.WINS in named:
        named.append(Role.RATE)
    # "Dice" over numbers names no role that suits them, and they are not results either.
    unsuited = Role.UNUSED if named and kind in (Kind.COUNT, Kind.RATE) else None
    return next((role for role in named if kind in _SUITS[role]), unsuited)


def _counts_by_size(counts: list[Column], taken: set[Role]) -> dict[int, Role]:
    """Games and wins among columns without a known header, unless there is room for doubt."""
    wanted = [role for role in (Role.GAMES, Role.WINS) if role not in taken]
    if (
        Role.LINK in taken
        or {Role.WINS, Role.LOSSES} <= taken
        or not 0 < len(counts) <= len(wanted)
    ):
        return {}
    if len(counts) < len(wanted):
        wanted = [Role.GAMES if Role.RATE in taken else Role.WINS]
    largest_first = sorted(counts, key=lambda column: -median(column.counts or [0]))
    return {column.number: role for column, role in zip(largest_first, wanted, strict=True)}


def _names(texts: list[Column], counts: list[Column]) -> dict[int, Role]:
    """The first column of text, and what follows it without a header: spaces split a name."""
    if not texts:
        return {}
    untitled = {column.number for column in (*texts, *counts) if not column.title}
    last = texts[0].number
    while last + 1 in untitled:
        last += 1
    return dict.fromkeys(range(texts[0].number, last + 1), Role.NAME)
