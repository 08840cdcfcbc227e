"""What the pages make of an upload. A child process imports this, so it must not need Streamlit."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from craps_core import InputError, RollLog
from craps_core.inference.fairness import Findings, examine
from craps_core.rolls import AmbiguousRolls, attempt_rolls
from craps_core.tabular.marks import MarkedTable

MOST_SKIPPED_LISTED = 5_000


@dataclass(frozen=True, eq=False)
class SlimLog:
    """A log without what would take megabytes to hold."""

    log: RollLog
    totals: bytes | None = None
    skipped: int = 0

    @cached_property
    def findings(self) -> Findings:
        """The tests of its fairness."""
        return examine(self.log)


class RollReading(NamedTuple):
    """The rolls, a question or a refusal, and the top of the table that they rest on."""

    result: SlimLog | InputError
    table: MarkedTable | None = None
    sheets: tuple[str, ...] = ()

    @property
    def refusal(self) -> InputError | None:
        """Why there are no rolls here. A question is none, as its answer leads to some."""
        return None if isinstance(self.result, SlimLog | AmbiguousRolls) else self.result


def slim_rolls(data: bytes | str, name: str, **choices: Any) -> RollReading:
    """`attempt_rolls`, with a slim log."""
    log, table, sheets, _ = attempt_rolls(data, name, **choices)
    if isinstance(log, InputError):
        return RollReading(log, table, sheets)
    slim = replace(log, totals=None, skipped=log.skipped[:MOST_SKIPPED_LISTED])
    totals = None if log.totals is None else bytes(log.totals)
    return RollReading(SlimLog(slim, totals, len(log.skipped)), table, sheets)
