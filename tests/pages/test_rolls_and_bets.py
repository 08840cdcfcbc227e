import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

from craps_core.rolls import MAX_BYTES
from tests.pages.app import figure, go_to, open_page, query, run, text, unfold


def paste(rolls):
    return run(open_page("rolls").text_area("roll_text").set_value(rolls))


def test_a_tally_is_tested_and_can_be_used():
    app = paste("23, 12, 18, 23, 6, 18")
    assert "signs of bias in the die" in text(app)
    assert "2.2% of the time" in text(app)
    assert query(run(app.button("use_dice").click()))["die1"] == "23,12,18,23,6,18"
    assert "dice weighted 23, 12, 18, 23, 6, 18" in text(go_to(app, "home"))
    assert go_to(app, "rolls").text_area("roll_text").value == "23, 12, 18, 23, 6, 18"


def test_totals_make_games_but_no_dice():
    said = text(paste("7 2 4 11 4 8 7 9"))
    assert "4 games: 2 won and 2 lost" in said
    assert "unfinished after 1 throw, with a point of 9" in said
    assert "Totals alone do not determine" in said
    assert "does not prove fairness" in said


def test_a_question_is_settled_with_a_button():
    app = paste("3 5 2 6 4 4")
    assert "?" in app.warning[0].value
    run(next(button for button in app.button if button.label == "Rolls of one die").click())
    assert "6 rolls" in text(app)


def test_the_reading_and_columns_can_be_changed():
    app = unfold(paste("a,b\n" + "1,2\n3,4\n6,5\n2,2\n" * 5))
    run(app.multiselect("roll_columns").select(2))
    run(unfold(app).selectbox("roll_reading").set_value("one-die"))
    assert "20 rolls of one die" in text(app)


def test_skipped_lines_are_listed_as_text():
    app = paste("total\n" + "7\n11\n4\n" * 10 + "**void**\n8\n")
    skipped = app.dataframe[1].value
    assert (skipped["Line"].tolist(), skipped["Text"].tolist()) == (["32"], ["“**void**”"])


def test_a_refusal_keeps_the_text_and_the_example_comes_back():
    app = paste("17\n3\n20\n14\n9\n18\n13")
    assert "six-sided" in app.error[0].value
    assert app.text_area("roll_text").value.startswith("17")
    assert "240 rolls" in text(run(app.button("example").click()))


def test_the_largest_upload_never_touches_the_disk():
    open_page("rolls")
    head = b'--edge\r\nContent-Disposition: form-data; name="f"; filename="rolls.txt"\r\n\r\n'

    async def receive():
        return {"type": "http.request", "body": head + b"7" * MAX_BYTES + b"\r\n--edge--\r\n"}

    async def upload():
        headers = [(b"content-type", b"multipart/form-data; boundary=edge")]
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return form["f"].size, form["f"].file.name

    # Only a file on disk has a name.
    with ThreadPoolExecutor() as thread:
        assert thread.submit(asyncio.run, upload()).result() == (MAX_BYTES, None)


def test_a_typed_tally():
    app = run(open_page("rolls").segmented_control("roll_way").set_value("Type a tally"))
    for face, count in ((1, 4), (2, 1), (6, 3)):
        run(app.number_input(f"tally Face {face}").set_value(count))
    assert query(run(app.button("use_dice").click()))["die1"] == "4,1,0,0,0,3"


@pytest.mark.parametrize("second", [[1, 2, 3, 4, 5, 6], [2, 4, 6, 8, 10, 12], [2, 2, 2, 2, 2, 2]])
def test_a_typed_tally_is_never_second_guessed(second):
    app = run(open_page("rolls").segmented_control("roll_way").set_value("Type a tally"))
    run(app.radio("tally_kind").set_value("Two dice"))
    for die, counts in ((1, [2] * 6), (2, second)):
        for face, count in enumerate(counts, 1):
            app.number_input(f"tally Die {die}, face {face}").set_value(count)
    run(run(app).button("use_dice").click())
    assert query(app).get("die2", query(app)["die1"]) == ",".join(map(str, second))
    assert "of two dice" in text(app)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", "pass line loses $1.41"),
        ("die1=2,1,1,1,1,2", "★ Field,−$12.50,$5.56"),
        ("die1=1,0,0,0,0,0", "Place 6 and Hard 8 can never resolve"),
        ("rules=crapless", "casino rules only"),
        ("stake=300", "stake ($300) is above the bankroll ($200)"),
        ("stake=20&table_max=15", "above the table maximum ($15)"),
        ("bankroll=10&stake=1&goal=20&rounds=1000&evenings=100", "Exact: 57.02%"),
        ("odds=2x", "same house edge: 0.61%"),
    ],
)
def test_what_the_bets_page_says(settings, expected):
    assert expected in text(open_page("bets", settings))


def test_the_evening_is_kept_in_the_link():
    app = open_page("bets")
    flat = figure(app, "Goes broke")
    run(app.segmented_control("system").set_value("martingale"))
    assert figure(app, "Goes broke") != flat
    run(app.text_input("stake_typed").set_value("$2.50"))
    assert (query(app)["stake"], query(app)["system"]) == ("2.5", "martingale")
