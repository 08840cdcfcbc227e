"""The server's processor time for one move of a weight, against a bare page's for its slider."""

import argparse
import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

import psutil

from benchmarks.moves import move_a_weight
from benchmarks.report import Row, ms, print_table
from benchmarks.server import BARE_PAGE, Server, serve
from benchmarks.visitor import FIRST_THREE, visit
from craps_ui.link.parameters import KEPT

ROUNDS = 4
PAUSE_SECONDS = 0.02  # Lets the server finish what follows a run.
TARGET, UNFOLDED_TARGET = 4.5, 7


class Case(NamedTuple):
    """A page, and what the visitor does there before the moves."""

    route: str
    kept_runs: int = 0
    is_unfolded: bool = False

    @property
    def title(self) -> str:
        extras = f", {self.kept_runs} kept runs" * bool(self.kept_runs)
        return f"`/{self.route}`{extras}{', every fold open' * self.is_unfolded}"


CASES = (
    *map(Case, (*FIRST_THREE, "explore")),
    Case("", kept_runs=len(KEPT)),
    *(Case(route, is_unfolded=True) for route in FIRST_THREE),
)


async def processor_seconds(
    server: Server, move: Callable[[], Awaitable[float]], moves: int
) -> float:
    """All that the process spends on these moves, in every thread."""
    process = psutil.Process(server.pid)
    before = sum(process.cpu_times()[:2])
    for _ in range(moves):
        await move()
        await asyncio.sleep(PAUSE_SECONDS)
    return sum(process.cpu_times()[:2]) - before


async def measure(server: Server, bare: Server, case: Case, moves: int) -> Row:
    async with visit(server, case.route, "v=1") as visitor, visit(bare, "", "") as plain:
        move, values = partial(move_a_weight, visitor, random.Random(case.title)), count(1)
        await visitor.rerun()
        await plain.rerun()
        for _ in range(case.kept_runs):
            await move()
            await visitor.edit("keep")
        if case.is_unfolded:
            await visitor.unfold()
        sides: dict[Server, Callable[[], Awaitable[float]]] = {
            server: move,
            bare: lambda: plain.set_widget(
                "value", double_array_value={"data": [next(values) % 100]}
            ),
        }
        for side in sides.items():  # To warm up.
            await processor_seconds(*side, 3)
        # They take turns, so that both meet the same noise.
        rounds = [
            [await processor_seconds(*side, moves) for side in sides.items()] for _ in range(ROUNDS)
        ]
    ours, theirs = (sum(each) / (ROUNDS * moves) for each in zip(*rounds, strict=True))
    measured = f"{ms(ours)}, {ours / theirs:.1f}× a bare page ({ms(theirs)})"
    if case.kept_runs:
        return Row(case.title, measured)
    target = UNFOLDED_TARGET if case.is_unfolded else TARGET
    return Row(case.title, measured, f"{target}×", ours <= target * theirs and not visitor.errors)


def main(arguments: Sequence[str] | None = None) -> bool:
    routes = [*{case.route: None for case in CASES}]
    parser = argparse.ArgumentParser(description=__doc__)
    # The system counts in steps of 10 ms, which is two moves of the bare page.
    parser.add_argument("--moves", type=int, default=25, help=f"in each of {ROUNDS} rounds")
    parser.add_argument("--pages", nargs="+", choices=routes, default=routes, help="'' is /")
    options = parser.parse_args(arguments)
    with serve() as server, serve(BARE_PAGE) as bare:
        cases = (case for case in CASES if case.route in options.pages)
        rows = (asyncio.run(measure(server, bare, case, options.moves)) for case in cases)
        return print_table("Processor time for a move of a weight", rows)


if __name__ == "__main__":
    raise SystemExit(not main())
