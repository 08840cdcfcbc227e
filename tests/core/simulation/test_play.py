from collections import Counter
from itertools import islice

import pytest
from scipy import stats

from craps_core import Dice, simulate
from craps_core.simulation.play import replay, with_faces
from tests.core.reference import CASINO, FAIR, SEVEN_ELEVEN

SCRIPT = [(3, 4), (1, 1), (2, 2), (5, 6), (1, 3), (4, 4), (6, 1), (4, 5)]


def test_scripted_throws_replayed_under_two_rule_sets():
    casino, other = (replay(map(sum, SCRIPT), rules) for rules in (CASINO, SEVEN_ELEVEN))
    assert (casino.won, casino.lost, casino.unfinished_point) == ({1: 1, 3: 1}, {1: 1, 2: 1}, 9)
    assert (other.won, other.lost, other.unfinished_throws) == ({1: 1}, {3: 2}, 1)
    assert casino.length_counts(2) == [[1, 1], [1, 1]]
    assert casino.mean_throws.value == 7 / 4


@pytest.mark.parametrize(
    ("dice", "rules"),
    [(FAIR, CASINO), (Dice([1, 2, 3, 4, 5, 6], throws_per_seven=9), SEVEN_ELEVEN)],
)
def test_faces_agree_with_the_run_and_with_the_dice(dice, rules):
    run = simulate(dice, rules, games=5000)
    throws = [throw for _, throw in with_faces(run, 5000)]
    games = replay((throw.total for throw in throws), rules)
    assert games.length_counts(30) == run.length_counts(30).tolist()
    assert (len(throws), games.unfinished_throws) == (run.total_throws, 0)
    seen = Counter(throw.faces for throw in throws)
    expected = [float(chance) * len(throws) for chance in dice.pair_chances.values()]
    assert stats.chisquare([seen[pair] for pair in dice.pair_chances], expected).pvalue > 0.01


def test_faces_come_one_at_a_time_and_the_same_each_time():
    run = simulate(games=10**9)
    assert list(islice(with_faces(run, 1000), 50)) == list(with_faces(run, 60))[:50]
