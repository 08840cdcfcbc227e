import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_core import Dice, InputError, Rules
from craps_core.betting.strategies import (
    Line,
    Strategy,
    follow_strategy,
    simulate_strategy,
    solve_strategy,
)
from craps_core.betting.strategies.evenings import histogram_span
from craps_core.betting.strategies.line import ENDS, MOVES
from craps_core.betting.strategies.machine import first_bets, line_machines
from craps_core.dice import PAIRS
from craps_core.rules import CASINO
from craps_core.simulation.draws import blocks
from tests.core.reference import FAIR, FLATS

STAKES = st.sampled_from([0.07, 1, 5, 12])
MOVING = {"on_win": MOVES, "on_loss": MOVES, "at_end": ENDS}
SIMPLE = ["place-6", "buy-4", "lay-9", "hard-8", "field", "horn", "hop-2-5", "put-5"]


@st.composite
def lines(draw):
    moves = {name: draw(st.sampled_from(choices)) for name, choices in MOVING.items()}
    odds = draw(st.sampled_from(["none", "2x", "3-4-5x"]))
    bet = draw(st.sampled_from(["pass", "dont-pass", "come", "dont-come", "run", "", "", ""]))
    if bet == "run":
        return Line({draw(st.sampled_from(["fire", "small", "tall", "all"])): 1})
    if bet.endswith("come"):
        return Line({bet: draw(STAKES)}, odds=odds, most=draw(st.integers(1, 2)), **moves)
    if bet:
        steps = draw(st.lists(STAKES, min_size=1, max_size=3))
        return Line(*({bet: stake} for stake in steps), odds=odds, **moves)
    step = st.dictionaries(st.sampled_from(SIMPLE), STAKES, min_size=1, max_size=3)
    steps = draw(st.lists(step, min_size=1, max_size=3))
    skip = "place-6" in steps[0] and draw(st.booleans())
    return Line(*steps, when=draw(st.sampled_from(["always", "point"])), skip_point=skip, **moves)


@settings(max_examples=60)
@given(
    st.lists(lines(), min_size=1, max_size=3, unique=True).map(Strategy),
    st.sampled_from([{}, {"bankroll": 30}, {"goal": 15}, {"bankroll": 60, "goal": 90}]),
    st.sampled_from(
        [{"shooters": 6}, {"games": 14}, {"games": 53}, {"throws": 45}, {"throws": 103}]
    ),
    st.integers(0, 9),
)
def test_the_fast_path_equals_the_scalar_rule(strategy, stops, length, seed):
    played = simulate_strategy(strategy, FLATS, evenings=8, seed=seed, **stops, **length)
    for evening in range(8):
        rolls = played.rolls(evening)
        throws = list(follow_strategy(strategy, rolls, **stops))
        nets = [0] + [throw.net for throw in throws]
        assert (nets[-1], len(throws)) == (played.net[evening], played.throws[evening])
        assert min(nets) >= -100 * stops.get("bankroll", np.inf)
        assert played.at_goal[evening] == (played.start + max(nets) >= (played.goal or np.inf))
        # A player who has left meets no further throw.
        has_left = len([*follow_strategy(strategy, [*rolls, (1, 2)], **stops)]) == len(throws)
        assert played.ran_short[evening] == (has_left and not played.at_goal[evening])
        ends = {"shooters": lambda t: t.sevens_out, "games": lambda t: not t.point_after}
        ticks = [0] + [t.net for t in filter(ends.get(played.clock), throws)]
        assert len(ticks) - 1 == played.times[-1] or (has_left and len(ticks) <= played.times[-1])
        if evening < 3:
            path = [ticks[time] if time < len(ticks) else nets[-1] for time in played.times]
            assert (played.paths[:, evening] - played.start).tolist() == path


@pytest.mark.parametrize("length", [{"shooters": 7}, {"games": 18}, {"throws": 60}])
@pytest.mark.parametrize(
    ("name", "dice", "rules"),
    [
        ("three-point-molly", FLATS, "crapless"),
        ("three-point-dolly", Dice(throws_per_seven=8), "casino"),
        ("iron-cross", Dice([1, 2, 3, 4, 5, 6], [2, 1, 1, 1, 1, 2]), "casino"),
        ("martingale", FLATS, "casino"),
        ("two-hits", FLATS, "casino"),
    ],
)
def test_simulation_matches_the_exact_loss_with_loaded_dice(name, dice, rules, length):
    table = Strategy.named(name), dice, Rules.named(rules)
    loss = simulate_strategy(*table, evenings=20_000, **length).mean_loss
    exact = 100 * solve_strategy(*table).evening_loss(**length)
    assert abs(loss.value - exact) < loss.high - loss.low < 0.3 * abs(exact)


def test_gamblers_ruin():
    played = simulate_strategy(Strategy.named("pass"), throws=5_000, bankroll=100, goal=200)
    assert played.broke.covers(0.570244)
    assert set(played.final) == {0, 200_00}
    assert played.broke.value + played.reached_goal.value == pytest.approx(1)


