import re

import numpy as np
import pytest

from craps_core import Dice, InputError, Rules, simulate
from craps_core.classroom.class_list import open_list
from craps_ui.views.check.linked_results import linked_result, recomputed
from tests.core.rolls.files import xlsx
from tests.ui.app import (
    charts,
    control,
    downloaded,
    enter,
    figure,
    go_to,
    note,
    open_page,
    press,
    query,
    run,
    share_link,
    tables,
    text,
    unfold,
)

ORDINARY = [4926, 5011, 4870, 4990, 4902]
LINK = "http://localhost:8501/?v=1&games=1000&seed={}&rules=casino&die1=1,1,1,1,1,1"
LOADED = LINK.replace("1,1,1,1,1,1", "2,1,1,1,1,2")


def pasted(rows, settings=""):
    return enter(open_page("check", f"whose=class&{settings}"), "class_text", rows)


def listing(wins):
    rows = (f"Student {n},10000,{won}" for n, won in enumerate(wins, start=1))
    return "\n".join(["Name,Games,Wins", *rows])


def links(*addresses):
    return "\n".join(f"Student {n},{link}" for n, link in enumerate(addresses, start=1))


def wins_shown(app):
    cells = filter(None, tables(app)[0]["Result"])
    return [int(re.search(r"\(([\d,]+) of", cell)[1].replace(",", "")) for cell in cells]


def test_nothing_is_judged_until_a_list_is_given():
    app = open_page("check", "whose=class")
    assert (tables(app), charts(app)) == ([], [])
    said = text(enter(app, "class_way", "example"))
    assert "This class is made up" in said
    assert "Flagged: Student 17." in said
    assert "Possible slip: Only first-throw wins are counted." in said


def test_an_ordinary_class():
    app = pasted(listing(ORDINARY))
    said = text(app)
    assert "5 rows, with name from column 1 (Name), games from column 2 (Games) and wins" in said
    assert "5 results with 50,000 games in all: 49.40% won. With fair dice and casino rules" in said
    assert "the exact chance is 49.29%. The two agree." in said
    assert "about as much as luck makes them" in said
    assert note(app, "Pooled win rate") == "Exact: 49.29%\nLikely range 48.96% to 49.84%"
    assert figure(app, "Spread") == f"{np.std(ORDINARY, ddof=1) / 100:.2f} points"
    assert note(app, "Spread") == "Expected: 0.50\nUsually 0.17 to 0.83"
    assert (figure(app, "Rows flagged"), list(app.warning)) == ("0 of 5", [])


@pytest.mark.parametrize(
    ("wins", "sentences"),
    [
        ([4929, 4930, 4928, 4931], ["are more alike than", "The two agree"]),
        ([4830, 5020, 4840, 5025], ["differ more than", "The two agree"]),
        ([4990, 5020, 4950, 4980], ["misses it, as 1 range in 20 does by luck"]),
        ([4659, 4700, 4620], ["more than luck explains", "Would fit fair dice and seven-eleven"]),
        ([*ORDINARY, 0], ["Without that row the pooled rate is 49.40% (48.96% to 49.84%)"]),
        ([4926], ["It needs a second result"]),
    ],
)
def test_what_the_pool_says(wins, sentences):
    said = text(pasted(listing(wins)))
    assert [sentence for sentence in sentences if sentence not in said] == []


def test_the_chart_and_the_table():
    wins = [*ORDINARY, 4820, 4770, 0]
    app = pasted(listing(wins) + "\nStudent 9,100,101\n=1+1 <b>,100,49")
    (chart,) = charts(app)
    dots = chart.data
    assert list(dots["rate"]) == [*(won / 10_000 for won in wins), 0.49]
    assert list(dots["shown"])[:7] == list(dots["rate"])[:7]
    assert list(zip(dots["low"], dots["high"], strict=True))[7:] == [(0.4831, 0.5027), (0.4, 0.59)]
    assert set(dots["exact"]) == {244 / 495}
    assert list(dots["series"])[5:] == ["Result", "Flagged", "Flagged", "Result"]
    assert list(dots["shape"])[5:8] == ["dot", "flag", "below"]
    drawn = [layer["encoding"] for layer in chart.spec["layer"]]
    assert [each["x"]["field"] for each in drawn] == ["low", "exact", "shown"]
    assert (drawn[0]["x2"]["field"], drawn[2]["color"]["field"]) == ("high", "series")
    assert figure(app, "Rows flagged") == "2 of 9"
    assert "Here 3 of 9 do. A triangle stands" in text(app)
    assert "Not used: line 10, Student 9. There cannot be more wins" in text(app)
    (shown,) = tables(app)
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
    assert "3,000,000,000,000 games in all: 49.292936% won" in text(pasted(rows))


def test_names_stay_out_of_the_link_and_survive_a_page_switch():
    app = pasted(listing(ORDINARY))
    assert "Student" not in share_link(app) + str(query(app))
    assert "50,000 games in all" in text(go_to(go_to(app, "home"), "check"))


