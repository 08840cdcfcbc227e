"""No action is lost at a round trip of 300 ms, however quickly the next one follows."""

import asyncio
import random
import re
import threading
from dataclasses import dataclass, field, replace
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from benchmarks.moves import move_a_control
from benchmarks.slow_link import slow_link
from benchmarks.visitor import visit as connect
from craps_core import Dice, Rules, simulate
from craps_core.checks import number_text
from craps_ui.link import read_link
from tests.browser.acting import (
    SHARE,
    answer,
    button,
    control,
    copy_link,
    download,
    menu,
    nudge,
    query_of,
    ready,
    settings_line,
    spot,
    unfold,
    weight,
)

TYPE_WEIGHTS = "Type weights"
TYPE_GAMES = "Type the games"


def box(page, name):
    return page.get_by_role("textbox", name=name)


def test_a_slide_and_then_other_rules(slow_server, visit):
    page = ready(visit(slow_server.url))
    page.mouse.click(*spot(weight(page, 1).locator(".track"), 0.5))
    button(page, "Seven-eleven").click()
    expect(settings_line(page)).to_contain_text("dice weighted 3, 1, 1, 1, 1, 1 · seven-eleven")
    assert query_of(ready(page).url)["die1"] == "3,1,1,1,1,1"


def test_a_late_reply_never_undoes_a_newer_press(slow_server, visit):
    page = ready(visit(slow_server.url))
    heavier = spot(weight(page, 1).get_by_role("button", name="heavier"))
    for _ in range(10):
        page.mouse.click(*heavier)
        page.wait_for_timeout(150)
    assert query_of(ready(page).url)["die1"] == "2,1,1,1,1,1"


def test_a_reply_leaves_the_selection_in_a_box_alone(slow_server, visit):
    page = ready(visit(slow_server.url))
    unfold(page, TYPE_GAMES)
    box(page, "Any number of games").wait_for()
    button(page, "Roll again").click()
    box(page, "Any number of games").press("ControlOrMeta+a")
    ready(page).keyboard.type("703\n")
    assert query_of(ready(page).url)["games"] == "703"


