"""Entering rolls on /rolls: nothing is lost, and no verdict stands on what is in doubt."""

import pytest
from streamlit.testing.v1 import AppTest

from craps_core.rolls import MAX_BYTES
from craps_ui.shell.browser.scripts import LOG_KEY
from craps_ui.shell.held_input import HAD_TO_GO
from craps_ui.shell.uploads import LONGEST_IN_BOX
from tests.ui.app import (
    charts,
    control,
    controls,
    downloaded,
    enter,
    open_page,
    press,
    problems,
    query,
    reply,
    run,
    send,
    tables,
    text,
    tiles,
)
from tests.ui.views.rolls.test_rolls import paste, verdict

TWO_COLUMNS = "a,b\n" + "1,2\n3,4\n6,5\n2,2\n" * 5
TWENTY_SIDED = "17\n3\n20\n14\n9\n18\n13"
MOSTLY_UNREADABLE = "total\n" + "7\n11\n4\n8\nvoid\n99\n" * 5


def upload(app, name, data):
    return run(app.file_uploader[0].set_value((name, data.encode(), "text/plain")))


def open_way(way):
    return enter(open_page("rolls"), "roll_way", way)


def type_counts(app, die, counts):
    return send(app, *((f"tally_die{die}_{face}", count) for face, count in enumerate(counts, 1)))


def choose_column_b(app):
    return enter(app, "roll_table", "column 2 rolls")


def test_a_question_is_settled_with_a_button():
    app = paste("3 5 2 6 4 4")
    assert "?" in app.warning[0].value
    assert verdict(app).startswith("No verdict yet. Answer the question")
    press(app, next(k for k, c in controls(app).items() if c.get("title") == "Rolls of one die"))
    assert "in 6 rolls" in verdict(app)


def test_the_users_word_outlives_other_ways_and_small_edits_but_not_other_rolls():
    app = choose_column_b(paste(TWO_COLUMNS))
    assert "20 rolls of one die" in text(app)
    for way in ("upload", "example", "tally", "paste"):
        enter(app, "roll_way", way)
    assert control(app, "roll_text")["value"] == TWO_COLUMNS
    assert query(press(press(app, "roll_confirm"), "use_dice"))["die1"] == "0,10,0,5,5,0"
    assert "21 rolls of one die" in text(enter(app, "roll_text", TWO_COLUMNS + "1,6\n"))
    assert "21 rolls of two dice" in text(press(app, "roll_undo"))
    assert "3 rolls of two dice" in text(enter(choose_column_b(app), "roll_text", "1-2 3-4 6-5"))


def roles(app):
    return [role for role, _ in control(app, "roll_table")["columns"]]


def test_a_question_with_no_right_choice_is_settled_in_the_table():
    app = paste("a,b,,c,d\n" + "1,2,,3,6\n3,4,,5,1\n6,5,,2,2\n2,2,,6,4\n5,1,,1,3")
    assert ("tap the columns of your table" in text(app), set(roles(app))) == (True, {"auto"})
    taps = ["column 1 die-1", "column 2 die-2", "column 4 die-1", "column 5 die-2"]
    assert "in 10 rolls" in verdict(send(app, *(("roll_table", tap) for tap in taps)))
    assert roles(app) == ["die-1", "die-2", "ignore", "die-1", "die-2"]
    assert "do not go together" in text(enter(app, "roll_table", "column 5 count"))
    assert roles(app)[4] == "count"


def test_the_template_is_filled_in_and_read_back():
    app = open_way("upload")
    name, blank = reply(press(app, "download_template"))
    assert "in 2 rolls" in verdict(upload(app, name, f"{blank}Ann,3,4\r\nAnn,6,2\r\n"))
    assert roles(app) == ["ignore", "die-1", "die-2"]


def test_a_long_paste_leaves_the_box_and_its_owner_is_told_if_it_has_to_go():
    app = paste("3-4" + " " * LONGEST_IN_BOX + "\n6-5")
    assert ("in 2 rolls" in verdict(app), control(app, "roll_text")["value"]) == (True, "")
    assert len(repr(app.session_state[LOG_KEY])) < 1_000
    app.session_state["_uploads"]["roll_text"].in_use.drop()
    assert HAD_TO_GO in text(run(app))
    assert "in 3 rolls" in verdict(enter(app, "roll_text", "1-2 3-4 6-5"))


def test_skipped_lines_are_listed_as_text():
    app = paste("total\n" + "7\n11\n4\n" * 10 + "**void**\n8\n")
    skipped = tables(app)[0]
    assert (skipped["Line"].tolist(), skipped["Text"].tolist()) == (["32"], ["“**void**”"])
    assert control(app, "fold_lines_left_out")["title"] == "1 line could not be used in full"
    assert downloaded(app, "skipped-lines")["Text"].tolist() == ["“**void**”"]


def test_a_refusal_keeps_the_text():
    app = paste(TWENTY_SIDED)
    assert "six-sided" in app.error[0].value
    assert verdict(app).startswith("No verdict yet. Your rolls could not be read")
    assert control(app, "roll_text")["value"] == TWENTY_SIDED


