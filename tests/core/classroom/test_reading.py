"""Lists as spreadsheets and forms export them. Links are looked at here, not recomputed."""

import json
from dataclasses import replace
from datetime import datetime
from fractions import Fraction as F
from pathlib import Path

import pytest

from craps_core import Dice, InputError, Rules, solve
from craps_core.classroom.account import MISMATCH, unused_cells
from craps_core.classroom.class_list import open_list
from craps_core.classroom.columns import Role
from craps_core.classroom.pooling import check_class, pool
from craps_core.classroom.reading import Result, read_results
from craps_core.result_check import Claim
from craps_core.tabular.marks import Marks
from tests.core.rolls.files import ods, xlsx

SAMPLES = Path(__file__).parent / "samples"
CLASS = [("Student 1", 10_000, 4926), ("Student 2", 10_000, 5011), ("Student 3", 20_000, 9874)]
LINKS = [
    "http://localhost:8501/?v=1&games=10000&seed=7&rules=casino&die1=1,1,1,1,1,1",
    "https://example.org/craps/lengths?v=1&seed=8&die1=2,1,1,1,1,0.5&tail=12",
    "example.org/?v=1&amp;seed=9&amp;die1=1%2C1%2C1%2C1%2C1%2C1",
    "/?seed=10&rules=custom&first_wins=7&point_loses=7,11",
]


def read(data, games=None, sheet=None, chosen=(), rows=()):
    def seen(link):
        return Result(Claim.from_wins(10_000, 4926), note=link)

    students = replace(open_list(data, sheet=sheet), marks=Marks({}, dict(rows)))
    students = students.with_roles(dict(chosen))
    results, bad = read_results(students, seen, games)
    assert MISMATCH not in [cell.reason for cell in unused_cells(students, results, bad)]
    return results, bad


def counts(results):
    return [(r.name, r.claim.games, *r.claim.possible_wins()) for r in results]


