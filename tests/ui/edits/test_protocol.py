"""Whatever happens, the controls, the address and the server end on the user's last values."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path
from random import Random

import playwright
import pytest

from craps_ui.edits import clerk, protocol
from craps_ui.edits.log import Log
from tests.ui.edits.world import World

SEEDS = range(150)
DOINGS = 60
# Playwright brings its own, so that the tests need none on the machine.
NODE = next((Path(playwright.__file__).parent / "driver").glob("node*"))


@pytest.fixture(scope="module")
def browser():
    command, pipe = [NODE, Path(__file__).with_name("runner.mjs")], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

        def call(*line):
            print(json.dumps(line), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


def live_all(browser):
    for seed in SEEDS:
        try:
            World(browser, Random(seed)).live(DOINGS)
        except AssertionError as error:
            error.add_note(f"Seed {seed}")
            raise


def test_everything_ends_on_the_users_last_values(browser):
    live_all(browser)


def restart_ignores_since(progress, event, step=protocol.step):
    is_first = progress.log is None and isinstance(event, Log)
    return step(progress, event._replace(since=0) if is_first else event)


def seen_is_not_recorded(progress, event, step=protocol.step):
    progress, orders = step(progress, event)
    return replace(progress, seen={}), orders


def back_ignores_trail(progress, number, otherwise):
    return otherwise


def fault_blocks_later_edits(self, edit, perform=clerk.Clerk._perform):
    perform(self, edit)
    self.raise_fault()


@pytest.mark.parametrize(
    ("owner", "name", "wrong"),
    [
        (protocol, "step", restart_ignores_since),
        (protocol, "step", seen_is_not_recorded),
        (protocol, "address_after", back_ignores_trail),
        (clerk.Clerk, "_perform", fault_blocks_later_edits),
    ],
)
def test_a_wrong_change_is_caught(browser, monkeypatch, owner, name, wrong):
    monkeypatch.setattr(owner, name, wrong)
    with pytest.raises(AssertionError):
        live_all(browser)
