import numpy as np
import pytest
from scipy import stats

from craps_core import Dice, Rules, solve
from craps_core.dice import FACES, PAIRS, TOTALS
from craps_core.inference import counted_dice
from craps_core.inference.counted_dice import (
    controlled_as_counted,
    mean_throws,
    weighted_as_counted,
)
from craps_core.inference.fairness import FairnessTest, Findings, examine
from craps_core.inference.sevens import SevensTest
from craps_core.rolls import sevens_log, tally_log
from craps_core.simulation.play import replay
from tests.core.reference import CASINO, CRAPLESS, FAIR, FLATS, SEVEN_ELEVEN, WOLF

SKEWED = Dice([1000, 30, 3, 1, 1, 1])
NO_SEVEN_RULES = Rules({2, 12}, {5}, {6, 8})


def controlled(sevens, rolls):
    return controlled_as_counted(examine(sevens_log(sevens, rolls)), CASINO)


def thrown(dice, rolls, rng, kept):
    """The findings of a log that kept one die, two tallies or the pairs."""
    counts = rng.multinomial(rolls, [float(dice.pair_chances[pair]) for pair in PAIRS])
    table = counts.reshape(6, 6)
    faces = [table.sum(axis=1).tolist(), table.sum(axis=0).tolist()]
    if kept != "pairs":
        return examine(tally_log(faces[: 1 if kept == "one die" else 2]))
    totals = np.bincount([sum(pair) for pair in PAIRS], counts)[2:].astype(int).tolist()
    each = tuple(FairnessTest(FACES, tuple(die)) for die in faces)
    return Findings(each, FairnessTest(TOTALS, tuple(totals)), SevensTest(totals[5], rolls, 0.0125))


@pytest.mark.parametrize(
    ("kept", "dice", "rolls"),
    [
        ("one die", FAIR, 30),
        ("one die", SKEWED, 240),
        ("two tallies", FLATS, 300),
        ("two tallies", Dice([10, 1, 1, 1, 1, 1]), 5),
        ("pairs", FAIR, 30),
        ("pairs", FLATS, 240),
        ("pairs", SKEWED, 30),
        ("pairs", Dice(throws_per_seven=7), 1000),
    ],
)
def test_the_win_range_covers_the_true_dice(kept, dice, rolls, monkeypatch):
    monkeypatch.setattr(counted_dice, "PLAUSIBLE_DICE", 300)
    rng, true = np.random.default_rng(1), solve(dice).win
    logs = (thrown(dice, rolls, rng, kept) for _ in range(100))
    assert sum(weighted_as_counted(log, CASINO).win.covers(true) for log in logs) >= 90


def test_the_win_range_is_as_wide_as_the_estimates_scatter():
    rng = np.random.default_rng(1)
    logs = [thrown(FLATS, 5000, rng, "one die") for _ in range(300)]
    scatter = np.std([float(solve(Dice(log.dice[0].counts)).win) for log in logs])
    win = weighted_as_counted(logs[0], CASINO).win
    assert win.high - win.low == pytest.approx(2 * 1.96 * scatter, rel=0.15)


@pytest.mark.parametrize("rules", [CASINO, SEVEN_ELEVEN, CRAPLESS, NO_SEVEN_RULES])
def test_a_huge_log_pins_down_the_exact_chance_under_any_rules(rules):
    counts = [[int(weight) * 10**5 for weight in die] for die in (WOLF.first, WOLF.second)]
    win = weighted_as_counted(examine(tally_log(counts)), rules).win
    assert win.value == float(solve(WOLF, rules).win)
    assert 0 < win.value - win.low < 1e-4
    assert 0 < win.high - win.value < 1e-4


def test_only_a_suspicious_rate_of_sevens_is_kept():
    faces = (FairnessTest(FACES, (350,) * 6),) * 2
    for sevens, rate in ((300, 7), (340, None)):
        dice = weighted_as_counted(Findings(faces, None, SevensTest(sevens, 2100)), CASINO).dice
        assert dice == Dice([350] * 6, throws_per_seven=rate)


def test_the_range_for_dice_control_is_clopper_and_pearsons():
    shares = stats.binomtest(300, 2100).proportion_ci()
    ends = [solve(Dice(throws_per_seven=round(1 / share, 6))).win for share in reversed(shares)]
    dice, win = controlled(300, 2100)
    assert (dice, win.value) == (Dice(throws_per_seven=7), 641 / 1260)
    assert [win.low, win.high] == pytest.approx(ends, abs=0.0015)


@pytest.mark.parametrize(("rate", "rolls"), [(6, 30), (7, 500), (60, 100), (2, 50)])
def test_the_range_for_dice_control_covers_the_true_shooter(rate, rolls):
    true = solve(Dice(throws_per_seven=rate)).win
    shown = covered = 0
    for sevens in range(1, rolls + 1):
        if (chance := stats.binom.pmf(sevens, rolls, 1 / rate)) > 1e-4:
            shown += chance
            covered += chance * controlled(sevens, rolls).win.covers(true)
    assert covered / shown >= 0.9


def test_too_few_sevens_give_no_rate():
    assert controlled(0, 100) is None
    assert controlled(1, 2 * 10**9) is None


@pytest.mark.parametrize(
    ("dice", "rolls", "mean_shown"),
    [
        (FAIR, 30, False),
        (FAIR, 600, True),
        (FLATS, 600, True),
        (Dice(throws_per_seven=15), 600, True),
        (SKEWED, 600, False),
    ],
)
def test_the_ranges_of_shares_and_games_cover_or_are_withheld(dice, rolls, mean_shown):
    exact, chances = solve(dice), [float(chance) for chance in dice.total_chances.values()]
    shares, wins, means = [], [], []
    for totals in np.random.default_rng(1).choice(TOTALS, (300, rolls), p=chances):
        test = FairnessTest(TOTALS, tuple(np.bincount(totals, minlength=13)[2:].tolist()))
        games = replay(totals.tolist(), CASINO)
        shares.append(
            [seen.covers(true) for seen, true in zip(test.observed, chances, strict=True)]
        )
        wins.append(games.win.covers(exact.win))
        if (mean := mean_throws(games, test, CASINO)).trusted:
            means.append(mean.covers(exact.mean_throws))
    assert np.mean(shares, axis=0).min() >= 0.9
    assert np.mean(wins) >= 0.9
    assert len(means) > 250 and np.mean(means) >= 0.9 if mean_shown else not means
