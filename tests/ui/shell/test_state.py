"""An edit is data: it means the same to any run, and the address follows from it."""

import io

import pandas as pd
import pytest

from craps_ui.edits.actions import call_of
from tests.ui.app import (
    after_a_restart,
    control,
    edit,
    enter,
    open_page,
    press,
    problems,
    query,
    reply,
    send,
    transmit,
    unfold,
)

STRATEGY = "place-6 6 then place-6 12"


def test_a_new_server_applies_edits_that_it_has_drawn_no_control_for():
    app = enter(open_page("lengths", "games=500"), "tail", 12)
    edits = edit(app, "dice", 1, 5, "2", call="weigh"), edit(app, "roll_again"), edit(app, "keep")
    after = query(after_a_restart(app, *edits))
    assert (after["games"], after["tail"], after["die1"]) == ("500", "12", "1,1,1,1,2,1")
    assert after["kept_a"].startswith(f"500~{after['seed']}~casino~1,1,1,1,2,1")
    assert after["seed"] != "1"


def test_a_file_holds_the_edits_before_its_press_and_none_after():
    app = unfold(open_page("compare"))
    send(app, ("games_typed", 703), ("download_fair-vs-loaded", ""), ("games_typed", 704))
    file = pd.read_csv(io.BytesIO(reply(app)[1].encode()))
    assert (file["Fair"][0], "games=703&" in file["Link"][0]) == (703, True)


def test_a_link_holds_the_edits_before_its_press():
    app = send(unfold(open_page()), ("games_typed", 703), ("share", ""))
    assert "games=703&" in reply(app)["url"]


def test_back_takes_every_setting_from_its_address():
    app = enter(unfold(open_page("home", "tail=12")), "games_typed", "0")
    transmit(app, ("address", [*control(app, "receipt")["calls"]["open"], "?games=55", 0]))
    assert (query(app), control(app, "games")["value"], problems(app)) == (
        {"games": "55"},
        "55",
        {},
    )


def test_refused_dice_control_keeps_its_message_and_blocks_no_weight():
    app = enter(unfold(open_page("home", "die1=1,1,1,0,0,0")), "srr_typed", "7")
    transmit(app, edit(app, "dice", 1, 1, "2", call="weigh"))
    assert (query(app)["die1"], list(problems(app))) == ("2,1,1,0,0,0", ["srr_typed"])


@pytest.mark.parametrize("marks", ["seed=random&task=this", "seed=random", "seed=random&predict=1"])
def test_reset_on_a_class_link_returns_to_the_task_with_the_students_seed(marks):
    app = open_page("lengths", f"games=500&rules=crapless&die1=1,2,3,4,5,6&tail=7&{marks}")
    task = query(app)
    send(app, ("games", 20), ("dice", "Tops"), *[("roll_again", "")] * ("predict" not in marks))
    after_a_reload = open_page("lengths", control(app, "receipt")["address"].partition("?")[2])
    assert query(after_a_reload) != task
    assert query(press(after_a_reload, "reset")) == task


def test_reset_leaves_the_other_pages_work():
    app = press(open_page("home", f"games=500&s1={STRATEGY}&my_wins=7"), "reset")
    assert (query(app)["games"], query(app)["s1"], query(app)["my_wins"]) == (
        "100000",
        STRATEGY,
        "7",
    )


def test_a_closure_is_no_action():
    with pytest.raises(TypeError, match="not an @action"):
        call_of(lambda: None)
