"""A class of visitors on all pages, on loopback: delays, faults and memory."""

import argparse
import asyncio
import random
from collections.abc import Sequence
from contextlib import AsyncExitStack, nullcontext
from dataclasses import dataclass
from itertools import chain, compress, cycle
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.cluster import Cluster, cluster
from benchmarks.memory import MemoryWatch
from benchmarks.moves import CONTROLS, move_a_control
from benchmarks.quota import held_to
from benchmarks.report import Row, ms, print_table
from benchmarks.server import Server, serve
from benchmarks.visitor import FIRST_THREE, Visitor, visit

ROUTES = tuple(CONTROLS)  # A live class has a benchmark of its own.
THINKING = (2.0, 4.0)
LONE_PAUSE = (0.1, 0.1)  # Enough for the server to tidy up after a run.
NO_PAUSE = (0.0, 0.0)
LONE_VISITS = 2
LEVEL = 1.1


class Crowd(NamedTuple):
    """Who visits, what serves them, and how many times a lone visitor's p95 theirs may be."""

    visitors: int
    routes: Sequence[str]
    processes: int
    allowed: int | None
    cores: float | None = None  # All that the one process gets, as on a small host.


CROWDS = {
    "class": Crowd(30, ROUTES, 1, 3),
    "half-a-core": Crowd(30, ROUTES, 1, None, cores=0.5),
    "hall": Crowd(100, ROUTES, 2, 3),
    "hall-on-three-pages": Crowd(100, FIRST_THREE, 2, 3),
    "full-house": Crowd(300, ROUTES, 2, None),
}


@dataclass
class Student:
    """A visitor with a seed that nobody else has, and repeatable choices."""

    visitor: Visitor
    seed: int
    rng: random.Random

    async def play(self, moves: int, pause: tuple[float, float]) -> list[float]:
        """The delay after each move."""
        delays = []
        for move in range(moves):
            # The first move comes at any moment, or the whole class would move in step.
            await asyncio.sleep(self.rng.uniform(pause[0] if move else 0, pause[1]))
            delays.append(await move_a_control(self.visitor, self.rng))
        return delays


class Classroom(AsyncExitStack):
    """Everybody who has visited. They stay connected until it closes."""

    def __init__(self, server: Server | Cluster) -> None:
        super().__init__()
        self.server = server
        self.students: list[Student] = []

    async def admit(self, route: str) -> Student:
        """A new student, whose page is not loaded yet."""
        seed = 101 + len(self.students)
        visitor = await self.enter_async_context(visit(self.server, route, f"v=1&seed={seed}"))
        self.students.append(Student(visitor, seed, random.Random(seed)))
        return self.students[-1]

    def fault_rows(self) -> list[Row]:
        """Errors on any page, and students who saw any seed but their own, or none."""
        errors = [error for student in self.students for error in student.visitor.errors]
        mixed = sum(student.visitor.seeds_seen != {student.seed} for student in self.students)
        return [
            Row("Errors", f"{len(errors)}, first: {errors[0]}" if errors else "0", "0", not errors),
            Row("Visitors shown settings not their own", str(mixed), "0", not mixed),
        ]


async def lone_delays(room: Classroom, route: str, visits: int, moves: int) -> list[float]:
    """The delays on one page when nobody else is moving."""
    delays = []
    for _ in range(visits):
        student = await room.admit(route)
        await student.visitor.rerun()
        delays += await student.play(moves, LONE_PAUSE)
    await room.aclose()
    return delays


async def together(
    students: list[Student], moves: int, pause: tuple[float, float]
) -> list[list[float]]:
    """Each one's delays when all play at the same time."""
    return await asyncio.gather(*(each.play(moves, pause) for each in students))


def p95(delays: Sequence[float]) -> float:
    return float(np.percentile(delays, 95))


def spread(delays: Sequence[float]) -> str:
    return f"median {ms(median(delays))}, p95 {ms(p95(delays))}"


async def measure(server: Server | Cluster, who: Crowd, moves: int, times: int) -> list[Row]:
    visitors, pages, _, allowed, _ = who
    processes = server.processes if isinstance(server, Cluster) else (server,)
    watches = [MemoryWatch(process) for process in processes]
    routes = [route for route, _ in zip(cycle(pages), range(visitors))]
    async with Classroom(server) as room:
        for route in pages:  # A page's first run in each process builds its charts.
            await lone_delays(room, route, visits=len(processes), moves=1)
        alone = {route: await lone_delays(room, route, LONE_VISITS, moves) for route in pages}
        students = [await room.admit(route) for route in routes]
        opening = await asyncio.gather(*(student.visitor.rerun() for student in students))
        delays = await together(students, moves, THINKING)
        readings = {1: max(watch.now() for watch in watches)}
        at_once = list(chain(*await together(students, 1, NO_PAUSE)))
        # Without pauses, or ten times the moves would take many minutes.
        for multiple in range(2, times + 1):
            await together(students, moves, NO_PAUSE)
            readings[multiple] = max(watch.now() for watch in watches)
        # Both before the crowd and after it, since a shared machine's speed drifts by the minute.
        for route in pages:
            alone[route] += await lone_delays(room, route, LONE_VISITS, moves)
    crowd = list(chain(*delays))
    on_first_three = list(chain(*compress(delays, (route in FIRST_THREE for route in routes))))
    lone = [delay for route in routes for delay in alone[route]]
    ratio, growth = p95(crowd) / p95(lone), readings[times] / readings[1]
    peak = max(watch.peak for watch in watches)
    course = ", ".join(f"{readings[n]:.0f} MB at {n}×" for n in sorted({1, -(-times // 2), times}))
    level = Row(
        f"Memory over {times}× the {len(crowd)} moves",
        course,
        f"level (within {LEVEL - 1:.0%}) over 10×",
        growth <= LEVEL if times >= 10 else None,
    )
    return [
        Row(
            "Alone, median on each page",
            ", ".join(f"`/{route}` {ms(median(alone[route]))}" for route in pages),
        ),
        Row("Alone, over the same mix of pages", spread(lone)),
        Row(
            f"{visitors} visitors, each moving every 2–4 s",
            f"{spread(crowd)}, {ratio:.1f}×",
            *((f"p95 within {allowed}×", ratio <= allowed) if allowed else ("", None)),
        ),
        Row("Those of them on the first three pages", spread(on_first_three)),
        Row(f"All {visitors} opening a page at once", spread(opening)),
        Row(f"All {visitors} moving at once", spread(at_once)),
        *room.fault_rows(),
        Row("Memory of a process, peak", f"{peak:.0f} MB", "under 500 MB", peak < 500),
        *([level] if times > 1 else []),
    ]


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowds", nargs="+", choices=CROWDS, default=list(CROWDS))
    parser.add_argument("--moves", type=int, default=10, help="for each visitor")
    parser.add_argument("--times", type=int, default=10, help="multiple of the moves, for memory")
    options = parser.parse_args(arguments)
    met = True
    for who in map(CROWDS.__getitem__, options.crowds):
        processes = who.processes
        with serve() if processes == 1 else cluster(processes) as server:
            times = options.times if processes == 1 else 1
            with held_to(who.cores, server) if who.cores else nullcontext():
                rows = asyncio.run(measure(server, who, options.moves, times))
        served_by = "one process" if processes == 1 else f"{processes} processes behind nginx"
        served_by += f", held to {who.cores} cores" * bool(who.cores)
        met &= print_table(f"{who.visitors} visitors, {len(who.routes)} pages, {served_by}", rows)
    return met


if __name__ == "__main__":
    raise SystemExit(not main())
