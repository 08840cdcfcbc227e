from fractions import Fraction as F

import pytest

from craps_core import Dice, Rules, solve
from craps_core.inference.causes import likely_causes
from craps_core.inference.mistakes import Mistake, common_mistakes
from craps_core.inference.result_check import Claim, Verdict

EXACT = solve()
ABBASI = solve(Dice([2, 1, 1, 1, 1, 2]), Rules.named("seven-eleven"))


def named(claim):
    return [each.name for each in likely_causes(claim, EXACT).found if isinstance(each, Mistake)]


@pytest.mark.parametrize(
    ("claim", "names"),
    [
        (Claim.from_wins(10**7, 4_583_000), ["One draw from 1 to 12 in place of two dice"]),
        (Claim.from_wins(10**6, 888_700), ["A point is never lost"]),
        (Claim.from_wins(100_000, 22_200), ["Only first-throw wins are counted"]),
        (Claim.from_rate(10_000, "0.96"), ["Wins divided by losses"]),
        (Claim.from_wins(100_000, 85_000), []),
    ],
)
def test_the_mistake_that_fits(claim, names):
    assert named(claim) == names


def test_counts_are_never_blamed_on_a_division():
    assert named(Claim.from_wins(100, 100)) == ["Every game is counted as a win"]
    assert named(Claim.from_rate(100, "100/100")) == ["Every game is counted as a win"]
    assert named(Claim.from_wins(10_000, 9_721)) == []
    assert named(Claim.from_wins(10_000, 0)) == ["No win is counted"]
    assert named(Claim.from_rate(10_000, "0")) == ["Whole-number division", "No win is counted"]


@pytest.mark.parametrize("mistake", common_mistakes(EXACT), ids=lambda mistake: mistake.name)
def test_the_best_fit_comes_first(mistake):
    found = likely_causes(Claim.from_rate(10**8, f"{float(mistake.value):.8f}"), EXACT).found
    if mistake.per_loss:
        found = likely_causes(Claim.from_rate(10_000, "0.972"), EXACT).found
    assert mistake in found
    assert found[0].win == mistake.win


def test_other_dice_and_rules_come_before_a_mistake_with_their_value():
    assert likely_causes(Claim.from_wins(10_000, 4_929), ABBASI).found[0] == EXACT
    best, second = likely_causes(Claim.from_wins(10**8, 46_587_200), EXACT).found
    assert (best.rules, second.win) == (Rules.named("seven-eleven"), F(26981, 57915))


@pytest.mark.parametrize("checks", [1, 30])
def test_a_game_is_said_to_fit_only_where_its_own_verdict_says_so(checks):
    seen = set()
    for wins in range(490_000, 496_000, 37):
        claim = Claim.from_wins(10**6, wins)
        causes = likely_causes(claim, ABBASI, checks)
        verdict = claim.verdict(EXACT.win, checks)
        seen.add(verdict)
        assert (EXACT in causes.found) == (verdict is not Verdict.ALMOST_NEVER)
        assert (EXACT in causes.fitting) == (verdict is Verdict.FITS)
    assert len(seen) == 3


def test_no_cause_suits_worse_than_a_correct_program():
    assert likely_causes(Claim.from_wins(10**6, 492_929), EXACT).found == []
