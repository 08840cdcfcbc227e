from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from craps_ui import turns


def take_a_turn():
    with turns.turn():
        return "ran"


@pytest.fixture
def visitor():
    with ThreadPoolExecutor(1) as pool:
        yield pool


def test_a_run_waits_for_the_one_in_front_even_if_that_is_interrupted(monkeypatch, visitor):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 60)
    with suppress(InterruptedError), turns.turn():
        behind = visitor.submit(take_a_turn)
        assert not wait([behind], timeout=0.1).done
        raise InterruptedError
    assert behind.result(timeout=30) == "ran"


def test_a_slow_run_is_overtaken(visitor):
    with turns.turn():
        assert visitor.submit(take_a_turn).result(timeout=30) == "ran"
