"""Random actions at random gaps, over a slow link, against a plain model of their meaning."""

import random
import re
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from fractions import Fraction
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.server import DASHBOARD, free_port, serve
from benchmarks.slow_link import slow_link
from craps_core import Dice, Rules, simulate
from craps_core.checks import number_text
from craps_ui.link import read_link
from tests.browser.acting import (
    SHARE,
    box,
    button,
    choose_dice,
    control,
    copy_link,
    download,
    felt,
    menu,
    nudge,
    query_of,
    ready,
    spot,
    weight,
    with_typed_settings,
)


@dataclass
class Model:
    """What the link should hold, kept by the plainest rules."""

    weights: list = field(default_factory=lambda: [Fraction(1)] * 6)
    games: int = 100_000
    rules: str = "casino"
    seed: int | None = 1  # None once it has been rolled again.
    path: str = "/"
    stake: int = 5  # Of the first strategy.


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
    choose_dice(page, name)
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
    vars(model).update(vars(Model(path=model.path, stake=model.stake)))


def back(page, model, rng):
    page.get_by_role("heading", level=1).click()
    button(page, "Roll again").click()
    page.wait_for_timeout(rng.choice([0, 200, 600]))
    page.go_back()


def back_and_forward(page, model, rng):
    back(page, model, rng)
    page.wait_for_timeout(rng.choice([0, 200]))
    page.go_forward()
    model.seed = None


def other_page(page, model, rng):
    model.path, title = ("/lengths", "Game lengths") if model.path == "/" else ("/", "Set up a run")
    menu(page, title)
    with_typed_settings(page)


def save_a_file(page, model, rng):
    assert_holds(download(page, "kept-runs")["Link"][0], model)


def copy_the_link(page, model, rng):
    assert_holds(copy_link(page), model)


def edit_a_strategy(page, model, rng):
    menu(page, "Strategies")
    stake = control(ready(page), "s1_1_1_1_amount_typed").locator("input")
    if not stake.count():
        control(page, "s1_edit").get_by_role("button").click()
    model.stake += 5
    stake.fill(str(model.stake))
    other_page(page, model, rng)


ACTIONS = [heavier, slide, preset, type_weights, type_number, games_to_an_end, choose_rules]
ACTIONS += [roll_again, reset, back, back_and_forward, other_page, save_a_file, copy_the_link]
ACTIONS += [heavier, type_number, back, edit_a_strategy]
START = "kept_a=10~1~casino~1,1,1,1,1,1~~~Fair&s1=pass+5&s2=none&s3=none&s_evenings=100"


@pytest.mark.parametrize(("seed", "fast_reruns"), [(0, "false"), (1, "true")])
def test_random_actions_and_a_restart(browser, visit, seed, fast_reruns):
    rng, model, port = random.Random(seed), Model(), free_port()
    command = [*DASHBOARD, "--runner.fastReruns", fast_reruns]
    actions = rng.sample(ACTIONS, len(ACTIONS)) + rng.sample(ACTIONS, 6)
    with ExitStack() as running, slow_link(running.enter_context(serve(command, port))) as link:
        page = with_typed_settings(visit(f"{link.url}/?{START}"))
        for first in range(0, len(actions), 6):
            for action in actions[first : first + 6]:
                action(page, model, rng)
                page.wait_for_timeout(rng.choice([0, 0, 50, 150, 300, 450]))
            if first == 6:
                running.close()
                slide(page, model, rng)
                running.enter_context(serve(command, port))
            page.get_by_role("heading", level=1).click()
            assert_all_agree(with_typed_settings(page), model)


def assert_holds(url, model):
    """Returns the settings of this address."""
    shown = read_link(query_of(url)).settings
    dice, rules = Dice(model.weights), Rules.named(model.rules)
    seed = shown.seed if model.seed is None else model.seed
    assert shown == replace(shown, dice=dice, rules=rules, games=model.games, seed=seed)
    assert model.seed is not None or seed != 1
    assert (urlsplit(url).path, query_of(url)["s1"]) == (model.path, f"pass {model.stake}")
    return shown


def assert_all_agree(page, model):
    shown = assert_holds(page.url, model)
    assert assert_holds(page.locator(SHARE).text_content(), model) == shown
    run, seed = simulate(shown.dice, shown.rules, shown.games, shown.seed), shown.seed
    count = run.losses if model.path == "/" else run.games_of_at_least(10)
    expect(felt(page).locator(".tally")).to_have_text(re.compile(f" {count:,}$"))
    texts = list(map(number_text, model.weights))
    expect(control(page, "dice").locator(".weight b")).to_have_text(texts)
    expect(box(page, "Weights of faces")).to_have_value(", ".join(texts))
    expect(box(page, "Any number of games")).to_have_value(f"{model.games:,}")
    expect(box(page, "Seed")).to_have_value(str(seed))
    games = "1 trillion" if model.games == 10**12 else f"{model.games:,}"
    expect(control(page, "games").locator("output")).to_have_text(games)
    pressed = control(page, "rules").locator("[aria-pressed=true]")
    expect(pressed).to_have_text(model.rules.capitalize())
