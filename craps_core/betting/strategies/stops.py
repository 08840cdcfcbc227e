"""What can stop a player early: a bankroll that runs out, and a goal."""

from dataclasses import dataclass

from craps_core.betting.money import MAX_CENTS, cents, dollars
from craps_core.checks import Number
from craps_core.errors import InputError

# More cents than any evening can reach.
NEVER = 2**62


@dataclass(frozen=True)
class Stops:
    """The bankroll and the goal in cents. Without a bankroll, the goal is a gain."""

    bankroll: int | None
    goal: int | None

    @classmethod
    def of(cls, bankroll: Number | None, goal: Number | None) -> "Stops":
        """The stops at these amounts in dollars."""
        stops = cls(
            None if bankroll is None else cents(bankroll, "The bankroll"),
            None if goal is None else cents(goal, "The goal", 2 * MAX_CENTS),
        )
        if stops.target <= 0:
            raise InputError(
                f"The goal ({dollars(stops.goal or 0)}) must be above the bankroll "
                f"({dollars(stops.credit)})."
            )
        return stops

    @property
    def limits(self) -> bool:
        """Whether anything can stop the player early."""
        return bool(self.bankroll or self.goal)

    @property
    def credit(self) -> int:
        """How far the bets up can exceed the net gain."""
        return self.bankroll or NEVER

    @property
    def target(self) -> int:
        """The net gain at which the goal is reached."""
        return self.goal - (self.bankroll or 0) if self.goal else NEVER
