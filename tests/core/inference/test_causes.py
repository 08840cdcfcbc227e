from fractions import Fraction as F

import pytest

from craps_core import Dice, Rules, solve
from craps_core.inference.causes import likely_causes
from craps_core.inference.mistakes import Mistake, common_mistakes
from craps_core.inference.result_check import Claim, Verdict

EXACT = solve()
ABBASI = solve(Dice([2, 1, 1, 1, 1, 2]), Rules.named("seven-eleven"))


def named(claim, exact=EXACT):
    found = likely_causes(claim, exact, of_program=True).found
    return [each.name for each in found if isinstance(each, Mistake)]


@pytest.mark.parametrize(
    ("claim", "names"),
    [
        (Claim.from_wins(10**7, 4_583_000), ["One draw from 1 to 12 in place of two dice"]),
        (Claim.from_wins(10**6, 888_700), ["A point is never lost"]),
        (Claim.from_wins(100_000, 22_200), ["Only first-throw wins are counted"]),
        (Claim.from_rate(10_000, "0.96"), ["Wins divided by losses"]),
        (Claim.from_wins(100_000, 99_000), []),
        # Taken over wins and losses, so that no count of wins in these games gives it.
        (Claim.from_rate(10_000, "0.444512"), ["A loss is counted, but the point loop runs on"]),
    ],
)
def test_the_mistake_that_fits_best(claim, names):
    assert named(claim)[:1] == names


@pytest.mark.parametrize(
    ("meant", "value", "name"),
    [
        ("casino", F(949, 1980), "Don't pass is played, with a first 12 as a push"),
        ("seven-eleven", F(14269, 27720), "11 does not lose after the point"),
        ("casino", F(4, 9), "A loss is counted, but the point loop runs on"),
        ("casino", F(8, 11), "One draw from 2 to 12 in place of two dice, and a point is never"),
    ],
)
def test_a_wrong_program_is_named_or_the_games_are_said_to_be_too_few(meant, value, name):
    exact = solve(rules=Rules.named(meant))
    many, few = (Claim.from_wins(games, round(games * value)) for games in (10**8, 10**4))
    assert named(many, exact)[0].startswith(name)
    assert len(likely_causes(many, exact).rivals) == 1
    assert any(each.startswith(name) for each in named(few, exact)[:2])
    assert len(likely_causes(few, exact).rivals) > 1


def test_mistakes_are_tried_only_on_a_program():
    def has_mistakes(games, **told):
        found = likely_causes(Claim.from_wins(games, games * 2 // 9), EXACT, **told).found
        return any(isinstance(each, Mistake) for each in found)

    assert [has_mistakes(100), has_mistakes(100, of_program=True)] == [False, True]
    assert [has_mistakes(10_000), has_mistakes(10_000, of_program=False)] == [True, False]


def test_counts_are_never_blamed_on_a_division():
    assert "Wins divided by losses" not in named(Claim.from_wins(10_000, 9_721))
    assert "Wins divided by losses" not in named(Claim.from_rate(100, "97/100"))
    assert named(Claim.from_wins(10_000, 0)) == ["No win is counted"]
    assert named(Claim.from_rate(10_000, "0")) == ["Whole-number division", "No win is counted"]


@pytest.mark.parametrize("mistake", common_mistakes(EXACT), ids=lambda mistake: mistake.name)
def test_the_best_fit_comes_first(mistake):
    found = likely_causes(Claim.from_rate(10**11, f"{float(mistake.value):.11f}"), EXACT).found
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
