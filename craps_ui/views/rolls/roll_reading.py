"""How the rolls were read and what was left out, and the visitor's say in it."""

from functools import partial

import streamlit as st

from craps_core import InputError
from craps_core.rolls import READINGS, AmbiguousRolls, Outline, outline
from craps_core.wording import counted, listed
from craps_ui.link.parameters.kinds import toggled
from craps_ui.link.parameters.rolls import TALLY, WAY
from craps_ui.shared.readers import MOST_SKIPPED_KEPT, KeptLog
from craps_ui.shared.roll_entries import Entry, current_entry, reading
from craps_ui.shell import controls
from craps_ui.shell.actions import action
from craps_ui.shell.layout import answer, fold, heading
from craps_ui.shell.state import Field, current_link, visit
from craps_ui.shell.tables import Row, table
from craps_ui.text.formats import plain

MOST_SKIPPED_IN_VIEW = 20
READERS_CHOICE = {"": "Work it out for me"}


def why_no_verdict() -> None:
    """Stands in the verdict's place."""
    result = reading()
    if isinstance(result, KeptLog):
        answer("**No verdict yet.** Check how your rolls were read, below, and confirm it.")
    elif isinstance(result, AmbiguousRolls):
        answer("**No verdict yet.** Answer the question about your rolls, below.")
    elif result:
        answer("**No verdict yet.** Your rolls could not be read: the reason is below.")
    elif current_link()[WAY] == TALLY:
        answer("Fill in every box with how many times it came up, and the verdict appears here.")
    else:
        answer("Enter rolls of real dice to test them for bias, or look at the example.")


def left_out_note(rolls: KeptLog) -> None:
    """A reminder under the verdict that it does not rest on everything."""
    if rolls.skipped or rolls.log.left_out:
        st.caption("Some of the input was left out. “How it was read” lists it.")


def how_it_was_read() -> None:
    """The account of the reading, the reader's question, or why there is nothing to read."""
    with st.spinner("Reading your rolls…"):
        entry, result = current_entry(), reading()
    if isinstance(result, KeptLog):
        # This page's tables rest on the rolls alone, and on none of the link's settings.
        visit().settings_line = result.log.description
    if entry is None:
        if isinstance(result, InputError):
            st.error(plain(str(result)))
        return
    heading("How it was read")
    with st.container():
        if isinstance(result, KeptLog):
            _explain(entry, result)
        elif isinstance(result, AmbiguousRolls):
            _ask(result)
        else:
            st.error(plain(str(result)))
    with st.container():
        if entry.answers:
            st.caption(f"You chose the {listed(entry.answers)}.")
            controls.button("roll_undo", "Work it out for me", _forget_answers, small=True)
    fold("change_read", "Change how it is read", lambda: _reading_controls(entry))


@action
def _answer(argument: str, value: object) -> None:
    if entry := current_entry():
        entry.answer(argument, tuple(value) if isinstance(value, list) else value)


@action
def _toggle_column(change: str) -> None:
    if entry := current_entry():
        chosen = toggled(map(str, entry.answers.get("columns", ())), change)
        entry.answer("columns", tuple(map(int, chosen)))


@action
def _agree(reading: str) -> None:
    """Agree to this reading alone, even if other rolls have been entered since."""
    entry = current_entry()
    rolls = entry and entry.read()
    if entry and isinstance(rolls, KeptLog) and str(hash(rolls.log)) == reading:
        entry.agree(rolls)


@action
def _forget_answers() -> None:
    if entry := current_entry():
        entry.answers = {}


def _ask(question: AmbiguousRolls) -> None:
    st.warning(plain(str(question)))
    for number, (label, value) in enumerate(question.choices.items(), start=1):
        name = f"roll_{question.argument}_{number}"
        controls.button(name, label, partial(_answer, question.argument, value))


def _explain(entry: Entry, rolls: KeptLog) -> None:
    log = rolls.log
    st.markdown(plain(log.description))
    with st.container():
        if log.left_out:
            st.caption(plain(f"Left out: {'; '.join(log.left_out)}."))
        if rolls.skipped:
            st.warning(f"{counted(rolls.skipped, 'line')} could not be used in full.")
            opened = rolls.skipped <= MOST_SKIPPED_IN_VIEW
            fold("lines_left_out", "The lines left out", lambda: _skipped(rolls), opened=opened)
    with st.container():
        if entry.awaits_agreement(rolls):
            st.warning(plain(log.confirm or ""))
            agree = partial(_agree, str(hash(log)))
            controls.button("roll_confirm", "That is right: test them", agree, primary=True)
    title = "The first rows as read"
    fold("first_rows", title, lambda: table("first-rows", log.preview, title, users_text=True))


def _skipped(rolls: KeptLog) -> None:
    if rolls.skipped > MOST_SKIPPED_KEPT:
        st.caption(f"The first {MOST_SKIPPED_KEPT:,} are listed.")
    rows: list[Row] = [
        {"Line": line.line, "Reason": line.reason, "Text": f"“{line.text}”"}
        for line in rolls.log.skipped
    ]
    table("skipped-lines", rows, "Each skipped line and the reason", users_text=True)


def _reading_controls(entry: Entry) -> None:
    def field(argument: str) -> Field:
        return Field(
            f"roll_{argument}", entry.answers.get(argument, ""), partial(_answer, argument)
        )

    controls.dropdown(field("reading"), "Read it as", READERS_CHOICE | dict(READINGS))
    shape = entry.source.read(outline, sheet=entry.answers.get("sheet"))
    if not isinstance(shape, Outline):
        return
    if len(shape.sheets) > 1:
        controls.dropdown(field("sheet"), "Sheet", READERS_CHOICE | {s: s for s in shape.sheets})
    if len(shape.columns) > 1:
        columns = Field(
            "roll_columns",
            ",".join(map(str, entry.answers.get("columns", ()))),
            _toggle_column,
        )
        titles = {n: f"{n}: {title}" for n, title in enumerate(shape.columns, start=1)}
        controls.several(columns, "Use only these columns", titles)
