"""The link form of a strategy, and the sentences that describe its lines."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_core import InputError, Line, Strategy
from craps_core.betting.catalogue import EVERY_BET
from craps_core.betting.strategies import PRESETS
from craps_ui.link import read_query
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.strategy_form import (
    OPTIONS,
    LineDraft,
    Stake,
    Unread,
    draft_of,
    read_line,
    read_strategy,
    write_strategy,
)
from craps_ui.views.strategies import words

# Users store links: this one must mean the same in every later release.
STORED = (
    "s1=dont-come+7.5+odds+3-4-5x+most+3,field+5+hop-1-2+1+when+come-out"
    "&s2=place-6+30+buy-4+20+then+place-6+12+when+point+skip+point+win+stay+loss+next+end+down"
    "&s3=none&s4=regress&unit=25&pace=80&clock=hours&shooters=7&hours=3&buy_in=none"
    "&win_goal=99.5&s_evenings=300&s_shown=2&s_follow=17"
)
SEEDED = settings(derandomize=True, max_examples=100, deadline=None)


def lines(strategy):
    return [draft.line() for draft in strategy.values()]


def test_a_stored_link_keeps_its_meaning_and_its_spelling():
    link = read_query(STORED)
    assert lines(link[p.S1]) == [
        Line({"dont-come": 7.5}, odds="3-4-5x", most=3),
        Line({"field": 5, "hop-1-2": 1}, when="come-out"),
    ]
    moves = {"on_win": "stay", "on_loss": "next", "at_end": "down"}
    steps = {"place-6": 30, "buy-4": 20}, {"place-6": 12}
    assert lines(link[p.S2]) == [Line(*steps, when="point", skip_point=True, **moves)]
    assert (link[p.S3], link[p.S4], link[p.BUY_IN], link[p.WIN_GOAL]) == ({}, "regress", None, 9950)
    assert urlencode(link.query, safe=",").endswith(STORED)


def test_the_defaults_of_a_stored_link():
    spelled_out = read_query(
        "s1=pass&s2=three-point-molly&s3=iron-cross&s4=none&unit=10&pace=100&clock=shooters"
        "&shooters=10&hours=2&buy_in=300&win_goal=200&s_evenings=2000&s_shown=1&s_follow=1"
    )
    assert (spelled_out.query, spelled_out.warnings) == (read_query("").query, ())
    assert read_line("field 5").line() == Line({"field": 5})


def test_every_preset_is_what_the_manual_spells_out():
    manual = (Path(__file__).parents[3] / "docs/bets.md").read_text("utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \| `([^`]+)` \|$", manual, re.MULTILINE)
    spelled = {name: Strategy(lines(read_strategy(text))) for name, text in rows}
    assert spelled == {name: Strategy.named(name) for name in PRESETS}


def numbered(items, most):
    return st.lists(items, min_size=1, max_size=most).map(lambda some: dict(enumerate(some, 1)))


STAKES = st.builds(Stake, st.sampled_from(list(EVERY_BET)), st.integers(1, 1_000_000_00))
CHANGED = {
    word: st.sampled_from([value for value in option.values if value != option.default])
    for word, option in OPTIONS.items()
}
DRAFTS = st.builds(
    LineDraft, numbered(numbered(STAKES, 3), 3), st.fixed_dictionaries({}, optional=CHANGED)
)
WORDS = st.sampled_from([*OPTIONS, "pass", "place-6", "then", "none", "point", "2x", "1e2", ","])


@SEEDED
@given(st.one_of(numbered(DRAFTS, 4), st.sampled_from(list(PRESETS))))
def test_any_strategy_comes_back_from_an_address(strategy):
    address = urlencode(read_query("").changed({p.S4: strategy}).query, safe=",")
    assert read_query(address)[p.S4] == strategy
    assert "%" not in address


@SEEDED
@given(st.one_of(st.text(max_size=40), st.lists(WORDS, max_size=12).map(" ".join)))
def test_any_text_is_kept_as_it_was_understood(text):
    strategy = read_strategy(text)
    assert read_strategy(write_strategy(strategy)) == strategy


@pytest.mark.parametrize("name", PRESETS)
def test_a_line_comes_back_from_its_draft(name):
    for line in Strategy.named(name, 7.77).lines:
        assert draft_of(line).line() == line


def test_case_spaces_order_and_double_encoding_do_not_matter():
    assert write_strategy(read_strategy(" ODDS+2x  Pass+$10 most 1, ")) == "pass 10 odds 2x"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("fild 5", "“fild” is neither a bet nor an option"),
        ("field", "The stake on Field must be"),
        ("field 0.001", "in whole cents"),
        ("pass 10 odds", "The word after “odds” must be one of none, 1x"),
        ("pass 10 odds 1x odds 2x", "“odds” is given twice"),
        ("pass 10 then", "Every step needs a bet"),
    ],
)
def test_a_broken_line_is_kept_beside_the_good_one(text, problem):
    broken, good = read_strategy(f"{text},come 5").values()
    assert isinstance(broken, Unread)
    assert (broken.text, problem in broken.problem) == (text, True)
    assert good.line() == Line({"come": 5})


@pytest.mark.parametrize(
    ("text", "limit"), [("field 1," * 9, "8 lines"), ("field 1e6 " * 140, "1,500 characters")]
)
def test_a_strategy_past_the_limits_is_refused(text, limit):
    with pytest.raises(InputError, match=limit):
        read_strategy(text)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("come 10 odds 2x most 2", "$10 on Come, with 2x odds, until 2 are on numbers."),
        ("dont-pass 2.5 odds 1x", "$2.50 on Don't pass, laying odds to win 1x."),
        ("field 5 when come-out", "$5 on Field, only on the come-out."),
        (
            "place-5 10 place-6 12 place-8 12 when point skip point",
            "$10 on Place 5, $12 each on Place 6 and Place 8, only while a point is on, "
            "with no place or buy bet on the point.",
        ),
        (
            "field 5 end down",
            "$5 on Field. After a win it comes down until the next shooter.",
        ),
        ("field 5 win stay end down", "$5 on Field."),
        (
            "pass 10 then pass 20 win restart loss next end restart",
            "Pass in steps of $10 and $20. A win goes back to the first step, and a loss moves on "
            "a step. After the last step it starts over.",
        ),
        (
            "big-6 3 big-8 3 then big-8 1 big-6 1 loss stay",
            "Big 6 and Big 8 in steps of $3 and $1 each. A win moves on a step, and a loss changes "
            "nothing. The last step repeats.",
        ),
        (
            "field 5 then horn 4 win stay",
            "Step 1: $5 on Field; Step 2: $4 on Horn. Neither a win nor a loss moves on, so only "
            "the first step is played.",
        ),
    ],
)
def test_a_line_in_words(text, sentence):
    assert words.line_in_words(read_line(text).line()) == sentence


@pytest.mark.parametrize(
    ("loss", "said"),
    [
        (4.1891, "loses $4.19"),
        (-4.7983, "wins $4.80"),
        (0.04189, "loses $0.0419"),
        (0.05, "loses $0.05"),
        (-1e-9, "wins under $0.0001"),
        (0, "breaks even"),
    ],
)
def test_a_cost_in_words(loss, said):
    assert words.cost_in_words(loss) == said
