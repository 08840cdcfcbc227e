"""Getting rolls from the visitor, and showing how they were read.

Everything here stays in this visitor's session: never on disk, in the link or in a shared cache.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar, cast

import streamlit as st
from starlette.formparsers import MultiPartParser

from craps_core import Dice, InputError, read_rolls
from craps_core.dice import FACES, TOTALS, Faces
from craps_core.play import Table
from craps_core.rolls import (
    MAX_BYTES,
    MAX_ROLLS,
    READINGS,
    AmbiguousRolls,
    Outline,
    RollLog,
    outline,
)
from craps_core.rules import CASINO
from craps_core.wording import counted
from craps_ui.formats import plain
from craps_ui.layout import fold, heading
from craps_ui.state import remembered
from craps_ui.tables import Row, table

T = TypeVar("T")

PASTE, UPLOAD, TALLY = "Paste", "Upload", "Type a tally"
TALLIES = {"One die": ["Face"], "Two dice": ["Die 1, face", "Die 2, face"], "Totals": ["Total"]}
MOST_SKIPPED_KEPT = 5_000
EXAMPLE_ROLLS = 240
LARGE_INPUT = 20_000
# A large file takes much memory while it is read, so such files take turns.
_ONE_LARGE_READ = threading.Lock()
# Streamlit's web server would otherwise pass an upload above 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


@dataclass(frozen=True)
class Source:
    """Something to read. `reading` and `columns` are set if the page itself wrote it."""

    data: bytes | str
    name: str = ""
    reading: str | None = None
    columns: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Rolls:
    """A log, slimmed down for keeping."""

    log: RollLog
    totals: bytes | None
    skipped: int


@cache
def example() -> str:
    """Made-up rolls of one fair die and one that favours 6."""
    thrown, pairs = Table(Dice([1] * 6, [1, 1, 1, 1, 1, 2]), CASINO, seed=1), []
    for _ in range(EXAMPLE_ROLLS):
        thrown = thrown.play(most_throws=1)
        pairs.append("{}-{}".format(*thrown.latest[-1].faces))
    lines = (" ".join(pairs[start : start + 10]) for start in range(0, len(pairs), 10))
    return "\n".join(["# A made-up example. Replace it with your rolls.", *lines])


@dataclass
class _Entries:
    """What the visitor has entered. Streamlit forgets a widget's value on a page switch."""

    values: dict[str, Any] = field(default_factory=dict)
    upload: Source | None = None
    answers: dict[str, Any] = field(default_factory=dict)
    answered_for: Source | None = None


def _entries() -> _Entries:
    return cast(_Entries, st.session_state.setdefault("_roll_entries", _Entries()))


def _kept(widget: Callable[..., T], key: str, default: T, *arguments: Any, **options: Any) -> T:
    values = _entries().values
    st.session_state[key] = values.setdefault(key, default)

    def keep() -> None:
        values[key] = st.session_state[key]

    return widget(*arguments, key=key, on_change=keep, **options)


def choose_source() -> Source | None:
    """The three ways to enter rolls. None while the chosen one is empty."""
    ways = [PASTE, UPLOAD, TALLY]
    way = _kept(st.segmented_control, "roll_way", PASTE, "Your rolls", ways, required=True)
    with st.container():
        source = {PASTE: _pasted, UPLOAD: _uploaded, TALLY: _tallied}[str(way)]()
    load = {"roll_way": PASTE, "roll_text": example()}
    st.button("Load an example", key="example", on_click=_entries().values.update, args=(load,))
    return source


def _pasted() -> Source | None:
    label = "Pairs such as 3-4, totals, one die's rolls or a tally. Click outside to read them."
    text = str(_kept(st.text_area, "roll_text", example(), label, height=170))
    return Source(text) if text.strip() else None


def _uploaded() -> Source | None:
    entries = _entries()

    def keep() -> None:
        file = st.session_state["roll_file"]
        entries.upload = Source(file.getvalue(), file.name) if file else None

    label = f"A CSV, TSV, TXT, XLSX or ODS file, up to 5 MB and {MAX_ROLLS:,} rolls"
    st.file_uploader(label, key="roll_file", on_change=keep)
    if entries.upload:
        st.text(f"Using {entries.upload.name}. It is kept in memory, for you alone.")
    return entries.upload


