"""What the way in, the board and a phone say, for scripted results."""

from types import SimpleNamespace

import pytest
from scipy.stats import binom, binomtest

from craps_ui.link.parameters.live import tidied
from craps_ui.runtime import class_store
from tests.ui.app import (
    answer,
    edit,
    enter,
    open_page,
    press,
    query,
    run,
    settings_line,
    text,
    transmit,
)

WIN = 244 / 495
TEACHER, STUDENT = "a" * 32, "b" * 32


def arrive(token, settings):
    return enter(open_page("class", settings), "class_token", token)


@pytest.fixture
def lesson(monkeypatch):
    """Starts a class whose players win so many games, and gives its board and its code."""

    def start(settings, *wins):
        board = press(arrive(TEACHER, settings), "start_class")
        code = tidied(query(board)["code"])
        for player, won in enumerate(wins):
            class_store.join(code, str(player))
            with monkeypatch.context() as scripted:
                result = SimpleNamespace(wins=won)
                scripted.setattr(class_store, "secret_run", lambda *_, result=result: result)
                class_store.finish(code, str(player), 1)
        return run(board), code

    return start


def test_the_way_in_names_the_round_that_would_start():
    app = arrive(TEACHER, "games=10&die1=2,1,1,1,1,2&rules=crapless")
    assert "10 games each · dice weighted 2, 1, 1, 1, 1, 2 · crapless rules" in settings_line(app)
    assert "100 games each · mystery dice · casino rules" in settings_line(enter(app, "mystery", 1))


@pytest.mark.parametrize(
    ("wins", "verdict"), [((44, 52, 57), "holds it"), ((58, 60, 62), "misses it by luck")]
)
def test_the_board_pools_the_class_and_then_reveals(lesson, wins, verdict):
    board, _ = lesson("games=100", *wins)
    low, high = binomtest(sum(wins), 300).proportion_ci(method="wilson")
    assert answer(board) == (
        f"3 have thrown. Together: {sum(wins)} wins in 300 games, or {sum(wins) / 300:.1%} "
        f"(likely range {low:.1%} to {high:.1%})."
    )
    assert "49.29" not in text(board)
    said = f"The exact chance is 49.29%. The class’s likely range {verdict}"
    assert said in text(press(board, "reveal"))


def test_a_mystery_gives_the_tail_of_fair_dice(lesson):
    board, _ = lesson("games=100&mystery=1", 50, 55, 55)
    tail = binom.sf(159, 300, WIN)
    assert (
        f"In 300 games, fair dice give at least 160 wins about 1 time in {1 / tail:.0f}, and a "
        f"result this far out on either side about {200 * tail:.0f} times in 100."
    ) in text(board)


def test_a_phone_is_told_its_own_result_and_its_guess(lesson):
    board, code = lesson("games=100&ask_first=1", 40)
    phone = arrive(STUDENT, f"code={code}")
    assert answer(phone).startswith("First, a guess.")
    transmit(phone, edit(enter(phone, "guess_1", "45,5"), "own_felt"))
    won = class_store.secret_run(code, STUDENT, 1).wins
    assert answer(phone) == f"You won {won} of 100 games."
    assert f"2 have thrown. Together: {won + 40} wins in 200 games" in text(phone)
    assert "Every guess was 45.5%." in text(press(board, "reveal"))
    assert "You guessed 45.5%." in text(run(phone))
