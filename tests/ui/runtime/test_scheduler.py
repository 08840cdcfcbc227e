"""Runs take turns in order, long ones hold nobody up, and results are shared."""

from threading import Event, Thread

import pytest

from craps_ui.runtime import scheduler as turns
from craps_ui.runtime.scheduler import aside, give_way, turn
from craps_ui.runtime.slow_work import kept

WAIT = 20


@pytest.fixture(autouse=True)
def nobody_is_passed(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 10 * WAIT)


def unseen(done):
    pass


def queued(work):
    """A thread that has taken its place in the line."""
    before, thread = turns._last, Thread(target=turn()(work), daemon=True)
    thread.start()
    while turns._last is before:
        thread.join(0.001)
    return thread


def finish(threads):
    for thread in threads:
        thread.join(WAIT)


def test_runs_wait_for_those_that_came_before():
    ran = []
    with turn():
        threads = [queued(lambda n=n: ran.append(n)) for n in range(20)]
        ran.append("first")
    finish(threads)
    assert ran == ["first", *range(20)]


def test_a_run_that_never_gives_way_is_passed(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    passed = Event()
    with turn():
        queued(passed.set)
        assert passed.wait(WAIT)


def test_a_run_that_fails_leaves_the_line():
    with pytest.raises(KeyError), turn():
        raise KeyError
    ran = Event()
    queued(ran.set)
    assert ran.wait(WAIT)


@pytest.mark.parametrize(("seconds", "order"), [(0, "short long"), (WAIT, "long short")])
def test_only_long_work_gives_way(monkeypatch, seconds, order):
    monkeypatch.setattr(turns, "TURN_SECONDS", seconds)
    ran = []
    with turn():
        thread = queued(lambda: ran.append("short"))
        give_way()
        ran.append("long")
    finish([thread])
    assert ran == order.split()


def test_a_run_that_only_waits_lets_others_through():
    passed = Event()
    with turn():
        queued(passed.set)
        with aside():
            assert passed.wait(WAIT)


def test_the_same_work_is_done_once_even_if_it_gives_way(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    begun, results = [], []

    def work(name, progress):
        begun.append(name)
        give_way()
        return name.upper()

    with turn():
        threads = [
            queued(lambda name=name: results.append(kept(work, name, progress=unseen)))
            for name in "aabbcc"
        ]
    finish(threads)
    assert (begun, sorted(results)) == (list("abc"), list("AABBCC"))


def test_cancelled_work_keeps_nothing():
    def work(progress):
        progress(0.5)
        return "finished"

    def cancel(done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        kept(work, progress=cancel)
    assert kept(work, progress=unseen) == "finished"
