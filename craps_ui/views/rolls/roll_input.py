"""Getting rolls from the visitor: pasted, uploaded, typed as a tally, or the example."""

import streamlit as st

from craps_core.rolls import MAX_ROLLS, TEMPLATE
from craps_ui.edits.actions import action
from craps_ui.link.parameters import rolls as entered
from craps_ui.link.parameters.rolls import EXAMPLE, PASTE, TALLY, UPLOAD, WAY
from craps_ui.shared import roll_entries
from craps_ui.shared.readers import slim_rolls
from craps_ui.shared.roll_entries import empty_boxes, tally_boxes
from craps_ui.shell import controls, uploads
from craps_ui.shell.downloads import offer
from craps_ui.shell.state import current_link, update

WAYS = {PASTE: "Paste", UPLOAD: "Upload", TALLY: "Type a tally", EXAMPLE: "Example"}
TALLIES = {
    entered.ONE_DIE: "One die",
    entered.TWO_DICE: "Two dice",
    entered.OF_TOTALS: "Totals",
    entered.OF_SEVENS: "Only sevens",
}


def ways_to_enter() -> None:
    """The choice of a way, and that way's controls."""
    controls.choice(WAY, "Your rolls", WAYS)
    with st.container():
        {PASTE: _paste, UPLOAD: _upload, TALLY: _tally, EXAMPLE: _example}[current_link()[WAY]]()


def _paste() -> None:
    label = "Pairs such as 3-4, totals, one die’s rolls, a tally, or “74 sevens in 500”"
    uploads.paste_box(roll_entries.TEXT, label, "Paste or type your rolls here")


def _upload() -> None:
    label = f"A CSV, TSV, TXT, XLSX or ODS file, up to {uploads.MAX_MB} MB and {MAX_ROLLS:,} rolls"
    uploads.uploader(roll_entries.FILE, label, slim_rolls)
    offer("template", "Download a blank template", lambda: ("craps-rolls-template.csv", TEMPLATE))


def _tally() -> None:
    controls.choice(entered.TALLY_KIND, "I counted", TALLIES)
    for number, group in enumerate(tally_boxes()):
        with controls.together(f"tally_{number}"), controls.in_a_row("30%", stretch=False):
            for label, box in group.items():
                controls.typed(box, label, keyboard="numeric")
    if 0 < len(empty_boxes()) < sum(map(len, tally_boxes())):
        controls.button(
            "tally_zeros",
            "Count the empty boxes as 0",
            _fill_with_zeros,
        )


@action
def _fill_with_zeros() -> None:
    update(dict.fromkeys(empty_boxes(), 0))


def _example() -> None:
    st.caption("Made-up rolls of a fair die and one that favours 6. Your own rolls are kept.")
