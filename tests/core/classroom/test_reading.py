"""Rows that give no result, lists that could mislead, and the user's corrections."""

import json
from fractions import Fraction as F

import pytest

from craps_core import Dice, InputError, Rules, solve
from craps_core.classroom.columns import Role
from craps_core.classroom.pooling import check_class, pool
from craps_core.classroom.reader import open_list
from tests.core.classroom.lists import CLASS, SAMPLES, counts, read, reading, written


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Student 4,100,101", "more wins (101) than games (100)"),
        ("Student 4,100,absent", "“absent”"),
        ("Student 4,0,0", "number of games must be"),
        ("Student 4,,49", "number of games is missing"),
        ("Student 4", "no wins, win rate or link"),
        ("Student 4,100,49.5", "“49.5”"),
        ("Student 4,100.000,49.000", "“100.000”"),
        ("Average,13333,6604", "sums up the others"),
        ("Class total,40000,19811", "sums up the others"),
    ],
)
@pytest.mark.parametrize("header", ["Name,Games,Wins", ""])
def test_a_bad_row_is_named_and_the_rest_kept(header, row, reason):
    results, (bad,) = read(written(header, "{name},{games},{wins}") + "\n" + row)
    assert counts(results) == CLASS
    assert (bad.row, bad.name) == (5 if header else 4, row.split(",")[0])
    assert reason in bad.reason


@pytest.mark.parametrize("header", ["Name,Games,Wins\n", ""])
@pytest.mark.parametrize("row", ["Student 0,absent,absent", "Student 0,100,", "Student 0,many,9"])
def test_a_bad_first_row_is_not_taken_for_a_header(header, row):
    results, bad = read(header + row + "\n" + written("", "{name},{games},{wins}"))
    assert (counts(results), [each.name for each in bad]) == (CLASS, ["Student 0"])


def test_full_width_digits():
    assert counts(read("Games,Wins\n\uff11\uff10,\uff14")[0]) == [("", 10, 4)]


def test_a_rate_that_no_wins_give_is_a_bad_row():
    _, (bad,) = read("Name,Games,Rate\nStudent 1,10,0.5\nStudent 2,10,0.4929")
    assert bad.reason.startswith("No whole number of wins in 10 games")


def test_games_from_elsewhere():
    data = "Name,Rate\nStudent 1,49.26%\nStudent 2,0.5011"
    assert open_list(data).lacks_games
    assert counts(read(data, games=10_000)[0]) == CLASS[:2]


@pytest.mark.parametrize(
    "data",
    [
        "0,4926\n0,5011",
        "Rate\n49,26\n50,11",
        "49,26 %\n50,11 %",
        "Wins\n4,926\n5,011",
        "4926\n5011",
    ],
)
def test_a_single_column(data):
    assert counts(read(data, games=10_000)[0]) == [("", 10_000, 4926), ("", 10_000, 5011)]


def test_dice_rules_and_seeds_in_columns():
    rows = ["Games;Wins;Dice;Rules;Seed", "100;49;fair;Casino;5", "100;44;2,1,1,1,1,2;crapless;6"]
    results, (bad,) = read("\n".join([*rows, "100;44;loaded;casino;7"]))
    assert [(r.dice, r.rules, r.seed) for r in results] == [
        (Dice(), Rules.named("casino"), 5),
        (Dice([2, 1, 1, 1, 1, 2]), Rules.named("crapless"), 6),
    ]
    assert "“loaded”" in bad.reason


def test_in_doubt_nothing_is_guessed_and_the_users_word_is_final():
    data = written("", "{name},{games},{wins},{losses}")
    assert "No column was recognised" in str(reading(data).refusal)
    assert counts(read(data, chosen={2: Role.GAMES, 3: Role.WINS})[0]) == CLASS
    swapped = read(
        written("Name,Games,Wins,Losses", "{name},{games},{losses},{wins}"), chosen={4: Role.WINS}
    )
    assert counts(swapped[0]) == CLASS


def test_the_limits():
    assert len(read("Class 7\nName,Games,Wins\n" + "Student,100,49\n" * 1000)[0]) == 1000
    with pytest.raises(InputError, match="more than 1,000 rows"):
        read("Name,Games,Wins\n" + "Student,100,49\n" * 1001)
    with pytest.raises(InputError, match="more than 100 columns"):
        read("49," * 101)
    with pytest.raises(InputError, match="5 MB"):
        read("x" * (5 * 2**20 + 1))


