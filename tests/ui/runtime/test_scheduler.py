"""Short runs go first, nobody waits for ever, and a busy server slows drags, by fake clocks."""

from contextlib import suppress
from threading import Event, Thread, local

import pytest
import streamlit as st

from craps_ui.runtime import scheduler, slow_work
from craps_ui.runtime.scheduler import aside, give_way, rest_seconds, turn
from craps_ui.runtime.slow_work import compute_once, progress_bar
from tests.ui.app import open_page

WAIT = 20
SHORT, LONG = scheduler.SHORT_SECONDS, 1.0


class Clock:
    now = 1.0
    thread = local()

    def processor(self):
        return getattr(self.thread, "seconds", 0.0)

    def work(self, seconds):
        self.thread.seconds = self.processor() + seconds
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    fake = Clock()
    monkeypatch.setattr(scheduler, "monotonic", lambda: fake.now)
    monkeypatch.setattr(scheduler, "thread_time", fake.processor)
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 1_000)
    monkeypatch.setattr(scheduler, "_queue", scheduler._Queue())
    scheduler._last_lengths.cache_clear()
    return fake


def queued(visitor, work):
    """A thread that has taken its place in the queue."""
    thread = Thread(target=turn(visitor)(work), daemon=True)
    thread.start()
    while thread.is_alive() and all(run.visitor != visitor for run in scheduler._queue.waiting):
        thread.join(0.001)
    return thread


def finish(*threads):
    for thread in threads:
        thread.join(WAIT)


def has_run(clock, visitor, *lengths):
    for seconds in lengths:
        with turn(visitor):
            clock.work(seconds)


def order_of(clock, *visitors, apart=0.001):
    """The order in which they run, if they arrive in this one while the server is busy."""
    ran, threads = [], []
    with turn("busy"):
        for visitor in visitors:
            threads.append(queued(visitor, lambda visitor=visitor: ran.append(visitor)))
            clock.now += apart
        assert ran == []
    finish(*threads)
    return ran


def test_short_runs_keep_the_order_in_which_they_came(clock):
    for visitor in range(20):
        has_run(clock, visitor, SHORT / (1 + visitor))
    assert order_of(clock, *range(20)) == list(range(20))


def test_a_short_run_passes_a_queue_of_long_ones(clock):
    for visitor in range(30):
        has_run(clock, visitor, 4 * SHORT)
    assert order_of(clock, *range(30), "short", apart=0.1) == ["short", *range(30)]


def test_a_long_run_does_not_wait_for_ever(clock):
    has_run(clock, "long", LONG)
    assert order_of(clock, "long", "short", apart=scheduler.STRETCH * LONG) == ["long", "short"]


def test_one_slow_run_does_not_make_a_visitor_slow(clock):
    has_run(clock, "unlucky", SHORT, LONG)
    assert order_of(clock, "unlucky", "short") == ["unlucky", "short"]


def test_a_cancelled_run_leaves_the_queue_and_does_not_count_as_short(clock):
    has_run(clock, "long", LONG)
    with suppress(InterruptedError), turn("long"):
        raise InterruptedError
    assert order_of(clock, "long", "short") == ["short", "long"]


def test_a_run_that_never_gives_way_is_passed(clock, monkeypatch):
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 0.01)
    passed = Event()
    with turn("stuck"):
        queued("next", passed.set)
        clock.work(0.02)
        assert passed.wait(WAIT)


@pytest.mark.parametrize(("seconds", "order"), [(LONG, "second first"), (SHORT, "first second")])
def test_a_report_of_progress_gives_way_once_the_work_is_long(clock, monkeypatch, seconds, order):
    monkeypatch.setattr(slow_work, "QUIET_SECONDS", WAIT)
    ran = []
    with turn("first"), progress_bar("Working.") as report:
        clock.work(seconds / 2)
        thread = queued("second", lambda: ran.append("second"))
        report(0.5)
        ran.append("first")
    finish(thread)
    assert ran == order.split()


def test_a_run_that_only_waits_lets_others_through():
    passed = Event()
    with turn("reading"):
        queued("next", passed.set)
        with aside():
            assert passed.wait(WAIT)
        assert scheduler._queue.running.visitor == "reading"


def test_pages_run_in_turns_and_each_page_has_its_own_length(monkeypatch):
    running = []
    monkeypatch.setattr(st, "title", lambda *_, **__: running.append(scheduler._queue.running))
    app = open_page()
    app.run()
    app.switch_page("pages/learn.py").run().run()
    assert None not in running
    assert len({run.visitor for run in running}) > 1


@pytest.mark.parametrize("route", ["bets", "strategies"])
def test_the_evenings_give_way_as_they_go(route, monkeypatch):
    calls = []
    monkeypatch.setattr(slow_work, "give_way", lambda: calls.append(route))
    open_page(route, "seed=86420")
    assert len(calls) > 10


def test_a_drag_rests_only_for_others_and_only_while_they_are_busy(clock):
    def rest():
        with turn("dragging"):
            return rest_seconds()

    has_run(clock, "dragging", *[SHORT] * 100)
    assert rest() == 0
    has_run(clock, "other", 0.3 * scheduler.LOAD_SECONDS)
    assert rest() == pytest.approx(0.07)
    has_run(clock, "other", 0.7 * scheduler.LOAD_SECONDS)
    assert rest() == scheduler.LONGEST_REST_SECONDS
    clock.now += scheduler.LOAD_SECONDS
    assert rest() == 0


def unseen(done):
    pass


def test_the_same_work_is_done_once_even_if_it_gives_way(clock):
    begun, results = [], []

    def work(name, progress):
        begun.append(name)
        clock.work(LONG)
        give_way()
        return name.upper()

    with turn("busy"):
        threads = [
            queued(n, lambda name=name: results.append(compute_once(work, name, progress=unseen)))
            for n, name in enumerate("aabbcc")
        ]
    finish(*threads)
    assert (begun, sorted(results)) == (list("abc"), list("AABBCC"))


def test_cancelled_work_keeps_nothing():
    def work(progress):
        progress(0.5)
        return "finished"

    def cancel(done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        compute_once(work, progress=cancel)
    assert compute_once(work, progress=unseen) == "finished"