def test_a_button_works_on_the_rolls_entered_just_before_it():
    app = send(paste("23 12 18 23 6 18"), ("roll_text", "19 28 37 46 55 64"), ("use_dice", ""))
    assert query(app)["die1"] == "19,28,37,46,55,64"
    send(app, ("roll_text", TWENTY_SIDED), ("use_dice", ""))
    assert query(app)["die1"] == "19,28,37,46,55,64"


def test_a_bad_upload_leaves_the_good_one_and_its_corrections():
    app = choose_column_b(upload(open_way("upload"), "good.csv", TWO_COLUMNS))
    for name, data, reason in (
        ("d20.txt", TWENTY_SIDED, "six-sided"),
        ("big.txt", "7" * (MAX_BYTES + 1), "5 MB"),
    ):
        upload(app, name, data)
        assert f"{name} was not used" in text(app)
        assert reason in app.error[0].value
        assert "Using good.csv" in text(app)
        assert "20 rolls of one die" in text(app)
    kept = "Showing big.txt. Until you confirm it, good.csv is kept."
    assert kept in text(press(app, "roll_file_switch"))
    assert "in 3 rolls" in verdict(upload(app, "next.txt", "1-2 3-4 6-5"))
    assert not app.error
    assert verdict(press(app, "roll_file_forget")).startswith("Enter rolls")


def test_a_typed_tally_waits_for_every_box():
    app = open_way("tally")
    send(app, ("tally_die1_1", 4), ("tally_die1_2", 1), ("tally_die1_6", 3))
    assert verdict(app).startswith("Fill in every box")
    assert query(press(press(app, "tally_zeros"), "use_dice"))["die1"] == "4,1,0,0,0,3"
    assert not any(name.startswith(("tally", "roll")) for name in query(app))


def test_a_count_may_be_a_billion_and_no_verdict_stands_over_a_refused_one():
    app = type_counts(open_way("tally"), 1, ["1 billion"] * 6)
    assert "in 6,000,000,000 rolls" in verdict(app)
    enter(app, "tally_die1_3", "1000000001")
    assert "from 0 to 1,000,000,000" in problems(app)["tally_die1_3_typed"]
    assert verdict(app).startswith("Fill in every box")


@pytest.mark.parametrize("second", [[1, 2, 3, 4, 5, 6], [2, 4, 6, 8, 10, 12], [2, 2, 2, 2, 2, 2]])
def test_a_typed_tally_is_never_second_guessed(second):
    app = enter(open_way("tally"), "tally_kind", "two-dice")
    press(type_counts(type_counts(app, 1, [2] * 6), 2, second), "use_dice")
    assert query(app).get("die2", query(app)["die1"]) == ",".join(map(str, second))
    assert [label for label, *_ in tiles(app)] == ["Die 1", "Die 2"]


def test_a_typed_tally_of_totals():
    app = enter(open_way("tally"), "tally_kind", "totals")
    send(app, *((f"tally_total_{total}", 6 - abs(7 - total)) for total in range(2, 13)))
    assert verdict(app).startswith("No sign of bias in 36 rolls")
    assert "6 thrown, 6 expected" in text(app)


def throws_on_another_page(app):
    other = AppTest.from_string(
        "import streamlit as st\n"
        "from craps_ui.shared.roll_entries import entered_throws\n"
        "from craps_ui.shell.state import one_run_at_a_time\n"
        "with one_run_at_a_time(): st.session_state.throws = entered_throws()"
    )
    for key in app.session_state:
        if key.startswith("_"):
            other.session_state[key] = app.session_state[key]
    return run(other).session_state.throws


def test_the_verdict_waits_until_a_doubtful_reading_is_confirmed():
    app = paste(MOSTLY_UNREADABLE)
    assert verdict(app).startswith("No verdict yet. Check how your rolls were read")
    assert "Not understood: void and more in lines" in text(app)
    assert ("bias" in text(app), charts(app), throws_on_another_page(app)) == (False, [], None)
    assert "in 20 rolls" in verdict(press(app, "roll_confirm"))
    assert throws_on_another_page(app) == [7, 11, 4, 8] * 5
    assert verdict(enter(app, "roll_table", "row 2 ignore")).startswith("No verdict")
    assert verdict(enter(app, "roll_text", MOSTLY_UNREADABLE + "6")).startswith("No verdict")
    send(app, ("roll_text", MOSTLY_UNREADABLE + "5"), ("roll_confirm", ""))
    assert verdict(app).startswith("No verdict")


def test_rows_that_were_left_out_are_named():
    app = paste("face,1,2,3,4,5,6\nO,44,57,49,52,46,52\nE,50,50,50,50,50,50")
    assert "Left out: line 3" in text(app)


def test_other_pages_get_the_visitors_own_rolls_in_order():
    app = paste("1-2 6-5 4-3")
    assert throws_on_another_page(app) == [(1, 2), (6, 5), (4, 3)]
    assert throws_on_another_page(enter(app, "roll_way", "example")) is None
