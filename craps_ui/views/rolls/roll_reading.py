"""How the rolls were read and what was left out, and the visitor's say in it."""

from functools import partial

import streamlit as st

from craps_core.rolls import READINGS, AmbiguousRolls, GameResults, Marks
from craps_core.rolls.log import COUNT, DATA, DIE_1, DIE_2, OUTCOME, ROLLS, TOTAL
from craps_core.wording import counted
from craps_ui.edits.actions import action
from craps_ui.link.parameters.rolls import TALLY, WAY
from craps_ui.shared.own_table import own_table
from craps_ui.shared.readers import MOST_SKIPPED_LISTED, RollReading, SlimLog
from craps_ui.shared.roll_entries import agree, current_input, fingerprint
from craps_ui.shell import controls
from craps_ui.shell.layout import answer, fold
from craps_ui.shell.navigation import link_to
from craps_ui.shell.state import Field, current_link
from craps_ui.shell.tables import Row, table
from craps_ui.text.formats import plain

MOST_SKIPPED_IN_VIEW = 20
READERS_CHOICE = {"": "Work it out"}
ROLES = {
    DIE_1: "Die 1",
    DIE_2: "Die 2",
    TOTAL: "Total",
    ROLLS: "Rolls",
    COUNT: "Count",
    OUTCOME: "What was counted",
}
QUESTIONS = {
    "reading": "What are they?",
    "columns": "Which should be read? If none fits, tap the columns of your table.",
    "sheet": "Which sheet holds the rolls?",
}


def why_no_verdict(read: RollReading | None) -> None:
    """Stands in the verdict's place."""
    if read is None and current_link()[WAY] == TALLY:
        answer("Fill in every box with how many times it came up, and the verdict appears here.")
    elif read is None:
        answer("Enter rolls of real dice to test them for bias, or look at the example.")
    elif isinstance(read.result, SlimLog):
        answer("**No verdict yet.** Check how your rolls were read, and confirm it.")
    elif isinstance(read.result, AmbiguousRolls):
        answer("**No verdict yet.** Answer the question about your rolls.")
    else:
        answer("**No verdict yet.** Your rolls could not be read.")


def obstacle(read: RollReading) -> None:
    """Stands in the picture's place: a doubt to settle, a question, or the reason for a refusal."""
    with st.container(key="roll_obstacle"):
        if isinstance(result := read.result, SlimLog):
            st.warning(plain(result.log.confirm or ""))
            press = partial(agree, fingerprint(result))
            controls.button("roll_confirm", "That is right: test them", press, primary=True)
        elif isinstance(result, AmbiguousRolls):
            _ask(result)
        else:
            st.error(plain(str(result)))
            if isinstance(result, GameResults):
                link_to("check", "Open Check results")


def _ask(question: AmbiguousRolls) -> None:
    st.warning(plain(f"{question.reason} {QUESTIONS[question.argument]}".lstrip()))
    with controls.together("roll_answers"):
        for number, (label, value) in enumerate(question.choices.items(), start=1):
            name = f"roll_{question.argument}_{number}"
            controls.button(name, label, partial(_choose, question.argument, value), small=True)


def corrections(read: RollReading | None) -> None:
    """The visitor's own table, and the other ways to change how it is read."""
    if read is None or (source := current_input()) is None:
        return
    chosen = source.choices

    def field(argument: str) -> Field:
        shown, apply = chosen.get(argument, ""), partial(_choose, argument)
        return Field(f"roll_{argument}", shown, apply, private=True)

    with controls.together("roll_corrections"):
        if read.sheets[1:]:
            sheets = {name: name for name in read.sheets}
            controls.dropdown(field("sheet"), "Sheet", READERS_CHOICE | sheets)
        if read.table and read.table.rows:
            marks, rows = chosen.get("marks", Marks()), {DATA: "Data", **ROLES}
            own_table("roll_table", read.table, marks, _mark, columns=ROLES, rows=rows)
            controls.dropdown(field("reading"), "Read it as", READERS_CHOICE | dict(READINGS))
        if chosen:
            controls.button("roll_undo", "Take back my choices", _forget_choices, small=True)


@action
def _choose(argument: str, value: object) -> None:
    """Settle an argument of `read_rolls`, or with an empty value leave it to the reader."""
    if source := current_input():
        stale = {argument, "columns", "marks"} if argument == "sheet" else {argument}
        others = {name: held for name, held in source.choices.items() if name not in stale}
        source.choices = others | ({argument: value} if value else {})


@action
def _mark(choice: str) -> None:
    if source := current_input():
        _choose("marks", source.choices.get("marks", Marks()).after(choice))


@action
def _forget_choices() -> None:
    if source := current_input():
        source.choices = {}


def account(rolls: SlimLog) -> None:
    """What was read, and what was left out. A typed tally speaks for itself."""
    if current_link()[WAY] == TALLY:
        return
    log = rolls.log
    left_out = f" Left out: {'; '.join(log.left_out)}." * bool(log.left_out)
    st.caption(plain(log.description + left_out))
    if rolls.skipped:
        title = f"{counted(rolls.skipped, 'line')} could not be used in full"
        opened = rolls.skipped <= MOST_SKIPPED_IN_VIEW
        fold("lines_left_out", title, lambda: _skipped(rolls), opened=opened)


def _skipped(rolls: SlimLog) -> None:
    if rolls.skipped > MOST_SKIPPED_LISTED:
        st.caption(f"The first {MOST_SKIPPED_LISTED:,} are listed.")
    rows: list[Row] = [
        {"Line": line.line, "Reason": line.reason, "Text": f"“{line.text}”"}
        for line in rolls.log.skipped
    ]
    table("skipped-lines", rows, "Each skipped line and the reason", users_text=True)


def first_rows(rolls: SlimLog) -> None:
    """The first rolls or counts, as they were understood."""
    title = "The first rows as read"
    fold("first_rows", title, lambda: table("first-rows", rolls.log.preview, title))
