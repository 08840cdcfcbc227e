"""The server's processor time for one move of a weight, against a bare page's for its slider."""

import argparse
import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import count

import psutil

from benchmarks.moves import new_text
from benchmarks.report import Row, ms, print_table
from benchmarks.server import BARE_PAGE, Server, serve
from benchmarks.visitor import Visitor, visit

ROUTES = ("", "compare", "lengths")
ROUNDS = 5
PAUSE_SECONDS = 0.03  # Lets the server finish what follows a run.
TARGET = 6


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


def move_a_weight(visitor: Visitor, rng: random.Random) -> Awaitable[float]:
    return visitor.edit("dice", new_text(visitor, "dice", rng))


async def one_page(server: Server, bare: Server, route: str, moves: int) -> Row:
    async with visit(server, route, "v=1") as visitor, visit(bare, "", "") as plain:
        await visitor.rerun()
        await visitor.unfold("settings")
        await plain.rerun()
        values = count(1)
        cases: dict[Server, Callable[[], Awaitable[float]]] = {
            server: partial(move_a_weight, visitor, random.Random(route)),
            bare: lambda: plain.set_widget(
                "value", double_array_value={"data": [next(values) % 100]}
            ),
        }
        # They take turns, so that both meet the same noise. The first round warms up.
        rounds = [
            [await processor_seconds(*case, moves) for case in cases.items()]
            for _ in range(ROUNDS + 1)
        ]
    ours, theirs = (sum(each) / (ROUNDS * moves) for each in zip(*rounds[1:], strict=True))
    measured = f"{ms(ours)}, {ours / theirs:.1f}× a bare page ({ms(theirs)})"
    met = ours <= TARGET * theirs and not visitor.errors
    return Row(f"A weight on `/{route}`", measured, f"{TARGET}×, aiming at 3×", met)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    # The system counts in steps of 10 ms, which is two moves of the bare page.
    parser.add_argument("--moves", type=int, default=60, help=f"in each of {ROUNDS} rounds")
    moves = parser.parse_args(arguments).moves
    with serve() as server, serve(BARE_PAGE) as bare:
        rows = (asyncio.run(one_page(server, bare, route, moves)) for route in ROUTES)
        return print_table("Processor time for a move", rows)


if __name__ == "__main__":
    raise SystemExit(not main())
