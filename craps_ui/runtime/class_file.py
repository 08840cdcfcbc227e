"""The SQLite file that holds every live class, for all processes on this machine."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Thread

import platformdirs

from craps_core import InputError

KEPT_DAYS = 7
SWEEP_SECONDS = 60
# Users' classes must open in every later release, so a change to these needs a migration.
FORMAT = 1
TABLES = (
    """classes (
        code TEXT PRIMARY KEY, key TEXT NOT NULL, expires INTEGER NOT NULL,
        is_open INTEGER NOT NULL DEFAULT 1,
        revealed INTEGER NOT NULL DEFAULT 0, -- Rounds up to this number.
        orders INTEGER NOT NULL DEFAULT 0, -- Counts the teacher's changes,
        changes INTEGER NOT NULL DEFAULT 0 -- and this everybody's.
    )""",
    """rounds (
        code TEXT REFERENCES classes ON DELETE CASCADE, number INTEGER,
        dice TEXT NOT NULL, rules TEXT NOT NULL, games INTEGER NOT NULL, seed TEXT NOT NULL,
        is_mystery INTEGER NOT NULL, asks_first INTEGER NOT NULL,
        PRIMARY KEY (code, number)
    )""",
    """teachers (
        code TEXT REFERENCES classes ON DELETE CASCADE, teacher TEXT, PRIMARY KEY (code, teacher)
    )""",
    """players (
        code TEXT REFERENCES classes ON DELETE CASCADE, player TEXT, PRIMARY KEY (code, player)
    )""",
    """runs (
        code TEXT REFERENCES classes ON DELETE CASCADE, round INTEGER, player TEXT,
        guess REAL, says TEXT, wins INTEGER,
        finished INTEGER, -- The class's count of changes at that moment.
        PRIMARY KEY (code, round, player)
    )""",
)


def path() -> Path:
    """Where the file is, or would be."""
    folder = os.environ.get("CRAPS_DATA") or platformdirs.user_data_dir("craps-dashboard", False)
    return Path(folder, "classes.sqlite")


@contextmanager
def transaction(*, writes: bool = False, creates: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing. Only `creates` makes the file: without one, the tables are empty."""
    try:
        file = path()
        if creates:
            file.parent.mkdir(parents=True, exist_ok=True)
            if not file.exists():
                file.touch(0o600)
        place = file if os.path.exists(file) else ":memory:"  # noqa: PTH110  It never raises.
        with closing(sqlite3.connect(place, isolation_level=None)) as tables, tables:
            tables.row_factory = sqlite3.Row
            tables.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            tables.execute("BEGIN IMMEDIATE" if writes or creates else "BEGIN")
            _bring_up_to_date(tables)
            yield tables
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"This server cannot read or write its file of classes ({cause}). Whoever runs it can "
            "set CRAPS_DATA to a folder that it may write to. The other pages do not need it."
        ) from error


def _bring_up_to_date(tables: sqlite3.Connection) -> None:
    (found,) = tables.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise InputError(
            f"This server's file of classes has format {found}, from a later release. Whoever runs "
            "it can upgrade the dashboard, or set CRAPS_DATA to another folder."
        )
    if not found:
        for table in TABLES:
            tables.execute(f"CREATE TABLE {table}")
        tables.execute(f"PRAGMA user_version = {FORMAT}")


def delete_expired() -> None:
    """A file that cannot be written is for the page to report."""
    with suppress(InputError), transaction(writes=True) as tables:
        tables.execute("DELETE FROM classes WHERE expires <= ?", (time.time(),))


def _sweep() -> None:
    while True:
        delete_expired()
        time.sleep(SWEEP_SECONDS)


_sweeper = Thread(target=_sweep, name="class sweeper", daemon=True)


def keep_deleting_expired() -> None:
    """From now on, whether or not anybody visits."""
    if not _sweeper.is_alive():
        _sweeper.start()
