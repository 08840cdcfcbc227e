"""What the pages make of an upload. A child process imports this, so it must not need Streamlit."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from craps_core import InputError, RollLog
from craps_core.inference.fairness import Findings, examine
from craps_core.rolls.reader import rolls_in
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.reading import Reading

MOST_SKIPPED_LISTED = 5_000


@dataclass(frozen=True, eq=False)
class SlimLog:
    """A log without what would take megabytes to hold."""

    log: RollLog
    totals: bytes | None = None

    @cached_property
    def findings(self) -> Findings:
        """The tests of its fairness."""
        return examine(self.log)


def slim_rolls(data: bytes | str, name: str, said: Corrections) -> Reading[SlimLog]:
    """The reading of some rolls, with a slim log."""
    read: Reading[Any] = rolls_in(data, name, said)
    if isinstance(log := read.result, InputError):
        return read
    totals = None if log.totals is None else bytes(log.totals)
    account = replace(read.account, skipped=log.skipped[:MOST_SKIPPED_LISTED])
    slim = SlimLog(replace(log, totals=None, skipped=()), totals)
    return replace(read, result=slim, account=account)