def test_typed_games_and_then_roll_again(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/?games=702"))
    unfold(page, TYPE_GAMES)
    box(page, "Any number of games").fill("703")
    page.keyboard.press("Enter")
    button(page, "Roll again").click()
    query = query_of(ready(page).url)
    assert (query["games"], query["seed"] != "1") == ("703", True)
    expect(control(page, "games").locator("output")).to_have_text("703")


def test_typed_weights_and_then_the_menu(slow_server, visit):
    page = ready(visit(slow_server.url))
    unfold(page, TYPE_WEIGHTS)
    box(page, "Weights of faces").fill("1, 2, 3, 4, 5, 6,")
    menu(page, "Game lengths")
    expect(page.get_by_role("heading", level=1)).to_have_text("How long does a game last?")
    expect(settings_line(ready(page))).to_contain_text("dice weighted 1, 2, 3, 4, 5, 6")
    assert "/lengths?" in page.url
    assert query_of(page.url) == query_of(copy_link(page))
    assert query_of(page.url)["die1"] == "1,2,3,4,5,6"


def test_an_edit_made_while_the_connection_is_down_arrives(server, visit):
    with slow_link(server) as link:
        page = ready(visit(link.url))
        with link.down():
            page.wait_for_selector(
                "[data-testid=stApp]:not([data-test-connection-state=CONNECTED])"
            )
            button(page, "Crapless").dispatch_event("click")
        expect(settings_line(page)).to_contain_text("crapless rules")


def test_back_wins_over_a_reply_on_its_way(slow_server, visit):
    page = ready(visit(f"{slow_server.url}/?embed=true&games=500"))
    button(page, "Crapless").click()
    ready(page)
    button(page, "Tops").click()
    page.go_back()
    expect(settings_line(ready(page))).to_have_text("500 games · fair dice · casino rules · seed 1")
    assert query_of(page.url) == {"embed": "true", "games": "500"}
    expect(button(page, "Fair")).to_have_attribute("aria-pressed", "true")


def test_downloads_arrive_while_another_visitor_keeps_moving(server, slow_server, visit):
    done, moves = threading.Event(), []

    async def keep_moving():
        async with connect(server, "", "") as other:
            await other.rerun()
            while not done.is_set() and len(moves) < 2_000:
                moves.append(await move_a_control(other, random.Random(len(moves))))
                await asyncio.sleep(0.05)

    page = ready(visit(f"{slow_server.url}/?games=2000"))
    unfold(page, "All figures and downloads")
    mover = threading.Thread(target=lambda: asyncio.run(keep_moving()))
    mover.start()
    try:
        wins = [(download(page, "games")["Outcome"] == "won").sum() for _ in range(5)]
    finally:
        done.set()
        mover.join()
    assert wins == [simulate(games=2000).wins] * 5
    assert len(moves) >= 5


@dataclass
class Model:
    """What the link should hold, kept by the plainest rules."""

    weights: list = field(default_factory=lambda: [Fraction(1)] * 6)
    games: int = 100_000
    rules: str = "casino"
    seed: int | None = 1  # None once it has been rolled again.


def heavier(page, model, rng):
    face = rng.randint(1, 6)
    weight(page, face).get_by_role("button", name="heavier").click()
    model.weights[face - 1] = min(model.weights[face - 1] + Fraction(1, 10), 6)


def slide(page, model, rng):
    face = rng.randint(1, 6)
    page.mouse.click(*spot(weight(page, face).locator(".track"), 0.5))
    model.weights[face - 1] = Fraction(3)


def preset(page, model, rng):
    name, weights = rng.choice([("Fair", [1] * 6), ("2 and 5 ×2", [1, 2, 1, 1, 2, 1])])
    button(page, name).click()
    model.weights = list(map(Fraction, weights))


def type_weights(page, model, rng):
    model.weights = [Fraction(rng.randint(1, 5)) for _ in range(6)]
    box(page, "Weights of faces").fill(" ".join(map(str, model.weights)))
    if rng.random() < 0.5:
        page.keyboard.press("Enter")


def type_number(page, model, rng):
    name, label = rng.choice([("games", "Any number of games"), ("seed", "Seed")])
    setattr(model, name, rng.randint(11, 999))
    box(page, label).fill(str(getattr(model, name)))
    if rng.random() < 0.5:
        page.keyboard.press("Enter")


def games_to_an_end(page, model, rng):
    # Through the other end, since a slider that is there already does not move.
    first, last = rng.sample(["Home", "End"], 2)
    nudge(page, "games", first)
    nudge(page, "games", last)
    model.games = 10 if last == "Home" else 10**12


def choose_rules(page, model, rng):
    model.rules = rng.choice(["casino", "seven-eleven", "crapless"])
    button(page, model.rules.capitalize()).click()


def roll_again(page, model, rng):
    button(page, "Roll again").click()
    model.seed = None


def reset(page, model, rng):
    button(page, "Reset").click()
    vars(model).update(vars(Model()))


ACTIONS = [heavier, slide, preset, type_weights, type_number, games_to_an_end, choose_rules]
ACTIONS += [heavier, type_number, roll_again, reset]


@pytest.mark.parametrize("seed", range(3))
def test_random_actions_at_random_gaps(slow_server, visit, seed):
    rng, model = random.Random(seed), Model()
    page = ready(visit(slow_server.url))
    unfold(page, TYPE_WEIGHTS)
    unfold(page, TYPE_GAMES)
    for _ in range(5):
        done = rng.choices(ACTIONS, k=rng.randint(3, 7))
        for action in done:
            action(page, model, rng)
            page.wait_for_timeout(rng.choice([0, 0, 50, 150, 300, 450]))
        page.get_by_role("heading", level=1).click()
        assert_all_agree(ready(page), model, [action.__name__ for action in done])
    choose_rules(page, model, rng)
    menu(page, "Game lengths")
    expect(page).to_have_url(re.compile("/lengths"))
    assert read_link(query_of(ready(page).url)).settings.rules == Rules.named(model.rules)


def assert_all_agree(page, model, history):
    expect(page.locator(SHARE)).to_have_text(page.url.replace("%2C", ","))
    shown = read_link(query_of(page.url)).settings
    dice, rules = Dice(model.weights), Rules.named(model.rules)
    seed = shown.seed if model.seed is None else model.seed
    assert shown == replace(shown, dice=dice, rules=rules, games=model.games, seed=seed), history
    assert model.seed is not None or seed != 1, history
    expect(answer(page)).to_contain_text(f"won {simulate(dice, rules, model.games, seed).wins:,} ")
    texts = list(map(number_text, model.weights))
    expect(control(page, "dice").locator(".weight b")).to_have_text(texts)
    expect(box(page, "Weights of faces")).to_have_value(", ".join(texts))
    expect(box(page, "Any number of games")).to_have_value(f"{model.games:,}")
    expect(box(page, "Seed")).to_have_value(str(seed))
    games = "1 trillion" if model.games == 10**12 else f"{model.games:,}"
    expect(control(page, "games").locator("output")).to_have_text(games)
    pressed = control(page, "rules").locator("[aria-pressed=true]")
    expect(pressed).to_have_text(model.rules.capitalize())
