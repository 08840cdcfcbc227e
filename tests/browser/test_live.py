"""A live class in real browsers: by touch, over a slow link, on two processes, across a restart."""

import re

from playwright.sync_api import expect

from benchmarks.server import free_port, serve
from craps_ui.link.parameters.live import tidied
from craps_ui.runtime import class_store
from craps_ui.runtime.class_file import transaction
from tests.browser.acting import answer, box, button, control, download, ready, unfold
from tests.browser.chart_reading import charts_drawn


def start_class(visit, url, query):
    board = ready(visit(f"{url}/class?{query}"))
    button(board, "Start a class").click()
    return board, board.locator(".invitation b").inner_text()


def phone(visit, url, code):
    return visit(f"{url}/class?code={code}", 390, touch=True)


def own_wins(page):
    expect(answer(page)).to_contain_text("You won")
    return int(re.search(r"You won (\d+)", answer(page).inner_text())[1])


def test_a_lesson_on_two_processes_and_across_a_restart(slow_server, visit):
    port = free_port()
    with serve(port=port) as own:
        board, code = start_class(visit, own.url, "games=10&ask_first=1")
        far = phone(visit, slow_server.url, "")
        box(far, "The code on the board").fill(code.lower().replace("-", " "))
        button(far, "Join").tap()
        near = phone(visit, own.url, code)
        for page, guess in ((far, "40"), (near, "55")):
            box(page, "Your guess").fill(guess)
            button(page, "Send my guess").tap()
        for name in ("Throw", "Throw", "Play the rest"):
            button(far, name).tap()
        button(far, "Play the rest").tap(force=True)
        first = own_wins(far)
        expect(answer(board)).to_contain_text(f"1 has thrown. Together: {first} win")
        far.reload()
        assert own_wins(far) == first
        button(near, "Throw").tap()
        assert not any("49.29" in each.inner_text("body") for each in (board, far, near))

    with serve(port=port):
        button(near, "Play the rest").tap()
        second = own_wins(near)
        expect(answer(board)).to_contain_text(f"2 have thrown. Together: {first + second} win")
        button(board, "Reveal").click()
        expect(far.locator(".finding")).to_contain_text(re.compile("is 49.29%.*You guessed 40%"))
        expect(board.get_by_text("The guesses ran from 40% to 55%")).to_be_visible()

        top = board.locator(".st-key-picture").bounding_box()["y"]
        for name in ("New round", "100", "Start round 2"):
            button(board, name).click()
        button(far, "Play the rest").and_(far.locator("[aria-disabled=false]")).tap()
        expect(answer(board)).to_contain_text("1 has thrown")
        assert board.locator(".st-key-picture").bounding_box()["y"] < top + 40
        file = download(ready(board), "class")
        assert sorted(file.query("Round == 1")["Wins"]) == sorted([first, second])
        assert list(file.query("Round == 2")["Wins"]) == [own_wins(far)]

        unfold(board, "End the class")
        button(board, "Delete the class").click()
        expect(answer(far)).to_contain_text("the class is gone")


def test_the_board_opens_at_its_top(server, visit):
    """For a moment the board pushes the pressed button down, and the page follows that."""
    board, _ = start_class(visit, server.url, "games=100")
    charts_drawn(ready(board))
    assert board.locator(".st-key-bar").bounding_box()["y"] == 0


def test_no_browser_learns_the_mystery_and_only_the_key_makes_a_teacher(server, visit):
    heard = []

    def listening(width):
        page = visit("about:blank", width)
        page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
        return page

    board, student = listening(1366), listening(390)
    board.goto(f"{server.url}/class?mystery=1&games=100")
    button(ready(board), "Start a class").click()
    code = tidied(board.locator(".invitation b").inner_text())
    student.goto(ready(board).url)  # As anybody could, from the projected address bar.
    for name in ("Throw", "Play the rest", "Loaded"):
        button(student, name).click()
    expect(board.get_by_text("1 has said what they think")).to_be_visible()
    assert button(student, "Reveal").count() == 0
    with transaction() as tables:
        query = "SELECT seed, key FROM rounds NATURAL JOIN classes WHERE code = ?"
        seed, key = tables.execute(query, (code,)).fetchone()
    sent = b"".join(heard)
    assert [each for each in (seed, key[:6], "mystery_die") if each.encode() in sent] == []

    board.reload()
    unfold(board, "Teacher’s key")
    with board.expect_download() as saved:
        control(board, "download_key").get_by_role("button").click()
    assert key not in tidied(board.inner_text("body") + board.url)
    other = ready(visit(f"{server.url}/class"))
    unfold(other, "I have a teacher’s key")
    control(other, "key").locator("input").fill(saved.value.path().read_text())
    other.keyboard.press("Enter")
    button(other, "Reveal").click()
    expect(student.get_by_text("The dice were")).to_be_visible()
    truth = "fair" if class_store.look(code, "").rounds[0].dice.is_fair else "loaded"
    verdict = "right" if truth == "loaded" else "wrong"
    expect(
        student.get_by_text(f"The dice were {truth}. You said loaded: {verdict}")
    ).to_be_visible()
