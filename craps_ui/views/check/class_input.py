"""Getting a class's list from the teacher, and saying how it was read.

The list stays in this visitor's session: never on disk, in the link or in a shared cache.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import cast

import streamlit as st

from craps_core import Dice, InputError, Rules, simulate
from craps_core.classroom.class_list import MAX_ROWS, ClassList, open_list
from craps_core.classroom.columns import Column, Role
from craps_core.classroom.reading import BadRow, Result
from craps_core.errors import quote
from craps_core.wording import counted, listed
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.shell import controls, state
from craps_ui.shell.actions import action
from craps_ui.shell.layout import fold
from craps_ui.shell.state import is_refused
from craps_ui.shell.uploads import MAX_MB, Upload, uploader
from craps_ui.text.formats import plain
from craps_ui.views.check.class_lists import list_with_results
from craps_ui.views.check.linked_results import recomputed

WAYS = {"paste": "Paste", "upload": "Upload", "example": "Example"}
PLACEHOLDER = "Name, Games, Wins\nStudent 1, 10000, 4926\nStudent 2, 10000, 5011"
EXAMPLE_STUDENTS, EXAMPLE_GAMES = 24, 10_000
MOST_UNUSED_NAMED = 8


@dataclass
class _Choices:
    """The teacher's corrections. Roles are kept by header, so that they outlast a mended row."""

    sheet: str = ""
    roles: dict[tuple[str, ...], dict[int, Role]] = field(default_factory=dict)


def _choices() -> _Choices:
    return cast(_Choices, st.session_state.setdefault("_class_choices", _Choices()))


def _roles_chosen(table: ClassList) -> dict[int, Role]:
    return _choices().roles.setdefault(tuple(column.title for column in table.columns), {})


def ask_for_list(link: Link) -> tuple[list[Result], list[BadRow]] | None:
    """Ask for the list and read it. None until there is one that can be read."""
    source = _source(link)
    if source is None:
        return None
    opened = _open(source)
    if isinstance(opened, InputError):
        st.error(plain(str(opened)))
        return None
    chosen = _roles_chosen(opened)
    key = (opened, tuple(chosen.items()))
    table = state.remembered("_class_table", key, partial(opened.with_roles, chosen))
    st.markdown(f"**How it was read.** {plain(_description(table, opened.sheet))}")
    fold("change_read", "Change how it is read", lambda: _reading_controls(opened, table))
    if not table.has_results:
        st.warning(
            "No column was recognised as wins, win rates or links. Head the columns Name, Games "
            "and Wins, or choose them under **Change how it is read**."
        )
        return None
    games = _games_each(link) if table.lacks_games else None
    if table.lacks_games and games is None:
        return None
    with st.spinner("Playing the students' runs again…"):
        read = state.remembered("_class_rows", (table, games), partial(_attempt, table, games))
    if isinstance(read, str):
        st.error(plain(read))
        return None
    return read


def _source(link: Link) -> Upload | None:
    controls.choice(p.check.CLASS_WAY, "The class's results", WAYS)
    way, text = link[p.check.CLASS_WAY], link[p.check.CLASS_TEXT]
    with st.container():
        if way == "upload":
            label = f"A CSV, TSV, TXT, XLSX or ODS file, up to {MAX_MB} MB and {MAX_ROWS:,} rows"
            return uploader("class_file", label, list_with_results)
        if way == "example":
            st.info("This class is made up. Student 17 counted only first-throw wins.")
            text = _example(link.settings.dice, link.settings.rules)
        else:
            label = "A row for each student: a name with games and wins, a win rate, or a link"
            controls.text_area(p.check.CLASS_TEXT, label, placeholder=PLACEHOLDER)
    return state.remembered("_class_text", text, partial(Upload, text)) if text.strip() else None


def _open(source: Upload) -> ClassList | InputError:
    opened, sheet = source.read(list_with_results), _choices().sheet
    if isinstance(opened, ClassList) and sheet in opened.sheets and sheet != opened.sheet:
        return source.read(open_list, sheet=sheet)
    return opened


@lru_cache(maxsize=8)
def _example(dice: Dice, rules: Rules) -> str:
    """Correct runs, but for one that counts only first-throw wins."""
    runs = [simulate(dice, rules, EXAMPLE_GAMES, seed) for seed in range(EXAMPLE_STUDENTS)]
    wins = [run.wins for run in runs]
    wins[16] = runs[16].lengths[0].won
    rows = (f"Student {n},{EXAMPLE_GAMES},{won}" for n, won in enumerate(wins, start=1))
    return "\n".join(["Name,Games,Wins", *rows])


def _games_each(link: Link) -> int | None:
    label = "No column gives the games. How many did each student play?"
    controls.typed(p.check.CLASS_GAMES, label)
    return None if is_refused(p.check.CLASS_GAMES.name) else link[p.check.CLASS_GAMES]


def _attempt(table: ClassList, games: int | None) -> tuple[list[Result], list[BadRow]] | str:
    try:
        return recomputed(table, games)
    except InputError as error:
        return str(error)


def _description(table: ClassList, sheet: str) -> str:
    def holding(role: Role) -> list[Column]:
        return [c for c in table.columns if table.roles.get(c.number, Role.UNUSED) is role]

    used = [role for role in Role if role is not Role.UNUSED and holding(role)]
    parts = [f"{role.value} from {_columns(holding(role))}" for role in used]
    rows = counted(len(table.rows), "row") + (f" on sheet {quote(sheet)}" if sheet else "")
    sentences = [f"{rows}, with {listed(parts)}." if parts else f"{rows}."]
    unused = [_columns(holding(Role.UNUSED))] if holding(Role.UNUSED) else []
    if lines := [n for n, role in table.row_roles.items() if role == "ignore"]:
        unused.append(f"line{'s' * (len(lines) > 1)} {listed(lines)} above the table")
    if unused:
        sentences.append(f"Not used: {'; '.join(unused)}.")
    return " ".join(sentences)


def _columns(columns: Sequence[Column]) -> str:
    names = [f"{c.number} ({quote(c.title)})" if c.title else str(c.number) for c in columns]
    if len(names) > MOST_UNUSED_NAMED:
        names[MOST_UNUSED_NAMED - 1 :] = [f"{len(names) - MOST_UNUSED_NAMED + 1} more"]
    return f"column{'s' * (len(columns) > 1)} {listed(names)}"


@action
def _choose_role(header: list[str], number: int, text: str) -> None:
    chosen, role = _choices().roles.setdefault(tuple(header), {}), Role(text)
    if role not in (Role.NAME, Role.UNUSED):
        for rival in [other for other, held in chosen.items() if held is role]:
            del chosen[rival]
    chosen[number] = role


@action
def _choose_sheet(sheet: str) -> None:
    _choices().sheet = sheet


def _reading_controls(opened: ClassList, table: ClassList) -> None:
    header = [column.title for column in table.columns]
    if len(opened.sheets) > 1:
        sheet = controls.Field("class_sheet", opened.sheet, _choose_sheet)
        controls.dropdown(sheet, "Sheet", {name: name for name in opened.sheets})
    titles = {role.value: role.value.capitalize() for role in Role} | {
        Role.UNUSED.value: "Not used"
    }
    with controls.together("class_columns"), controls.in_a_row("150px"):
        for column in table.columns:
            role = table.roles.get(column.number, Role.UNUSED)
            name, choose = (
                f"class_column_{column.number}",
                partial(_choose_role, header, column.number),
            )
            label = f"Column {column.number}: {quote(column.title or column.cells[0])}"
            controls.dropdown(controls.Field(name, role.value, choose), label, titles)
