"""The result that a link holds: one typed into it, the one that it saw, or its seed's."""

from fractions import Fraction
from functools import lru_cache
from time import thread_time

from craps_core import InputError, simulate
from craps_core.checks import refusal
from craps_core.classroom.class_list import MAX_ROWS, ClassList
from craps_core.classroom.columns import Kind, kind_of
from craps_core.classroom.reading import BadRow, Guess, Result, read_results
from craps_core.inference.result_check import Claim
from craps_ui.link import Link, Settings, exercises, read_query, tasks
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.link.routes import HOME, MENU, as_shown
from craps_ui.runtime.scheduler import give_way
from craps_ui.shared.typed_result import typed_claim

MOST_SECONDS = 8
PLAYED_AGAIN = "Played again, so the digits may differ from the student's."
FAIR_RUN = "The fair run, which the task set. The link has loaded dice beside it."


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
    link = read_query(query)
    if link.warnings:
        raise InputError(link.warnings[0].problem)
    run, guesses = as_shown(link, HOME).settings, _guesses(link)
    if route in ("check", "accuracy") and (claim := typed_claim(link)):
        if not claim.possible_wins():
            raise InputError(claim.no_such_rate())
        return Result(claim, run.dice, run.rules, guesses=guesses)
    if route in MENU and route not in tasks.PAGES_WITH_THE_RUN:
        raise InputError(f"This link leads to “{MENU[route]}”, and holds no result to check.")
    if not link.has(p.SEED):
        raise refusal("A student's link must hold a seed", address)
    handed_in = tasks.run_handed_in(link, route)
    if (wins := tasks.wins_seen(link, handed_in)) is None:
        wins, note = _wins(run), PLAYED_AGAIN * tasks.digits_may_differ(link, route)
    else:
        run, note = handed_in, FAIR_RUN * (handed_in != run)
    claim = Claim.from_wins(run.games, wins)
    return Result(claim, run.dice, run.rules, run.seed, stream=0, note=note, guesses=guesses)


def _guesses(link: Link) -> tuple[Guess, ...]:
    """An exercise's guesses count only where the student has made no others."""
    outside = link.changed(exercises.leaving(link)) if link[p.EXERCISE] else link
    for asked in (outside, link):
        if made := [_guess(asked, each, n) for each in p.GUESSES if (n := asked[each]) is not None]:
            return tuple(made)
    return ()


def _guess(link: Link, guess: Parameter[Fraction | None], percentage: Fraction) -> Guess:
    task = tasks.guessed_about(link, guess)
    tail = task[p.TAIL] if guess is p.GUESS_LONG else None
    return Guess(percentage / 100, task.settings.dice, task.settings.rules, tail)


@lru_cache(maxsize=4 * MAX_ROWS)
def _wins(run: Settings) -> int:
    return simulate(run.dice, run.rules, run.games, run.seed).wins
