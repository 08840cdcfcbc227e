"""A printout is read rightly, or else is not sure."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_core import InputError
from craps_core.inference.printed import Meaning
from craps_core.inference.printout import read_printout

COUNTS = [
    "Won 2468 out of 5000",
    "2468/5000",
    "2,468 of 5,000",
    "2468 wins in 5000 games",
    "Played 5000 games, won 2468",
    "Played 5000 games in 12 seconds and won 2468",
    "Played 5000 games with a total of 2468 wins",
    "Wins 2468 Losses 2532",
    "2468 wins 2532 losses",
    "Lost 2532 of 5000 games",
    "Won 2,468 of 5,000 games (49.36%).",
    "Out of 5000 games, 2468 were won.",
    "Win rate: 2468 out of 5000",
    "The player won 2468 of the 5000 games",
    "wins=2468,games=5000,seed=7",
    "numWins=2468 numGames=5000",
    "Count of games: 5000 Count of winning games: 2468",
    "The house won 2532 of 5000 games",
    "2532 of 5000 games were won by the house",
    "The house lost 2468 and won 2532",
    "House wins: 2532 Player wins: 2468",
    "Games: 5000 Wins: 2468 (49.36%) Losses: 2532 (50.64%)",
    "Games 5000 Wins 2468 49.36% Losses 2532 50.64%",
    "Games: 5000, Wins: 2468, Losses: 2532, Win percentage: 49.36%, Loss percentage: 50.64%",
    "2468 von 5000 Spielen gewonnen",
]


@pytest.mark.parametrize("text", COUNTS)
def test_games_and_wins(text):
    games, wins, rate, _, confirm = read_printout(text)
    assert (games, wins, rate, confirm) == (5000, 2468, None, None)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("Count of winning games: 2457", (None, 2457, None)),
        ("After 1000 games the win rate is 0.47", (1000, None, "0.47")),
        ("49,3 %", (None, None, "49,3%")),
        ("Win percentage: 49", (None, None, "49%")),
        ("Win rate: 0", (None, None, "0")),
        ("After 10000 games, P(win) is 0.4545.", (10_000, None, "0.4545")),
        ("Win rate: 0.4545, relative error: 0.0779", (None, None, "0.4545")),
        ("a win rate of 47 percent over 1 million games", (10**6, None, "47%")),
        ("The house won 53.0% of 1000 games", (1000, None, "47.0%")),
        ("Probability of losing: 0.530", (None, None, "0.470")),
    ],
)
def test_other_sure_readings(text, reading):
    assert (read_printout(text)[:3], read_printout(text).confirm) == (reading, None)


@pytest.mark.parametrize(
    ("text", "reading", "doubt"),
    [
        ("Won $47 in 100 games", (100, 47, None), "“$” was not understood."),
        ("Did not win 47 of 100", (100, 47, None), "“not” was not understood."),
        ("2468 wins, 2532 losses, 0 ties", (5000, 2468, None), "“ties” was not understood and"),
        ("Won 47 of 100 rolls", (None, 47, None), "“100” was not used."),
        ("5000 2468", (5000, 2468, None), "Nothing says what “5000” counts"),
        ("Games: 100 House: 53", (100, 47, None), "Nothing says what “53” counts."),
        ("Won 49, and won 51", (None, 49, None), "“49” and “51” could each be the wins"),
        ("Won 49.5 of 100", (100, None, "49.5%"), "neither a whole number nor marked as a rate"),
        ("Wins per loss: 0.97", (None, None, "0.97"), "speak of both sides"),
        ("Mean win rate: 0.49", (None, None, "0.49"), "not plainly called the win rate"),
        ("Won 47 of 100 (53%)", (100, 47, None), "“53%” is not 47 out of 100."),
        ("Won 47%, lost 47%", (None, None, "47%"), "do not add up to 100%"),
        ("Game 1: won. Game 2: lost", (3, 1, None), "before and after “1” disagree"),
        ("Won 47 of 100 games (the house)", (100, 47, None), "belong to no number"),
    ],
)
def test_a_proposal_says_what_was_not_understood(text, reading, doubt):
    found = read_printout(text)
    assert (found[:3], doubt in found.confirm) == (reading, True)


def test_a_rate_that_does_not_check_is_proposed_to_whoever_gives_a_rate():
    found = read_printout("Won 2468 of 5000, rate 0.9747", Meaning.WIN_RATE)
    assert (found[:3], bool(found.confirm)) == ((5000, None, "0.9747"), True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Games: 100, wins: 30, losses: 22", "30 wins and 22 lost make 52 games, not 100"),
        ("Lost 101 of 100", r"more losses \(101\) than games"),
        ("2.468 of 5.000", "“5.000”"),
        ("Seed: 7", "no games, wins or win rate"),
        ("Won 1 " * 51, "over 300 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_printout(text)


def reading_or_none(text):
    try:
        return read_printout(text)
    except InputError:
        return None


@given(st.sampled_from(COUNTS), st.sampled_from(["blue", "never", "€", ", 31,"]), st.data())
def test_nothing_can_be_added_unseen(text, stranger, data):
    words = text.split()
    words.insert(data.draw(st.integers(0, len(words))), stranger)
    found = reading_or_none(" ".join(words))
    assert found is None or found.confirm


PIECES = "won lost house games rate of / % , : - 0 7 100 0.5 49,3 1e3 1e99 2.468 ½ ² million ٣"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=12))
def test_any_text_is_read_or_refused(pieces):
    found = reading_or_none("".join(pieces))
    assert found is None or found.account
