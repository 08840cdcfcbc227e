"""What teachers and players can see of a live class, and do to it.

A `browser` is the secret token by which a browser is known; only hashes of it are stored. Every
change may be asked for twice, and happens once.
"""

import json
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection, Row
from typing import NamedTuple

from craps_core import InputError, Rules, simulate
from craps_core.classroom.live import Round, RoundEntry
from craps_core.classroom.mystery import Says
from craps_core.simulation.run import Run
from craps_ui.link.parameters.live import CODE_LENGTH, SIGNS
from craps_ui.runtime import class_rows as rows
from craps_ui.runtime.class_file import KEPT_DAYS, transaction

MOST_CLASSES, MOST_CLASSES_EACH, MOST_ROUNDS, MOST_PLAYERS = 5_000, 50, 20, 1_000
KEY_LENGTH = 15
NO_SUCH_CLASS = (
    "There is no class with this code. If the code is right, the class is gone: its teacher has "
    f"ended it, it is over {KEPT_DAYS} days old, or the host has wiped it."
)


class Version(NamedTuple):
    """How many changes a class has had: its teacher's, and everybody's."""

    orders: int
    changes: int


class LiveClass(NamedTuple):
    """A class as one browser may know it. It holds no seed, key or unrevealed mystery."""

    code: str
    version: Version
    is_open: bool
    players: int
    rounds: list[Round]
    is_teacher: bool
    has_joined: bool
    own_places: dict[int, int]  # By a round's number, this browser's place among its entries.

    def own(self, of: Round) -> RoundEntry:
        """What this browser has done in a round."""
        place = self.own_places.get(of.number)
        return RoundEntry() if place is None else of.entries[place]

    @property
    def guessed(self) -> Round:
        """The last round with guesses about the latest one's game, or else the latest itself."""
        now = self.rounds[-1]
        alike = (each for each in self.rounds if (each.dice, each.rules) == (now.dice, now.rules))
        return [now, *(each for each in alike if each.guesses)][-1]


def look(code: str, browser: str) -> LiveClass | None:
    """The class with this code, if there is one."""
    with transaction() as tables:
        if not (found := rows.find(tables, code)):
            return None
        runs: dict[int, list[Row]] = defaultdict(list)
        query = "SELECT * FROM runs WHERE code = ? ORDER BY wins IS NULL, finished, player"
        for run in tables.execute(query, (code,)):
            runs[run["round"]].append(run)
        rounds = [
            rows.round_of(row, runs[row["number"]], found["revealed"])
            for row in rows.rounds(tables, code)
        ]
        player = rows.hashed(code, browser)
        return LiveClass(
            code,
            Version(found["orders"], found["changes"]),
            bool(found["is_open"]),
            rows.count(tables, "players WHERE code = ?", code),
            rounds,
            rows.teaches(tables, code, browser),
            rows.has_joined(tables, code, player),
            {n: at for n in runs for at, run in enumerate(runs[n]) if run["player"] == player},
        )


def versions(codes: Iterable[str]) -> dict[str, Version]:
    """Of those of these classes that still exist."""
    with transaction() as tables:
        found = filter(None, (rows.find(tables, code) for code in codes))
        return {row["code"]: Version(row["orders"], row["changes"]) for row in found}


def taught_by(browser: str) -> list[str]:
    """The codes of this browser's classes, the newest first."""
    query = "SELECT code FROM teachers NATURAL JOIN classes WHERE teacher = ? AND expires > ?"
    with transaction() as tables:
        found = tables.execute(
            f"{query} ORDER BY expires DESC", (rows.hashed(browser), time.time())
        )
        return [row["code"] for row in found]


def start(browser: str, first: Round) -> str:
    """Start a class, and give its code."""
    code, key, teacher = _random_signs(CODE_LENGTH), _random_signs(KEY_LENGTH), rows.hashed(browser)
    with transaction(creates=True) as tables:
        if rows.count(tables, "teachers WHERE teacher = ?", teacher) >= MOST_CLASSES_EACH:
            raise InputError(f"You have {MOST_CLASSES_EACH} classes, the limit. End one first.")
        if rows.count(tables, "classes") >= MOST_CLASSES:
            raise InputError(f"This server holds {MOST_CLASSES:,} classes, its limit. Try later.")
        row = code, key, int(time.time()) + KEPT_DAYS * 86_400
        tables.execute("INSERT INTO classes (code, key, expires) VALUES (?, ?, ?)", row)
        tables.execute("INSERT INTO teachers VALUES (?, ?)", (code, teacher))
        rows.add_round(tables, code, first, 0)
    return code


def add_round(code: str, browser: str, new: Round) -> None:
    """Start this round, unless one with its number has been started."""
    with _as_teacher(code, browser) as (tables, found):
        if new.number > MOST_ROUNDS:
            raise InputError(f"A class has at most {MOST_ROUNDS} rounds. Start another class.")
        if new.number == len(rows.rounds(tables, code)) + 1:
            rows.add_round(tables, code, new, found["revealed"])


