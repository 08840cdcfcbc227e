"""Solutions and evenings for the page: cached for all visitors, within one budget of work."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from craps_core import Dice, InputError, Rules
from craps_core.betting.strategies import (
    Strategy,
    StrategyEvenings,
    StrategySolution,
    simulate_strategy,
    solve_strategy,
)
from craps_core.betting.strategies.length import evening_length
from craps_core.betting.strategies.machine import first_bets, joint_machines, line_machines
from craps_core.betting.strategies.ruin import ExactEvening, flat_bet, solve_evening
from craps_core.betting.strategies.stops import Stops
from craps_core.wording import counted
from craps_ui.link import Link, systems
from craps_ui.link.parameters import strategies as p
from craps_ui.runtime.slow_work import ProgressBar, compute_once, progress_bar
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
    """All that the strategies' evenings share. They last `count` shooters, games or throws."""

    dice: Dice
    rules: Rules
    seed: int
    evenings: int
    clock: str
    count: int
    stops: Stops

    @classmethod
    def of(cls, link: Link) -> "EveningSettings":
        """The evenings that a link asks for."""
        common, bankroll, gain = table_settings(link), link[p.BUY_IN], link[p.WIN_GOAL]
        clock, count = link[p.CLOCK], link[p.LENGTHS[link[p.CLOCK]]]
        if clock == "hours":
            clock, count = "throws", count * link[p.PACE]
        stops = Stops(bankroll, gain and gain + (bankroll or 0))
        return cls(common.dice, common.rules, common.seed, link[p.EVENINGS], clock, count, stops)

    @property
    def in_dollars(self) -> dict[str, Any]:
        """The bankroll and the goal, as the core's functions take them."""
        return {name: cents and Fraction(cents, 100) for name, cents in vars(self.stops).items()}


class StrategyRun(NamedTuple):
    """A strategy's evenings, and what is known of them exactly. Money is in cents."""

    contender: Contender
    evenings: StrategyEvenings
    # The mean loss in an evening, if it can be worked out; and whether that ignores early stops.
    exact_loss: float | None
    ignores_stops: bool
    flat: ExactEvening | None

    @property
    def title(self) -> str:
        """The strategy's name on the page."""
        return self.contender.title


def money_to_begin(contender: Contender, settings: EveningSettings) -> int | None:
    """The cents that a strategy's first bets need, if the bankroll is below that."""
    needed = first_bets(line_machines(contender.strategy, settings.rules))
    return needed if settings.stops.credit < needed else None


def _mean_throws(settings: EveningSettings) -> float:
    """The mean length of an evening. Refuses one that cannot end, or that is too long."""
    dice, rules, count = settings.dice, settings.rules, settings.count
    if settings.clock == "games":
        return evening_length(dice, rules, games=count, other_clock="hours").mean_throws
    limit = f"the most for an evening is {MAX_HOURS_THROWS:,}"
    if settings.clock == "throws":
        if count > MAX_HOURS_THROWS:
            raise InputError(
                f"These hours come to {count:,} throws, and {limit}. "
                "Choose fewer hours, or fewer throws an hour."
            )
        return count
    hand = evening_length(dice, rules, shooters=1, other_clock="hours").mean_throws
    if count * hand > MAX_HOURS_THROWS:
        raise InputError(
            f"With these dice {count} shooters average {count * hand:,.0f} throws, and {limit}. "
            f"Choose {int(MAX_HOURS_THROWS / hand)} shooters or fewer."
        )
    return count * hand


def check_work(contenders: Sequence[Contender], link: Link) -> None:
    """Refuse evenings that would keep the server busy for too long.

    Stored links ask for more of the three systems, so only the core's own limit binds those.
    """
    settings = EveningSettings.of(link)
    free = systems.TITLES if systems.plays_the_systems(link) else ()
    machines = sum(
        len(joint_machines(each.strategy, settings.rules))
        for each in contenders
        if each.slot not in free
    )
    work = _mean_throws(settings) * machines * (1 + settings.stops.limits)
    if settings.evenings * work > MAX_PAGE_WORK:
        raise InputError(
            f"{settings.evenings:,} evenings of {counted(settings.count, settings.clock[:-1])} "
            f"would take too long with these strategies. Choose {int(MAX_PAGE_WORK / work):,} or "
            "fewer, or shorter evenings."
        )


def play(contenders: Sequence[Contender], settings: EveningSettings) -> list[StrategyRun]:
    """Every strategy's evenings, on the same dice."""
    runs: list[StrategyRun] = []
    with progress_bar("Playing the evenings.") as show:

        def report(done: float) -> None:
            show((len(runs) + done) / len(contenders))

        for each in contenders:
            evenings, flat = compute_once(_evenings, each.strategy, settings, progress=report)
            table = each.strategy, settings.dice, settings.rules
            loss = flat.mean_loss if flat else _exact(*table, settings.clock, settings.count)
            # Where nothing is left to chance, it must equal the simulation.
            loss = loss and round(loss, 4)
            runs.append(StrategyRun(each, evenings, loss, settings.stops.limits and not flat, flat))
    return runs


def _evenings(
    strategy: Strategy, settings: EveningSettings, progress: ProgressBar
) -> tuple[StrategyEvenings, ExactEvening | None]:
    table = strategy, settings.dice, settings.rules
    plan = {settings.clock: settings.count, **settings.in_dollars}
    played = simulate_strategy(
        *table, evenings=settings.evenings, seed=settings.seed, progress=progress, **plan
    )
    bet = flat_bet(*table) if settings.clock == "games" else None
    return played, solve_evening(bet, settings.stops, settings.count) if bet else None


@lru_cache(MOST_CACHED)
def _exact(strategy: Strategy, dice: Dice, rules: Rules, clock: str, count: int) -> float | None:
    try:
        return 100 * _solution(strategy, dice, rules).evening_loss(**{clock: count})
    except InputError:  # An All bet has too many states to count games as well.
        return None
