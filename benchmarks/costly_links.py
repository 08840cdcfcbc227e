"""How long the costliest legal links keep a warm server busy, on every page."""

import argparse
import asyncio
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.costly_strategies import strategy_links
from benchmarks.memory import MemoryWatch
from benchmarks.report import Row, ms, print_table
from benchmarks.server import Server, serve
from benchmarks.visitor import ANSWER_SECONDS, ROUTES, visit
from craps_core.dice import MAX_DECIMALS, MAX_WEIGHT
from craps_core.hand import MAX_HAND_THROWS
from craps_core.simulation.streams import MAX_GAMES, MAX_SEED
from craps_core.simulation.tally import MAX_THROWS
from craps_ui.link import read_link

A_FEW_SECONDS = 3
MOST_MB_FOR_A_PAGE = 200

# Just short of the limit, so that the last batch has to be cut.
LARGEST = {
    "games": MAX_GAMES - 1,
    "tail": MAX_THROWS,
    "hand": MAX_HAND_THROWS,
    "scale": "log",
    "error": "0.00000001",
    "confidence": "99.9999",
    "power": "99.9999",
    "my_games": MAX_GAMES,
    "my_wins": MAX_GAMES // 2,
}
TINY, HUGE = f"0.{1:0{MAX_DECIMALS}}", f"{MAX_WEIGHT - 1}.{'7' * MAX_DECIMALS}"


def _ratios(*primes: int) -> str:
    """Weights with no common denominator, which give the longest exact fractions."""
    return ",".join([HUGE, *(f"{9_999_999_998 - face}/{p}" for face, p in enumerate(primes))])


DICE = {
    "slow dice": {"die1": "1000,30,3,1,1,1"},
    "weights far apart": {"die1": f"{HUGE},{TINY},1,{TINY},{TINY},{TINY}"},
    "long fractions": {
        "die1": _ratios(997, 991, 983, 977, 971),
        "die2": _ratios(967, 953, 947, 941, 937),
    },
}
# With no first throw deciding, all eleven totals are points.
ALL_POINTS = {"rules": "custom", "first_wins": "none", "first_loses": "none"}
RULES = {
    "casino rules": {},
    "no deciding totals": {**ALL_POINTS, "point_loses": "none"},
    "only 12 loses": {**ALL_POINTS, "point_loses": "12"},
}
# Each page's choices that take different paths through the code.
CHOICES: dict[str, dict[str, dict[str, str]]] = {
    "accuracy": {"win chance": {}, "long games": {"measure": "tail"}},
    "check": {"wins": {}, "a rate": {"given": "rate", "my_rate": "0.499999999999"}},
}
TABLES = {"casino rules": {}, "crapless rules": {"rules": "crapless"}}


class Cost(NamedTuple):
    """The slower of opening a link and then unfolding all of its page."""

    seconds: float
    case: str
    errors: list[str]


async def cost(server: Server, route: str, case: str, settings: dict[str, object]) -> Cost:
    query = {name: str(value) for name, value in settings.items()}
    if warnings := read_link(query).warnings:
        raise SystemExit(f"The link for {case} is not legal. {warnings[0]}")
    async with visit(server, route, urlencode(query)) as visitor:
        try:
            opened, unfolded = await visitor.rerun(), await visitor.unfold()
        except TimeoutError:
            raise SystemExit(f"/{route} with {case} took over {ANSWER_SECONDS} s.") from None
    return Cost(max(opened, unfolded), case + ", unfolded" * (unfolded > opened), visitor.errors)


async def page_costs(server: Server, route: str) -> list[Cost]:
    # A seed for each page, so that none finds another's run in a cache.
    largest = {**LARGEST, "seed": MAX_SEED - ROUTES.index(route)}
    rules = TABLES if route in ("bets", "strategies") else RULES
    costs = []
    for number, (dice, rule) in enumerate(product(DICE, rules)):
        table = DICE[dice] | rules[rule]
        if route == "strategies":
            choices = dict(strategy_links(table, stake=1 + 20 * number))
        else:
            choices = CHOICES.get(route, {"": {}})
        for name, choice in choices.items():
            case = ", ".join(filter(None, (dice, rule, name)))
            costs.append(await cost(server, route, case, largest | table | choice))
    return costs


async def measure(server: Server, routes: Sequence[str], every_link: bool) -> list[Row]:
    memory, rows, peak = MemoryWatch(server), [], 0.0
    for route in routes:
        await cost(server, route, "the defaults", {})  # A page's first run pays for its imports.
        memory.peak = before = memory.now()
        costs = await page_costs(server, route)
        added, peak = memory.peak - before, max(peak, memory.peak)
        worst = max(costs, key=lambda each: (bool(each.errors), each.seconds))
        for seconds, case, errors in costs if every_link else [worst]:
            measured = ", ".join([ms(seconds), f"{added:.0f} MB added", *errors[:1]])
            met = seconds <= A_FEW_SECONDS and added <= MOST_MB_FOR_A_PAGE and not errors
            target = f"{A_FEW_SECONDS} s and {MOST_MB_FOR_A_PAGE} MB or less"
            rows.append(Row(f"`/{route}`: {case}", measured, target, met))
    return [*rows, Row("Server memory, peak", f"{peak:.0f} MB", "under 500 MB", peak < 500)]


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", nargs="+", choices=ROUTES, default=ROUTES, help="'' is /")
    parser.add_argument("--every-link", action="store_true", help="not only each page's slowest")
    options = parser.parse_args(arguments)
    with serve() as server:
        rows = asyncio.run(measure(server, options.pages, options.every_link))
    return print_table("Costliest links", rows)


if __name__ == "__main__":
    raise SystemExit(not main())
