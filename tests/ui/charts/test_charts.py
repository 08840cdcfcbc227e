"""What every chart on the five main pages draws, against the core and the published values."""

from fractions import Fraction as F
from functools import cache

import numpy as np
import pytest

from craps_core import Dice, simulate, solve
from craps_core.estimates import proportion
from craps_core.inference.accuracy import repeat
from craps_ui.charts.base import BLUE, ORANGE, PINK, TEAL
from tests.core.reference import CASINO, FLATS
from tests.ui.app import charts, open_page, unfold

approx = pytest.approx
WIN = 244 / 495
GAMES = 2000
RUN = simulate(games=GAMES)
WAYS = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]) / 36
FLAT_WAYS = np.convolve([2, 1, 1, 1, 1, 2], [2, 1, 1, 1, 1, 2]) / 64


@cache
def page_charts(route, settings):
    return charts(unfold(open_page(route, f"games={GAMES}&{settings}")))


def chart(route, title, settings=""):
    (found,) = (
        each for each in page_charts(route, settings) if title in each.spec["title"]["text"]
    )
    return found.data, found.spec


def layers(spec, inherited=None):
    encoding = {**(inherited or {}), **spec.get("encoding", {})}
    filters = [step["filter"] for step in spec.get("transform", ()) if "filter" in step]
    encoding["filters"] = [*encoding.get("filters", ()), *filters]
    if "mark" in spec:
        return [(spec["mark"]["type"], encoding)]
    return [each for part in spec["layer"] for each in layers(part, encoding)]


def plotted(spec):
    """Each layer's mark, the field that sets its height, and the field that colours it."""
    return [
        (mark, *(encoding.get(channel, {}).get("field") for channel in ("y", "y2", "color")))
        for mark, encoding in layers(spec)
    ]


def colours(spec):
    scale = next(e["color"]["scale"] for _, e in layers(spec) if "scale" in e.get("color", {}))
    return dict(zip(scale["domain"], scale["range"], strict=True))


def test_the_estimate_settling():
    data, spec = chart("home", "as games add up")
    assert {("area", "low", "high", "band"), ("line", "exact", None, "band")} < set(plotted(spec))
    labels = data[data["part"] == "label"]
    assert dict(zip(labels["line"], labels["colour"], strict=True)) == {
        "This run": BLUE,
        "Exact": ORANGE,
    }
    assert list(labels["share"]) == [RUN.win.value, WIN]
    data = data[data["part"] == "live"].rename(columns={"share": "simulated"})
    last = data.iloc[-1]
    assert (last["games"], last["wins"], last["simulated"]) == (GAMES, RUN.wins, RUN.win.value)
    assert data.set_index("games")["simulated"][100] == simulate(games=100).win.value
    assert list(data["exact"]) == approx([WIN] * len(data))
    half = 1.96 * (WIN * (1 - WIN) / data["games"]) ** 0.5 + 0.5 / data["games"]
    band = np.clip([WIN - half, WIN + half], 0, 1)
    assert np.allclose([data["low"], data["high"]], band, atol=1e-4)


def test_both_dice_settle_in_the_main_chart_of_compare():
    data = page_charts("compare", "")[0].data
    ends = data[data["part"] == "live"].groupby("line").last()
    assert list(ends["share"]) == [run.win.value for run in PAIR.values()]
    assert list(ends["exact"]) == approx([WIN, 2269 / 5168])


def test_the_axes_hold_still_while_a_weight_moves():
    for route in ("home", "lengths"):
        firsts = [
            charts(open_page(route, f"die1=1,1,1,1,{w},1"))[0].data.iloc[0] for w in (0.5, 1, 3)
        ]
        assert len({(first["bottom"], first["top"]) for first in firsts}) == 1


def test_the_totals():
    data, spec = chart("home", "each total")
    assert plotted(spec) == [
        ("bar", "value", None, "Simulated"),
        ("rule", "low", "high", None),
        ("point", "exact", None, "Exact"),
    ]
    counts = map(sum, RUN.by_first_throw.values())
    seen = [proportion(count, GAMES) for count in counts]
    assert list(data["label"]) == list(map(str, range(2, 13)))
    assert data[["value", "low", "high"]].values.tolist() == [
        [e.value, e.low, e.high] for e in seen
    ]
    assert list(data["exact"]) == approx(WAYS)


