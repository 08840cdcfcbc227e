"""A task is what a teacher set. A student's link remembers it, and what the student saw."""

from dataclasses import replace
from typing import Any

from craps_core import Dice
from craps_core.simulation.streams import OPENING_SEED
from craps_ui.link import Changes, Link, Settings, exercises
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.link.parameters.student import Seen
from craps_ui.link.routes import COMPARE, EXAMPLE_DICE, HOME, as_shown

PAGES_WITH_THE_RUN = (HOME, COMPARE, "lengths", "accuracy", "learn")


def class_query(link: Link, route: str) -> dict[str, str]:
    """The query that sets the run and this page's settings as a task, and holds nothing else."""
    predicting = Link({**link.values, p.PREDICT: link[p.CLASS_PREDICT]})
    task = _values(predicting, p.RUN, route)
    query = Link({**task, p.TASK: task}).query
    return query | ({p.SEED.name: p.RANDOM_SEED} if link[p.CLASS_SEEDS] else {})


def _values(link: Link, *parts: str) -> Changes:
    return {each: link[each] for part in parts for each in p.TASK_PARTS.get(part, ())}


def _is_a_students(link: Link) -> bool:
    return link[p.EXERCISE] is not None or bool(link[p.TASK])


def with_task(link: Link, own_seed: int) -> Link:
    """A link that has just been opened. It is a new object unless its address can stay as it is."""
    is_drawn = link[p.SEED] == own_seed
    # Release 1.1 marked a class's link only by its two switches.
    if (link[p.PREDICT] or is_drawn) and not _is_a_students(link):
        parts = (name for name, part in p.TASK_PARTS.items() if any(map(link.has, part)))
        return replace(link, values={**link.values, p.TASK: _values(link, *parts)})
    return replace(link) if is_drawn else link


def set_values(link: Link) -> Changes:
    """What the task sets, with any open exercise over it."""
    exercise = link[p.EXERCISE]
    return {**link[p.TASK], **(exercises.settings_of(exercise) if exercise else {})}


def starting_values(link: Link) -> Changes:
    """What Reset returns to: all that was set, or else the run's defaults."""
    return {**{each: each.default for each in p.RESETTABLE}, **set_values(link)}


def guessed_about(link: Link, guess: Parameter[Any]) -> Link:
    """What a guess is about: the task as it was set, whatever the student has changed since."""
    return as_shown(link.changed(set_values(link)), COMPARE if guess is p.GUESS_LOADED else HOME)


def hides_win(link: Link) -> bool:
    """Whether the win chance waits for a guess. Fair vs loaded tells it too, after its own."""
    return link[p.PREDICT] and link[p.GUESS_WIN] is None and link[p.GUESS_LOADED] is None


def shows_a_students_run(link: Link, route: str) -> bool:
    """Whether this page has a result to hand in. Until the guess, the address must not tell it."""
    return _is_a_students(link) and route in PAGES_WITH_THE_RUN and not hides_win(link)


def run_handed_in(link: Link, route: str) -> Settings:
    """The run that a student's link stands for.

    Fair vs loaded shows two runs, and leaves its dice loaded. A fair task still gets the fair one.
    """
    run = link.settings
    has_compared = route == COMPARE or run.dice == EXAMPLE_DICE
    is_fair_task = _is_a_students(link) and Link(set_values(link)).settings.dice.is_fair
    return replace(run, dice=Dice()) if has_compared and is_fair_task else run


def wins_seen(link: Link, run: Settings) -> int | None:
    """The wins that the student saw, if the link says so for this very run."""
    seen = link[p.SAW]
    return seen.wins if seen and seen == Seen.of(seen.wins, run) else None


def digits_may_differ(link: Link, route: str) -> bool:
    """Whether some release that could have written this link played its run with other throws."""
    run = as_shown(link, HOME).settings
    # Tasks came with 1.2. Earlier, seed 1 and the fair run of Fair vs loaded had other streams.
    was_moved = not link[p.TASK] and (run.seed == OPENING_SEED or route == COMPARE)
    return was_moved or not run.dice.is_fair  # Loaded dice got their own stream with 1.3.