def reveal(code: str, browser: str, number: int) -> None:
    """Reveal this round and all before it, but not once a later one may share its dice."""
    with _as_teacher(code, browser) as (tables, _):
        if number == len(rows.rounds(tables, code)):
            tables.execute("UPDATE classes SET revealed = ? WHERE code = ?", (number, code))


def set_door(code: str, browser: str, is_open: bool) -> None:
    """Let newcomers in, or keep them out."""
    with _as_teacher(code, browser) as (tables, _):
        tables.execute("UPDATE classes SET is_open = ? WHERE code = ?", (is_open, code))


def end(code: str, browser: str) -> None:
    """Delete the class with all that it holds."""
    with _as_teacher(code, browser) as (tables, _):
        tables.execute("DELETE FROM classes WHERE code = ?", (code,))


def key_of(code: str, browser: str) -> str:
    """The teacher's key, for a teacher. It starts with the code."""
    with transaction() as tables:
        found = rows.find(tables, code)
        return code + found["key"] if found and rows.teaches(tables, code, browser) else ""


def use_key(key: str, browser: str) -> bool:
    """Make this browser a teacher too, if the key is right."""
    code, secret = key[:CODE_LENGTH], key[CODE_LENGTH:]
    with transaction(writes=True) as tables:
        found = rows.find(tables, code)
        if not found or not secrets.compare_digest(secret.encode(), found["key"].encode()):
            return False
        tables.execute("INSERT OR IGNORE INTO teachers VALUES (?, ?)", (code, rows.hashed(browser)))
        return True


def join(code: str, browser: str) -> None:
    """Let a player in."""
    player = rows.hashed(code, browser)
    with _changing(code) as (tables, found):
        if rows.has_joined(tables, code, player):
            return
        if not found["is_open"]:
            raise InputError("The teacher has closed this class to newcomers.")
        if rows.count(tables, "players WHERE code = ?", code) >= MOST_PLAYERS:
            raise InputError(f"This class is full: it has {MOST_PLAYERS:,} players.")
        tables.execute("INSERT INTO players VALUES (?, ?)", (code, player))


def guess(code: str, browser: str, number: int, share: float) -> None:
    """Record a player's first guess, which must come before their games and the reveal."""
    with _as_player(code, browser, number) as (tables, found, run):
        if number > found["revealed"]:
            query = f"UPDATE runs SET guess = ? WHERE {_RUN} AND guess IS NULL AND wins IS NULL"
            tables.execute(query, (share, *run))


def say(code: str, browser: str, number: int, says: Says) -> None:
    """Record what a player thinks of the mystery dice. It can change until the reveal."""
    with _as_player(code, browser, number) as (tables, found, run):
        if number <= found["revealed"]:
            raise InputError("The dice have been revealed, so it is too late to say.")
        tables.execute(f"UPDATE runs SET says = ? WHERE {_RUN}", (says.value, *run))


def secret_run(code: str, browser: str, number: int) -> Run:
    """A player's games. Their dice and seed must stay on the server."""
    with transaction() as tables:
        query = "SELECT * FROM rounds WHERE code = ? AND number = ?"
        if not (row := tables.execute(query, (code, number)).fetchone()):
            raise InputError(NO_SUCH_CLASS)
    seed = int(rows.hashed(row["seed"], rows.hashed(code, browser))[:16], 16)
    return simulate(rows.dice_of(row), Rules(*json.loads(row["rules"])), row["games"], seed)


def finish(code: str, browser: str, number: int) -> None:
    """Play a player's games, and put the dot on the board."""
    wins = secret_run(code, browser, number).wins
    with _as_player(code, browser, number) as (tables, found, run):
        query = f"UPDATE runs SET wins = ?, finished = ? WHERE {_RUN} AND wins IS NULL"
        tables.execute(query, (wins, found["changes"], *run))


_RUN = "code = ? AND round = ? AND player = ?"


@contextmanager
def _changing(code: str) -> Iterator[tuple[Connection, Row]]:
    with transaction(writes=True) as tables:
        if not (found := rows.find(tables, code)):
            raise InputError(NO_SUCH_CLASS)
        yield tables, found
        if tables.total_changes:
            tables.execute("UPDATE classes SET changes = changes + 1 WHERE code = ?", (code,))


@contextmanager
def _as_teacher(code: str, browser: str) -> Iterator[tuple[Connection, Row]]:
    with _changing(code) as (tables, found):
        if not rows.teaches(tables, code, browser):
            raise InputError("Only the teacher can do this.")
        tables.execute("UPDATE classes SET orders = orders + 1 WHERE code = ?", (code,))
        yield tables, found


@contextmanager
def _as_player(
    code: str, browser: str, number: int
) -> Iterator[tuple[Connection, Row, tuple[str, int, str]]]:
    run = code, number, rows.hashed(code, browser)
    with _changing(code) as (tables, found):
        is_a_round = 0 < number <= len(rows.rounds(tables, code))
        if not (is_a_round and rows.has_joined(tables, code, run[2])):
            raise InputError("You are not a player in this round.")
        tables.execute("INSERT OR IGNORE INTO runs (code, round, player) VALUES (?, ?, ?)", run)
        yield tables, found, run


def _random_signs(length: int) -> str:
    return "".join(secrets.choice(SIGNS) for _ in range(length))
