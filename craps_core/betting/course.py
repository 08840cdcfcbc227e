"""The chance of each way out of a set of stages. Most bets differ only in what those pay."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from craps_core.dice import over_one_denominator

Chance = TypeVar("Chance", Fraction, float)
# For each stage, the throws that leave it and where to. Ending n has the number ~n.
Moves = tuple[tuple[tuple[int, int], ...], ...]


class Course:
    """The stages through which a bet can go, from stage 0. Throws and endings go by number."""

    def __init__(self, moves: Moves) -> None:
        self._moves = moves

    def ways(self, throws: Sequence[int]) -> dict[int, int]:
        """Whole numbers in proportion to the endings' chances, from the same for the throws."""
        if len(self._moves) > 1:
            return _in_proportion(self._eliminate([Fraction(ways) for ways in throws]))
        endings: dict[int, int] = {}
        for throw, place in self._moves[0]:
            if throws[throw]:
                endings[~place] = endings.get(~place, 0) + throws[throw]
        return endings

    def rounded_ways(self, throws: Sequence[int]) -> dict[int, int]:
        """The same by floating point, where fractions would have thousands of digits."""
        total = sum(throws)
        chances = [ways / total for ways in throws]
        stages, _, places = self._arrays
        only_onwards = np.all((places < 0) | (places > stages))
        found = self._flow(chances) if only_onwards else self._eliminate(chances)
        return _in_proportion({ending: Fraction(chance) for ending, chance in found.items()})

    @cached_property
    def _arrays(self) -> NDArray[np.int64]:
        moves = [(stage, *move) for stage, moves in enumerate(self._moves) for move in moves]
        return np.array(moves).T.copy()

    def _flow(self, chances: Sequence[float]) -> dict[int, float]:
        """Moves all chance onwards until none is left. No stage may come round again."""
        stages, throws, places = self._arrays
        count, shares = len(self._moves), np.take(chances, throws)
        np.divide(shares, np.bincount(stages, shares).take(stages), out=shares, where=shares > 0)
        targets = np.where(places < 0, count + ~places, places)
        held, ended = np.eye(1, count)[0], np.zeros(targets.max() + 1 - count)
        while held.any():
            moved = np.bincount(targets, held.take(stages) * shares)
            held, ended = moved[:count].astype(float), ended + moved[count:]
        return {ending: chance for ending, chance in enumerate(ended.tolist()) if chance}

    def _eliminate(self, chances: Sequence[Chance]) -> dict[int, Chance]:
        """Takes out the stages from the last to the first, sending each one's chance onwards."""
        onwards: dict[int, dict[int, Chance]] = {}
        for stage in reversed(range(len(self._moves))):
            row: dict[int, Chance] = {}
            for throw, place in self._moves[stage]:
                if chances[throw]:
                    row[place] = row[place] + chances[throw] if place in row else chances[throw]
            while (later := max(row, default=stage)) > stage:
                through = row.pop(later)
                for place, chance in onwards[later].items():
                    row[place] = row[place] + through * chance if place in row else through * chance
            row.pop(stage, None)
            leaves = sum(row.values())
            onwards[stage] = {place: chance / leaves for place, chance in row.items() if chance}
        return {~place: chance for place, chance in onwards[0].items()}


@lru_cache(maxsize=128)
def course_of(moves: Moves) -> Course:
    """One object for all bets with these moves, so that they share its results."""
    return Course(moves)


def _in_proportion(chances: dict[int, Fraction]) -> dict[int, int]:
    return dict(zip(chances, over_one_denominator([*chances.values()])[0], strict=True))
