"""The script that the browser plays, against the run that it tells."""

import json

import numpy as np
import pytest

from craps_core import Dice, Rules, simulate
from tests.ui.app import charts, control, controls, edit, open_page, reply, transmit


def script(route, settings):
    app = open_page(route, settings)
    felt = control(app, "playback")
    start, whole = (
        json.loads(felt["start"]),
        json.loads(reply(transmit(app, edit(app, "playback")))),
    )
    at_hand = start["opening"]
    assert start["tables"] == [table[:at_hand] for table in whole["tables"]]
    assert start.get("drops", []) == whole.get("drops", [])[:at_hand]
    assert start.get("bars", {}).items() <= whole.get("bars", {}).items()
    return whole, felt["result"], app


@pytest.mark.parametrize("games", [1, 7, 31, 100_000, 10**12])
def test_both_tables_end_on_their_runs(games):
    told, result, _ = script("compare", f"games={games}&seed=3")
    for table, shown, weights in zip(
        told["tables"], result, ([1] * 6, [2, 1, 1, 1, 1, 2]), strict=True
    ):
        run = simulate(Dice(weights), games=games, seed=3)
        assert table[-1][:2] == shown[:2] == [games, [run.wins, run.losses]]
    assert len(set(map(len, told["tables"]))) == 1


def test_every_moment_is_the_shorter_run_of_the_same_seed():
    told, *_ = script("home", "games=5000&seed=4&rules=crapless")
    for games, (won, lost), *_ in told["tables"][0]:
        assert won == (games and simulate(Dice(), Rules.named("crapless"), games, 4).wins)
        assert won + lost == games


def test_each_throw_is_put_into_the_right_words():
    told, *_ = script("home", "seed=2")
    point, seen = None, set()
    for _, _, words, toss in told["tables"][0][: told["opening"]]:
        total = sum(toss["faces"])
        if point is None:
            ending = {7: "wins", 11: "wins", 2: "loses", 3: "loses", 12: "loses"}.get(total)
            expected = f"{total} {ending} at once" if ending else f"{total} is the point"
            point = shown = None if ending else total
        else:
            ends = {point: f"{total} again: won", 7: f"7 before {point}: lost"}
            expected = ends.get(total, f"{total}: throw again")
            point, shown = None if total in ends else point, point
        assert (words, toss["point"]) == (expected, shown)
        seen.add(words.strip("0123456789").split()[0])
    assert seen == {"wins", "loses", "is", "again:", "before", ":"}


@pytest.mark.parametrize("tail", [10, 75])
def test_the_games_drop_into_the_bars_of_the_chart(tail):
    told, _, app = script("lengths", f"games=200000&tail={tail}&die1=9,9,1,0,0,0")
    run = simulate(Dice([9, 9, 1, 0, 0, 0]), games=200_000)
    bars = charts(app)[0].data.query("part == 'bar'")
    assert np.allclose(told["bars"]["200000"], bars[["won", "lost"]].values.ravel() * 200_000)
    assert told["tables"][0][-1][1][1] == run.games_of_at_least(tail) > 0
    drops = [bar for bar in told["drops"] if bar]
    counted = np.reshape(told["bars"][str(len(drops))], (-1, 2)).sum(axis=1)
    assert list(counted) == list(np.bincount(drops, minlength=len(counted) + 1)[1:])
    shorter = simulate(run.dice, games=len(drops))
    assert told["tables"][0][told["opening"] - 1][1][1] == shorter.games_of_at_least(tail)
    won = told["bars"][str(len(drops))][::2]
    assert sum(won) == shorter.wins


@pytest.mark.parametrize("route", ["home", "compare", "lengths", "learn", "accuracy"])
def test_roll_again_is_on_the_felt_where_there_is_one(route):
    drawn = controls(open_page(route))
    assert drawn["roll_again"]["inside"] == ("playback" if "playback" in drawn else "settings_row")
