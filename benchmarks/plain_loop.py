"""Craps as one would first write it: the yardstick for the engines."""

import random


def plain_loop(games: int) -> int:
    """The wins in this many casino games with fair dice."""
    random.seed(1)
    wins = 0
    for _ in range(games):
        point = random.randint(1, 6) + random.randint(1, 6)
        if point in (7, 11):
            wins += 1
        elif point not in (2, 3, 12):
            total = 0
            while total not in (point, 7):
                total = random.randint(1, 6) + random.randint(1, 6)
            wins += total == point
    return wins