@pytest.mark.parametrize(
    ("strategy", "dice", "evenings"),
    [
        (Strategy.named("iron-cross"), FAIR, 10),
        (Strategy.named("three-point-molly"), FAIR, 100),
        (Strategy.named("fire"), FAIR, 300),
        (Strategy.named("martingale"), FAIR, 30),
        (Strategy([Line({"single-12": 1})]), Dice([9, 9, 9, 9, 9, 1]), 50),
    ],
)
def test_the_range_of_the_mean_holds_it_or_is_withheld(strategy, dice, evenings):
    exact = 100 * solve_strategy(strategy, dice).evening_loss(shooters=4)
    runs = [
        simulate_strategy(strategy, dice, evenings=evenings, shooters=4, seed=n) for n in range(100)
    ]
    assert sum(run.mean_loss.covers(exact) for run in runs) >= 90
    assert sum(run.mean_loss.trusted and not run.mean_loss.covers(exact) for run in runs) <= 10


def test_every_strategy_meets_the_same_dice():
    short = simulate_strategy(Strategy.named("inside"), bankroll=50, seed=4)
    full = simulate_strategy(Strategy.named("fire"), seed=4)
    assert 0 < short.throws[1_999] < full.throws[1_999]
    assert short.rolls(1_999) == full.rolls(1_999)[: short.throws[1_999]]
    assert full.rolls(0) != simulate_strategy(Strategy.named("fire"), seed=5).rolls(0)


def test_the_dice_keep_chances_finer_than_a_cell():
    dice = Dice([0, 1, 0, 0, 0, 0], [1, 0, 200_000, 0, 0, 0])
    source = blocks(dice.pair_chances.values(), 2**14, seed=1)
    counts = sum(np.bincount(next(source).ravel(), minlength=36) for _ in range(200))
    assert [PAIRS[place] for place in np.flatnonzero(counts)] == [(2, 1), (2, 3)]
    assert 40 < counts[PAIRS.index((2, 1))] < 95  # 65.5 expected; a whole cell would give 200.


def test_the_summary():
    played = simulate_strategy(Strategy.named("iron-cross"), bankroll=300, goal=450)
    assert played.mean_final.value == pytest.approx(played.final.mean())
    assert played.ahead.value == np.mean(played.final > 300_00)
    assert played.deviation == pytest.approx(np.std(played.net, ddof=1))
    assert played.percentiles[25] == np.sort(played.net)[500] == played.fan[-1, 1] - 300_00


def test_a_histogram_leaves_out_rare_jackpots_and_piles_nothing_up():
    played = simulate_strategy(Strategy.named("fire"), shooters=5)
    least, most, width = histogram_span([played], 40)
    assert least <= played.net.min() < played.net.mean() < most < played.net.max()
    bars = played.histogram(least, most, width)
    for low, high, share in bars:
        assert (share, low > 0) == (np.mean((low <= played.net) & (played.net <= high)), high > 0)
    assert sum(share for *_, share in bars) == pytest.approx(np.mean(played.net <= most))


def test_flat_bets_lose_the_edge_in_every_game_and_other_lines_count_games_too():
    assert solve_strategy(Strategy.named("pass")).evening_loss(games=99) == pytest.approx(14)
    small = Strategy([Line({"small": 1})])
    exact = 100 * solve_strategy(small).evening_loss(games=20)
    assert simulate_strategy(small, evenings=20_000, games=20).mean_loss.covers(exact)


@pytest.mark.parametrize(
    ("lines", "dollars"),
    [
        (Strategy.named("iron-cross").lines, 39),
        ([Line({"fire": 1}), Line({"field": 2}, when="point")], 1),
        (Strategy.named("three-point-molly").lines, 10),
        ([Line({"come": 7}), Line({"field": 2}, when="point")], 9),
        ([Line({"place-6": 6}, when="point", skip_point=True)], 6),
    ],
)
def test_play_begins_with_the_first_bets_and_not_with_a_cent_less(lines, dollars):
    strategy = Strategy(lines)
    assert first_bets(line_machines(strategy, CASINO)) == 100 * dollars
    short, enough = (
        simulate_strategy(strategy, evenings=20, bankroll=money)
        for money in (dollars - 0.01, dollars)
    )
    assert (short.net.any(), enough.net.any()) == (False, True)


def test_progress_rises_to_the_end():
    seen = []
    simulate_strategy(Strategy.named("pass"), shooters=30, progress=seen.append)
    assert seen == sorted(seen)
    assert 0 < seen[0] < 0.5 < seen[-1] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"evenings": 50_001}, "1 to 50,000"),
        ({"shooters": 501}, "1 to 500"),
        ({"throws": 5_001}, "1 to 5,000"),
        ({"shooters": 1, "throws": 1}, "give only one"),
        ({"games": 1_001}, "1 to 1,000"),
        ({"games": 1, "dice": Dice([999, 1, 0, 0, 0, 0])}, "a point can stay on"),
        ({"evenings": 10_001, "throws": 5_000}, "10,000 evenings or fewer"),
        ({"bankroll": 100, "goal": 100}, "must be above the bankroll"),
        (
            {"dice": Dice([1, 1, 1, 0, 0, 0])},
            "never sevens out.*in throws instead",
        ),
        ({"dice": Dice(throws_per_seven=1_000)}, "more than 500 throws"),
        ({"dice": Dice(throws_per_seven=100), "shooters": 50}, "shooters or fewer"),
    ],
)
def test_limits_are_refused_at_once(options, message):
    with pytest.raises(InputError, match=message):
        simulate_strategy(Strategy.named("pass"), **options)
