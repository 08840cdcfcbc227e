"""Random positions from 0 to 1, drawn with as few bits as a comparison needs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

CELLS = 256
FEW = 3_000

Mask = NDArray[np.bool_]


class Edge(NamedTuple):
    """A position to compare with, the cell that holds it and how far into that cell it is."""

    position: float
    cell: np.uint8
    share: float

    @classmethod
    def at(cls, part: int, whole: int) -> "Edge":
        """The edge at exactly part / whole."""
        cell = min(part * CELLS // whole, CELLS - 1)
        return cls(part / whole, np.uint8(cell), (part * CELLS - cell * whole) / whole)


class Positions:
    """Many throws.

    A random byte puts each throw in one of 256 cells, which settles nearly every comparison.
    Only throws in an edge's own cell draw 53 more bits, so the saving brings no bias.
    """

    def __init__(self, rng: np.random.Generator, throws: int) -> None:
        self._rng = rng
        self._within_cell: dict[np.uint8, NDArray[np.float64]] = {}
        # With few throws, the number of NumPy calls matters more than the bits drawn.
        self._whole = rng.random(throws) if throws <= FEW else None
        if self._whole is None:
            self._cells = rng.bit_generator.random_raw((throws + 7) // 8).view(np.uint8)[:throws]

    def below(self, edge: Edge) -> Mask:
        """Which throws fell below the edge."""
        if self._whole is not None:
            return self._whole < edge.position
        below, (unsure,) = self._cells < edge.cell, (self._cells == edge.cell).nonzero()
        below[unsure] = self._below_within_cell(edge, unsure.size)
        return below

    def count_below(self, edge: Edge) -> int:
        """How many throws fell below the edge. It makes the same draws as `below`."""
        if self._whole is not None:
            return int(np.count_nonzero(self._whole < edge.position))
        clearly = np.count_nonzero(self._cells < edge.cell)
        unsure = int(np.count_nonzero(self._cells == edge.cell))
        return int(clearly + np.count_nonzero(self._below_within_cell(edge, unsure)))

    def _below_within_cell(self, edge: Edge, unsure: int) -> Mask:
        if edge.cell not in self._within_cell:
            self._within_cell[edge.cell] = self._rng.random(unsure)
        return self._within_cell[edge.cell] < edge.share
