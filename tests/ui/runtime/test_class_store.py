import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from craps_core import Dice, InputError, Rules
from craps_core.classroom.live import Round, RoundEntry
from craps_core.classroom.mystery import LOADINGS, Says
from craps_core.rules import CASINO
from craps_ui.link.parameters.live import CODE, SIGNS, grouped, tidied
from craps_ui.runtime import class_file, class_limits, class_rows
from craps_ui.runtime import class_store as store
from craps_ui.runtime.class_limits import Asker, WrongCodes

FROZEN = Path(__file__).parents[2] / "released/classes-format-1.sqlite"
FAIR = Round(1, Dice(), CASINO, 100)
MYSTERY = Round(1, None, CASINO, 100, is_mystery=True)
DAY = 86_400


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("CRAPS_DATA", str(tmp_path / "data"))
    return tmp_path / "data/classes.sqlite"


def started(first=FAIR, *players):
    code = store.start("teacher", first)
    for player in players:
        store.join(code, player)
    return code


def latest(code, browser="teacher"):
    return store.look(code, browser).rounds[-1]


def test_only_starting_a_class_makes_the_file(file):
    assert (store.look("ACDEFHJKM", "x"), store.taught_by("x")) == (None, [])
    assert not store.use_key("ACDEFHJKM123", "x")
    class_file.delete_expired()
    assert not file.parent.exists()
    started()
    assert list(file.parent.iterdir()) == [file]


def test_settings_come_back_exactly():
    dice = Dice([Fraction(1, 3), "1e-20", 0, 1, 1, 10**9], [1, 2, 3, 4, 5, 6], throws_per_seven=6.5)
    first = Round(1, dice, Rules([2], [], [7, 11]), 10**12, asks_first=True)
    assert latest(started(first)) == first


def test_a_run_is_played_once_however_often_and_however_many_ask():
    players = [f"player {n}" for n in range(8)]
    code = started(replace(FAIR, games=10**6), *players, *players)
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda player: store.finish(code, player, 1), players * 3))
    wins = [store.secret_run(code, player, 1).wins for player in players]
    assert [store.look(code, player).own(latest(code)).wins for player in players] == wins
    assert sorted(latest(code).wins) == sorted(wins)
    assert len(set(wins)) > 4
    assert store.look(code, "teacher").players == 8


def test_a_guess_comes_first_and_once_and_an_answer_before_the_reveal():
    code = started(MYSTERY, "early", "late")
    for share in (0.4, 0.5):
        store.guess(code, "early", 1, share)
    store.finish(code, "late", 1)
    store.guess(code, "late", 1, 0.49)
    for says in (Says.FAIR, Says.LOADED):
        store.say(code, "early", 1, says)
    store.reveal(code, "teacher", 1)
    with pytest.raises(InputError, match="too late"):
        store.say(code, "early", 1, Says.FAIR)
    assert (latest(code).guesses, latest(code).answers) == ([0.4], {Says.LOADED: 1})


@pytest.mark.parametrize(
    ("order", "arguments"),
    [
        (store.reveal, [1]),
        (store.add_round, [replace(FAIR, number=2)]),
        (store.set_door, [False]),
        (store.end, []),
    ],
)
def test_only_a_teacher_gives_orders_and_the_key_makes_one(order, arguments):
    code = started(FAIR, "student")
    before, key = store.look(code, "teacher"), store.key_of(code, "teacher")
    assert not store.key_of(code, "student")
    assert not any(store.use_key(wrong, "student") for wrong in (code, key[:-1], key + "é"))
    with pytest.raises(InputError, match="Only the teacher"):
        order(code, "student", *arguments)
    assert store.look(code, "teacher") == before
    assert store.use_key(key, "tablet")
    order(code, "tablet", *arguments)
    assert store.look(code, "teacher") != before


def test_a_mystery_stays_secret_and_the_same_until_its_latest_round_is_revealed(monkeypatch):
    pairs = iter(LOADINGS)
    monkeypatch.setattr(class_rows, "draw_mystery", lambda _: next(pairs))
    code = started(MYSTERY)
    for _ in range(2):
        store.add_round(code, "teacher", replace(MYSTERY, number=2))
    store.reveal(code, "teacher", 1)
    assert [each.dice for each in store.look(code, "teacher").rounds] == [None, None]
    store.reveal(code, "teacher", 2)
    store.add_round(code, "teacher", replace(MYSTERY, number=3))
    assert [each.dice for each in store.look(code, "x").rounds] == [*[LOADINGS[0]] * 2, None]
    assert store.secret_run(code, "x", 3).dice == LOADINGS[1]


def test_a_closed_door_keeps_only_newcomers_out():
    code = started(FAIR, "inside")
    store.set_door(code, "teacher", False)
    store.join(code, "inside")
    store.finish(code, "inside", 1)
    with pytest.raises(InputError, match="closed"):
        store.join(code, "outside")
    with pytest.raises(InputError, match="not a player"):
        store.finish(code, "outside", 1)
    assert len(latest(code).wins) == 1


