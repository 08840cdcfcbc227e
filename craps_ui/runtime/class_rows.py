"""Reading and writing the rows of a live class, within a transaction."""

import hashlib
import json
import secrets
import time
from sqlite3 import Connection, Row

from craps_core import Dice, Rules
from craps_core.checks import number_text
from craps_core.classroom.live import Round, RoundEntry
from craps_core.classroom.mystery import Says, draw_mystery


def add_round(tables: Connection, code: str, new: Round, revealed: int) -> None:
    """Store a round. Mystery dice are drawn here."""
    # A mystery stays the same pair until it is revealed, so that more games can be thrown at it.
    unsolved = (dice_of(row) for row in rounds(tables, code)[revealed:] if row["is_mystery"])
    dice = new.dice or next(unsolved, None) or draw_mystery(secrets.SystemRandom())
    totals = new.rules.first_wins, new.rules.first_loses, new.rules.point_loses
    written = (
        json.dumps([dice.first, dice.second, dice.throws_per_seven], default=number_text),
        json.dumps(list(map(sorted, totals))),
    )
    row = code, new.number, *written, new.games, secrets.token_hex(), new.is_mystery, new.asks_first
    tables.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def dice_of(row: Row) -> Dice:
    """A round's dice, mystery or not."""
    first, second, throws_per_seven = json.loads(row["dice"])
    return Dice(first, second, throws_per_seven=throws_per_seven)


def round_of(row: Row, runs: list[Row], revealed: int) -> Round:
    """A round as any browser may know it."""
    is_revealed = row["number"] <= revealed
    return Round(
        row["number"],
        dice_of(row) if is_revealed or not row["is_mystery"] else None,
        Rules(*json.loads(row["rules"])),
        row["games"],
        bool(row["is_mystery"]),
        bool(row["asks_first"]),
        is_revealed,
        tuple(map(_entry, runs)),
    )


def _entry(run: Row) -> RoundEntry:
    return RoundEntry(run["guess"], Says(run["says"]) if run["says"] else None, run["wins"])


def find(tables: Connection, code: str) -> Row | None:
    """The class with this code, unless it has expired."""
    query = "SELECT * FROM classes WHERE code = ? AND expires > ?"
    found: Row | None = tables.execute(query, (code, time.time())).fetchone()
    return found


def rounds(tables: Connection, code: str) -> list[Row]:
    """A class's rounds, in order."""
    return tables.execute("SELECT * FROM rounds WHERE code = ? ORDER BY number", (code,)).fetchall()


def teaches(tables: Connection, code: str, browser: str) -> bool:
    """Whether this browser is one of the class's teachers."""
    return count(tables, "teachers WHERE code = ? AND teacher = ?", code, hashed(browser)) > 0


def has_joined(tables: Connection, code: str, player: str) -> bool:
    """Whether this player is in the class."""
    return count(tables, "players WHERE code = ? AND player = ?", code, player) > 0


def count(tables: Connection, rows: str, *values: str) -> int:
    """How many rows this part of a query names."""
    return int(tables.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0])


def hashed(*parts: str) -> str:
    """What is stored in place of a browser's token."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
