"""A visitor's own table, of rolls or of results: how it was read, and their say in it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from craps_core.tabular.account import Account
from craps_core.tabular.corrections import Corrections, Unsettled
from craps_core.tabular.decoding import ENCODINGS
from craps_core.tabular.marks import AUTO, HEADER, IGNORE, MarkedTable, Marks
from craps_core.tabular.reading import Reading
from craps_core.wording import counted
from craps_ui.edits.actions import action
from craps_ui.shell import browser, controls, uploads
from craps_ui.shell.layout import caption, fold
from craps_ui.shell.state import Field, attach
from craps_ui.shell.tables import Row, table
from craps_ui.shell.uploads import Upload
from craps_ui.text.formats import plain

T = TypeVar("T")
Titles = Mapping[str, str]

MOST_SKIPPED_IN_VIEW = 20
READERS_CHOICE = "Work it out"
QUESTIONS = {
    "reading": "What are they?",
    "columns": "Which should be read? If none fits, tap the columns of your table.",
    "sheet": "Which sheet should be read?",
    "encoding": "Which kind of text is this?",
}

_FOR_ALL = {HEADER: "Header", IGNORE: "Ignore", AUTO: READERS_CHOICE}
_INPUTS: dict[str, "TableInput[Any]"] = {}  # An action's arguments are JSON, so they name theirs.


@dataclass(frozen=True)
class TableInput(Generic[T]):
    name: str
    source: Callable[[], Upload | None]  # From any page, and from a button's action.
    reader: Callable[..., Reading[T]]
    columns: Titles  # The reader's own roles.
    rows: Titles
    readings: Titles = field(default_factory=dict)
    once: Collection[str] = ()  # Roles that leave one column when another gets them.

    def __post_init__(self) -> None:
        _INPUTS[self.name] = self

    def reading(self) -> Reading[T] | None:
        """None while nothing has been entered."""
        return source.reading(self.reader) if (source := self.source()) else None

    def is_settled(self) -> bool:
        """Whether a verdict may stand on the reading."""
        return bool((source := self.source()) and source.is_settled(self.reader))

    def obstacle(self, read: Reading[Any], proposed: str = "") -> DeltaGenerator:
        """Stands in the picture's place: a proposal, a question, or the reason for a refusal."""
        with (place := st.container(key="obstacle")):
            if isinstance(question := read.result, Unsettled):
                st.warning(plain(f"{question.reason} {QUESTIONS[question.argument]}".lstrip()))
                with controls.together("answers"):
                    for n, (label, value) in enumerate(question.choices.items(), start=1):
                        answer = partial(_answer, self.name, question.argument, value)
                        controls.button(
                            f"{self.name}_{question.argument}_{n}", label, answer, small=True
                        )
            elif read.refusal:
                st.error(plain(str(read.refusal)))
            elif source := self.source():
                st.warning(f"{plain(read.account.confirm or '')}\n\n{plain(proposed)}")
                agree = partial(_answer, self.name, "agreed", source.proposal)
                controls.button(f"{self.name}_confirm", "That is right: go on", agree, primary=True)
                caption("If it is not, tap a column or a row of your table to change its role.")
        return place

    def corrections(self, read: Reading[Any] | None) -> None:
        """The visitor's own table, and the other ways to change how it is read."""
        if read is None or (source := self.source()) is None:
            return
        said = source.corrections

        def choice(argument: str, label: str, options: Titles) -> None:
            shown, apply = getattr(said, argument) or "", partial(_answer, self.name, argument)
            box = Field(f"{self.name}_{argument}", shown, apply, private=True)
            controls.dropdown(box, label, {"": READERS_CHOICE, **options})

        with controls.together("corrections"):
            if read.sheets[1:]:
                choice("sheet", "Sheet", {name: name for name in read.sheets})
            if guess := read.encoding or said.encoding:
                choice("encoding", "Encoding of the letters", {guess: guess, **ENCODINGS})
            if read.table and read.table.rows:
                self._table(read.table, said.marks)
                if self.readings:
                    choice("reading", "Read it as", self.readings)
            if said:
                undo = partial(_take_back, self.name)
                controls.button(f"{self.name}_undo", "Take back my choices", undo, small=True)

    def _table(self, shown: MarkedTable, marks: Marks) -> None:
        name = f"{self.name}_table"
        browser.show(
            "ownTable",
            name,
            titles={**_FOR_ALL, **self.columns, **self.rows},
            offered={"column": [*self.columns, IGNORE, AUTO], "row": [*self.rows, *_FOR_ALL]},
            columns=[(role, n in marks.columns) for n, role in enumerate(shown.columns, 1)],
            rows=[(r.line, r.role, r.line in marks.rows, r.cells, r.uses) for r in shown.rows],
            moreRows=shown.more_rows,
            **attach(name, Field(name, "", partial(_mark, self.name), private=True)),
        )


@action
def _answer(name: str, argument: str, value: Any) -> None:
    if source := _INPUTS[name].source():
        uploads.correct(source, source.corrections.answered(argument, value))


@action
def _mark(name: str, choice: str) -> None:
    if source := _INPUTS[name].source():
        marks, role = source.corrections.marks, choice.rpartition(" ")[2]
        if role in _INPUTS[name].once:
            marks = replace(marks, columns={n: r for n, r in marks.columns.items() if r != role})
        uploads.correct(source, replace(source.corrections, marks=marks.after(choice)))


@action
def _take_back(name: str) -> None:
    if source := _INPUTS[name].source():
        uploads.correct(source, Corrections())


def show_account(account: Account, description: str, file: str, line: str) -> None:
    """What was read, and what was left out. The `file` and its title for a `line` are promised."""
    left_out = f" Left out: {'; '.join(account.left_out)}." * bool(account.left_out)
    caption(plain(description + left_out))
    if lines := account.skipped_count:
        title = f"{counted(lines, 'line')} could not be used in full"
        content = partial(_skipped, account, file, line)
        fold("lines_left_out", title, content, opened=lines <= MOST_SKIPPED_IN_VIEW)


def _skipped(account: Account, file: str, line: str) -> None:
    if account.skipped_count > len(account.skipped):
        caption(f"The first {len(account.skipped):,} are listed.")
    rows: list[Row] = [
        {line: each.line, "Column": each.column, "Reason": each.reason, "Text": f"“{each.text}”"}
        for each in account.skipped
    ]
    table(file, rows, "Each skipped line and the reason", users_text=True)
