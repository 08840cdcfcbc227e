import pytest

from tests.core.classroom.lists import reading
from tests.core.rolls.files import xlsx
from tests.ui.app import (
    control,
    enter,
    open_page,
    press,
    reply,
    run,
    send,
    tables,
    text,
    unfold,
)
from tests.ui.views.check.lists import LINK, ORDINARY, links, listing, pasted, wins_shown


def test_games_are_asked_for_and_never_assumed():
    app = pasted("Name;Rate\nStudent 1;49,26 %\nStudent 2;50,11 %")
    assert tables(app) == []
    assert wins_shown(enter(app, "class_games", "10000")) == [4926, 5011]
    assert tables(enter(app, "class_games", "many")) == []


def mark(app, *choices):
    return send(app, *(("class_table", choice) for choice in choices))


def confirmed(app):
    return wins_shown(press(app, "class_confirm"))


def uploaded(app, name, data):
    return run(app.file_uploader[0].upload(name, data))


def test_the_own_table_shows_what_was_used_and_the_rest_is_listed():
    app = unfold(pasted("Week,12\nName,Games,Wins,Losses,Age\nA,100,49,50,17\nB,100,101,,\n"))
    shown = control(app, "class_table")
    assert [role for role, _ in shown["columns"]] == ["name", "games", "wins", "losses", "ignore"]
    assert [(role, uses) for _, role, _, _, uses in shown["rows"]] == [
        ("ignore", ["", ""]),
        ("header", ["header"] * 5),
        ("data", ["name", "games", "wins", "", ""]),
        ("ignore", [""] * 5),
    ]
    assert "“50” does not match the rest of its row." in text(app)
    assert "There cannot be more wins (101) than games (100)." in text(app)


def test_columns_can_be_chosen_and_outlast_a_mended_row():
    rows = "Student 1,100,49,51\nStudent 2,100,45,{}"
    app = pasted(rows.format(55))
    assert "No column was recognised" in text(app)
    assert confirmed(mark(app, "column 2 games", "column 4 wins")) == [51, 55]
    assert confirmed(enter(app, "class_text", rows.format(56))) == [51, 56]
    assert confirmed(mark(app, "column 3 wins")) == [49, 45]
    assert list(tables(app)[0]["Name"]) == ["Student 1", "Student 2"]


def test_an_ignored_row_stays_the_same_student_when_the_text_is_edited():
    app = mark(pasted(listing(ORDINARY)), "row 3 ignore")
    assert wins_shown(app) == [4926, 4870, 4990, 4902]
    late = listing(ORDINARY).replace("Wins\n", "Wins\nLate,10000,5000\n")
    assert wins_shown(enter(app, "class_text", late)) == [5000, 4926, 4870, 4990, 4902]
    gone = late.replace("Student 2,10000,5011\n", "")
    assert wins_shown(enter(app, "class_text", gone)) == [5000, 4926, 4870, 4990, 4902]


def test_the_template_reads_back_blank_and_filled():
    app = enter(open_page("check", "whose=class"), "class_way", "upload")
    name, blank = reply(press(app, "download_class-template"))
    assert "There are no students' rows" in text(uploaded(app, name, blank.encode()))
    filled = f"{blank}7,10,4\r\n12,10,6\r\n".encode()
    assert wins_shown(uploaded(app, name, filled)) == [4, 6]
    assert list(tables(app)[0]["Name"]) == ["7", "12"]


@pytest.mark.parametrize("good", [listing(ORDINARY), "\n".join(map(str, ORDINARY))])
def test_a_file_without_results_does_not_replace_a_good_list(good):
    app = uploaded(
        enter(open_page("check", "whose=class"), "class_way", "upload"), "a.csv", good.encode()
    )
    if "," not in good:
        enter(app, "class_games", "10000")
    uploaded(app, "rolls.csv", b"red,blue\n4,3\n6,1\n5,5\n2,6")
    assert "No verdict yet" in text(app)
    assert "Until you confirm it, a.csv is kept." in text(app)
    assert wins_shown(press(app, "class_file_forget")) == ORDINARY


@pytest.mark.parametrize(
    ("rows", "is_doubted"),
    [
        ("Name,Mark\nA,12\nB,15", True),
        ("Item,Price\nPen,0.50\nInk,0.75", True),
        ("Name,Games,Wins\nA,100,\nB,100,", True),
        ("Name,Games,Wins\nA,49,100\nB,52,100", True),
        ("Name,Age,Height,Shoe\nA,17,170,41\nB,16,165,39", True),
        ("Name,Wins\nA,4\nB,6", False),
        ("A,100,49\nB,100,52", False),
        (links(LINK.format(1)), False),
    ],
)
def test_which_files_hold_results(rows, is_doubted):
    read = reading(rows)
    assert bool(read.refusal or read.account.confirm) == is_doubted


def test_an_uploaded_workbook():
    app = enter(open_page("check", "whose=class"), "class_way", "upload")
    sheets = {name: [["Games", "Wins"], [100, wins]] for name, wins in (("A", 49), ("B", 55))}
    uploaded(app, "class.xlsx", xlsx(**sheets))
    assert "the other sheet B, not read" in text(app)
    assert confirmed(app) == [49]
    assert wins_shown(enter(app, "class_sheet", "B")) == [55]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (listing([4926] * 1001), "more than 1,000 rows"),
        ("Name,Games,Wins", "no students' rows"),
        (
            "Name,Games,Wins\nStudent 1,10,11",
            "No row gives a result. Row 2: There cannot be more wins",
        ),
    ],
    ids=["too many", "none", "all bad"],
)
def test_a_list_that_gives_nothing_says_why_and_is_kept(rows, words):
    app = pasted(rows)
    assert words in text(app)
    assert control(app, "class_text")["value"] == rows
