"""The engines beside a plain Python loop, a Numba loop, crapssim and the raw random bits.

Loaded dice are held against the fair Python loop, which has no weights to look up.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from operator import truediv
from statistics import median

import numpy as np

from benchmarks.peer_environment import install_peers, time_peer
from benchmarks.plain_loop import plain_loop
from benchmarks.report import MB, Row, ms, print_table
from benchmarks.timing import fastest, peak_bytes
from craps_core import Dice, simulate, solve
from craps_core.estimates import standard_error
from craps_core.simulation.run import Run
from craps_core.simulation.throws import BLOCK

FAIR = (1, 1, 1, 1, 1, 1)
DICE = {"fair": FAIR, "loaded": (2, 1, 1, 1, 1, 2)}
LOOP_GAMES = 200_000
TURN_GAMES = 5_000
PAGE_GAMES = 100_000
CRAPSSIM_GAMES = 10_000


def checked_rate(name: str, games: int, weights: Sequence[int], seconds: float, wins: int) -> float:
    """Games a second. A contender that plays the wrong game ends the benchmark."""
    exact = solve(Dice(weights)).win
    if abs(wins / games - exact) > 4 * standard_error(exact, games):
        raise SystemExit(f"{name} won {wins / games:.5f} of its games, not {float(exact):.5f}.")
    return games / seconds


def draw_bytes(count: int) -> None:
    """Draw random bytes as the throws engine does, and do nothing with them."""
    bits = np.random.PCG64(1)
    for start in range(0, count, BLOCK):
        bits.random_raw(min(BLOCK, count - start) // 8)


def page_rows(repeats: int) -> Iterator[Row]:
    """The run that pages make. It takes turns with the loop, so both meet the same machine."""
    for name, weights in DICE.items():
        loops, runs, short_runs = [], [], []
        for _ in range(3 * repeats):
            loops.append(fastest(partial(plain_loop, TURN_GAMES), 3)[0])
            seconds, run = fastest(partial(page_run, weights, PAGE_GAMES), 5)
            runs.append(seconds)
            short_runs.append(fastest(partial(page_run, weights, 100), 5)[0])
        checked_rate("The pages' run", PAGE_GAMES, weights, min(runs), run.wins)
        # Turn by turn, or a fast spell of the machine could count for one side alone.
        times = median(map(truediv, loops, runs)) * PAGE_GAMES / TURN_GAMES
        share = median(map(truediv, short_runs, runs))
        work = f"The run that pages make: {PAGE_GAMES:,} {name} games, with the trace"
        target = "150× or more, aiming at 250×"
        yield Row(work, f"{ms(median(runs))}, {times:.0f}×", target, times >= 150)
        measured = f"{ms(median(short_runs))}, {share:.0%} of that time"
        yield Row(f"100 {name} games", measured, "half or less", share <= 0.5)


def page_run(weights: Sequence[int], games: int) -> Run:
    """What a move of a weight costs: the dice are new, so nothing about them is cached."""
    return simulate(Dice(weights), games=games)


def throws_rows(loop_rate: float, games: int, repeats: int, peers: bool) -> Iterator[Row]:
    def speed(rate: float) -> str:
        times = rate / loop_rate
        return f"{rate / 1e6:.3g} million games/s, {times:,.{2 if times < 10 else 0}f}×"

    yield Row("Plain Python loop, fair", speed(loop_rate))
    if peers:
        timing = time_peer("crapssim", CRAPSSIM_GAMES, repeats, FAIR)
        rate = checked_rate("crapssim", CRAPSSIM_GAMES, FAIR, *timing)
        yield Row("crapssim, fair (it also settles a bet)", speed(rate))
    for name, weights in DICE.items():
        seconds, run = fastest(
            partial(simulate, Dice(weights), games=games, engine="throws"), repeats
        )
        rate = checked_rate("The throws engine", games, weights, seconds, run.wins)
        work = f"Throws engine, {games:,} {name} games"
        yield Row(work, speed(rate), "100× or more, aiming at 250×", rate >= 100 * loop_rate)
        if peers:
            timing = time_peer("numba", games, repeats, weights)
            numba = checked_rate("Numba", games, weights, *timing)
            yield Row(f"Plain Numba loop, {name}", speed(numba), "behind the engine", numba < rate)
        seconds, _ = fastest(partial(draw_bytes, run.total_throws), repeats)
        yield Row(f"Random bits alone, a byte for each {name} throw", speed(games / seconds))


def against_loop(work: str, seconds: float, loop_rate: float, most_games: int) -> Row:
    """A time, as the games that the plain loop plays meanwhile."""
    games = seconds * loop_rate
    measured = f"{ms(seconds)}, or {games:,.0f} plain-loop games"
    return Row(work, measured, f"{most_games:,} games or fewer", games <= most_games)


def trillion_rows(loop_rate: float, repeats: int) -> Iterator[Row]:
    for name, weights in DICE.items():
        play = partial(simulate, Dice(weights))
        seconds, run = fastest(partial(play, games=10**12), repeats)
        checked_rate("The batches engine", run.games, weights, seconds, run.wins)
        work = f"10^12 {name} games, with a trace of {len(run.trace)} points"
        yield against_loop(work, seconds, loop_rate, 20_000)
        small, large = (peak_bytes(partial(play, games=games)) / MB for games in (10**6, 10**12))
        # Compared as printed: the last few bytes vary from one call to the next.
        same = round(large, 1) <= round(small, 1)
        yield Row("Their peak memory", f"{large:.1f} MB", f"as for 10^6: {small:.1f} MB", same)


def rows(games: int, repeats: int, peers: bool) -> Iterator[Row]:
    timing = fastest(partial(plain_loop, LOOP_GAMES), repeats)
    loop_rate = checked_rate("The plain loop", LOOP_GAMES, FAIR, *timing)
    yield from page_rows(repeats)
    yield from throws_rows(loop_rate, games, repeats, peers)
    yield from trillion_rows(loop_rate, repeats)


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10**7, help="for the throws engine and Numba")
    parser.add_argument("--repeats", type=int, default=5, help="the fastest of these counts")
    parser.add_argument("--no-peers", action="store_true", help="leave out Numba and crapssim")
    options = parser.parse_args(arguments)
    if not options.no_peers:
        install_peers()
    return print_table("Engines", rows(options.games, options.repeats, not options.no_peers))


if __name__ == "__main__":
    raise SystemExit(not main())
