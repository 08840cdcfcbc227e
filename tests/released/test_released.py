"""Today's code against what earlier releases promised. README.md says what may be edited here."""

import doctest
import tomllib
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from craps_core import Dice, Rules
from craps_ui.link import parameters, read_link
from tests.ui.app import (
    controls,
    downloaded,
    go_to,
    open_page,
    press,
    query,
    reply,
    send,
    text,
    unfold,
)

RELEASES = sorted(Path(__file__).parent.glob("*.*.*/"))
PARAMETERS = {parameter.name: parameter for parameter in parameters.ALL}
# Files that another page offers now. Their names and columns are promised, not their place.
MOVED = {"craps-slips.csv": "check", "craps-systems.csv": "systems"}
# The settings of an evening on /bets. tests/ui/link/test_systems.py spells out what they become.
EVENING = {each.name for each in parameters.bets.EVENING}


def frozen(release, name):
    return tomllib.loads((release / name).read_text("utf-8"))


def links():
    for release in RELEASES:
        data = frozen(release, "links.toml")
        for link in data["link"]:
            link["others"] = data["defaults"] | link.get("others", {})
            yield pytest.param(link, id=f"{release.name} /{link['page']}?{link['query']}")


def downloads():
    """The files of all releases, by the place that offers them, so that each is opened once."""
    places = defaultdict(list)
    for release in RELEASES:
        for file in frozen(release, "downloads.toml")["file"]:
            page = MOVED.get(file["name"], file["page"])
            places[page, file["query"], file.get("pasted"), file.get("listed")].append(file)
    for place, files in places.items():
        yield pytest.param(place, files, id=files[0]["name"])


def assert_holds(link, promised):
    weights = ([Fraction(weight) for weight in die.split()] for die in promised["dice"])
    srr = promised["others"].get("srr", "none")
    dice = Dice(*weights, throws_per_seven=None if srr == "none" else Fraction(srr))
    settings = link.settings
    assert link.warnings == ()
    assert (settings.dice, settings.rules) == (dice, Rules(*promised["rules"]))
    assert (settings.games, settings.seed) == (promised["games"], int(promised["seed"]))
    for name, value in promised["others"].items():
        assert (name, PARAMETERS[name].write(link[PARAMETERS[name]])) == (name, value)


def assert_plays_the_evening(app, promised):
    link, cents = read_link(query(app)), lambda name: 100 * Fraction(promised[name])
    games, evenings = int(promised["rounds"]), int(promised["evenings"])
    assert f"{evenings:,} simulated evenings of {games:,} game" in text(app)
    odds = f" odds {promised['odds']}" * (promised["odds"] != "none")
    assert query(app)["s1"] == f"{promised['bet']} {promised['stake']}{odds}"
    p = parameters.strategies
    assert (link[p.BUY_IN], link[p.TABLE_MAX]) == (cents("bankroll"), cents("table_max"))
    gain = None if promised["goal"] == "none" else cents("goal") - cents("bankroll")
    assert link[p.WIN_GOAL] == gain
    assert ("flat", "martingale", "paroli")[link[p.SHOWN] - 1] == promised["system"]


def prices_only(promised):
    evening = EVENING | {each.name for each in parameters.TASK_PARTS["strategies"]}
    return {name: value for name, value in promised.items() if name not in evening}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_programs_get_the_same_answers(release):
    result = doctest.testfile(str(release / "api.txt"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("link", list(links()))
def test_links_open_the_same_settings(link):
    app = open_page(link["page"], link["query"])
    if link["seed"] == "random":
        link = link | {"seed": query(app)["seed"]}
        assert query(open_page(link["page"], link["query"]))["seed"] != link["seed"]
    assert_holds(read_link(dict(parse_qsl(link["query"])), own_seed=int(link["seed"])), link)
    assert not app.error
    if link["page"] == "bets" and EVENING & dict(parse_qsl(link["query"])).keys():
        assert_plays_the_evening(app, link["others"])
        link = link | {"others": prices_only(link["others"])}
        go_to(app, "bets")
    assert [figure for figure in link.get("shows", []) if figure not in text(app)] == []
    if link["query"]:  # Without one, Fair vs loaded starts from dice of its own.
        assert_holds(read_link(query(app)), link)
    if "games_after_reset" in link:
        assert read_link(query(press(app, "reset"))).settings.games == link["games_after_reset"]


@pytest.mark.parametrize(("place", "files"), list(downloads()))
def test_downloads_keep_their_names_and_columns(place, files):
    page, link, pasted, listed = place
    if page == "systems":
        page, link = "bets", f"{link}&evenings=100"
    app = open_page("rolls" if pasted else page, link)
    if pasted:
        send(app, ("roll_way", "paste"))
        go_to(send(app, ("roll_text", pasted)), page)
    elif page == "rolls":
        send(app, ("roll_way", "example"))
    if listed:
        send(app, ("class_text", listed))
    for name in {"class_confirm", "roll_confirm"} & {*controls(app)}:
        press(app, name)
    unfold(app)
    for file in files:
        columns = downloaded(app, file["name"].removeprefix("craps-").removesuffix(".csv")).columns
        promised = [*file["columns"], "Settings", "Version", "Link"]
        assert reply(app)[0] == file["name"]
        assert [column for column in promised if column not in columns] == [], file["name"]
