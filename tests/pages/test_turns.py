import pytest

from craps_ui import turns


def test_a_run_goes_ahead_of_a_slow_one_without_taking_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0)
    with turns.turn():
        with turns.turn():
            pass
        assert turns._running.locked()
    assert not turns._running.locked()


def test_an_interrupted_run_gives_up_its_turn():
    with pytest.raises(InterruptedError), turns.turn():
        raise InterruptedError
    assert not turns._running.locked()
