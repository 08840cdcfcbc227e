from fractions import Fraction as F
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_core import Dice, Rules
from craps_ui.link import Settings, read_link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter

# Links are stored by users: this one must open with these values in every later release.
VERSION_1 = (
    "v=1&games=12345&seed=7&rules=custom&first_wins=7&first_loses=none&point_loses=7,11"
    "&die1=2,1,0.5,1/3,1,2&die2=1,1,1,1,1,1&tail=12&faces=2,5&scale=log&hand=154&measure=tail"
    "&error_kind=absolute&error=0.25&confidence=99.5&power=90&repeats=77&given=rate&my_games=500"
    "&my_wins=250&my_rate=0.50&bankroll=99.5&stake=0.25&table_max=40&goal=none&bet=dont-pass"
    "&odds=3-4-5x&system=paroli&rounds=33&evenings=444"
)


def read(query):
    return read_link(dict(parse_qsl(query, keep_blank_values=True)))


def test_version_1_reads_and_writes_back_whole():
    link = read(VERSION_1)
    dice = Dice([2, 1, F(1, 2), F(1, 3), 1, 2], [1] * 6)
    assert link.settings == Settings(dice, Rules({7}, set(), {7, 11}), 12345, 7)
    assert (link[p.accuracy.ERROR], link[p.bets.BANKROLL], link[p.bets.GOAL]) == (
        F(1, 400),
        99_50,
        None,
    )
    assert link.query == dict(parse_qsl(VERSION_1))
    assert len(link.values) == len(parse_qsl(VERSION_1)) - 1


def test_the_defaults_of_version_1():
    assert read("").settings == Settings(Dice(), Rules.named("casino"), 100_000, 1)
    assert read("die1=2,1,1,1,1,2").settings.dice == Dice([2, 1, 1, 1, 1, 2])
    spelled_out = read(
        "tail=10&faces=1,6&scale=linear&hand=20&measure=win&error_kind=relative&error=1"
        "&confidence=95&power=80&repeats=1000&given=wins&my_games=10000&my_wins=4950"
        "&my_rate=0.4950&bankroll=200&stake=10&table_max=500&goal=400&bet=pass&odds=none"
        "&system=flat&rounds=100&evenings=2000&first_wins=7,11&first_loses=2,3,12&point_loses=7"
    )
    assert [spelled_out[each] for each in p.ALL] == [each.default for each in p.ALL]
    assert not spelled_out.warnings


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("games=1e999999999", "games"),
        ("die1=0,0,0,0,0,0", "die1"),
        ("die2=nan,1,1,1,1,1", "die2"),
        ("rules=vegas", "rules"),
        ("rules=custom&first_wins=2", "first_loses"),
        ("tail=1001", "tail"),
        ("v=2", "v="),
        ("srr=0.5", "srr"),
        ("predict=yes", "predict"),
    ],
)
def test_a_bad_value_warns_and_spares_the_rest(query, named):
    link = read(f"seed=5&{query}")
    (warning,) = link.warnings
    assert named in str(warning)
    assert link.settings == Settings(Dice(), Rules.named("casino"), 100_000, 5)


@pytest.mark.parametrize("ampersand", ["&amp;", "&amp;amp;"])
def test_a_link_from_a_mail_or_a_course_page(ampersand):
    assert read(VERSION_1.replace("&", ampersand)) == read(VERSION_1)


def test_contradictory_first_throws_spare_the_point_rule():
    link = read("rules=custom&first_wins=2&point_loses=7,11")
    assert link.settings.rules == Rules({7, 11}, {2, 3, 12}, {7, 11})


def test_dice_control_lies_on_any_weights_that_can_throw_a_seven():
    assert read("die1=2,1,1,1,1,2&srr=6.5").settings.dice == Dice(
        [2, 1, 1, 1, 1, 2], throws_per_seven=6.5
    )
    link = read("die1=1,1,1,0,0,0&srr=7")
    assert link.settings.dice == Dice([1, 1, 1, 0, 0, 0])
    assert "cannot throw a 7" in link.warnings[0].problem


@pytest.mark.parametrize(
    "text",
    ["25%,15%,15%,15%,15%,15%,", "25 % 15 % 15 % 15% 15% 15%", "0,25;0,15;15%;,15;3/20;.15;"],
)
def test_weights_as_people_type_them(text):
    assert p.DIE1.read(text) == (F(1, 4), *[F(3, 20)] * 5)


ANY_TEXT = st.one_of(
    st.text(),
    st.text("0123456789.,e-/% ", max_size=14),
    st.decimals(0, 100, places=2).map(str),
    st.lists(st.integers(0, 12).map(str), max_size=6).map(",".join),
)


@given(st.fixed_dictionaries({each.name: ANY_TEXT for each in p.ALL}))
def test_any_query_gives_a_link_that_reads_back_the_same(query):
    link = read_link(query)
    again = read_link(link.query)
    assert not again.warnings
    assert [again[each] for each in p.ALL] == [link[each] for each in p.ALL]


def test_a_second_parameter_of_one_name_is_refused():
    with pytest.raises(ValueError, match="Two parameters are called games"):
        Parameter("games", 1, int)
    assert p.BY_NAME["games"] is p.GAMES
