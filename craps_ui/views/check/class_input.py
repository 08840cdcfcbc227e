"""Getting a class's list from the teacher.

The list stays in this visitor's session: never on disk, in the link or in a shared cache.
"""

from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache, partial
from itertools import chain
from weakref import ref

import streamlit as st

from craps_core import Dice, InputError, Rules, simulate
from craps_core.classroom.class_list import MAX_ROWS, ClassList
from craps_core.classroom.columns import Role
from craps_core.tabular.marks import Marks
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.shell import controls, downloads, state
from craps_ui.shell.uploads import MAX_MB, Upload, file_in_use, paste_box, pasted, uploader
from craps_ui.views.check.class_lists import opened
from craps_ui.views.check.class_reading import Reading, read

WAYS = {"paste": "Paste", "upload": "Upload", "example": "Example"}
TEXT, FILE = "class_text", "class_file"
COLUMNS = "Name,Games,Wins"
PLACEHOLDER = "Name, Games, Wins\nStudent 1, 10000, 4926\nStudent 2, 10000, 5011"
INVITATION = "Paste or upload your class's results, or try the example."
ASK_FOR_GAMES = "No column gives the games. Enter how many each student played."
EXAMPLE_STUDENTS, EXAMPLE_GAMES = 24, 10_000


def ask_for_list(link: Link) -> Reading:
    """Ask for the list, and read it."""
    controls.choice(p.check.CLASS_WAY, "The class's results", WAYS)
    way = link[p.check.CLASS_WAY]
    if way == "example":
        st.caption("Student 17 counted only first-throw wins. The others' programs are correct.")
        return _example(link.settings.dice, link.settings.rules)
    with st.container():
        if way == "upload":
            label = f"A CSV, TSV, TXT, XLSX or ODS file, up to {MAX_MB} MB and {MAX_ROWS:,} rows"
            upload = uploader(FILE, label, opened)
        else:
            label = "A row for each student: a name with games and wins, a win rate, or a link"
            upload = paste_box(TEXT, label, PLACEHOLDER)
    with st.container():
        reading = _reading(upload, link) if upload else Reading(INVITATION)
    downloads.offer("class-template", "Download a blank list (CSV)", _template)
    return reading


def _template() -> tuple[str, str]:
    return "craps-class-template.csv", f"\N{BOM}{COLUMNS}\r\n"


@lru_cache(maxsize=8)
def _example(dice: Dice, rules: Rules) -> Reading:
    """Correct runs, but for one that counts only first-throw wins."""
    runs = [simulate(dice, rules, EXAMPLE_GAMES, seed) for seed in range(EXAMPLE_STUDENTS)]
    wins = [run.wins for run in runs]
    wins[16] = runs[16].lengths[0].won
    rows = (f"Student {n},{EXAMPLE_GAMES},{won}" for n, won in enumerate(wins, start=1))
    return Reading(
        results=read(opened("\n".join([COLUMNS, *rows]), "").students).results, is_example=True
    )


def _reading(upload: Upload, link: Link) -> Reading:
    found = upload.read(opened, **upload.choices.get("options", {}))
    if isinstance(found, InputError):
        return Reading(str(found))
    as_opened, marks = found.students, _marks_for(found.students, upload)
    if len(as_opened.sheets) > 1:
        sheet = controls.Field("class_sheet", as_opened.sheet, _choose_sheet, private=True)
        controls.dropdown(sheet, "Sheet", {name: name for name in as_opened.sheets})

    def with_games(games: int | None) -> Reading:
        # The key must not keep a list that the memory budget has let go of.
        key = (ref(as_opened), repr(marks), games)
        work = partial(read, replace(as_opened, marks=marks), games)
        with st.spinner("Playing the students' runs again…"):
            return state.remembered(f"_class_reading_{bool(games)}", key, work)

    reading = with_games(None)
    if reading.lacks_games:
        controls.typed(p.check.CLASS_GAMES, "Games that each student played")
        games = None if state.is_refused(p.check.CLASS_GAMES.name) else link[p.check.CLASS_GAMES]
        reading = with_games(games) if games else replace(reading, problem=ASK_FOR_GAMES)
    if reading.results:  # A file that has a choice on it is not replaced by a refused one.
        upload.choices["marks"] = marks
    return replace(reading, marks=marks, choose=_mark)


def _marks_for(students: ClassList, upload: Upload) -> Marks:
    """A row's role follows that row when the text is edited."""
    marks: Marks = upload.choices.get("marks", Marks())
    if marks:
        now = {number: hash(tuple(cells)) for number, cells in students.all_rows}
        before = upload.choices.get("rows", now)
        moved = _moved(before, now)
        rows = {moved[number]: role for number, role in marks.rows.items() if number in moved}
        marks = replace(marks, rows=rows)
        upload.choices.update(marks=marks, rows=now)
    return marks


def _moved(before: Mapping[int, int], now: Mapping[int, int]) -> dict[int, int]:
    """The new number of each row that is still there, as it was or mended."""
    old, new = list(before), list(now)
    changes = SequenceMatcher(None, [*before.values()], [*now.values()]).get_opcodes()
    kept = (zip(old[a:b], new[c:d], strict=True) for _, a, b, c, d in changes if b - a == d - c)
    return dict(chain.from_iterable(kept))


def _in_use() -> Upload | None:
    is_file = state.current_link()[p.check.CLASS_WAY] == "upload"
    return file_in_use(FILE, opened) if is_file else pasted(TEXT)


@action
def _mark(choice: str) -> None:
    """Only names may fill several columns, so any other role leaves the column that had it."""
    if upload := _in_use():
        marks, role = upload.choices.get("marks", Marks()), choice.rpartition(" ")[2]
        is_single = role not in (Role.NAME.value, Role.UNUSED.value)
        kept = {n: held for n, held in marks.columns.items() if not (is_single and held == role)}
        upload.choices["marks"] = replace(marks, columns=kept).after(choice)


@action
def _choose_sheet(sheet: str) -> None:
    if upload := _in_use():
        upload.choices = {"options": {"sheet": sheet}}
