"""Getting a class's list from the teacher.

The list stays in this visitor's session: never on disk, in the link or in a shared cache.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from weakref import ref

import streamlit as st

from craps_core import Dice, InputError, Rules, simulate
from craps_core.classroom.class_list import MAX_ROWS, ClassList
from craps_core.classroom.reader import USES, class_in, no_results, open_list
from craps_core.classroom.reading import BadRow, Result
from craps_core.errors import quote
from craps_core.tabular.ledger import columns_named
from craps_core.tabular.marks import DATA, NAME
from craps_core.tabular.reading import Reading
from craps_core.wording import counted, listed
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.shared.table_input import TableInput, show_account
from craps_ui.shell import controls, downloads, layout, state
from craps_ui.shell.uploads import MAX_MB, Upload, file_in_use, paste_box, pasted, uploader
from craps_ui.views.check.linked_results import recomputed

WAYS = {"paste": "Paste", "upload": "Upload", "example": "Example"}
TEXT, FILE = "class_text", "class_file"
COLUMNS = "Name,Games,Wins"
PLACEHOLDER = "Name, Games, Wins\nStudent 1, 10000, 4926\nStudent 2, 10000, 5011"
INVITATION = "Paste or upload your class's results, or try the example."
ASK_FOR_GAMES = "No column gives the games. Enter how many each student played."
EXAMPLE_STUDENTS, EXAMPLE_GAMES = 24, 10_000
ROLES = {use: use.capitalize() for use in USES[1:]}


@dataclass(frozen=True)
class ClassResults:
    """What came of a list."""

    problem: str = ""  # Why there are no results.
    results: Sequence[Result] = ()
    bad: Sequence[BadRow] = ()
    is_example: bool = False
    read: Reading[ClassList] | None = None


def _in_use() -> Upload | None:
    way = state.current_link()[p.check.CLASS_WAY]
    return file_in_use(FILE, class_in) if way == "upload" else pasted(TEXT)


INPUT = TableInput("class", _in_use, class_in, ROLES, {DATA: "Student"}, once={*ROLES} - {NAME})


def ask_for_list(link: Link) -> ClassResults:
    """Ask for the list, and read it."""
    controls.choice(p.check.CLASS_WAY, "The class's results", WAYS)
    way = link[p.check.CLASS_WAY]
    if way == "example":
        layout.caption(
            "Student 17 counted only first-throw wins. The others' programs are correct."
        )
        return _example(link.settings.dice, link.settings.rules)
    with st.container():
        if way == "upload":
            label = f"A CSV, TSV, TXT, XLSX or ODS file, up to {MAX_MB} MB and {MAX_ROWS:,} rows"
            uploader(FILE, label, class_in)
        else:
            label = "A row for each student: a name with games and wins, a win rate, or a link"
            paste_box(TEXT, label, PLACEHOLDER)
    downloads.offer("class-template", "Download a blank list (CSV)", _template)
    with st.container():
        read = INPUT.reading()
        found = replace(_results(read, link), read=read) if read else ClassResults(INVITATION)
    INPUT.corrections(read)
    return found


def show_reading(found: ClassResults) -> None:
    """What was read, and what was left out."""
    if found.read and (description := described(found.read)):
        show_account(found.read.account, description, "class-left-out", "Row")


def described(read: Reading[ClassList]) -> str:
    """Which column gave what."""
    if not isinstance(students := read.result, ClassList):
        return ""
    places = [
        f"{role.value} from {columns_named([c.number], {c.number: c.title} if c.title else {})}"
        for c in students.columns
        if (role := students.roles.get(c.number))
    ]
    sheet = f" on sheet {quote(read.sheet)}" if read.sheet else ""
    return f"Read {counted(len(students.rows), 'row')}{sheet}: {listed(places)}."


def _template() -> tuple[str, str]:
    return "craps-class-template.csv", f"\N{BOM}{COLUMNS}\r\n"


@lru_cache(maxsize=8)
def _example(dice: Dice, rules: Rules) -> ClassResults:
    """Correct runs, but for one that counts only first-throw wins."""
    runs = [simulate(dice, rules, EXAMPLE_GAMES, seed) for seed in range(EXAMPLE_STUDENTS)]
    wins = [run.wins for run in runs]
    wins[16] = runs[16].lengths[0].won
    rows = (f"Student {n},{EXAMPLE_GAMES},{won}" for n, won in enumerate(wins, start=1))
    results, _ = recomputed(open_list("\n".join([COLUMNS, *rows])))
    return ClassResults(results=results, is_example=True)


def _results(read: Reading[ClassList], link: Link) -> ClassResults:
    if not isinstance(students := read.result, ClassList):
        return ClassResults("No verdict yet. Your list could not be read.")
    if not INPUT.is_settled():
        return ClassResults("No verdict yet. Check how your list was read, and confirm it.")
    games = None
    if students.lacks_games:
        controls.typed(p.check.CLASS_GAMES, "Games that each student played")
        if state.is_refused(p.check.CLASS_GAMES.name) or not (games := link[p.check.CLASS_GAMES]):
            return ClassResults(ASK_FOR_GAMES)
    # The key must not keep a list that the memory budget has let go of.
    key, work = (ref(students), games), partial(_played, students, games)
    with st.spinner("Playing the students' runs again…"):
        return state.remembered("_class_results", key, work)


def _played(students: ClassList, games: int | None) -> ClassResults:
    try:
        results, bad = recomputed(students, games)
    except InputError as error:
        return ClassResults(str(error))
    return ClassResults("" if results else no_results(bad), results, bad)
