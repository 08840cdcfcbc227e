"""Draws from a few outcomes, for many evenings side by side."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from craps_core.simulation.streams import Purpose, Streams

CELLS = 2**16
UNDECIDED = 255
DRAWS_IN_A_BLOCK = 2**16
MOST_ROWS = 32


def blocks(chances: Iterable[Fraction], evenings: int, seed: int) -> Iterator[NDArray[np.uint8]]:
    """Places among the `chances` by [turn, evening], a few turns at a time and without end.

    Sixteen random bits pick a cell of the unit interval. Nearly every cell lies within one
    outcome's share; any other gets a second draw, so no chance is rounded to a whole cell.
    """
    rng = Streams(seed).generator(Purpose.EVENINGS)
    shares = np.array([float(chance) for chance in chances])
    possible = np.flatnonzero(shares).astype(np.uint8)
    edges = np.cumsum(shares[possible])[:-1] * CELLS
    starts = np.minimum(edges.astype(np.int64), CELLS - 1)
    cells = np.repeat(possible, np.diff(starts, prepend=0, append=CELLS))
    cells[starts] = UNDECIDED
    rows = min(max(DRAWS_IN_A_BLOCK // evenings, 4), MOST_ROWS) // 4 * 4
    while True:
        bits = rng.bit_generator.random_raw(rows * evenings // 4).view(np.uint16)
        places = cells.take(bits, mode="wrap")  # None wraps: it spares a check.
        undecided = np.flatnonzero(places == UNDECIDED)
        finer = bits[undecided] + rng.random(undecided.size)
        places[undecided] = possible[edges.searchsorted(finer, side="right")]
        yield places.reshape(rows, evenings)