PAIR = {"Fair": RUN, "Loaded": simulate(FLATS, games=GAMES)}


def paired(title, dice):
    data, spec = chart("compare", title)
    assert plotted(spec) == [("bar", "simulated", None, "dice"), ("point", "exact", None, None)]
    return data[data["dice"] == dice].set_index("label")


@pytest.mark.parametrize(("dice", "ways"), [("Fair", WAYS), ("Loaded", FLAT_WAYS)])
def test_both_dices_totals(dice, ways):
    data = paired("each total", dice)
    assert list(data["exact"]) == approx(ways)
    assert list(data["simulated"]) == [sum(r) / GAMES for r in PAIR[dice].by_first_throw.values()]


@pytest.mark.parametrize(("dice", "ten_or_more"), [("Fair", 0.048159), ("Loaded", 0.039640)])
def test_both_dices_lengths(dice, ten_or_more):
    data, long = paired("How long games", dice), ["10", "11", "12+"]
    assert data["exact"][long].sum() == approx(ten_or_more, abs=1e-6)
    assert data["simulated"][long].sum() == approx(PAIR[dice].at_least(10).value)
    assert data["simulated"]["1"] == sum(PAIR[dice].lengths[0]) / GAMES


def test_the_weight_curve():
    data, _ = chart("compare", "weight of faces 3 and 4", "faces=3,4")
    assert list(data.query("part == 'curve'").set_index("at")["value"][[1, 2]]) == approx(
        [WIN, 7581 / 14960]
    )


def bars_and_frame(settings=""):
    data, spec = chart("lengths", "games of each length", settings)
    return data[data["part"] == "bar"].set_index("label"), data.iloc[0], spec


def test_the_histogram_of_lengths():
    bars, frame, spec = bars_and_frame()
    stack = {("rect", "won_now", "ground", "Won"), ("rect", "all_now", "won_now", "Lost")}
    assert stack < set(plotted(spec))
    assert colours(spec) == {"Won": TEAL, "Lost": PINK, "Exact": ORANGE}
    assert list(bars["exact"][:3]) == approx([0.333333, 0.188271, 0.134774], abs=2e-6)
    assert (bars[["won", "lost"]] * GAMES).round().values.tolist() == RUN.length_counts(25).tolist()
    long = bars[bars["bar"] >= frame["first_long"]]
    assert (long.index[0], long.index[-1]) == ("10", "25+")
    assert long["exact"].sum() == approx(0.048159, abs=1e-6)
    assert frame["heading"] == "10+ throws, exact: 4.82%"


def test_far_thresholds_share_one_specification_since_each_new_one_holds_up_the_server():
    first, second = (charts(open_page("lengths", f"tail={tail}"))[0].spec for tail in (55, 60))
    assert first == second


def test_loaded_dice_stand_beside_the_fair_outline_and_the_fair_tail():
    bars, frame, _ = bars_and_frame("die1=2,1,1,1,1,2")
    assert list(bars["fair"][:3]) == approx([0.333333, 0.188271, 0.134774], abs=2e-6)
    assert [*frame[["heading", "fair_heading"]]] == ["10+ throws, exact: 3.96%", "Fair dice: 4.82%"]


@pytest.mark.parametrize("tail", [1, 2, 21, 45])
def test_the_tail_starts_a_bar_and_can_be_seen(tail):
    bars, frame, _ = bars_and_frame(f"tail={tail}")
    long = bars[bars["bar"] >= frame["first_long"]]
    assert long.index[0].rstrip("+") == str(tail)
    assert long["exact"].sum() == approx(float(solve().at_least(tail)))
    assert 0.25 < long["exact"].max() / (frame["close_top"] or frame["top"]) <= 1


def test_the_histogram_on_a_log_scale():
    bars, frame, spec = bars_and_frame("scale=log&tail=21")
    assert ("rect", "all_now", "ground", "Simulated") in plotted(spec)
    scales = {e["y"]["scale"]["type"] for _, e in layers(spec) if "scale" in e.get("y", {})}
    assert scales == {"log"}
    assert frame["bottom"] < bars["exact"].min()


