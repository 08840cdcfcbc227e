"""An evening that was stored as a link to /bets."""

import pytest

from craps_core.betting.strategies.length import evening_length
from craps_core.betting.strategies.simulation import most_evenings
from craps_ui.link import read_query
from craps_ui.link.systems import moved, plays_the_systems
from craps_ui.views.strategies.lineup import lineup
from craps_ui.views.strategies.results import check_work
from tests.ui.app import charts, control, downloaded, enter, open_page, press, query, text

EVENING = (
    "bankroll=150.5&stake=5&table_max=30&goal=250&bet=dont-pass&odds=2x&system=paroli&rounds=37"
    "&evenings=250&commission=up-front&die1=2,1,1,1,1,2&seed=9"
)


def opened(settings):
    route, link = moved("bets", read_query(settings))
    assert (route, plays_the_systems(link)) == ("strategies", True)
    return link


def test_every_setting_of_the_evening_moves():
    steps = " then ".join(["dont-pass {}"] * 3).format
    assert opened(EVENING).query == {
        **read_query("commission=up-front&die1=2,1,1,1,1,2&seed=9").query,
        "s1": "dont-pass 5 odds 2x",
        "s2": f"{steps(5, 10, 20)} then dont-pass 30 odds 2x win restart loss next",
        "s3": f"{steps(5, 10, 20)} odds 2x end restart",
        **{"buy_in": "150.5", "win_goal": "99.5", "s_table_max": "30", "clock": "games"},
        **{"s_games": "37", "s_evenings": "250", "s_shown": "3"},
    }


@pytest.mark.parametrize(
    ("route", "settings"), [("bets", "explain=yes"), ("strategies", EVENING), ("home", EVENING)]
)
def test_other_links_stay_where_they_are(route, settings):
    link = read_query(settings)
    assert moved(route, link) == (route, link)


@pytest.mark.parametrize(
    "settings",
    [
        "stake=0.01&table_max=1000000&bet=dont-pass&odds=3-4-5x",
        "stake=1000000&table_max=1000000&bankroll=1000000&goal=none",
        "stake=20&table_max=15",
        "stake=10&table_max=80",
    ],
)
def test_the_extremes_fit_a_link_and_end_at_the_table_maximum(settings):
    link = read_query(settings)
    written = opened(settings).query
    again = read_query("&".join(f"{name}={value}" for name, value in written.items()))
    assert (again.warnings, plays_the_systems(again)) == ((), True)
    stakes = [word for word in written["s2"].split() if word.replace(".", "").isdigit()]
    assert stakes.index(link.query["table_max"]) == len(stakes) - 1


@pytest.mark.parametrize(
    ("settings", "said", "changed"),
    [
        ("bankroll=400", "goal of $400 is not above the bankroll", {"win_goal": "none"}),
        ("bet=dont-pass&rules=crapless", "rules are now the casino's", {"rules": "casino"}),
        ("rounds=5&s4=fire", "For the link's other strategies", {"s4": None}),
    ],
)
def test_what_cannot_move_as_it_is_gets_a_word(settings, said, changed):
    link = opened(settings)
    assert said in str(link.warnings[0])
    assert said not in str(opened(EVENING).warnings[0])
    assert {name: link.query.get(name) for name in changed} == changed


def test_the_page_opens_on_the_evening_and_says_which_rule_differs():
    app = open_page("bets", EVENING)
    assert control(app, "receipt")["address"].startswith("strategies?")
    assert "no longer cut to the money in hand" in app.warning[0].value
    assert "250 simulated evenings of 37 games, starting with $150.50" in text(app)
    assert "The only bet here is Don't pass + 2x odds, whose house edge is −" in text(app)
    assert "money of Paroli" in charts(app)[1].spec["title"]["text"]
    assert "Strategy 2 wins" in text(enter(press(app, "s2_edit"), "s2_1_2_1_amount", "11"))


def test_a_task_moves_too():
    link = opened("task=this&bankroll=90&rounds=7")
    assert "strategies" in link.query["task"]
    assert [name for name in link.query if name.startswith("was_")] == []
    changed = opened("task=bankroll%3D90%26rounds%3D7&bankroll=95&rounds=7").query
    assert (changed["buy_in"], changed["was_buy_in"]) == ("95", "90")


def test_bets_leads_to_the_systems_and_their_file():
    app = press(open_page("bets"), "go_systems").switch_page("pages/strategies.py")
    assert (query(app)["buy_in"], query(app)["s_table_max"], app.warning.len) == ("200", "500", 0)
    app = enter(app, "s_evenings", "100")
    file, shown = (downloaded(app, name).set_index("Figure") for name in ("systems", "strategies"))
    assert file["Martingale"]["Ends ahead"] == shown["Capped Martingale"]["Ends ahead"]
    final = file["Exact, flat"]["Mean final bankroll"]
    assert final == pytest.approx(200 - shown["Flat exact"]["Mean loss"])


def test_the_longest_stored_evening_is_not_refused():
    link = opened("rounds=1000&evenings=10000&rules=crapless")
    playing = [each for each in lineup(link) if each.lines]
    check_work(playing, link)
    length = evening_length(link.settings.dice, link.settings.rules, games=1000)
    assert min(most_evenings(e.strategy, length, link.settings.rules) for e in playing) >= 10_000
