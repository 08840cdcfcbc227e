"""Numba and crapssim. This runs in .venv-bench and prints one timing as JSON.

Arguments: the peer, the games, the repeats and a die's six whole weights.
"""

import json
import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from benchmarks.timing import fastest

Player = Callable[[int], int]


def table_loop(games: int, faces: NDArray[np.int64], rng: np.random.Generator) -> int:
    """The plain loop, with each face listed as many times as its weight."""
    wins, sides = 0, len(faces)
    for _ in range(games):
        # Under Numba, scaling `random()` is faster than `randint` or `integers`.
        point = faces[int(rng.random() * sides)] + faces[int(rng.random() * sides)]
        if point in (7, 11):
            wins += 1
        elif point not in (2, 3, 12):
            total = 0
            while total != point and total != 7:
                total = faces[int(rng.random() * sides)] + faces[int(rng.random() * sides)]
            wins += total == point
    return wins


def numba_player(weights: list[int]) -> Player:
    import numba

    compiled, faces = numba.njit(table_loop), np.repeat(np.arange(1, 7), weights)
    return lambda games: int(compiled(games, faces, np.random.default_rng(1)))


def crapssim_player(weights: list[int]) -> Player:
    from crapssim.strategy import BetPassLine
    from crapssim.table import Table, TableUpdate

    if len(set(weights)) > 1:
        raise SystemExit("crapssim is timed with its own dice, which are fair.")

    def play(games: int) -> int:
        table, update = Table(seed=1), TableUpdate()
        player = table.add_player(bankroll=games, strategy=BetPassLine(1))
        for _ in range(games):
            update.run(table)
            while table.point.status == "On":
                update.run(table)
        # Starting with a dollar a game, the player ends with two for each win.
        return round(float(player.bankroll) / 2)

    return play


def main() -> None:
    games, repeats, *weights = map(int, sys.argv[2:])
    play = {"numba": numba_player, "crapssim": crapssim_player}[sys.argv[1]](weights)
    play(1)  # Compiling is not timed.
    print(json.dumps(fastest(lambda: play(games), repeats)))


if __name__ == "__main__":
    main()
