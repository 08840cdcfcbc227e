"""Simulations take turns, and their results are shared."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from craps_ui import turns
from craps_ui.slow_work import kept

PATIENCE = 20


def unseen(done):
    pass


def test_work_never_overlaps_and_the_same_work_is_done_once():
    steps = []

    def work(name, progress):
        steps.append(name)
        time.sleep(0.01)
        steps.append(name)
        return name.upper()

    with ThreadPoolExecutor(6) as pool:
        assert (
            "".join(pool.map(lambda name: kept(work, name, progress=unseen), "aabbcc")) == "AABBCC"
        )
    assert steps[0::2] == steps[1::2]
    assert sorted(steps) == list("aabbcc")


def test_long_work_lets_short_work_through(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    begun, passed = Event(), Event()

    def long_work(progress):
        begun.set()
        deadline = time.monotonic() + PATIENCE
        while not passed.wait(0.001) and time.monotonic() < deadline:
            progress(0.5)
        return passed.is_set()

    with ThreadPoolExecutor(1) as pool:
        was_passed = pool.submit(kept, long_work, progress=unseen)
        begun.wait(PATIENCE)
        with turns.turn():
            passed.set()
    assert was_passed.result()


def test_cancelled_work_gives_up_its_turn_and_keeps_nothing():
    def work(progress):
        progress(0.5)
        return "finished"

    def cancel(done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        kept(work, progress=cancel)
    assert not turns._playing.locked()
    assert kept(work, progress=unseen) == "finished"
