"""The result that a link holds: one typed into it, or the run that its seed gives."""

import re
from dataclasses import replace
from functools import lru_cache
from time import thread_time

from craps_core import InputError, simulate
from craps_core.checks import refusal
from craps_core.classroom.class_list import MAX_ROWS, ClassList
from craps_core.classroom.columns import Kind, kind_of
from craps_core.classroom.reading import BadRow, Guess, Result, read_results
from craps_core.inference.result_check import Claim
from craps_ui.link import Link, Settings, read_query
from craps_ui.link import parameters as p
from craps_ui.link.routes import COMPARE, HOME, MENU, as_shown
from craps_ui.runtime.scheduler import give_way
from craps_ui.shared.typed_result import typed_claim

MOST_SECONDS = 8
PAGES_WITH_THE_RUN = (HOME, COMPARE, "lengths", "accuracy")
_SEED = re.compile(rf"(?<=\b{p.SEED.name}=)[0-9]{{1,19}}(?=&|$)")
_SEED_OF_TASK = re.compile(rf"(?<=%26{p.SEED.name}%3D)[0-9]+")
_read_query = lru_cache(maxsize=256)(read_query)


def recomputed(
    students: ClassList, games: int | None = None, seconds: float = MOST_SECONDS
) -> tuple[list[Result], list[BadRow]]:
    """The list's results and bad rows, unless its links need more processor time than this."""
    links = sum(any(kind_of(cell) is Kind.LINK for cell in cells) for _, cells in students.rows)
    start = thread_time()
    opened: dict[str, Result] = {}

    def open_link(address: str) -> Result:
        give_way()
        if address not in opened:
            spent = thread_time() - start
            # After a fair sample, a list that is far too costly need not use up its time.
            hopeless = spent > seconds / 5 and spent * links > 1.2 * seconds * len(opened)
            if opened and (spent > seconds or hopeless):
                raise _TooSlow(max(1, int(0.8 * len(opened) * seconds / spent)))
            opened[address] = linked_result(address)
        return opened[address]

    try:
        return read_results(students, open_link, games)
    except _TooSlow as slow:
        raise InputError(
            f"Playing the runs of these {links:,} links again would take too long, because they "
            f"have so many games or such long ones. Check about {slow.args[0]:,} at a time, or "
            "enter games and wins in place of the links."
        ) from None


class _TooSlow(Exception):
    """Not an `InputError`, which would only make one row bad."""


def linked_result(address: str) -> Result:
    """What a student's link shows. It is worked out here, and the address is never fetched."""
    path, _, query = address.partition("#")[0].partition("?")
    route = path.rstrip("/").rpartition("/")[2]
    if f"{p.SEED.name}={p.RANDOM_SEED}" in query:
        raise InputError(
            "This is the link that was handed out, with “seed=random”. The student's own link is "
            "under Share on her page."
        )
    # A class's links differ only in their seeds, so all the rest is read once.
    seeds = _SEED.findall(query)
    opened = _read_query(_SEED.sub("0", _SEED_OF_TASK.sub("0", query)))
    link = as_shown(opened, HOME)  # Dice that Fair vs loaded has lent are not the student's.
    if link.warnings:
        raise InputError(link.warnings[0].problem)
    dice, rules = link.settings.dice, link.settings.rules
    if route in ("check", "accuracy") and (claim := typed_claim(link)):
        if not claim.possible_wins():
            raise InputError(claim.no_such_rate())
        return Result(claim, dice, rules, guesses=_guesses(opened))
    if route in MENU and route not in PAGES_WITH_THE_RUN:
        raise InputError(f"This link leads to “{MENU[route]}”, and holds no result to check.")
    if not link.has(p.SEED):
        raise refusal("A student's link must hold a seed", address)
    # Up to release 1.1.0 that page lent dice without saying so, and drew the fair run apart.
    stream = int(route == COMPARE and dice.is_fair and opened[p.LOADED] == "example")
    run = replace(link.settings, seed=link.settings.seed or int(seeds[-1] if seeds else 0))
    claim = Claim.from_wins(run.games, _wins(run, stream))
    return Result(claim, dice, rules, run.seed, stream, guesses=_guesses(opened))


def _guesses(link: Link) -> tuple[Guess, ...]:
    """Each is about the task as it was set, whatever the student has changed since."""
    if not (made := {each: guess for each in p.GUESSES if (guess := link[each]) is not None}):
        return ()
    task = _read_query(link[p.TASK]) if link[p.TASK] else link
    own, loaded = as_shown(task, HOME).settings, as_shown(task, COMPARE).settings
    about = {
        p.GUESS_WIN: (own.dice, None),
        p.GUESS_LOADED: (loaded.dice, None),
        p.GUESS_LONG: (own.dice, task[p.TAIL]),
    }
    return tuple(
        Guess(guess / 100, about[each][0], own.rules, about[each][1])
        for each, guess in made.items()
    )


@lru_cache(maxsize=4 * MAX_ROWS)
def _wins(run: Settings, stream: int) -> int:
    return simulate(run.dice, run.rules, run.games, run.seed, stream=stream).wins
