"""A run told again: its first games throw by throw, and then from checkpoint to checkpoint."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from craps_core.rules import Outcome
from craps_core.simulation.length_trace import ONE_BY_ONE
from craps_core.simulation.play import Throw, with_faces
from craps_core.simulation.run import Checkpoint, Run, first_games

# The opening ends with the game that has this throw, or at the latest with that one.
OPENING_THROWS, MOST_OPENING_THROWS = 60, 100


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
    openings = [list(_throw_by_throw(run)) for run in runs]
    throws = max(map(len, openings))
    reached = max(opening[-1].games for opening in openings)
    told = []
    for run, opening in zip(runs, openings, strict=True):
        # A table that runs out of opening games waits for the others.
        waiting = [opening[-1]._replace(throw=None)] * (throws - len(opening))
        later = [Moment(*at) for at in run.trace if at.games > reached or at.games == run.games]
        told.append([*opening, *waiting, *later])
    return told


def first_moments(runs: Sequence[Run], most: int) -> list[list[Moment]]:
    """The start of `moments`, for as long as every table has a throw."""
    in_step = islice(zip(*map(_throw_by_throw, runs), strict=False), most)
    return list(map(list, zip(*in_step, strict=True)))


def _throw_by_throw(run: Run) -> Iterator[Moment]:
    wins, throws = 0, islice(with_faces(run, ONE_BY_ONE), MOST_OPENING_THROWS)
    for thrown, (game, throw) in enumerate(throws, start=1):
        goes_on = throw.outcome is Outcome.CONTINUES
        wins += throw.outcome is Outcome.WON
        yield Moment(game - goes_on, wins, throw)
        if thrown >= OPENING_THROWS and not goes_on:
            return
