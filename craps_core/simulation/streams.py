"""Seeds, and the independent random streams that one seed gives."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from craps_core.checks import whole_number
from craps_core.dice import Dice

MAX_GAMES = 10**12
MAX_SEED = 2**64 - 1
MAX_STREAM = 2**32 - 1
# Loaded dice have streams of their own, beyond those of fair dice. Two runs that a page compares
# are then independent, as a textbook's test assumes. All loaded dice share theirs, so that a small
# change of a weight makes a small change to the run.
LOADED = MAX_STREAM + 1
# Every newcomer first sees the runs of seed 1, so each stream that the pages show has a key that
# was chosen to give a typical one. The keys lie beyond the seeds, so no other seed shares them.
OPENING_SEED = 1
OPENING_KEYS = {0: MAX_SEED + 5_848, 1: MAX_SEED + 9, LOADED: MAX_SEED + 8}


class Purpose(IntEnum):
    """Each use of randomness has its own stream, so that none disturbs another."""

    THROWS = auto()
    BATCHES = auto()
    ORDER = auto()
    LONG_GAMES = auto()
    REPEATS = auto()
    EXAMPLE_ROLLS = auto()
    FAIRNESS = auto()
    EVENINGS = auto()
    FACES = auto()


def game_count(games: object) -> int:
    """A checked number of games."""
    return whole_number(games, "The number of games", 1, MAX_GAMES)


def seed_number(seed: object) -> int:
    """A checked seed."""
    return whole_number(seed, "The seed", 0, MAX_SEED)


@dataclass(frozen=True)
class Streams:
    """The source of all randomness for one run."""

    seed: int
    stream: int = 0

    @classmethod
    def of_a_run(cls, dice: Dice, seed: int, stream: int) -> "Streams":
        """The streams that `simulate` plays from."""
        stream = whole_number(stream, "The stream", 0, MAX_STREAM) + (0 if dice.is_fair else LOADED)
        return cls(OPENING_KEYS.get(stream, seed) if seed == OPENING_SEED else seed, stream)

    def generator(self, purpose: Purpose, index: int = 0) -> np.random.Generator:
        """A new generator, the same whenever it is asked for with the same arguments."""
        key = (self.stream, int(purpose), index)
        return np.random.Generator(
            np.random.PCG64(np.random.SeedSequence(self.seed, spawn_key=key))
        )
