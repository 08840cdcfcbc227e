from types import SimpleNamespace

import pytest

from craps_ui import burst


@pytest.fixture
def run(monkeypatch):
    """A script run that lists what it sends, and whose clock the test sets."""
    sent = []
    run = SimpleNamespace(sent=sent, _enqueue=sent.append, yield_check=lambda: None, now=0)
    monkeypatch.setattr(burst, "get_script_run_ctx", lambda: run)
    monkeypatch.setattr(burst, "time", SimpleNamespace(monotonic=lambda: run.now))
    return run


def test_a_quick_run_is_sent_at_its_end_in_order(run):
    with burst.one_burst():
        run._enqueue("title")
        run._enqueue("chart")
        assert run.sent == []
    assert run.sent == ["title", "chart"]


def test_a_slow_run_is_sent_as_it_goes(run):
    with burst.one_burst():
        run._enqueue("title")
        run.now = 2 * burst.LONGEST_WAIT_SECONDS
        run._enqueue("half done")
        assert run.sent == ["title", "half done"]


def test_a_moved_control_stops_the_run_and_ends_the_holding(run):
    def interrupt():
        raise InterruptedError

    run.yield_check = interrupt
    with pytest.raises(InterruptedError), burst.one_burst():
        run._enqueue("stale")
    run._enqueue("next run")
    assert run.sent == ["next run"]
