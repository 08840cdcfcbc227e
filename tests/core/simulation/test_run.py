import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_core import Dice, InputError, simulate
from craps_core.simulation.run import first_games
from tests.core.reference import FAIR, FLATS, RARE_POINT, SLOW, any_dice, any_rules

ENGINES = ["auto", "throws", "batches"]


@settings(max_examples=25)
@given(any_dice, any_rules, st.integers(1, 300_000), st.sampled_from(ENGINES))
def test_a_run_is_consistent_with_itself(dice, rules, games, engine):
    run = simulate(dice, rules, games, engine=engine)
    assert run.games == games == sum(map(sum, run.by_first_throw.values()))
    assert run.wins == sum(won for won, _ in run.lengths)
    # Games in the overflow bin lie between its start and the longest game.
    binned = sum(n * sum(ended) for n, ended in enumerate(run.lengths, 1))
    beyond = run.longest - len(run.lengths)
    assert beyond <= run.total_throws - binned <= beyond * run.games_of_at_least(1001)
    assert min(run.longest, 1001) == len(run.lengths)
    assert run.trace[-1] == (games, run.wins)
    assert sum(map(sum, run.by_point.values())) == run.games_of_at_least(2)
    assert all(dice.total_chances[t] for t, ended in run.by_first_throw.items() if any(ended))


@pytest.mark.parametrize("engine", ENGINES)
def test_the_seed_and_stream_decide_the_run(engine):
    run = simulate(games=200_000, seed=5, engine=engine)
    assert run == simulate(games=200_000, seed=5, engine=engine)
    assert run.lengths != simulate(games=200_000, seed=6, engine=engine).lengths
    assert run.lengths != simulate(games=200_000, seed=5, engine=engine, stream=1).lengths


@pytest.mark.parametrize("engine", ENGINES)
def test_a_longer_run_passes_through_shorter_ones(engine):
    trace = dict(simulate(FLATS, games=2_000_000, engine=engine).trace)
    for games in (10, 300, 10_000, 70_000, 100_000, 500_000):
        assert trace[games] == simulate(FLATS, games=games, engine=engine).wins


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("games", [1, 100, 777, 10_000, 99_999, 100_000, 123_456, 149_999])
def test_one_more_game_adds_exactly_one_game(engine, games):
    shorter, longer = (
        simulate(games=n, engine=engine).length_counts(99) for n in (games, games + 1)
    )
    assert np.abs(longer - shorter).sum() == 1


@pytest.mark.parametrize("dice", [FAIR, SLOW])
@pytest.mark.parametrize("games", [1, 100, 777, 12_000, 45_678, 100_000])
def test_the_listed_games_add_up_to_the_run_and_its_trace(dice, games):
    run = simulate(dice, games=games, seed=3)
    listed = first_games(run)
    assert (listed.won.size, listed.throws.sum()) == (games, run.total_throws)
    assert listed.throws.max() == run.longest
    assert [(at, listed.won[:at].sum()) for at, _ in run.trace] == list(run.trace)
    for total, (won, lost) in run.by_first_throw.items():
        outcomes = listed.won[listed.first_throw == total]
        assert (outcomes.sum(), outcomes.size) == (won, won + lost)
    longer = first_games(simulate(dice, games=10**6, seed=3))
    for ours, theirs in zip(listed, longer, strict=True):
        assert np.array_equal(ours, theirs[:games])


def test_batches_list_no_games():
    assert first_games(simulate(games=500, engine="batches")).won.size == 0


def test_the_trace_of_a_long_thrown_run_has_the_points_of_any_other():
    thrown, auto = (simulate(games=5_000_001, engine=engine) for engine in ("throws", "auto"))
    assert [at for at, _ in thrown.trace] == [at for at, _ in auto.trace]
    assert dict(thrown.trace)[5_000_000] == simulate(games=5_000_000, engine="throws").wins


def test_the_first_games_are_those_of_the_run():
    games, run = first_games(simulate(SLOW, games=10**9)), simulate(SLOW, games=100_000)
    assert (games.won.sum(), games.throws.sum()) == (run.wins, run.total_throws)
    assert games.throws.max() == run.longest > 1000
    assert np.ceil(np.median(games.throws)) == run.median_throws


@pytest.mark.parametrize("games", [1, 10**12 - 1, 10**12])
@pytest.mark.parametrize(("face", "win", "throws"), [(0, 0, 1), (2, 1, 2)])
def test_one_face_only(games, face, win, throws):
    run = simulate(Dice(np.eye(6)[face]), games=games)
    assert (run.wins, run.total_throws, run.longest) == (win * games, throws * games, throws)
    assert run.win.covers(win)


def test_games_of_millions_of_throws_keep_the_totals_right():
    run = simulate(RARE_POINT, games=10**12)
    assert run.mean_throws.value == pytest.approx(2, abs=0.006)
    # The longest of a million games that average a million throws is near ln(10^6) million.
    assert 1.1e7 < run.longest < 2.2e7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"games": g}, "number of games") for g in (0, -1, 10**12 + 1, 2.5, "inf", None)]
    + [({"seed": seed}, "seed") for seed in (-1, 2**64, 0.5)]
    + [({"engine": "fast"}, "auto, throws, batches")],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        simulate(**arguments)
