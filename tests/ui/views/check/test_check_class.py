import numpy as np
import pytest

from craps_core import Dice, simulate, solve
from craps_core.classroom.reader import open_list
from craps_ui.views.check.linked_results import recomputed
from tests.ui.app import (
    charts,
    downloaded,
    enter,
    figure,
    go_to,
    note,
    open_page,
    press,
    query,
    share_link,
    tables,
    text,
)
from tests.ui.views.check.lists import LINK, LOADED, ORDINARY, links, listing, pasted, wins_shown


def test_nothing_is_judged_until_a_list_is_given():
    app = open_page("check", "whose=class")
    assert (tables(app), len(charts(app))) == ([], 1)
    said = text(enter(app, "class_way", "example"))
    assert "This class is made up" in said
    assert "1 of 24 results is too far out for luck: Student 17." in said
    assert "Possible mistake: Only first-throw wins are counted." in said


def test_an_ordinary_class():
    app = pasted(listing(ORDINARY))
    said = text(app)
    assert "Each of the 5 results could be right. Pooled, they agree with the exact chance." in said
    assert (figure(app, "Pooled win rate"), figure(app, "Games pooled")) == ("49.40%", "50,000")
    assert "about as much as luck makes them" in said
    assert note(app, "Pooled win rate") == "Exact: 49.29%\nLikely range 48.96% to 49.84%"
    assert figure(app, "Spread") == f"{np.std(ORDINARY, ddof=1) / 100:.2f} points"
    assert note(app, "Spread") == "Expected: 0.50\nUsually 0.17 to 0.83"
    assert list(app.warning) == []


@pytest.mark.parametrize(
    ("wins", "sentences"),
    [
        ([4929, 4930, 4928, 4931], ["are more alike than", "they agree"]),
        ([4830, 5020, 4840, 5025], ["differ more than", "they agree"]),
        ([4990, 5020, 4950, 4980], ["misses the exact chance, as 1 range in 20 does by luck"]),
        ([4659, 4700, 4620], ["than luck explains", "Would fit fair dice and seven-eleven"]),
        ([*ORDINARY, 0], ["Without those too far out: 49.40%\nLikely range 48.96% to 49.84%"]),
        ([4926], ["The result could be right.\n", "It needs a second result"]),
    ],
)
def test_what_the_pool_says(wins, sentences):
    said = text(pasted(listing(wins)))
    assert [sentence for sentence in sentences if sentence not in said] == []


def test_the_chart_and_the_table():
    wins = [*ORDINARY, 4820, 4770, 0]
    app = pasted(listing(wins) + "\nStudent 9,100,101\n=1+1 <b>,100,49")
    assert "No verdict yet" in text(app)
    (chart,) = charts(press(app, "class_confirm"))
    dots = chart.data
    assert list(dots["rate"]) == [*(won / 10_000 for won in wins), 0.49]
    assert list(dots["shown"])[:7] == list(dots["rate"])[:7]
    assert list(zip(dots["low"], dots["high"], strict=True))[7:] == [(0.4831, 0.5027), (0.4, 0.59)]
    assert set(dots["exact"]) == {244 / 495}
    assert list(dots["label"])[5:] == ["", "Student 7", "Student 8", ""]
    assert list(dots["shape"])[5:8] == ["dot", "flag", "below"]
    drawn = [layer["encoding"] for layer in chart.spec["layer"]]
    assert [each["y"]["field"] for each in drawn] == ["low", "exact", "exact", "shown", "shown"]
    assert drawn[0]["y2"]["field"] == "high"
    assert "2 of 9 results are too far out for luck: Student 7 and Student 8." in text(app)
    assert "Here 3 of 9 do. A triangle stands" in text(app)
    assert "Not used: row 10, Student 9. There cannot be more wins" in text(app)
    _skipped, shown = tables(app)
    assert list(shown["Verdict"])[5:] == ["Fits", "Unusual", "Does not fit", "Not used", "Fits"]
    assert shown["Note"][5] == "Outside its band, which luck explains among so many."
    file = downloaded(app, "class")
    assert (shown["Name"][9], file["Name"][9]) == ("=1+1 <b>", "'=1+1 <b>")
    assert list(file["Result wins"])[:8] == wins