def _tallied() -> Source | None:
    kinds = list(TALLIES)
    kind = str(_kept(st.radio, "tally_kind", kinds[0], "I counted", kinds, horizontal=True))
    values, columns = TOTALS if kind == "Totals" else FACES, []
    for title in TALLIES[kind]:
        grid = st.grid(6, min_column_width=100, gap="xsmall")
        labels = [f"{title} {value}" for value in values]
        columns.append(
            [_kept(grid.number_input, f"tally {each}", 0, each, 0, MAX_ROLLS) for each in labels]
        )
    if not all(map(any, columns)):
        st.caption("Type how many times each one came up.")
        return None
    rows = [["Value", *["Count"] * len(columns)], *zip(values, *columns, strict=True)]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    reading = "total-tally" if kind == "Totals" else "face-tally"
    return Source(text, reading=reading, columns=tuple(range(1, len(columns) + 2)))


def _attempt(read: Callable[[], T], source: Source) -> T | InputError:
    try:
        if len(source.data) < LARGE_INPUT and isinstance(source.data, str):
            return read()
        with _ONE_LARGE_READ:
            return read()
    except InputError as error:
        # The traceback would keep everything that was parsed alive.
        error.__context__ = error.__cause__ = None
        return error.with_traceback(None)


def _read(source: Source, answers: dict[str, Any]) -> Rolls:
    known: dict[str, Any] = {"reading": source.reading, "columns": source.columns}
    log = read_rolls(source.data, source.name, **known | answers)
    slim = replace(log, totals=None, skipped=log.skipped[:MOST_SKIPPED_KEPT])
    return Rolls(slim, None if log.totals is None else bytes(log.totals), len(log.skipped))


def read_and_explain(source: Source) -> Rolls | None:
    """Read the source, and say how it was read or why it could not be."""
    entries = _entries()
    if entries.answered_for != source:
        entries.answers, entries.answered_for = {}, source
    answers = entries.answers
    key = (source, tuple(answers.items()))
    result = remembered("_rolls", key, lambda: _attempt(lambda: _read(source, answers), source))
    heading("How it was read")
    with st.container():
        if isinstance(result, AmbiguousRolls):
            st.warning(plain(str(result)))
            for label, value in result.choices.items():
                st.button(plain(label), on_click=answers.update, args=({result.argument: value},))
        elif isinstance(result, InputError):
            st.error(plain(str(result)))
        else:
            _explain(result)
    if source.reading is None:
        fold("Change how it is read", lambda: _reading_controls(source, answers))
    return result if isinstance(result, Rolls) else None


def entered_throws() -> Sequence[Faces] | Sequence[int] | None:
    """This visitor's confirmed rolls in order: pairs of faces if known, else totals, else None."""
    _, rolls = st.session_state.get("_rolls", (None, None))
    return rolls.totals if isinstance(rolls, Rolls) else None


def _explain(rolls: Rolls) -> None:
    st.text(rolls.log.description)
    st.dataframe(list(rolls.log.preview), hide_index=True, height=178, alt="The first rows as read")
    if rolls.skipped:
        more = f" The first {MOST_SKIPPED_KEPT:,} are listed." * (rolls.skipped > MOST_SKIPPED_KEPT)
        st.warning(f"{counted(rolls.skipped, 'line')} could not be used in full.{more}")
        # The quotation marks keep the text from being a formula in the grid's own export too.
        rows: list[Row] = [
            {"Line": line.line, "Reason": line.reason, "Text": f"“{line.text}”"}
            for line in rolls.log.skipped
        ]
        table("skipped-lines", rows, "Each skipped line and the reason", users_text=True)


def _reading_controls(source: Source, answers: dict[str, Any]) -> None:
    def bound(argument: str, unset: object) -> dict[str, Any]:
        key = f"roll_{argument}"
        held = answers.get(argument)
        st.session_state[key] = list(held) if isinstance(held, tuple) else held or unset

        def keep() -> None:
            value = st.session_state[key]
            answers[argument] = (tuple(value) if isinstance(value, list) else value) or None
            if argument == "sheet":
                answers.pop("columns", None)

        return {"key": key, "on_change": keep, "placeholder": "Work it out for me"}

    names = READINGS.__getitem__
    st.selectbox("Read it as", list(READINGS), None, names, **bound("reading", None))
    sheet = answers.get("sheet")
    shape = remembered(
        "_outline",
        (source, sheet),
        lambda: _attempt(lambda: outline(source.data, source.name, sheet=sheet), source),
    )
    if isinstance(shape, Outline):
        if len(shape.sheets) > 1:
            st.selectbox("Sheet", shape.sheets, None, **bound("sheet", None))
        labels = {n: f"{n}: {title}" for n, title in enumerate(shape.columns, start=1)}
        if len(labels) > 1:
            st.multiselect(
                "Columns", labels, format_func=labels.__getitem__, **bound("columns", [])
            )
