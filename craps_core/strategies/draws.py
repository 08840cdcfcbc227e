"""The dice for many evenings. They depend on the seed alone, never on the strategy."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from craps_core.dice import PAIRS, Dice, Faces
from craps_core.simulation.streams import Purpose, Streams

CELLS = 2**16
UNDECIDED = len(PAIRS)
THROWS_IN_A_BLOCK = 2**16
MOST_ROWS = 32


def blocks(dice: Dice, evenings: int, seed: int) -> Iterator[NDArray[np.uint8]]:
    """Places in `dice.PAIRS` by [throw, evening], a few throws at a time and without end.

    Sixteen random bits pick a cell of the unit interval. Nearly every cell lies within one pair's
    share; a throw in any other gets a second draw, so no chance is rounded to a whole cell.
    """
    rng = Streams(seed).generator(Purpose.EVENINGS)
    chances = np.array([float(chance) for chance in dice.pair_chances.values()])
    possible = np.flatnonzero(chances).astype(np.uint8)
    edges = np.cumsum(chances[possible])[:-1] * CELLS
    starts = np.minimum(edges.astype(np.int64), CELLS - 1)
    cells = np.repeat(possible, np.diff(starts, prepend=0, append=CELLS))
    cells[starts] = UNDECIDED
    rows = min(max(THROWS_IN_A_BLOCK // evenings, 4), MOST_ROWS) // 4 * 4
    while True:
        bits = rng.bit_generator.random_raw(rows * evenings // 4).view(np.uint16)
        pairs = cells.take(bits)
        undecided = np.flatnonzero(pairs == UNDECIDED)
        finer = bits[undecided] + rng.random(undecided.size)
        pairs[undecided] = possible[edges.searchsorted(finer, side="right")]
        yield pairs.reshape(rows, evenings)


def evening_throws(dice: Dice, evenings: int, seed: int, evening: int, count: int) -> list[Faces]:
    """The first `count` throws of one of these evenings."""
    places: list[int] = []
    source = blocks(dice, evenings, seed)
    while len(places) < count:
        places += next(source)[:, evening].tolist()
    return [PAIRS[place] for place in places[:count]]
