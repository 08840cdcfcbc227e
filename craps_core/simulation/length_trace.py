"""The lengths of a run's games as they add up, for playing the run back."""

from typing import NamedTuple

import numpy as np

from craps_core.simulation.batches import lengths_by_batch
from craps_core.simulation.run import Run
from craps_core.simulation.tally import LOST, WON, Counts, GameRecords, checkpoints_after
from craps_core.simulation.throws import ThrowsEngine

# Checkpoints take over after at most so many games, which playback tells one by one.
ONE_BY_ONE = 30


class LengthsSoFar(NamedTuple):
    """What `length_counts` and `games_of_at_least` give after this many games."""

    games: int
    counts: Counts
    long_games: int


def length_trace(run: Run, bins: int, tail: int) -> list[LengthsSoFar]:
    """At each checkpoint of the run's trace.

    `simulate` must have made the run with its default engine.
    """
    longest = max(bins, tail)
    known = _at_checkpoints(run, longest)
    stops = sorted(at for at in known if at < run.games)
    so_far = np.array([*(known[at] for at in stops), run.length_counts(longest)])
    long_games = so_far[:, tail - 1 :].sum(axis=(1, 2)).tolist()
    so_far[:, bins - 1] = so_far[:, bins - 1 :].sum(axis=1)
    return list(map(LengthsSoFar, [*stops, run.games], so_far[:, :bins], long_games))


def _at_checkpoints(run: Run, bins: int) -> dict[int, Counts]:
    streams, thrown = run.streams, run.thrown_one_by_one
    stops, stretches = [], []
    for marks, kinds, counts in ThrowsEngine(run.dice, run.rules, streams).stretches(thrown):
        stops += marks
        stretches.append(_by_length(kinds, counts, bins))
    if run.games > thrown:
        stops += checkpoints_after(thrown)
        stretches.append(lengths_by_batch(run.dice, run.rules, streams, thrown, bins))
    return dict(zip(stops, np.concatenate(stretches).cumsum(axis=0), strict=True))


def _by_length(kinds: GameRecords, counts: Counts, bins: int) -> Counts:
    """Counts by [stretch, kind] as counts by [stretch, length - 1, outcome]."""
    lengths = np.zeros((bins, 2, len(counts)), dtype=np.int64)
    cells = np.minimum(kinds.throws, bins) - 1, np.where(kinds.won, WON, LOST)
    np.add.at(lengths, cells, counts.T)
    return lengths.transpose(2, 0, 1)