def test_the_tail_curve():
    data, spec = chart("lengths", "this many throws or more")
    assert plotted(spec) == [
        ("line", "exact", None, "Exact"),
        ("circle", "simulated", None, "Simulated"),
    ]
    data = data.set_index("throws")
    assert list(data["exact"][[1, 10, 21]]) == approx([1, 0.048159, 0.001436], abs=1e-6)
    assert list(data["simulated"]) == approx([RUN.at_least(n).value for n in data.index])


def test_the_share_won_at_each_length():
    data = chart("lengths", "share won")[0].set_index("label")
    known = [2 / 3, 0.409836, 0.408397, 0.397923]
    assert list(data["exact"][["1", "2", "3", "10"]]) == approx(known, abs=1e-6)
    assert list(data["value"][:5]) == [won / (won + lost) for won, lost in RUN.lengths[:5]]


def test_the_hand():
    data, spec = chart("lengths", "shooter's hand")
    assert plotted(spec)[0] == ("point", "exact", None, None)
    assert (data["label"][0], data["exact"][0]) == ("2", approx(2 / 3 * 1 / 6))
    assert data["label"][data["highlighted"]].iloc[0] == "20"
    assert data["exact"][data["highlighted"]].sum() == approx(0.0729, abs=5e-5)


@pytest.mark.parametrize(("settings", "scale"), [("", WIN), ("error_kind=absolute&repeats=50", 1)])
def test_the_error_against_games(settings, scale):
    data, spec = chart("accuracy", "typical error", settings)
    assert plotted(spec) == [
        ("line", "exact", None, "Exact"),
        ("circle", "measured", None, "Simulated"),
    ]
    assert list(data["exact"]) == approx(list((WIN * (1 - WIN) / data["games"]) ** 0.5 / scale))
    assert 0.001 < abs(data["measured"] / data["exact"] - 1).max() < 0.3


def test_the_ranges_of_the_first_repeats():
    data, spec = chart("accuracy", "range of each run", "measure=tail&confidence=80")
    assert plotted(spec)[0] == ("rule", "low", "high", "verdict")
    assert colours(spec) == {"Holds the exact value": BLUE, "Misses it": PINK}
    known = [
        proportion(hits, GAMES, 0.8) for hits in repeat(Dice(), CASINO, GAMES, 1, 100, 10).hits
    ]
    assert data[["low", "high"]].values.tolist() == [[each.low, each.high] for each in known]
    assert list(data["verdict"] == "Misses it") == [not e.covers(F("0.048159")) for e in known]
    assert data["exact"][0] == approx(0.048159, abs=1e-6)


SHARES = (
    "label=Total of the two dice, value=Simulated, low=Likely from, high=Likely to, exact=Exact"
)


@pytest.mark.parametrize(
    ("route", "title", "across", "y_title", "tooltip"),
    [
        ("home", "each total", ["label"] * 3, "Share of first throws", SHARES),
        (
            "compare",
            "How long games",
            ["label"] * 2,
            "Share of games",
            "dice=Dice, label=Throws in a game, simulated=Simulated, exact=Exact",
        ),
        (
            "lengths",
            "this many throws",
            ["throws"] * 2,
            "Games this long or longer",
            "throws=Throws or more, simulated=Simulated, exact=Exact",
        ),
        (
            "lengths",
            "shooter's hand",
            ["label", "label if datum.highlighted"],
            "Exact share of hands",
            "label=Throws, exact=Exact",
        ),
        (
            "accuracy",
            "typical error",
            ["games"] * 2,
            "Typical relative error (log)",
            "games=Games, measured=Measured error, exact=Expected error",
        ),
        (
            "accuracy",
            "range of each run",
            ["run", "run if (datum.verdict === 'Misses it')", ""],
            "Likely range",
            "run=Run, low=From, high=To, verdict=Range",
        ),
    ],
)
def test_what_runs_across_and_what_each_field_is_called(route, title, across, y_title, tooltip):
    found = [encoding for _, encoding in layers(chart(route, title)[1])]
    assert [" if ".join([e.get("x", {}).get("field", ""), *e["filters"]]) for e in found] == across
    assert found[0]["y"]["title"] == y_title
    tips = next(encoding["tooltip"] for encoding in found if "tooltip" in encoding)
    assert ", ".join(f"{tip['field']}={tip['title']}" for tip in tips) == tooltip
