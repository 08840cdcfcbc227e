"""A task is what a teacher set. A student's link remembers it, so that Reset can return to it."""

from collections.abc import Mapping
from dataclasses import replace

from craps_ui.link import Changes, Link, query_text, read_query
from craps_ui.link import parameters as p

THIS_LINK = "this"
# What a student adds to a task. Reset leaves these alone.
_STUDENTS_OWN = (p.TASK, *p.GUESSES, *p.KEPT.values())


def class_query(link: Link) -> dict[str, str]:
    """The query that sets these settings as a task."""
    task: Changes = {p.PREDICT: link[p.CLASS_PREDICT], p.TASK: THIS_LINK}
    query = link.changed({**dict.fromkeys(p.GUESSES), **task}).query
    return query | ({p.SEED.name: p.RANDOM_SEED} if link[p.CLASS_SEEDS] else {})


def with_task(link: Link, own_seed: int) -> Link:
    """A link that has just been opened, remembering itself if it sets a task."""
    # Version 1.1 marked a class's link only by its two switches.
    unmarked = not link[p.TASK] and (link[p.PREDICT] or link[p.SEED] == own_seed)
    if link[p.TASK] != THIS_LINK and not unmarked:
        return link
    return replace(
        link.changed({p.TASK: query_text(_set_by_teacher(link))}), warnings=link.warnings
    )


def _set_by_teacher(link: Link) -> Mapping[str, str]:
    return {"v": "1"} | {
        each.name: link.query[each.name]
        for each in p.ALL
        if each not in _STUDENTS_OWN and link[each] != each.default
    }


def starting_values(link: Link) -> Changes:
    """The run's settings as they began: the task's, or else the defaults."""
    task = read_query(link[p.TASK]).values
    defaults = {each: each.default for each in p.RESETTABLE}
    return defaults | {each: value for each, value in task.items() if each not in _STUDENTS_OWN}
