"""What a student's link holds besides the settings: the task, an exercise, and the result seen."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from craps_core.checks import one_of
from craps_core.inference.result_check import wins_count
from craps_core.simulation.streams import seed_number
from craps_ui.link.parameters.kept import write_settings
from craps_ui.link.parameters.kinds import NONE, Changes, Parameter
from craps_ui.link.settings import Settings

EXERCISE_NAMES = ("exam", "challenge", "abbasi")


class Exercise(NamedTuple):
    """One of the exercises of Learn, and the seed with which the student began it."""

    name: str
    seed: int


class Seen(NamedTuple):
    """The wins of a run. The `check` ties them to its settings, which may be changed by hand."""

    wins: int
    check: str

    @classmethod
    def of(cls, wins: int, settings: Settings) -> "Seen":
        return cls(wins, f"{crc32(f'{wins}~{write_settings(settings)}'.encode()):08x}")


def task(parts: Mapping[str, Sequence[Parameter[Any]]]) -> Parameter[Changes]:
    """The teacher's values. Its text names only their parts, and `read_link` fills them in."""

    def read(text: str) -> Changes:
        names = [] if text in ("", NONE) else text.split("~")
        named = (parts[one_of(name, "A part of a task", tuple(parts))] for name in names)
        return {each: each.default for part in named for each in part}

    def write(values: Changes) -> str:
        return "~".join(name for name, part in parts.items() if part[0] in values) or NONE

    return Parameter("task", {}, read, write)


def exercise() -> Parameter[Exercise | None]:
    """Written name~seed."""

    def read(text: str) -> Exercise | None:
        name, _, seed = text.partition("~")
        if name in ("", NONE):
            return None
        return Exercise(one_of(name, "The exercise", EXERCISE_NAMES), seed_number(seed))

    return Parameter("exercise", None, read, _write_pair)


def saw() -> Parameter[Seen | None]:
    """Written wins~check."""

    def read(text: str) -> Seen | None:
        wins, _, check = text.partition("~")
        return None if wins in ("", NONE) else Seen(wins_count(wins), check)

    return Parameter("saw", None, read, _write_pair)


def _write_pair(pair: Exercise | Seen | None) -> str:
    return "~".join(map(str, pair)) if pair else NONE