def test_links_with_one_seed_or_other_dice():
    app = pasted(links(*map(LINK.format, (5, 6, 5)), LOADED.format(7), LINK.format("random")))
    wins = [simulate(games=1000, seed=seed).wins for seed in (5, 6, 5)]
    loaded = simulate(Dice([2, 1, 1, 1, 1, 2]), games=1000, seed=7).wins
    assert wins_shown(app) == [*wins, loaded]
    assert tables(app)[0]["Note"][3].startswith("Judged against 43.90%, for dice weighted 2, 1")
    assert tables(app)[0]["Note"][0] == "2 rows have seed 5."
    file = downloaded(app, "class")
    assert list(file["Result pooled"])[:4] == [1, 1, 0, 0]
    assert list(file["Result seed"])[:4] == [5, 6, 5, 7]
    said = text(app)
    assert f"2 results with 2,000 games in all: {sum(wins[:2]) / 20:.1f}% won" in said
    assert "The same seed, 5: Student 1 and Student 3." in said
    assert "Not pooled, for having the same games as another row: Student 3." in said
    assert "Not pooled, for having other dice or rules: Student 4." in said
    assert "the link that was handed out" in said
    assert list(charts(app)[0].data["name"]) == ["Student 1", "Student 2"]
    assert "1 result with 1,000 games in all" in text(press(app, "use_class_game"))
    assert query(app)["die1"] == "2,1,1,1,1,2"


@pytest.mark.parametrize("route", ["home", "compare"])
def test_a_link_gives_the_figure_that_its_page_shows(route):
    app = open_page(route, "games=100&seed=11&rules=crapless")
    result = linked_result(share_link(app))
    label = "Loaded win chance" if route == "compare" else "Simulated win chance"
    assert float(figure(app, label).rstrip("%")) == result.claim.rate * 100
    assert (result.rules, result.seed) == (Rules.named("crapless"), 11)


@pytest.mark.parametrize("seed", [0, 7, 10**19 - 1, 2**64 - 1])
def test_any_seed_is_kept(seed):
    result = linked_result(LINK.format(seed))
    assert (result.seed, result.claim.rate * 1000) == (seed, simulate(games=1000, seed=seed).wins)


def test_links_as_mail_passes_them_on_and_links_with_a_typed_result():
    assert linked_result(LINK.format(5).replace("&", "&amp;")) == linked_result(LINK.format(5))
    typed = linked_result("/check?v=1&seed=1&my_games=100&my_wins=47&my_blank=rate")
    assert (typed.claim.rate * 100, typed.seed) == (47, None)


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        (LINK.format("x"), "“seed” was not used. The seed must be .* “x”.$"),
        (LINK.format(1)[:-4], "six weights"),
        ("/?v=2&seed=1", "does not know.$"),
        ("https://example.org/form?id=7", "must hold a seed"),
        ("/bets?v=1&seed=1", "leads to “Bets”"),
        ("/check?v=1&seed=1", "holds no result"),
        ("absent", "must hold a seed"),
    ],
)
def test_a_bad_link_never_falls_back_on_a_default(link, reason):
    with pytest.raises(InputError, match=reason):
        linked_result(link)


def test_links_that_cost_too_much_are_refused():
    table = open_list(links(*map(LINK.format, range(100, 110))))
    with pytest.raises(InputError, match="these 10 links again would take too long"):
        recomputed(table, seconds=0)
    assert len(recomputed(table)[0]) == 10


def test_games_are_asked_for_and_never_assumed():
    app = pasted("Name;Rate\nStudent 1;49,26 %\nStudent 2;50,11 %")
    assert tables(app) == []
    assert wins_shown(enter(app, "class_games", "10000")) == [4926, 5011]
    assert tables(enter(app, "class_games", "many")) == []


def test_the_columns_can_be_chosen_and_outlast_a_mended_row():
    rows = "Student 1,100,49,51\nStudent 2,100,45,{}"
    app = unfold(pasted(rows.format(55)))
    assert "No column was recognised" in text(app)
    enter(enter(app, "class_column_2", "games"), "class_column_3", "wins")
    assert wins_shown(app) == [49, 45]
    enter(enter(app, "class_column_4", "wins"), "class_text", rows.format(56))
    assert wins_shown(app) == [51, 56]
    assert "Not used: column 3." in text(app)


def test_an_uploaded_workbook():
    app = enter(open_page("check", "whose=class"), "class_way", "upload")
    sheets = {name: [["Games", "Wins"], [100, wins]] for name, wins in (("A", 49), ("B", 55))}
    unfold(run(app.file_uploader[0].upload("class.xlsx", xlsx(**sheets))))
    assert (control(app, "class_sheet")["value"], wins_shown(app)) == ("A", [49])
    assert wins_shown(enter(app, "class_sheet", "B")) == [55]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (listing([4926] * 1001), "more than 1,000 rows"),
        ("Name,Games,Wins", "no rows"),
        ("Name,Games,Wins\nStudent 1,10,11", "No row can be pooled"),
    ],
    ids=["too many", "none", "all bad"],
)
def test_a_list_that_gives_nothing_says_why_and_is_kept(rows, words):
    app = pasted(rows)
    assert words in text(app)
    assert control(app, "class_text")["value"] == rows
