"""Short runs go first, nobody waits for ever, and a busy server slows drags, by fake clocks."""

import random
from contextlib import suppress
from functools import partial
from string import ascii_lowercase
from threading import Event, Thread, local

import pytest

from craps_ui.runtime import scheduler, slow_work
from craps_ui.runtime.scheduler import aside, give_way, rest_seconds, turn
from craps_ui.runtime.slow_work import compute_once, progress_bar
from craps_ui.shell import navigation
from tests.ui.app import open_page

WAIT = 20
SHORT, LONG = scheduler.SLICE_SECONDS, 1.0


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
    monkeypatch.setattr(scheduler, "PROMOTION_SECONDS", 1_000)
    monkeypatch.setattr(scheduler, "_queue", scheduler._Queue())
    return fake


def queued(visitor, work, page=""):
    """A thread that has taken its place in the queue."""
    thread = Thread(target=turn(visitor, page)(work), daemon=True)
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


def slices(clock, lengths, page_of=lambda _: ""):
    """Who works in each slice, if runs of so many slices arrive in this order at a busy server."""
    worked, threads = [], []

    def work(visitor):
        for _ in range(lengths[visitor]):
            give_way()
            worked.append(visitor)
            clock.work(1.01 * SHORT)

    with turn("busy"):
        for visitor in lengths:
            threads.append(queued(visitor, partial(work, visitor), page_of(visitor)))
            clock.now += 0.001
        assert worked == []
    finish(*threads)
    return "".join(worked)


def test_short_runs_keep_the_order_in_which_they_came(clock):
    assert slices(clock, dict.fromkeys(ascii_lowercase, 1)) == ascii_lowercase


def test_a_crowd_on_one_page_does_not_hold_up_another(clock):
    assert slices(clock, dict.fromkeys("abcdeXY", 1), page_of=str.isupper) == "aXbYcde"


def test_the_run_that_has_had_least_goes_first_in_ever_longer_turns(clock):
    assert slices(clock, {"A": 9, "B": 9, "c": 3, "d": 1}) == "ABcdABcAABBcAAAABBBBAB"


def test_a_short_run_passes_a_queue_of_long_ones(clock):
    ran = []

    def long_work():
        clock.work(LONG)
        give_way()
        ran.append("long")
        if len(ran) == 1:
            threads.append(queued("short", lambda: ran.append("short")))

    with turn("busy"):
        threads = [queued(visitor, long_work) for visitor in range(30)]
    finish(*threads)
    assert ran == ["long", "short", *["long"] * 29]


def test_a_long_run_does_not_wait_for_ever(clock, monkeypatch):
    monkeypatch.setattr(scheduler, "PROMOTION_SECONDS", 4.5 * SHORT)
    assert slices(clock, {"A": 3} | dict.fromkeys("bcdefghijkl", 1)) == "AbcdeAfghiAjkl"


def test_a_cancelled_run_leaves_the_queue(clock):
    with suppress(InterruptedError), turn("cancelled"):
        raise InterruptedError
    assert slices(clock, {"a": 1}) == "a"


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


def test_pages_run_in_turns(monkeypatch):
    running = []
    monkeypatch.setattr(
        navigation, "title", lambda *_, **__: running.append(scheduler._queue.running)
    )
    app = open_page()
    app.run()
    open_page("learn").run()
    assert None not in running
    assert {run.page for run in running} >= {"home", "learn"}


def test_the_evenings_give_way_as_they_go(monkeypatch):
    calls = []
    monkeypatch.setattr(slow_work, "give_way", lambda: calls.append(1))
    open_page("strategies", "seed=86420")
    assert len(calls) > 10


def rest():
    with turn("dragging"):
        return rest_seconds()


def test_a_drag_rests_only_for_others_and_only_while_they_are_busy(clock, monkeypatch):
    monkeypatch.setattr(random, "uniform", lambda low, high: (low + high) / 2)
    has_run(clock, "dragging", *[SHORT] * 100)
    assert rest() == 0
    has_run(clock, "other", 0.5 * scheduler.LOAD_SECONDS)
    assert rest() == pytest.approx(1.27)
    has_run(clock, "other", 0.5 * scheduler.LOAD_SECONDS)
    assert rest() == scheduler.LONGEST_REST_SECONDS
    clock.now += scheduler.LOAD_SECONDS
    assert rest() == 0


def test_drags_on_a_busy_server_do_not_rest_in_step(clock, monkeypatch):
    monkeypatch.setattr(random, "uniform", random.Random(1).uniform)
    has_run(clock, "other", scheduler.LOAD_SECONDS)
    rests = [rest() for _ in range(30)]
    assert max(rests) > 2 * min(rests)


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
