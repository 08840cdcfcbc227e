"""Solutions and evenings for the page: cached for all visitors, within one budget of work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from craps_core import Dice, InputError, Rules
from craps_core.estimates import Estimate
from craps_core.strategies import (
    Strategy,
    StrategyEvenings,
    StrategySolution,
    simulate_strategy,
    solve_strategy,
)
from craps_core.strategies.length import Length, evening_length
from craps_core.strategies.machine import joint_machines
from craps_core.strategies.unstopped import unstopped_losses
from craps_core.wording import counted
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.runtime.slow_work import Progress, compute_once, progress_bar
from craps_ui.views.strategies.lineup import Contender, lineup, table_settings

# A day at the usual pace. Evenings of shooters may average as many.
MAX_HOURS_THROWS = 2_400
# Evenings × their mean throws × machines, for all the strategies' runs together.
MAX_PAGE_WORK = 15_000_000
ENTRIES = 48

Solutions = dict[int, StrategySolution]

_solution = lru_cache(ENTRIES)(solve_strategy)


def solve_all(link: Link) -> tuple[list[Contender], Solutions]:
    """Every place on the page, and by its number the exact cost of each that can be played."""
    table, everyone, solved = table_settings(link), [], {}
    with progress_bar("Working out the costs.") as show:
        for each in lineup(link):
            everyone.append(each)
            if each.lines:
                show((each.slot - 0.5) / len(p.SLOTS))
                solved[each.slot] = _solution(each.strategy, table.dice, table.rules)
    return everyone, solved


@dataclass(frozen=True)
class Outing:
    """All that the strategies' evenings share. Money is in cents."""

    dice: Dice
    rules: Rules
    seed: int
    evenings: int
    shooters: int | None
    throws: int | None
    bankroll: int | None
    gain_to_stop: int | None

    @classmethod
    def of(cls, link: Link) -> "Outing":
        """The evenings that a link asks for."""
        table, by_hours = table_settings(link), link[p.CLOCK] == "hours"
        return cls(
            *(table.dice, table.rules, table.seed, link[p.EVENINGS]),
            shooters=None if by_hours else link[p.SHOOTERS],
            throws=link[p.HOURS] * link[p.PACE] if by_hours else None,
            bankroll=link[p.BUY_IN],
            gain_to_stop=link[p.WIN_GOAL],
        )

    @property
    def length(self) -> Length:
        """How long an evening lasts. It raises `InputError` if it could not end."""
        return evening_length(self.dice, self.rules, self.shooters, self.throws)

    @property
    def unstopped(self) -> "Outing":
        """The same evenings for a player whom neither a bankroll nor a goal stops."""
        return replace(self, bankroll=None, gain_to_stop=None)

    @property
    def purse(self) -> tuple[Fraction | None, Fraction | None]:
        """The bankroll and the goal in dollars, as the core takes them."""
        goal = self.gain_to_stop and self.gain_to_stop + (self.bankroll or 0)
        bankroll, target = (Fraction(c, 100) if c else None for c in (self.bankroll, goal))
        return bankroll, target


class Played(NamedTuple):
    """A strategy's evenings, and their mean loss without stopping early: simulated and exact."""

    contender: Contender
    evenings: StrategyEvenings
    unstopped_loss: Estimate
    exact_cents: float


def check_work(strategies: Sequence[Strategy], outing: Outing) -> None:
    """Refuse evenings that cannot end, or that would keep the server busy for too long."""
    _check_length(outing)
    length = outing.length
    machines = sum(len(joint_machines(strategy, outing.rules)) for strategy in strategies)
    most = int(MAX_PAGE_WORK / (length.mean_throws * machines * len({outing, outing.unstopped})))
    if outing.evenings > most:
        raise InputError(
            f"{outing.evenings:,} evenings of {counted(length.count, length.clock[:-1])} would "
            f"take too long with these strategies. Choose {most:,} or fewer, or shorter evenings."
        )


def _check_length(outing: Outing) -> None:
    limit = f"the most for an evening is {MAX_HOURS_THROWS:,}"
    if outing.throws and outing.throws > MAX_HOURS_THROWS:
        raise InputError(
            f"These hours come to {outing.throws:,} throws, and {limit}. "
            "Choose fewer hours, or fewer throws an hour."
        )
    if outing.shooters:
        hand = evening_length(outing.dice, outing.rules, 1, None).mean_throws
        if outing.shooters * hand > MAX_HOURS_THROWS:
            most = int(MAX_HOURS_THROWS / hand)
            raise InputError(
                f"With these dice {outing.shooters} shooters average {outing.shooters * hand:,.0f} "
                f"throws, and {limit}. Choose {most} shooters or fewer."
            )


def play(contenders: Sequence[Contender], outing: Outing) -> list[Played]:
    """Every strategy's evenings, on the same dice."""
    strategies, free = tuple(each.strategy for each in contenders), outing.unstopped
    check_work(strategies, outing)
    with progress_bar("Playing the evenings.") as show:

        def report(runs_before: int, done: float) -> None:
            show((runs_before + done) / (len(strategies) + (outing != free)))

        runs = [
            compute_once(_evenings, strategy, outing, progress=partial(report, place))
            for place, strategy in enumerate(strategies)
        ]
        if outing == free:
            losses = [run.mean_loss for run in runs]
        else:
            losses = compute_once(_unstopped, strategies, free, progress=partial(report, len(runs)))
    known = (_exact(each, free.dice, free.rules, free.shooters, free.throws) for each in strategies)
    return [Played(*each) for each in zip(contenders, runs, losses, known, strict=True)]


def _evenings(strategy: Strategy, outing: Outing, progress: Progress) -> StrategyEvenings:
    bankroll, goal = outing.purse
    return simulate_strategy(
        *(strategy, outing.dice, outing.rules),
        evenings=outing.evenings,
        shooters=outing.shooters,
        throws=outing.throws,
        bankroll=bankroll,
        goal=goal,
        seed=outing.seed,
        progress=progress,
    )


def _unstopped(
    strategies: Sequence[Strategy], outing: Outing, progress: Progress
) -> list[Estimate]:
    return unstopped_losses(
        *(strategies, outing.dice, outing.rules, outing.length),
        evenings=outing.evenings,
        seed=outing.seed,
        progress=progress,
    )


@lru_cache(ENTRIES)
def _exact(
    strategy: Strategy, dice: Dice, rules: Rules, shooters: int | None, throws: int | None
) -> float:
    loss = _solution(strategy, dice, rules).evening_loss(shooters=shooters, throws=throws)
    return round(100 * loss, 4)  # Where nothing is left to chance, it must equal the simulation.
