"""Turns a tally into a log."""

from craps_core.errors import InputError
from craps_core.rolls.limits import check_rolls
from craps_core.rolls.log import FACE_TALLY, AmbiguousRolls, RollLog, ask_columns
from craps_core.rolls.reports import Problem, describe, skipped_lines
from craps_core.rolls.table import Table
from craps_core.rolls.tallies import OUTCOMES, Series, Tally, check_separators, count_in
from craps_core.wording import counted, listed


def count(table: Table, tally: Tally, *, chosen: bool) -> RollLog:
    """`chosen` says that the user has confirmed the series, so that several may be added up."""
    check_separators(tally)
    of_faces = tally.reading == FACE_TALLY
    counts = [_in_order(tally, series) for series in tally.counts]
    if not (chosen or _is_plain(tally, counts)):
        raise _ask_series(table, tally)
    if len(counts) > (2 if of_faces else 1):
        counts = [tuple(map(sum, zip(*counts, strict=True)))]
    rolls = max(map(sum, counts))
    check_rolls(rolls)
    if not all(map(sum, counts)):
        raise InputError("Every count in a tally is 0. Enter how often each number came up.")
    columns = () if tally.across or table.width == 1 else _columns(tally, tally.counts)
    return RollLog(
        face_counts=tuple(counts) if of_faces else (),
        total_counts=None if of_faces else counts[0],
        totals=None,
        rolls=rolls,
        reading=tally.reading,
        columns=columns,
        description=describe(table, _what(tally, counts), columns),
        preview=_preview(tally, counts),
        skipped=skipped_lines(table, _problems(tally)),
        sevens=None if of_faces else counts[0][5],
    )


def _in_order(tally: Tally, series: Series) -> tuple[int, ...]:
    counts = dict(zip(tally.outcomes.values(), tally.numbers(series), strict=True))
    return tuple(counts.get(outcome, 0) for outcome in OUTCOMES[tally.reading])


def _is_plain(tally: Tally, counts: list[tuple[int, ...]]) -> bool:
    """One series, or two dice. Even counts beside uneven ones may be what was expected."""
    if len(counts) != 2 or tally.reading != FACE_TALLY:
        return len(counts) == 1
    return (len(set(counts[0])) == 1) == (len(set(counts[1])) == 1)


def _columns(tally: Tally, counts: list[Series]) -> tuple[int, ...]:
    return tuple(series.number for series in [tally.labels, *counts] if series)


def _ask_series(table: Table, tally: Tally) -> AmbiguousRolls:
    as_dice = tally.reading == FACE_TALLY and len(tally.counts) == 2
    if tally.across:
        action = "Read them as two dice" if as_dice else "Add them up"
        question = (
            f"Lines {listed(series.number for series in tally.counts)} all look like counts. "
            f"{action}? If not, remove the lines that are not counts."
        )
        return AmbiguousRolls(question, "reading", {action: tally.reading})
    choices = {table.name([series.number]): _columns(tally, [series]) for series in tally.counts}
    together = table.name([series.number for series in tally.counts])
    choices[f"{together} {'as two dice' if as_dice else 'added up'}"] = _columns(
        tally, tally.counts
    )
    return ask_columns("counts", choices)


def _problems(tally: Tally) -> dict[int, Problem]:
    """Counts that cannot be read, and counts with no face or total that are not the sum."""
    problems: dict[int, Problem] = {}
    for series in tally.counts:
        total = sum(tally.numbers(series))
        for position, cell in enumerate(series.cells):
            number = count_in(cell.text)
            if position in tally.outcomes and number is None:
                problems[cell.line] = (cell.column, "{} is not a count, so it was taken as 0.")
            elif position not in tally.outcomes and number not in (None, 0, total):
                reason = f"{{}} has no face or total of its own. The others add up to {total:,}."
                problems[cell.line] = (cell.column, reason)
    return problems


def _what(tally: Tally, counts: list[tuple[int, ...]]) -> str:
    sizes = [sum(die) for die in counts]
    if tally.reading != FACE_TALLY:
        what = f"a tally of {counted(sizes[0], 'total')} of two dice"
    elif len(set(sizes)) == 1:
        what = (
            f"a tally of {counted(sizes[0], 'roll')} of {('one die', 'two dice')[len(sizes) - 1]}"
        )
    else:
        what = f"a tally of {counted(sizes[0], 'roll')} of one die and {sizes[1]:,} of another"
    possible = OUTCOMES[tally.reading]
    if tally.labels is None:
        return f"{what} (the counts of {possible[0]} to {possible[-1]}, in that order)"
    missing = [str(outcome) for outcome in possible if outcome not in tally.outcomes.values()]
    what += f" (none of {', '.join(missing)})" * bool(missing)
    what += ", added up" * (len(tally.counts) > len(counts))
    lines = sorted({series.number for series in tally.counts})
    return what + f" from line{'s' * (len(lines) > 1)} {listed(lines)}" * tally.across


def _preview(tally: Tally, counts: list[tuple[int, ...]]) -> tuple[dict[str, str | int], ...]:
    label = "Face" if tally.reading == FACE_TALLY else "Total"
    names = ["Count"] if len(counts) == 1 else ["First die", "Second die"]
    lowest = OUTCOMES[tally.reading][0]
    rows: list[dict[str, str | int]] = []
    for position, outcome in tally.outcomes.items():
        shown = {name: die[outcome - lowest] for name, die in zip(names, counts, strict=True)}
        rows.append({"Line": tally.counts[0].cells[position].line, label: outcome, **shown})
    return tuple(rows)
