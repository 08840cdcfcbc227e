"""Runs start in the order in which they came, and a long one holds nobody up."""

from threading import Event, Thread

import pytest

from craps_ui import run_order
from craps_ui.run_order import in_order

PATIENCE = 30


def queued(work):
    """A thread that has taken its place in the line."""
    before, thread = run_order._last, Thread(target=in_order()(work), daemon=True)
    thread.start()
    while run_order._last is before:
        thread.join(0.001)
    return thread


def test_runs_wait_for_those_that_came_before(monkeypatch):
    monkeypatch.setattr(run_order, "HEAD_START_SECONDS", PATIENCE)
    ran = []
    with in_order():
        threads = [queued(lambda n=n: ran.append(n)) for n in range(20)]
        ran.append("first")
    for thread in threads:
        thread.join(PATIENCE)
    assert ran == ["first", *range(20)]


def test_a_run_that_outlasts_its_head_start_is_passed(monkeypatch):
    monkeypatch.setattr(run_order, "HEAD_START_SECONDS", 0.01)
    passed = Event()
    with in_order():
        queued(passed.set)
        assert passed.wait(PATIENCE)


def test_a_run_that_fails_leaves_the_line(monkeypatch):
    monkeypatch.setattr(run_order, "HEAD_START_SECONDS", 10 * PATIENCE)
    with pytest.raises(KeyError), in_order():
        raise KeyError
    ran = Event()
    queued(ran.set)
    assert ran.wait(PATIENCE)
