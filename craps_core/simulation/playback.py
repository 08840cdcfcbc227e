"""A run told again: its first games throw by throw, and then from checkpoint to checkpoint."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from craps_core.rules import Outcome
from craps_core.simulation.length_trace import ONE_BY_ONE
from craps_core.simulation.play import Throw, with_faces
from craps_core.simulation.run import Checkpoint, Run, first_games

OPENING_THROWS = 60


class Moment(NamedTuple):
    """The games finished and won so far, and in the opening the throw just made."""

    games: int
    wins: int
    throw: Throw | None = None


def win_trace(run: Run) -> list[Checkpoint]:
    """The wins after each of the first 30 games, and then at the run's checkpoints."""
    wins = accumulate(map(int, first_games(run, ONE_BY_ONE).won))
    return list(map(Checkpoint._make, (dict(enumerate(wins, start=1)) | dict(run.trace)).items()))


def moments(runs: Sequence[Run]) -> list[list[Moment]]:
    """Equally many moments for each of these runs of one size. The last is its result."""
    openings = list(map(_opening, runs))
    throws = max(map(len, openings))
    reached = max(opening[-1].games for opening in openings)
    told = []
    for run, opening in zip(runs, openings, strict=True):
        # A table that runs out of opening games waits for the others.
        waiting = [opening[-1]._replace(throw=None)] * (throws - len(opening))
        later = [Moment(*at) for at in run.trace if at.games > reached or at.games == run.games]
        told.append([*opening, *waiting, *later])
    return told


@lru_cache(maxsize=8)  # The fair table's stays the same while the other's dice change.
def _opening(run: Run) -> Sequence[Moment]:
    wins, opening = 0, []
    for game, throw in islice(with_faces(run, ONE_BY_ONE), OPENING_THROWS):
        wins += throw.outcome is Outcome.WON
        opening.append(Moment(game - (throw.outcome is Outcome.CONTINUES), wins, throw))
    return opening