def written(header, pattern):
    rows = (
        pattern.format(
            i=i,
            name=name,
            games=games,
            wins=wins,
            losses=games - wins,
            rate=f"{wins / games:.5f}",
            comma=f"{wins / games:.5f}".replace(".", ","),
            percent=f"{100 * wins / games:.3f}",
            prozent=f"{100 * wins / games:.3f}".replace(".", ","),
            points=f"{games:,};{wins:,}".replace(",", "."),
        )
        for i, (name, games, wins) in enumerate(CLASS, start=1)
    )
    return "\n".join([*filter(None, [header]), *rows])


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Name,Games,Wins", "{name},{games},{wins}"),
        ("Games won\tStudent\tGames played", "{wins}\t{name}\t{games}"),
        ("Craps, class 7\n\nName;Games;Wins", "{name};{games};{wins}\n;;"),
        ("Class;7\nName;Games;Wins", "{name};{games};{wins}"),
        ("Name,Games,Wins", "{name},{games:.4E},{wins:.3E}"),
        ("Name,Wins,Losses", "{name},{wins},{losses}"),
        ("Name,Games,Wins", '{name},"{games:,}","{wins:,}"'),
        ("Name;Spiele;Siege", "{name};{points}"),
        ("Name;Games;Wins", "{name};{games},00;{wins},00"),
        ("Name;Spiele;Gewinnquote", "{name};{games};{comma}"),
        ("Nom;Parties;Taux", "{name};{games};{prozent} %"),
        ("Name,Games,Win rate (%)", "{name},{games},{percent}"),
        ("name,games,win", "{name},{games},{rate}"),
        ("Name,Games,Exact,Loss rate,Win rate,Error", "{name},{games},0.492929,0.5,{rate},0.01"),
        ("ID,Name,numGames,numWins,Throws", "2024{i},{name},{games},{wins},33757"),
        ("First name,Last name,Games,Wins", "Student,{i},{games},{wins}"),
        ("Name,Result", "{name},{wins} of {games}"),
        ("Name,Result", "{name},Won {wins} out of {games} games"),
        ("Name,Games,Wins on the first throw,Wins", "{name},{games},2222,{wins}"),
        ("Name,Your chance before playing?,Games,Win rate", "{name},0.3,{games},{rate}"),
        ("Name,Guess your wins,Games,Wins", "{name},4000,{games},{wins}"),
        ("Name,Were the dice real?,Games,Wins", "{name},No,{games},{wins}"),
        ("Class,Nickname,Games,Wins", "7B,{name},{games},{wins}"),
        ("Name,Games,Wins this time,Time (s)", "{name},{games},{wins},0.25"),
        ("Nimi,Pelit,Voitot", "{name},{games},{wins}"),
        (
            "Timestamp,Email Address,Your name,How many games did you play?,How many did you win?",
            "12/25/2026 9:0{i}:10,s{i}@example.org,{name},{games},{wins}",
        ),
        ("| Name | Games | Wins |\n|---|---|---|", "| {name} | {games} | {wins} |"),
        ("", "{name}, {games}, {wins}"),
        ("", "{name} {games} {wins}"),
        ("", "{i},{name},{wins},{games}"),
        ("", "{name};{comma};{games}"),
        ("", "2026-12-25 09:0{i}\t{name}\t{games}\t{percent}%"),
        ("", "{name}\t{wins}/{games}"),
        ("Our craps results", "{name},{games},{wins}"),
    ],
)
def test_a_layout(header, pattern):
    results, bad = read(written(header, pattern))
    assert (counts(results), bad) == (CLASS, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_encoding(encoding):
    results, _ = read("Name;Games;Wins\r\nÉlève 1;100;49\r\n".encode(encoding))
    assert counts(results) == [("Élève 1", 100, 49)]


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook(book):
    rows = [
        [datetime(2026, 12, 25, 9), name, games, wins / games] for name, games, wins in CLASS[:2]
    ]
    rows.append([datetime(2026, 12, 25, 9), "Student 4", 999, 0.493])
    table = [["Craps"], [], ["Timestamp", "Name", "Games", "Rate"], *rows]
    data = book(Task=[["Play some games"]], Answers=table, Late=[["Wins", "Games"], [5, 10]])
    assert counts(read(data)[0]) == [*CLASS[:2], ("Student 4", 999, 493)]
    assert counts(read(data, sheet="Late")[0]) == [("", 10, 5)]


@pytest.mark.parametrize(
    "pattern",
    [
        "{name},{link}",
        "{name}, {link}",
        "{link},{name}",
        "{name};{link};2026-12-25",
        "{name},{link},12/25/2026 9:00",
        "{name}\t{link}",
        "{name} {link}",
        '"{name}","{link}"',
    ],
)
def test_links_stay_whole(pattern):
    names = [f"Student {n}" for n in range(1, len(LINKS) + 1)]
    rows = (pattern.format(name=name, link=link) for name, link in zip(names, LINKS, strict=True))
    results, bad = read("\n".join(rows))
    assert ([r.name for r in results], [r.note for r in results], bad) == (names, LINKS, [])


def test_links_alone_or_among_typed_results():
    for pattern in ("{}", '"{}"'):
        assert [r.note for r in read("\n".join(map(pattern.format, LINKS)))[0]] == LINKS
    mixed = written("Name,Games,Wins", "{name},{games},{wins}") + f"\nStudent 4,{LINKS[0]}"
    assert counts(read(mixed)[0]) == [*CLASS, ("Student 4", 10_000, 4926)]


@pytest.mark.parametrize("title", ["Your guess of the win rate (%)", "Arvaus"])
def test_a_guess_beside_a_link_is_not_the_result(title):
    (result,), _ = read(f"Name,{title},Link\nStudent 1,45%,{LINKS[0]}")
    assert result.note == LINKS[0]


def test_a_typed_result_is_held_against_its_link():
    same, other = read(f"Name,Wins,Link\nStudent 1,4926,{LINKS[0]}\nStudent 2,5000,{LINKS[0]}")[0]
    assert (same.note, other.claim.rate) == (LINKS[0], F(1, 2))
    assert other.note == "The link gives another result: 49.26% of 10,000 games."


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
        ("Everyone,40000,19811", "sums up the others"),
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
    assert not open_list(data).has_results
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
    assert [each.name for each in read(data)[0]] == ["A", "B"]
    results, bad = read(data, rows={1: "header", 2: "student", 3: "ignore"})
    assert ([each.name for each in results], bad) == (["Mean", "B", "C"], [])
    assert [each.name for each in read(data, rows={5: "student"})[0]] == ["A", "B", "C"]
    above = read("A,10,5\nName,Games,Wins\nB,10,6", rows={1: "student", 2: "header"})
    assert counts(above[0]) == [("A", 10, 5), ("B", 10, 6)]
