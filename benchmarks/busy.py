"""One process that is asked for more than it can do: what must stay quick all the same."""

import argparse
import asyncio
import time
from collections.abc import Sequence
from itertools import chain, cycle, islice

from benchmarks.load import LONE_PAUSE, NO_PAUSE, Classroom, Student, p95, spread
from benchmarks.moves import move_a_weight
from benchmarks.report import Row, print_table
from benchmarks.server import Server, serve
from benchmarks.visitor import FIRST_THREE
from craps_ui.runtime.scheduler import LOAD_SECONDS

VISITORS = 30
TARGET = 5
DRAG_SECONDS = (2.0, 4.0)
BETWEEN_DRAGS_SECONDS = 1.0
# Alone, a drag's length makes no difference to what follows its release.
LONE_DRAG_SECONDS = (0.2, 0.4)
BETWEEN_MOVES = (0.2, 0.4)


async def drag(student: Student, seconds: tuple[float, float]) -> float:
    """Drag as browser/edits.js does. The seconds from the release until the page has answered."""
    visitor, released = student.visitor, time.perf_counter() + student.rng.uniform(*seconds)
    while max(visitor.rest_until, time.perf_counter()) < released:
        await asyncio.sleep(visitor.rest_until - time.perf_counter())
        await move_a_weight(visitor, student.rng, is_dragging=True)
    await asyncio.sleep(released - time.perf_counter())
    await move_a_weight(visitor, student.rng)
    return time.perf_counter() - released


async def keep_dragging(student: Student, drags: int) -> list[float]:
    delays = []
    for _ in range(drags):
        delays.append(await drag(student, DRAG_SECONDS))
        await asyncio.sleep(BETWEEN_DRAGS_SECONDS)
    return delays


async def lone_drags(students: Sequence[Student], drags: int) -> list[float]:
    delays = []
    for student in students:
        # Until the server no longer counts the last one as load.
        await asyncio.sleep(LOAD_SECONDS)
        delays += [await drag(student, LONE_DRAG_SECONDS) for _ in range(drags)]
    return delays


async def seated(room: Classroom, routes: Sequence[str], visitors: int) -> list[Student]:
    """Students on these pages in turn, each with the page loaded."""
    students = [await room.admit(route) for route in islice(cycle(routes), visitors)]
    for student in students:
        await student.visitor.rerun()
    return students


def against_alone(work: str, busy: Sequence[float], alone: Sequence[float]) -> list[Row]:
    ratio = p95(busy) / p95(alone)
    return [
        Row(work, f"{spread(busy)}, {ratio:.1f}×", f"p95 within {TARGET}×", ratio <= TARGET),
        Row("The same, alone", spread(alone)),
    ]


async def all_drag(server: Server, visitors: int, moves: int) -> list[Row]:
    async with Classroom(server) as room:
        students = await seated(room, FIRST_THREE, visitors)
        alone = await lone_drags(students[: len(FIRST_THREE)], moves)
        runs_before = sum(student.visitor.runs for student in students)
        crowd = list(chain(*await asyncio.gather(*(keep_dragging(s, moves) for s in students))))
        runs = sum(student.visitor.runs for student in students) - runs_before
        alone += await lone_drags(students[: len(FIRST_THREE)], moves)
    return [
        *against_alone(f"{visitors} visitors drag: release to the last answer", crowd, alone),
        Row("Redraws in one of their drags, before the release", f"{runs / len(crowd) - 1:.1f}"),
        *room.fault_rows(),
    ]


async def beside_strategies(server: Server, visitors: int, moves: int) -> list[Row]:
    async def work(student: Student) -> None:
        while not moving.done():
            theirs.extend(await student.play(1, NO_PAUSE))

    theirs: list[float] = []
    async with Classroom(server) as room:
        (first,), workers = (
            await seated(room, [""], 1),
            await seated(room, ["strategies"], visitors),
        )
        alone = await first.play(3 * moves, LONE_PAUSE)
        moving = asyncio.ensure_future(first.play(8 * moves, BETWEEN_MOVES))
        await asyncio.gather(*map(work, workers))
        alone += await first.play(3 * moves, LONE_PAUSE)
    work_done = f"A move on `/` while {visitors} visitors move on `/strategies` without a pause"
    return [
        *against_alone(work_done, moving.result(), alone),
        Row("Their own moves", spread(theirs)),
        *room.fault_rows(),
    ]


def main(arguments: Sequence[str] | None = None) -> bool:
    cases = {"drag": all_drag, "strategies": beside_strategies}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=cases, default=cases)
    parser.add_argument("--visitors", type=int, default=VISITORS)
    parser.add_argument("--moves", type=int, default=6, help="drags for each visitor")
    options, rows = parser.parse_args(arguments), []
    with serve() as server:
        for name in options.cases:
            rows += asyncio.run(cases[name](server, options.visitors, options.moves))
    return print_table("A busy process", rows)


if __name__ == "__main__":
    raise SystemExit(not main())
