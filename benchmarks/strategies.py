"""Strategies beside crapssim, in speed and to the cent, and their page beside a plain loop."""

import argparse
import asyncio
import json
import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from benchmarks.engines import FAIR, LOOP_GAMES, against_loop, checked_rate
from benchmarks.peer_environment import PYTHON, install_peers
from benchmarks.plain_loop import plain_loop
from benchmarks.report import Row, print_table
from benchmarks.server import ROOT, Server, serve
from benchmarks.timing import fastest
from benchmarks.visitor import visit
from craps_core.betting.strategies import PRESETS, Strategy, replay_strategy, simulate_strategy
from craps_core.dice import Faces

TIMED = ("three-point-molly", "iron-cross")
COMPARED = (*TIMED, "pass-odds", "three-point-dolly", "inside", "across", "fire")
ROLLS = 5_000
WORKLOADS: dict[str, dict[str, Any]] = {
    "2,000 evenings of 10 shooters": {"evenings": 2_000, "shooters": 10},
    "10,000 evenings of 100 shooters": {"evenings": 10_000, "shooters": 100},
    "the same with a bankroll": {"evenings": 10_000, "shooters": 100, "bankroll": 1_000},
}


def ask_crapssim(rolls: list[Faces], repeats: int) -> dict[str, tuple[float, list[int]]]:
    """For each preset, crapssim's time for these rolls and its net cents after each."""
    command = [str(PYTHON), "-m", "benchmarks.strategy_peer"]
    question = json.dumps([COMPARED, rolls, repeats])
    return dict(json.loads(subprocess.check_output(command, input=question, text=True, cwd=ROOT)))


def speed_rows(name: str, peer_rate: float | None, repeats: int) -> Iterator[Row]:
    title = PRESETS[name].title
    if peer_rate:
        yield Row(f"{title}, crapssim", f"{peer_rate:,.0f} throws/s")
    for work, options in WORKLOADS.items():
        seconds, played = fastest(
            partial(simulate_strategy, Strategy.named(name), **options), repeats
        )
        rate = int(played.throws.sum()) / seconds
        row = Row(f"{title}, {work}", f"{rate / 1e6:.0f} million throws/s")
        if peer_rate:
            measured, target = (
                f"{row.measured}, {rate / peer_rate:,.0f}×",
                "500× or more, aiming at 3,000×",
            )
            row = Row(row.work, measured, target, rate >= 500 * peer_rate)
        yield row


def agreement(name: str, rolls: list[Faces], theirs: list[int]) -> Row:
    ours = replay_strategy(Strategy.named(name), rolls)
    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    work = f"{PRESETS[name].title}: the same cents as crapssim"
    return Row(work, f"after {same:,} of {len(rolls):,} throws", "after all", same == len(rolls))


async def page_seconds(server: Server, repeats: int) -> float:
    """The default page's shortest time on a warm server, with dice and a seed new to it."""
    times = []
    for number in range(1, repeats + 2):  # The first visit pays for the imports.
        query = f"seed={number}&die1={100 + number},100,100,100,100,100"
        async with visit(server, "strategies", query) as visitor:
            times.append(await visitor.rerun())
        if visitor.errors:
            raise SystemExit(f"/strategies failed: {visitor.errors[0]}")
    return min(times[1:])


def page_row(repeats: int) -> Row:
    timing = fastest(partial(plain_loop, LOOP_GAMES), repeats)
    loop_rate = checked_rate("The plain loop", LOOP_GAMES, FAIR, *timing)
    with serve() as server:
        seconds = asyncio.run(page_seconds(server, repeats))
    return against_loop("The default `/strategies` page, whole", seconds, loop_rate, 100_000)


def rows(repeats: int, peers: bool) -> Iterator[Row]:
    rolls = simulate_strategy(Strategy.named("pass"), evenings=1, throws=ROLLS).rolls(0)
    peer = ask_crapssim(rolls, repeats) if peers else {}
    for name in TIMED:
        yield from speed_rows(name, ROLLS / peer[name][0] if peer else None, repeats)
    for name, (_, nets) in peer.items():
        yield agreement(name, rolls, nets)
    yield page_row(repeats)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the fastest of these counts")
    parser.add_argument("--no-peers", action="store_true", help="leave out crapssim")
    options = parser.parse_args(arguments)
    if not options.no_peers:
        install_peers()
    return print_table("Strategies", rows(options.repeats, not options.no_peers))


if __name__ == "__main__":
    raise SystemExit(not main())
