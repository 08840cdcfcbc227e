"""Controls work by touch over a slow link, and by keyboard. `make walk` tries every one."""

import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.acting import open_every_fold, ready
from tests.browser.scenes import SCENES
from tests.browser.walk import Finger, Keyboard, Walk

HANDS = {"touch": Finger(), "keyboard": Keyboard()}


@pytest.fixture
def walk(server, slow_server, tabs):
    def through(scene, hand, wanted):
        address, *steps = SCENES[scene]
        touch = hand == "touch"
        url = f"{(slow_server if touch else server).url}/{address}"

        @contextmanager
        def opened():
            with tabs.visit(url, 390 if touch else 1366, touch) as page:
                for step in (ready, *steps, open_every_fold):
                    step(page)
                yield page

        done = Walk(HANDS[hand])
        done.through(opened, wanted)
        print(len(done.used), "used:", done.used)
        assert not done.faults, " | ".join(done.faults)
        return done.used

    return through


def first_of_each(targets, group):
    firsts = {}
    for target in targets:
        if not target.is_idle:
            firsts.setdefault(group(target), target)
    return list(firsts.values())


@pytest.mark.parametrize(
    ("scene", "hand"),
    [
        ("home, custom rules, two dice, dice control", "touch"),
        ("strategies, the editor", "keyboard"),
    ],
)
def test_one_control_of_each_sort(walk, scene, hand):
    def sort(target):
        return target.kind, re.sub(r"\d+_?|(?<=download).*", "", target.key) * (
            target.kind != "fold"
        )

    assert len(walk(scene, hand, lambda page, targets: first_of_each(targets, sort))) > 20


@pytest.fixture(scope="module")
def tried():
    return set()


@pytest.mark.walk
@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("hand", HANDS)
def test_every_control(walk, tried, scene, hand):
    """Of a control that pages share, every part is tried once, and one part on each page."""
    route = scene.split(",")[0]

    def wanted(page, targets):
        assert [found["id"] for found in Axe().run(page).response["violations"]] == []
        parts = first_of_each(targets, lambda target: target.key or target.name)
        new = [t for t in parts if (hand, route, t.key or t.name) not in tried]
        new += [t for t in targets if (hand, t.name) not in tried]
        tried.update((hand, route, t.key or t.name) for t in parts)
        tried.update((hand, t.name) for t in targets)
        return new

    assert walk(scene, hand, wanted), "This state brings out no control of its own."
