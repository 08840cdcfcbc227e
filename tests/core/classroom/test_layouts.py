"""Lists as spreadsheets and forms export them."""

from datetime import datetime
from fractions import Fraction as F

import pytest

from tests.core.classroom.lists import CLASS, LINKS, counts, read, written
from tests.core.rolls.files import ods, xlsx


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
