"""What the editor's controls do. Each change starts from the link as it is at that moment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple, TypeVar

from craps_core import InputError
from craps_core.betting.catalogue import EVERY_BET, bet_name
from craps_core.betting.money import cents
from craps_core.betting.strategies.line import MAX_STEP_BETS, MAX_STEPS
from craps_ui.edits.actions import Action, action
from craps_ui.link import Link
from craps_ui.link.parameters.strategies import EDITING, SET_ASIDE, SLOTS, UNIT
from craps_ui.link.parameters.strategy_form import (
    LineDraft,
    Lines,
    Stake,
    checked,
    lines_of,
    read_line,
)
from craps_ui.shell.state import TYPED, current_link, update, visit

T = TypeVar("T")

OWN = "own"
# Offered in this order, each if it is not there yet.
NEXT_BETS = (
    *("place-6", "place-8", "place-5", "place-9", "place-4", "place-10"),
    *("field", "hard-6", "hard-8", "hard-4", "hard-10", "any-craps"),
)
NEXT_PRESETS = ("place-6-8", "pass-odds", "martingale", "inside")


class Spot(NamedTuple):
    """The keys that lead to a strategy, a line, a step or a stake."""

    slot: int
    line: int = 0
    step: int = 0
    stake: int = 0

    def name(self, control: str) -> str:
        """A name that no other control on the page has."""
        return "_".join([f"s{self.slot}", *(str(key) for key in self[1:] if key), control])


Change = Callable[..., object]


def editing(spot: Spot, change: Change, *words: str) -> Action:
    """The action that makes this change there."""
    return partial(_edit, spot, change.__name__, words)


@action
def _edit(place: Sequence[int], name: str, words: Sequence[str], text: str = "") -> None:
    """Make a change, unless an earlier one has removed its place. A preset becomes its lines."""
    spot = Spot(*place)
    link, parameter = current_link(), SLOTS[spot.slot]
    lines = deepcopy(lines_of(link[parameter], link[UNIT]))
    if _is_there(lines, spot):
        _CHANGES[name](*words, lines, spot, text)
        update({parameter: checked(lines)})
        _forget_refusals(spot.slot, kept=_boxes(spot.slot))


def _boxes(slot: int) -> Iterator[str]:
    """The keys of the editor's text boxes."""
    link = current_link()
    for line, draft in lines_of(link[SLOTS[slot]], link[UNIT]).items():
        if not isinstance(draft, LineDraft):
            yield Spot(slot, line).name("text") + TYPED
            continue
        for step, stakes in draft.steps.items():
            yield from (Spot(slot, line, step, stake).name("amount") + TYPED for stake in stakes)


def _forget_refusals(slot: int, kept: Iterable[str] = ()) -> None:
    """Drop the messages in a strategy's editor, but for those of the `kept` boxes."""
    refusals = visit().refusals
    for key in refusals.keys() - kept:
        if key.startswith(f"s{slot}_"):
            del refusals[key]


def holds_a_refusal(slot: int) -> bool:
    """Whether a box in this strategy's editor has text that was refused."""
    return bool(slot) and not visit().refusals.keys().isdisjoint(_boxes(slot))


@action
def turn_to(slot: int) -> None:
    """Open this strategy's editor, or none for 0. Done does not close one that holds a refusal."""
    if slot or not holds_a_refusal(current_link()[EDITING]):
        update({EDITING: slot})


def _is_there(lines: Lines, spot: Spot) -> bool:
    if not spot.step:
        return not spot.line or spot.line in lines
    draft = lines.get(spot.line)
    step = draft.steps.get(spot.step, {}) if isinstance(draft, LineDraft) else {}
    return spot.stake in step if spot.stake else bool(step)


def _draft(lines: Lines, spot: Spot) -> LineDraft:
    draft = lines[spot.line]
    if not isinstance(draft, LineDraft):
        raise InputError("This line must be mended first.")
    return draft


def _append(held: dict[int, T], item: T) -> None:
    held[max(held, default=0) + 1] = item


