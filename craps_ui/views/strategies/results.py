"""Solutions and evenings for the page: cached for all visitors, within one budget of work."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from craps_core import Dice, InputError, Rules
from craps_core.betting.strategies import (
    Strategy,
    StrategyEvenings,
    StrategySolution,
    simulate_strategy,
    solve_strategy,
)
from craps_core.betting.strategies.length import Length, evening_length
from craps_core.betting.strategies.machine import first_bets, joint_machines, line_machines
from craps_core.wording import counted
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.runtime.slow_work import Progress, compute_once, progress_bar
from craps_ui.views.strategies.lineup import Contender, lineup, table_settings

# A day at the usual pace. Evenings of shooters may average as many.
MAX_HOURS_THROWS = 2_400
# Evenings × their mean throws × machines, for all the strategies together. A bankroll or a goal is
# checked on every throw, and so counts it twice.
MAX_PAGE_WORK = 15_000_000
MOST_CACHED = 48

Solutions = dict[int, StrategySolution]

_solution = lru_cache(MOST_CACHED)(solve_strategy)


def solve_all(link: Link) -> tuple[list[Contender], Solutions]:
    """Every place on the page, and by its number the exact cost of each that can be played."""
    settings, everyone, solved = table_settings(link), [], {}
    with progress_bar("Working out the costs.") as show:
        for each in lineup(link):
            everyone.append(each)
            if each.lines:
                show((each.slot - 0.5) / len(p.SLOTS))
                solved[each.slot] = _solution(each.strategy, settings.dice, settings.rules)
    return everyone, solved


@dataclass(frozen=True)
class EveningSettings:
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
    def of(cls, link: Link) -> "EveningSettings":
        """The evenings that a link asks for."""
        common, by_hours = table_settings(link), link[p.CLOCK] == "hours"
        return cls(
            *(common.dice, common.rules, common.seed, link[p.EVENINGS]),
            shooters=None if by_hours else link[p.SHOOTERS],
            throws=link[p.HOURS] * link[p.PACE] if by_hours else None,
            bankroll=link[p.BUY_IN],
            gain_to_stop=link[p.WIN_GOAL],
        )

    @property
    def length(self) -> Length:
        """How long an evening lasts. It raises `InputError` if it could not end."""
        return evening_length(self.dice, self.rules, self.shooters, self.throws, "hours")

    @property
    def can_stop_early(self) -> bool:
        """Whether there is a bankroll to run out, or a goal."""
        return bool(self.bankroll or self.gain_to_stop)

    @property
    def stops(self) -> tuple[Fraction | None, Fraction | None]:
        """The bankroll and the goal in dollars, as the core takes them."""
        goal = self.gain_to_stop and self.gain_to_stop + (self.bankroll or 0)
        bankroll, target = (Fraction(c, 100) if c else None for c in (self.bankroll, goal))
        return bankroll, target


class StrategyRun(NamedTuple):
    """A strategy's evenings, and the exact mean cents lost in one that nothing stops early."""

    contender: Contender
    evenings: StrategyEvenings
    exact_loss: float


def money_to_begin(contender: Contender, settings: EveningSettings) -> int | None:
    """The cents that a strategy's first bets need, if the bankroll is below that."""
    needed = first_bets(line_machines(contender.strategy, settings.rules))
    return needed if settings.bankroll and settings.bankroll < needed else None


def check_work(strategies: Sequence[Strategy], settings: EveningSettings) -> None:
    """Refuse evenings that cannot end, or that would keep the server busy for too long."""
    _check_length(settings)
    length = settings.length
    machines = sum(len(joint_machines(strategy, settings.rules)) for strategy in strategies)
    most = int(MAX_PAGE_WORK / (length.mean_throws * machines * (1 + settings.can_stop_early)))
    if settings.evenings > most:
        raise InputError(
            f"{settings.evenings:,} evenings of {counted(length.count, length.clock[:-1])} would "
            f"take too long with these strategies. Choose {most:,} or fewer, or shorter evenings."
        )


def _check_length(settings: EveningSettings) -> None:
    limit = f"the most for an evening is {MAX_HOURS_THROWS:,}"
    if settings.throws and settings.throws > MAX_HOURS_THROWS:
        raise InputError(
            f"These hours come to {settings.throws:,} throws, and {limit}. "
            "Choose fewer hours, or fewer throws an hour."
        )
    if settings.shooters:
        hand = evening_length(settings.dice, settings.rules, 1, None, "hours").mean_throws
        if settings.shooters * hand > MAX_HOURS_THROWS:
            most = int(MAX_HOURS_THROWS / hand)
            raise InputError(
                f"With these dice {settings.shooters} shooters average "
                f"{settings.shooters * hand:,.0f} throws, and {limit}. "
                f"Choose {most} shooters or fewer."
            )


def play(contenders: Sequence[Contender], settings: EveningSettings) -> list[StrategyRun]:
    """Every strategy's evenings, on the same dice."""
    check_work([each.strategy for each in contenders], settings)
    runs: list[StrategyRun] = []
    with progress_bar("Playing the evenings.") as show:

        def report(done: float) -> None:
            show((len(runs) + done) / len(contenders))

        for each in contenders:
            evenings = compute_once(_evenings, each.strategy, settings, progress=report)
            exact = _exact(
                each.strategy, settings.dice, settings.rules, settings.shooters, settings.throws
            )
            runs.append(StrategyRun(each, evenings, exact))
    return runs


def _evenings(
    strategy: Strategy, settings: EveningSettings, progress: Progress
) -> StrategyEvenings:
    bankroll, goal = settings.stops
    return simulate_strategy(
        *(strategy, settings.dice, settings.rules),
        evenings=settings.evenings,
        shooters=settings.shooters,
        throws=settings.throws,
        bankroll=bankroll,
        goal=goal,
        seed=settings.seed,
        progress=progress,
    )


@lru_cache(MOST_CACHED)
def _exact(
    strategy: Strategy, dice: Dice, rules: Rules, shooters: int | None, throws: int | None
) -> float:
    loss = _solution(strategy, dice, rules).evening_loss(shooters=shooters, throws=throws)
    return round(100 * loss, 4)  # Where nothing is left to chance, it must equal the simulation.
