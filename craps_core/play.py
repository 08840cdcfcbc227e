"""Games followed one throw at a time: thrown by hand, or replayed from a log."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from craps_core.dice import FACES, TOTALS, Dice, face_chances
from craps_core.estimates import Estimate, mean, proportion
from craps_core.rules import Outcome, Rules
from craps_core.simulation.streams import Purpose, Streams

MOST_THROWS_AT_ONCE = 5_000
THROWS_REMEMBERED = 12


@dataclass(frozen=True)
class Throw:
    """One throw of the dice and what it meant."""

    faces: tuple[int, int]
    point_before: int | None
    outcome: Outcome

    @property
    def total(self) -> int:
        """The sum of the two faces."""
        return sum(self.faces)

    @property
    def point(self) -> int | None:
        """The point after this throw; None once the game is over."""
        return (self.point_before or self.total) if self.outcome is Outcome.CONTINUES else None


@dataclass(frozen=True)
class Table:
    """A player's tally so far, and the latest throws of the latest game."""

    dice: Dice
    rules: Rules
    seed: int
    wins: int = 0
    losses: int = 0
    throws: int = 0
    latest: tuple[Throw, ...] = ()

    @property
    def point(self) -> int | None:
        """The point in force; None between games."""
        return self.latest[-1].point if self.latest else None

    @property
    def games(self) -> int:
        """The games finished."""
        return self.wins + self.losses

    def after(self, faces: tuple[int, int]) -> "Table":
        """The table once these faces have been thrown."""
        throw = Throw(faces, self.point, self.rules.outcome(sum(faces), self.point))
        earlier = self.latest[1 - THROWS_REMEMBERED :] if self.point else ()
        return replace(
            self,
            wins=self.wins + (throw.outcome is Outcome.WON),
            losses=self.losses + (throw.outcome is Outcome.LOST),
            throws=self.throws + 1,
            latest=(*earlier, throw),
        )

    def play(self, games: int = 1, most_throws: int = MOST_THROWS_AT_ONCE) -> "Table":
        """Throw until this many more games have ended, or the throws run out."""
        rng = Streams(self.seed).generator(Purpose.BY_HAND, self.throws)
        first, second = (
            rng.choice(FACES, most_throws, p=[float(c) for c in face_chances(die)]).tolist()
            for die in (self.dice.first, self.dice.second)
        )
        table = self
        for faces in zip(first, second, strict=True):
            table = table.after(faces)
            if table.games == self.games + games:
                break
        return table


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
    outcomes = {p: {t: rules.outcome(t, p) for t in TOTALS} for p in (None, *TOTALS)}
    won: Counter[int] = Counter()
    lost: Counter[int] = Counter()
    point, throws = None, 0
    for total in totals:
        throws += 1
        outcome = outcomes[point][total]
        if outcome is Outcome.CONTINUES:
            point = point or total
        else:
            (won if outcome is Outcome.WON else lost)[throws] += 1
            point, throws = None, 0
    return Replay(won, lost, throws, point)