def test_past_a_limit_the_new_is_refused_and_the_old_stays(monkeypatch):
    limits = {"MOST_PLAYERS": 1, "MOST_ROUNDS": 1, "MOST_CLASSES_EACH": 1, "MOST_CLASSES": 2}
    for name, most in limits.items():
        monkeypatch.setattr(store, name, most)
    code = started(FAIR, "first")
    with pytest.raises(InputError, match="full"):
        store.join(code, "second")
    with pytest.raises(InputError, match="at most 1 round"):
        store.add_round(code, "teacher", replace(FAIR, number=2))
    with pytest.raises(InputError, match="End one first"):
        started()
    store.start("colleague", FAIR)
    with pytest.raises(InputError, match="holds 2 classes"):
        store.start("stranger", FAIR)
    assert store.look(code, "first").has_joined


def test_the_file_knows_no_browser_and_keeps_nothing_of_an_ended_class(file):
    code = started(FAIR, "a-students-token")
    store.finish(code, "a-students-token", 1)
    assert b"a-students-token" not in file.read_bytes()
    assert code.encode() in file.read_bytes()
    store.end(code, "teacher")
    assert code.encode() not in file.read_bytes()


def test_a_server_that_nobody_visits_deletes_a_class_after_seven_days(file, monkeypatch):
    code, now, kept = started(FAIR, "student"), time.time(), []
    days = iter([6.99, 7.01])

    class Clock:
        """Each sleep of the sweeper takes it to the next of those days."""

        day = 0

        def time(self):
            return now + self.day * DAY

        def sleep(self, _):
            kept.append(code.encode() in file.read_bytes())
            self.day = next(days)

    monkeypatch.setattr(class_file, "time", Clock())
    with pytest.raises(StopIteration):
        class_file._sweep()
    assert kept == [True, True, False]


def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("CRAPS_DATA", str(tmp_path / "a file/data"))
    with pytest.raises(InputError, match=r"cannot read or write.*CRAPS_DATA"):
        started()


def test_a_file_from_a_later_release_is_left_alone(file):
    code = started()
    with closing(sqlite3.connect(file)) as tables:
        tables.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(InputError, match="format 99"):
        store.look(code, "teacher")
    class_file.delete_expired()
    assert file.read_bytes() == before


def test_a_file_of_format_1_opens_whole(file, monkeypatch):
    file.parent.mkdir()
    shutil.copy(FROZEN, file)
    (code,) = store.taught_by("1" * 32)
    found = store.look(code, "2" * 32)
    assert (code, found.players, found.is_open, found.has_joined) == ("K7M4QX2PD", 2, False, True)
    weighted = Dice([Fraction(1, 3), 1, 1, 1, 1, 2], [1] * 6, throws_per_seven=6.5)
    guessed = RoundEntry(0.45, None, 4), RoundEntry(0.6, None, 7)
    said = RoundEntry(None, Says.LOADED, 41), RoundEntry(None, Says.CANNOT_TELL, None)
    assert found.rounds == [
        Round(1, weighted, Rules.named("crapless"), 10, False, True, True, guessed),
        Round(2, None, CASINO, 100, True, False, False, said),
    ]
    assert list(map(found.own, found.rounds)) == [guessed[0], said[0]]
    assert store.use_key("K7M4QX2PDACDEFHJKMNPQRTV", "tablet")
    store.finish(code, "3" * 32, 2)
    store.reveal(code, "tablet", 2)
    assert (latest(code).dice, len(latest(code).wins)) == (Dice([2, 1, 1, 1, 1, 2]), 2)


def test_a_code_forgives_case_spaces_and_look_alikes():
    assert CODE.read(" k7m–4qx  2pd\n") == "K7M4QX2PD"
    assert tidied("oO iIlL zZ sS gG bB uU") == "00111122556688VV"
    assert tidied(grouped(SIGNS).lower()) == SIGNS


def test_wrong_codes_are_limited_by_browser_and_far_higher_by_address(monkeypatch):
    wrong, now = WrongCodes(), time.monotonic()
    one, neighbour = Asker("one", "school"), Asker("neighbour", "school")
    for attempt in [0] * 50 + list(range(20)):
        wrong.refuse_past_limit(one)
        wrong.count(one, str(attempt))
    with pytest.raises(InputError, match="Too many"):
        wrong.refuse_past_limit(one)
    for student in range(1_979):
        wrong.count(Asker(str(student), "school"), "typo")
    wrong.refuse_past_limit(neighbour)
    wrong.count(neighbour, "typo")
    with pytest.raises(InputError, match="Too many"):
        wrong.refuse_past_limit(neighbour)
    wrong.refuse_past_limit(Asker("stranger", "elsewhere"))
    monkeypatch.setattr(class_limits, "monotonic", lambda: now + 120)
    wrong.refuse_past_limit(one)
