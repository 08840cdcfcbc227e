"""A live class on two processes that share one file: dots, their delay, and a waiting phone."""

import argparse
import asyncio
import os
import random
import re
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import cycle
from unittest.mock import patch

import numpy as np
import psutil

from benchmarks.report import Row, ms, print_table
from benchmarks.server import Server, serve
from benchmarks.visitor import Visitor, visit
from craps_ui.runtime import class_store

MINUTE, MOST_DELAY, JUDGED_UP_TO = 60, 2, 30
ARRIVALS_A_SECOND, LONGEST_ARRIVING, THINKING = 3, 40, (1, 5)
LOOK_SECONDS, SETTLING_SECONDS, WAITING_SECONDS = 0.5, 2, 5
# Of one core, for each waiting phone.
NEXT_TO_NOTHING = 0.001
THROWN = re.compile(r"([\d,]+) ha(?:s|ve) thrown")


def thrown(screen: Visitor) -> int:
    found = THROWN.search(screen.words)
    return int(found[1].replace(",", "")) if found else 0


class Lesson:
    """One round, in which each player joins, thinks, and presses Play the rest twice."""

    def __init__(self, servers: Sequence[Server], stack: AsyncExitStack) -> None:
        self.servers, self.stack, self.is_over = cycle(servers), stack, False
        self.screens: list[Visitor] = []
        self.wins: list[int] = []
        # The dots on the board at each redraw, and on a phone just after its press.
        self.shown: list[tuple[float, int]] = []
        self.pressed: list[tuple[float, int]] = []

    async def open(self, query: str) -> Visitor:
        screen = await self.stack.enter_async_context(visit(next(self.servers), "class", query))
        self.screens.append(screen)
        await screen.rerun()
        await screen.edit("class_token", secrets.token_hex(16))
        return screen

    async def play(self, code: str, arriving: float, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, arriving))
        phone = await self.open(f"code={code}")
        await asyncio.sleep(chance.uniform(*THINKING))
        began = time.perf_counter()
        await phone.edit("own_felt")
        self.pressed.append((began, thrown(phone)))
        await phone.edit("own_felt")
        self.wins.append(phone.control("own_felt")["result"][1][0])
        while not self.is_over:
            await phone.idle(LOOK_SECONDS)

    async def watch(self, board: Visitor, players: int) -> None:
        deadline = time.perf_counter() + 2 * MINUTE
        while min(thrown(board), len(self.wins)) < players and time.perf_counter() < deadline:
            await board.idle(LOOK_SECONDS)
            self.shown.append((time.perf_counter(), thrown(board)))
        self.is_over = True

    def delays(self) -> list[float]:
        """From each press until the board has as many dots as that phone was told of."""
        return [
            next((at for at, dots in self.shown if dots >= needed), np.inf) - began
            for began, needed in self.pressed
        ]


async def cost_of_waiting(servers: Sequence[Server], phones: Sequence[Visitor]) -> float:
    """The share of a core that the servers take, once every phone has caught up."""
    processes = [psutil.Process(server.pid) for server in servers]
    await asyncio.sleep(SETTLING_SECONDS)
    before = sum(sum(each.cpu_times()[:2]) for each in processes)
    await asyncio.gather(*(phone.idle(WAITING_SECONDS) for phone in phones))
    return float(sum(sum(each.cpu_times()[:2]) for each in processes) - before) / WAITING_SECONDS


async def measure(servers: Sequence[Server], players: int) -> list[Row]:
    async with AsyncExitStack() as stack:
        lesson = Lesson(servers, stack)
        board, *_ = [await lesson.open("games=100&mystery=1") for _ in servers]  # Warms each up.
        await board.edit("start_class")
        code = board.control("invitation")["code"].replace("-", "")
        arriving, began = min(players / ARRIVALS_A_SECOND, LONGEST_ARRIVING), time.perf_counter()
        playing = (lesson.play(code, arriving, random.Random(n)) for n in range(players))
        await asyncio.gather(lesson.watch(board, players), *playing)
        took, phones = lesson.shown[-1][0] - began, lesson.screens[len(servers) :]
        for phone in phones:  # Each catches up with the last dots.
            await phone.rerun()
        waiting = await cost_of_waiting(servers, phones)
    found = class_store.look(code, "")
    is_whole = found is not None and Counter(found.rounds[0].wins) == Counter(lesson.wins)
    faults = sum(len(screen.errors) for screen in lesson.screens)
    p95, is_judged = float(np.percentile(lesson.delays(), 95)), players <= JUDGED_UP_TO
    return [
        Row(
            f"{players} join within {arriving:.0f} s, and finish",
            f"{took:.0f} s",
            f"{MINUTE} s",
            took <= MINUTE,
        ),
        Row(
            "Dots on the board",
            f"{thrown(board)}, {'the' if is_whole else 'not the'} phones' results; {faults} faults",
            str(players),
            is_whole and thrown(board) == players and not faults,
        ),
        Row(
            "From the last game to the board, p95",
            ms(p95),
            f"{MOST_DELAY} s" * is_judged,
            p95 < MOST_DELAY if is_judged else None,
        ),
        Row(
            f"Both processes, while {players} phones wait",
            f"{waiting:.1%} of a core",
            f"{NEXT_TO_NOTHING * players:.0%}",
            waiting <= NEXT_TO_NOTHING * players,
        ),
    ]


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", nargs="+", type=int, default=[30, 300])
    options = parser.parse_args(arguments)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, CRAPS_DATA=folder),
        serve() as first,
        serve() as second,
    ):
        lessons = (asyncio.run(measure([first, second], each)) for each in options.players)
        return print_table("A live class", (row for rows in lessons for row in rows))


if __name__ == "__main__":
    raise SystemExit(not main())
