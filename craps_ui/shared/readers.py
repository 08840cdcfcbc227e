"""What the pages make of an upload. A child process imports this, so it must not need Streamlit."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from craps_core import RollLog, read_rolls
from craps_core.fairness import Findings, examine

MOST_SKIPPED_KEPT = 5_000


@dataclass(frozen=True, eq=False)
class KeptLog:
    """A log, slimmed down for keeping."""

    log: RollLog
    totals: bytes | None = None
    skipped: int = 0

    @cached_property
    def findings(self) -> Findings:
        """The tests of its fairness."""
        return examine(self.log)


def slim_rolls(data: bytes | str, name: str, **answers: Any) -> KeptLog:
    """`read_rolls`, without what would take megabytes to keep."""
    log = read_rolls(data, name, **answers)
    slim = replace(log, totals=None, skipped=log.skipped[:MOST_SKIPPED_KEPT])
    return KeptLog(slim, None if log.totals is None else bytes(log.totals), len(log.skipped))
