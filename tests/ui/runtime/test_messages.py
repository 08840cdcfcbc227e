"""A run's messages are held back, but none is lost, reordered or kept from a slow run."""

from types import SimpleNamespace

import pytest

from craps_ui.runtime import hooks, messages
from craps_ui.runtime.messages import HELD_SECONDS, sent_together


@pytest.fixture
def run(monkeypatch):
    """Stands in for Streamlit's context of a run, and for the clock."""
    run = SimpleNamespace(sent=[], now=0.0, yield_check=lambda: None)
    run._enqueue = run.sent.append
    monkeypatch.setattr(hooks, "get_script_run_ctx", lambda: run)
    monkeypatch.setattr(messages, "monotonic", lambda: run.now)
    return run


def test_a_quick_run_sends_everything_at_its_end(run):
    with sent_together():
        run._enqueue("title")
        run._enqueue("chart")
        assert run.sent == []
    run._enqueue("later")
    assert run.sent == ["title", "chart", "later"]


def test_a_slow_run_shows_its_progress(run):
    with sent_together():
        run._enqueue("title")
        run.now += HELD_SECONDS
        run._enqueue("progress")
        assert run.sent == ["title", "progress"]


def test_a_replaced_run_ends_at_its_next_message(run):
    def end():
        raise InterruptedError

    with sent_together():
        run.yield_check = end
        with pytest.raises(InterruptedError):
            run._enqueue("chart")
    assert run.sent == []
