"""The top of the visitor's own table as it was read. A tap gives a column or a row another role."""

from collections.abc import Mapping

from craps_core.tabular.marks import AUTO, HEADER, IGNORE, MarkedTable, Marks
from craps_ui.edits.actions import Action
from craps_ui.shell import browser
from craps_ui.shell.state import Field, attach

Titles = Mapping[str, str]  # By role.

_FOR_ALL = {HEADER: "Header", IGNORE: "Ignore", AUTO: "Work it out"}


def own_table(
    name: str, table: MarkedTable, marks: Marks, choose: Action, *, columns: Titles, rows: Titles
) -> None:
    """`columns` and `rows` are the reader's own roles. `choose` gets a text for `Marks.after`."""
    browser.show(
        "ownTable",
        name,
        titles={**_FOR_ALL, **columns, **rows},
        offered={
            "column": [*dict.fromkeys([*columns, IGNORE, AUTO])],
            "row": [*dict.fromkeys([*rows, *_FOR_ALL])],
        },
        columns=[(role, n in marks.columns) for n, role in enumerate(table.columns, 1)],
        rows=[(r.line, r.role, r.line in marks.rows, r.cells, r.uses) for r in table.rows],
        moreRows=table.more_rows,
        **attach(name, Field(name, "", choose, private=True)),
    )