def _one_bet(bet: str) -> LineDraft:
    return LineDraft({1: {1: Stake(bet, current_link()[UNIT])}})


def add_line(lines: Lines, _spot: Spot, _text: str) -> None:
    """A line with one bet of a unit."""
    _append(lines, _one_bet("field" if lines else "pass"))


def remove_line(lines: Lines, spot: Spot, _text: str) -> None:
    """The other lines keep their keys."""
    del lines[spot.line]


def retype_line(lines: Lines, spot: Spot, text: str) -> None:
    """Mend a line that could not be read."""
    lines[spot.line] = read_line(text)


def add_step(lines: Lines, spot: Spot, _text: str) -> None:
    """A copy of the last step."""
    steps = _draft(lines, spot).steps
    if len(steps) >= MAX_STEPS:
        raise InputError(f"A line can have {MAX_STEPS} steps at most.")
    _append(steps, deepcopy(steps[max(steps)]))


def add_stake(lines: Lines, spot: Spot, _text: str) -> None:
    """A bet that the step lacks, for as much as its last one."""
    step = _draft(lines, spot).steps[spot.step]
    if len(step) >= MAX_STEP_BETS:
        raise InputError(f"A step can have {MAX_STEP_BETS} bets at most.")
    taken = {stake.bet for stake in step.values()}
    _append(step, Stake(next(b for b in NEXT_BETS if b not in taken), step[max(step)].cents))


def remove_stake(lines: Lines, spot: Spot, _text: str) -> None:
    """A step goes with its last bet, and a line with its last step."""
    steps = _draft(lines, spot).steps
    del steps[spot.step][spot.stake]
    if not steps[spot.step]:
        del steps[spot.step]
    if not steps:
        del lines[spot.line]


def set_bet(lines: Lines, spot: Spot, text: str) -> None:
    """Move a stake to another bet. A bet that rides is the same in every step, so all follow."""
    draft, name = _draft(lines, spot), bet_name(text)
    chosen = draft.steps[spot.step][spot.stake]
    is_series = len(draft.stakes) == len(draft.steps)
    rides = EVERY_BET[name].rides or any(EVERY_BET[stake.bet].rides for stake in draft.stakes)
    for stake in draft.stakes if is_series and rides else [chosen]:
        stake.bet = name


def set_amount(lines: Lines, spot: Spot, text: str) -> None:
    """Change a stake."""
    _draft(lines, spot).steps[spot.step][spot.stake].cents = cents(text, "The stake")


def set_option(word: str, lines: Lines, spot: Spot, text: str) -> None:
    """Change one of a line's options."""
    _draft(lines, spot).choose(word, text)


_CHANGES: dict[str, Change] = {
    change.__name__: change
    for change in (
        *(add_line, remove_line, retype_line, add_step, add_stake, remove_stake),
        *(set_bet, set_amount, set_option),
    )
}


def own_lines(link: Link, slot: int) -> Lines:
    """The lines that the visitor has, or last had, in a place."""
    choices = link[SLOTS[slot]], link[SET_ASIDE[slot]]
    return next((chosen for chosen in choices if chosen and not isinstance(chosen, str)), {})


@action
def choose_strategy(slot: int, text: str) -> None:
    """Put a preset, nothing, or the visitor's own strategy in a place."""
    link, parameter = current_link(), SLOTS[slot]
    own = own_lines(link, slot)
    _forget_refusals(slot)
    if text == OWN:
        update({parameter: own or {1: _one_bet("pass")}})
        turn_to(slot)
    else:
        chosen = parameter.read(text)
        closes = not chosen and link[EDITING] == slot
        update({parameter: chosen, SET_ASIDE[slot]: own, EDITING: 0 if closes else link[EDITING]})


@action
def add_strategy() -> None:
    """Fill the first empty place with a preset that is not on the page."""
    link = current_link()
    choices = {slot: link[parameter] for slot, parameter in SLOTS.items()}
    empty = (slot for slot, chosen in choices.items() if not chosen and slot != link[EDITING])
    if slot := next(empty, None):
        update({SLOTS[slot]: next(name for name in NEXT_PRESETS if name not in choices.values())})