def test_the_download_reads_back():
    file = downloaded(pasted(listing(ORDINARY)), "class").to_csv(index=False)
    results, bad = recomputed(open_list(file))
    assert ([each.claim.rate * 10_000 for each in results], bad) == (ORDINARY, [])


def test_more_games_in_all_than_one_run_may_have():
    rows = "".join(f"1000000000000,{492_929_292_929 + off}\n" for off in (-400_000, 0, 600_000))
    app = pasted(rows)
    assert figure(app, "Games pooled") == "3,000,000,000,000"
    assert figure(app, "Pooled win rate") == "49.292936%"


def test_names_stay_out_of_the_link_and_survive_a_page_switch():
    app = pasted(listing(ORDINARY))
    assert "Student" not in share_link(app) + str(query(app))
    assert "Games pooled: 50,000" in text(go_to(go_to(app, "home"), "check"))


def test_links_with_one_seed_or_other_dice():
    app = pasted(links(*map(LINK.format, (5, 6, 5)), LOADED.format(7), LINK.format("random")))
    wins = [simulate(games=1000, seed=seed).wins for seed in (5, 6, 5)]
    loaded = simulate(Dice([2, 1, 1, 1, 1, 2]), games=1000, seed=7).wins
    assert wins_shown(app) == [*wins, loaded]
    assert "Judged against 43.90%, for dice weighted 2, 1" in tables(app)[0]["Note"][3]
    assert tables(app)[0]["Note"][0] == "2 rows have seed 5."
    file = downloaded(app, "class")
    assert list(file["Result pooled"])[:4] == [1, 1, 0, 0]
    assert list(file["Result seed"])[:4] == [5, 6, 5, 7]
    said = text(app)
    assert figure(app, "Pooled win rate") == f"{sum(wins[:2]) / 20:.1f}%"
    assert "The same seed, 5: Student 1 and Student 3." in said
    assert "Not pooled, for having the same games as another row: Student 3." in said
    assert "Not pooled, for having other dice or rules: Student 4." in said
    assert "the link that was handed out" in said
    assert list(charts(app)[0].data["name"]) == ["Student 1", "Student 2"]
    assert "Games pooled: 1,000\nFrom 1 result" in text(press(app, "use_class_game"))
    assert query(app)["die1"] == "2,1,1,1,1,2"


@pytest.mark.parametrize(
    ("second", "games", "words"),
    [(52, "300", "Each counts: to leave one out"), (49, "200", "Only row 1 counts.")],
)
def test_a_name_that_comes_twice(second, games, words):
    app = pasted(f"Student A,100,49\nStudent B,100,49\nstudent a,100,{second}")
    assert f"Student A is in rows 1 and 3. {words}" in text(app)
    assert figure(app, "Games pooled") == games
    assert [note[:6] for note in tables(app)[0]["Note"]] == ["2 rows", "", "2 rows"]


def test_the_guesses_stand_beside_their_exact_answers():
    made = ["guess_win=50&guess_long=10", "guess_win=30", "guess_win=40", "tail=5"]
    # With one seed the games repeat each other, but the guesses do not.
    app = pasted(links(*(f"{LINK.format(1)}&predict=1&{each}" for each in made)))
    _, winning, long = (chart.data for chart in charts(app))
    assert list(winning["guess"]) == [244 / 495, 0.5, 0.3, 0.4]
    assert list(winning["name"]) == ["Exact", "Student 1", "Student 2", "Student 3"]
    assert list(long["guess"]) == [pytest.approx(float(solve().at_least(10))), 0.1]
    assert "is 49.29%. The middle guess was 40.0%, with 1 too high and 2 too low." in text(app)
    assert "The chance of 10 or more throws with fair dice and casino rules is 4.82%" in text(app)
