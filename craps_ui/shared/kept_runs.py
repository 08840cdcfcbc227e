"""The runs beside the present one: those that the visitor keeps, and those just rolled away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from craps_core import Dice, InputError
from craps_core.checks import number_text
from craps_core.dice import FACES
from craps_core.wording import listed
from craps_ui.edits.actions import action
from craps_ui.link import Link, Settings
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kept import (
    LONGEST_NAME,
    KeptRun,
    read_name,
    read_settings,
    write_settings,
)
from craps_ui.link.routes import chosen_dice, run_changes
from craps_ui.link.settings import NAMES_OF_RULES
from craps_ui.runtime import results
from craps_ui.runtime.results import Played
from craps_ui.shared import prediction, run_tables
from craps_ui.shared.dice_editor import PRESETS
from craps_ui.shell import controls
from craps_ui.shell.layout import heading
from craps_ui.shell.state import Field, current_link, remembered, update, visit
from craps_ui.shell.tables import Cell, Row, exact, simulated, table
from craps_ui.text.formats import Measurement, rough
from craps_ui.text.words import settings_in_words, weights_in_words


def _kept(link: Link) -> dict[str, KeptRun]:
    return {letter: kept for letter, slot in p.KEPT.items() if (kept := link[slot])}


def _held(name: str, settings: Settings) -> Played:
    """The visit holds on to it, since a busy server's shared cache would lose it between moves."""
    return remembered(f"played_{name}", settings, lambda: results.played(settings))


def played(link: Link) -> dict[str, tuple[str, Played]]:
    """The name and the run under each letter."""
    return {letter: (name, _held(letter, run)) for letter, (run, name) in _kept(link).items()}


def earlier(link: Link, dice: Dice | None = None) -> list[Played]:
    """The runs that Roll again has replaced, if only luck sets them apart; or those of `dice`."""
    now = link.settings
    seeds = [run.seed for run in visit().earlier_runs if replace(run, seed=now.seed) == now]
    return [
        _held(f"{number}_{dice is None}", replace(now, seed=seed, dice=dice or now.dice))
        for number, seed in enumerate(seeds)
        if seed != now.seed
    ]


def faint_lines(link: Link) -> str:
    """A sentence to end a chart's caption, if it has earlier runs."""
    return " Each faint line is a run from before Roll again." * bool(earlier(link))


def _letter_of(settings: Settings) -> str | None:
    kept = _kept(current_link())
    return next((letter for letter in kept if kept[letter].settings == settings), None)


def button() -> None:
    """Keep this run, or the letter under which it is kept."""
    letter = _letter_of(current_link().settings)
    controls.button("keep", f"Kept as {letter}" if letter else "Keep this run", _keep)


@action
def _keep() -> None:
    """Keep the present run under the first free letter."""
    link = current_link()
    if _letter_of(link.settings):
        return
    free = [slot for slot in p.KEPT.values() if link[slot] is None]
    if not free:
        raise InputError(f"Up to {len(p.KEPT)} runs can be kept. Remove one first.")
    update({free[0]: KeptRun(link.settings, _name(link.settings))})


# These name a run by its settings, since its letter may have passed to another by then.
@action
def _go_back(run: str) -> None:
    update(chosen_dice(current_link(), run_changes(read_settings(run)), visit().route))


@action
def _remove(run: str) -> None:
    if letter := _letter_of(read_settings(run)):
        update({p.KEPT[letter]: None})


@action
def _rename(run: str, text: str) -> None:
    if letter := _letter_of(settings := read_settings(run)):
        update({p.KEPT[letter]: KeptRun(settings, read_name(text))})


def _name(settings: Settings) -> str:
    """The dice, and as much as fits of what else is not as the page opens."""
    name = _dice_name(settings.dice)
    for part in _unusual(settings):
        if len(longer := f"{name}, {part}") <= LONGEST_NAME:
            name = longer
    return name


def _dice_name(dice: Dice) -> str:
    weighted = Dice(dice.first, dice.second)
    if weighted.is_fair:
        return "Fair"
    if preset := next((name for name, each in PRESETS.items() if each.dice == weighted), None):
        return preset
    if dice.first != dice.second:
        return "Two different dice"
    name = weights_in_words(dice.first)
    (usual, _), *others = Counter(dice.first).most_common()
    if usual and len(others) == 1:
        faces = [
            str(face) for face, weight in zip(FACES, dice.first, strict=True) if weight != usual
        ]
        name = f"{listed(faces, 'and')} ×{number_text(others[0][0] / usual)}"
    return name if len(name) <= LONGEST_NAME else "Loaded"


def _unusual(settings: Settings) -> Iterator[str]:
    if rate := settings.dice.throws_per_seven:
        yield f"one 7 in {number_text(rate)}"
    if (rules := NAMES_OF_RULES.get(settings.rules, p.CUSTOM)) != p.RULES.default:
        yield f"{rules} rules"
    if settings.games != p.GAMES.default:
        yield f"{rough(settings.games)} game{'s' * (settings.games > 1)}"
    if settings.seed != p.SEED.default:
        yield f"seed {settings.seed}"


def section(link: Link) -> None:
    """The kept runs beside the present one, each with its name to change and its two buttons."""
    kept = _kept(link)
    if not kept:
        return
    heading("Kept runs")
    asked = run_tables.shown_tail(link), not prediction.hides_win(link)
    rows = [_row("This run", link.settings, results.played(link.settings), *asked)]
    for letter, (run, name) in kept.items():
        row = partial(_row, f"{letter}: {name}", run, _held(letter, run), *asked)
        rows.append(remembered(f"row_{letter}", (run, name, asked), row))
    about, titles = "The present run and the kept ones", {"Win chance": "Share won"}
    table("kept-runs", rows, about, users_text=True, titles=titles)
    with controls.together("kept_runs"):
        for letter, (settings, name) in kept.items():
            written, key = write_settings(settings), p.KEPT[letter].name
            controls.typed(Field(key, name, partial(_rename, written)), letter)
            for word, press in (("Go back", _go_back), ("Remove", _remove)):
                button = f"{word.lower().replace(' ', '_')}_{key}"
                controls.button(
                    button, word, partial(press, written), about=f"{word}: {letter}, {name}"
                )


def _row(title: str, settings: Settings, played: Played, tail: int | None, with_win: bool) -> Row:
    run, solution = played.run, played.exact
    figures = {"Win chance": Measurement(run.win, solution.win)} if with_win else {}
    figures["Mean throws"] = run_tables.mean_throws(run, solution)
    if tail:
        figures[f"{tail} or more throws"] = run_tables.long_games(run, solution, tail)
    words = settings_in_words(settings)
    named = Cell(f"{title}\n{words}", {"": title, " settings": words})
    return {"Run": named, **{name: _cell(figure) for name, figure in figures.items()}}


def _cell(figure: Measurement) -> Cell:
    seen, known = simulated(figure), exact(figure)
    return Cell(f"{seen.text}\nExact: {known.text}", {**seen.numbers, " exact": known.numbers[""]})
