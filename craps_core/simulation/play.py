"""Games followed one throw at a time: spelled out from a run, or replayed from a log."""

from bisect import bisect
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np

from craps_core.dice import TOTALS, Dice, Faces
from craps_core.estimates import Estimate, mean, proportion
from craps_core.rules import Outcome, Rules
from craps_core.simulation.run import Run, first_games
from craps_core.simulation.streams import Purpose


@dataclass(frozen=True)
class Throw:
    """One throw of the dice and what it meant. `number` counts from the start of its game."""

    faces: Faces
    number: int
    point_before: int | None
    outcome: Outcome

    @property
    def total(self) -> int:
        """The sum of the two faces."""
        return sum(self.faces)


def _throws(
    rng: np.random.Generator, chances: Mapping[Faces, float], totals: Container[int]
) -> Iterator[Faces]:
    """Endless throws with these chances, given that each makes one of these totals."""
    pairs = [pair for pair in chances if sum(pair) in totals]
    *edges, whole = accumulate(chances[pair] for pair in pairs)
    while True:
        yield pairs[bisect(edges, rng.random() * whole)]


def _possible_pairs(dice: Dice) -> dict[Faces, float]:
    return {pair: float(chance) for pair, chance in dice.pair_chances.items() if chance}


def with_faces(run: Run, games: int) -> Iterator[tuple[int, Throw]]:
    """Every throw of the run's first games, with the number of its game.

    A run knows only each game's first total, length and outcome. The faces are drawn afterwards,
    with their exact chances given those three, so they are as random as real throws.
    """
    rng, rules = run.streams.generator(Purpose.FACES), run.rules
    chances = _possible_pairs(run.dice)

    @cache
    def first_throws(total: int) -> Iterator[Faces]:
        return _throws(rng, chances, {total})

    @cache
    def later_throws(point: int, outcome: Outcome) -> Iterator[Faces]:
        return _throws(rng, chances, {t for t in TOTALS if rules.outcome(t, point) is outcome})

    columns = (each.tolist() for each in first_games(run, games))
    for game, (first, length, won) in enumerate(zip(*columns, strict=True), start=1):
        yield game, Throw(next(first_throws(first)), 1, None, rules.outcome(first))
        ending = Outcome.WON if won else Outcome.LOST
        for number in range(2, length + 1):
            outcome = ending if number == length else Outcome.CONTINUES
            yield game, Throw(next(later_throws(first, outcome)), number, first, outcome)


@dataclass(frozen=True)
class Replay:
    """The games that a list of totals makes."""

    won: Counter[int]
    lost: Counter[int]
    unfinished_throws: int
    unfinished_point: int | None

    @property
    def wins(self) -> int:
        """The games won."""
        return self.won.total()

    @property
    def games(self) -> int:
        """The games finished."""
        return self.wins + self.lost.total()

    @property
    def win(self) -> Estimate:
        """The share of finished games won."""
        return proportion(self.wins, self.games)

    @property
    def mean_throws(self) -> Estimate:
        """The mean length of the finished games."""
        lengths = (self.won + self.lost).items()
        throws = sum(length * games for length, games in lengths)
        return mean(throws, sum(length**2 * games for length, games in lengths), self.games, 1)

    def length_counts(self, bins: int) -> list[list[int]]:
        """Rows of (won, lost) for lengths 1 to `bins`; the last row holds all longer games too."""
        rows = [[0, 0] for _ in range(bins)]
        for column, lengths in enumerate((self.won, self.lost)):
            for length, games in lengths.items():
                rows[min(length, bins) - 1][column] += games
        return rows


def replay(totals: Iterable[int], rules: Rules) -> Replay:
    """Play through totals in the order they were thrown."""
    steps = {
        point: {t: (rules.outcome(t, point), rules.point_after(t, point)) for t in TOTALS}
        for point in (None, *TOTALS)
    }
    won: Counter[int] = Counter()
    lost: Counter[int] = Counter()
    point, throws = None, 0
    for total in totals:
        throws += 1
        outcome, point = steps[point][total]
        if point is None:
            (won if outcome is Outcome.WON else lost)[throws] += 1
            throws = 0
    return Replay(won, lost, throws, point)