@pytest.mark.parametrize(
    ("name", "known"), json.loads((SAMPLES / "expected.json").read_bytes()).items()
)
def test_a_sample(name, known):
    results, bad = read((SAMPLES / name).read_bytes(), games=100)
    together = pool(check_class(results, solve()), solve().win)
    games, wins = together.total.games, together.total.rate * together.total.games
    found = {"results": len(together.claims), "games": games, "wins": wins}
    assert (found, bad) == ({key: known.get(key, found[key]) for key in found}, [])
    assert all(len(each.claim.possible_wins()) == 1 for each in results)


def test_central_european_names():
    results, _ = read((SAMPLES / "central-european.csv").read_bytes())
    assert (results[0].name, results[5].name) == ("Červená", "Stříbrná")


def test_a_guess_is_kept_beside_the_result():
    results, _ = read((SAMPLES / "guess-before-rate.csv").read_bytes())
    assert [each.guesses[0].chance for each in results] == [F(1, 2), F(2, 5), F(3, 10)]


@pytest.mark.parametrize("title", ["Group", "Name", "Kurs", ""])
def test_one_value_throughout_is_no_name(title):
    header = f"{title},Games,Wins\n" if title else ""
    assert counts(read(header + "blue,100,49\n" * 3)[0]) == [("", 100, 49)] * 3


@pytest.mark.parametrize("header", ["Name;Wins\n", ""])
def test_a_title_with_a_number_is_no_student(header):
    results, _ = read(f"Games per student:;100\n{header}Student A;47\nStudent B;51", games=100)
    assert counts(results) == [("Student A", 100, 47), ("Student B", 100, 51)]


@pytest.mark.parametrize(
    ("games", "rates", "exact"),
    [
        (1000, "0.463 0.5 0.49", [True, True, True]),
        (1000, "0.46 0.5", [False, False]),
        (10**6, "0.492817 0.49", [True, False]),
    ],
)
def test_a_short_rate_has_lost_only_zeros_if_the_others_show_it(games, rates, exact):
    results, _ = read("\n".join(["Rate", *rates.split()]), games=games)
    assert [len(each.claim.possible_wins()) == 1 for each in results] == exact


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ("Results\nName,Wins\nStudent 1,49 of 100", "Student 1"),
        ("Student 1 49 of 100", "Student 1"),
    ],
)
def test_a_class_of_one(data, name):
    assert counts(read(data, games=100)[0]) == [(name, 100, 49)]


def test_a_title_above_rates_without_a_header():
    assert [each.name for each in read("Class\t7\nA\t0.49\nB\t0.51", games=100)[0]] == ["A", "B"]


def test_a_spare_count_does_not_vanish_into_the_names():
    results, _ = read("A,17,100,49\nB,16,100,52", chosen={3: Role.GAMES, 4: Role.WINS})
    assert [each.name for each in results] == ["A", "B"]


def test_two_numbers_of_games_in_one_row():
    _, (bad,) = read("Name,Games,Wins\nA,100,49\nB,200,49 of 100\nC,100,50")
    assert bad.reason == "This row has both 200 and 100 games."


def test_a_chosen_column_is_never_overruled():
    data = "Name,Games,Wins,Second try\n" + "anonymous,100,49,0.40\n" * 3
    assert counts(read(data, chosen={4: Role.RATE})[0]) == [("", 100, 40)] * 3
    assert counts(read(data, chosen={1: Role.NAME})[0]) == [("anonymous", 100, 49)] * 3
    assert counts(read(data, 200, chosen={2: Role.UNUSED})[0]) == [("", 200, 49)] * 3


def test_a_chosen_row_is_never_overruled():
    data = "Nimi,100,Voitot\nMean,10,4\nA,10,5\nB,10,6\nC,20,11"
    assert [each.name for each in read(data)[0]] == ["A", "B", "C"]
    results, bad = read(data, rows={1: "header", 2: "data", 3: "ignore"})
    assert ([each.name for each in results], bad) == (["Mean", "B", "C"], [])
    above = read("A,10,5\nName,Games,Wins\nB,10,6", rows={1: "data", 2: "header"})
    assert counts(above[0]) == [("A", 10, 5), ("B", 10, 6)]
