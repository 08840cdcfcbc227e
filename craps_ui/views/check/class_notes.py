"""What a teacher should know before trusting the pool: what is not in it, and what comes twice."""

from collections.abc import Iterator, Sequence

from craps_core.classroom.pooling import Checked, shared_names, shared_seeds
from craps_core.classroom.reading import BadRow, Result
from craps_core.errors import quote
from craps_core.wording import counted, listed
from craps_ui.views.check.class_input import ClassResults
from craps_ui.views.check.class_table import NOT_POOLED

MOST_NAMED = 5


def _some(words: Sequence[object]) -> str:
    more = len(words) - MOST_NAMED
    return listed([*words[:MOST_NAMED], *[f"{more:,} more"] * (more > 0)])


def named(rows: Sequence[Result | BadRow]) -> str:
    """The first few of these rows, by name."""
    return _some([quote(row.name) if row.name else f"row {row.row}" for row in rows])


def notes(reading: ClassResults, checked: Sequence[Checked]) -> Iterator[str]:
    """A paragraph for each."""
    if len(bad := reading.bad) == 1:
        name = f", {quote(bad[0].name)}" if bad[0].name else ""
        yield f"Not used: row {bad[0].row}{name}. {bad[0].reason}"
    elif bad:
        yield f"{len(bad):,} rows were not used: {named(bad)}. The table gives the reasons."
    yield from _twice(checked)
    seeds = list(shared_seeds(reading.results).items())
    yield from (f"The same seed, {seed}: {named(rows)}." for seed, rows in seeds[:MOST_NAMED])
    if seeds[MOST_NAMED:]:
        yield f"The table marks {counted(len(seeds) - MOST_NAMED, 'more shared seed')}."
    for reason, words in NOT_POOLED.items():
        if rows := [each.result for each in checked if each.left_out is reason]:
            yield f"Not pooled, for having {words}: {named(rows)}."


def _twice(checked: Sequence[Checked]) -> Iterator[str]:
    pooled = {each.result.row for each in checked if each.left_out is None}
    names = shared_names([each.result for each in checked])
    for sharing in names[:MOST_NAMED]:
        rows = [result.row for result in sharing]
        counting = [row for row in rows if row in pooled]
        if counting == rows:
            which = "Each counts: to leave one out, set its row to Ignore"
        elif len(counting) > 1:
            which = f"Only rows {_some(counting)} count"
        else:
            which = f"Only row {counting[0]} counts" if counting else "None of them is pooled"
        yield f"{quote(sharing[0].name)} is in rows {_some(rows)}. {which}."
    if names[MOST_NAMED:]:
        yield f"The table marks {counted(len(names) - MOST_NAMED, 'more repeated name')}."
