"""The controls that edit one strategy. They are one element, which bets.css lays out."""

from collections.abc import Iterator
from functools import partial

from craps_core import Rules
from craps_core.betting.bet import Family, Timing
from craps_core.betting.catalogue import EVERY_BET, ODDS, bets_at
from craps_core.betting.strategies import StrategySolution
from craps_core.betting.strategies.line import SKIPS_POINT
from craps_core.betting.strategies.strategy import MAX_LINES
from craps_ui.link import Link
from craps_ui.link.parameters.bets import write_money
from craps_ui.link.parameters.strategies import PACE, SLOTS, UNIT
from craps_ui.link.parameters.strategy_form import OPTIONS, LineDraft, Stake, Unread, lines_of
from craps_ui.shell import controls
from craps_ui.shell.controls import Field
from craps_ui.views.strategies import edits
from craps_ui.views.strategies.edits import Change, Spot, editing
from craps_ui.views.strategies.lineup import Contender, table_settings
from craps_ui.views.strategies.words import cost_in_words, line_in_words

MOVES = {
    "next": "Next step",
    "back": "Step back",
    "back-2": "Two steps back",
    "restart": "First step",
    "stay": "Same step",
}
ENDS = {"stay": "Repeat it", "restart": "Start over", "down": "Sit out the shooter"}
WHENS = {"always": "Always", "point": "With a point on", "come-out": "On the come-out"}
# Each option's label, and the titles of its values.
CONTROLS = {
    "odds": ("Odds", {odds: odds.capitalize() for odds in ODDS}),
    "most": ("Most on numbers at once", {most: most for most in OPTIONS["most"].values}),
    "when": ("The bets are up", WHENS),
    "skip": ("Place or buy the point too", {"none": "Yes", "point": "No, skip the point"}),
    "win": ("After a win", MOVES),
    "loss": ("After a loss", MOVES),
    "end": ("After the last step", ENDS),
}
ABOUT_LINES = (
    "All lines are played at once. A line is bets that move together from step to step, as in a "
    "press. Pass, come, their don'ts, Fire, Small, Tall and All each need a line of their own."
)
NOT_DONE = "A marked box above was refused. Put it right, or remove its bet, to close the editor."


def editor(link: Link, contender: Contender, solved: StrategySolution | None) -> None:
    """Every line of a strategy, also those that cannot be played."""
    slot, rules = contender.slot, table_settings(link).rules
    lines = lines_of(link[SLOTS[slot]], link[UNIT])
    costs = solved.lines if solved else ()
    words = {
        key: f"{line_in_words(line)} {_hourly(link[PACE] * cost.loss_per_throw)}"
        for (key, line), cost in zip(contender.lines.items(), costs, strict=True)
    }
    title, warning = f"Editing strategy {slot}", NOT_DONE * edits.holds_a_refusal(slot)
    with (
        controls.together("editor"),
        controls.group(f"s{slot}_editor", "editor", title, ABOUT_LINES, warning),
    ):
        for key, draft in lines.items():
            spot, title = Spot(slot, key), f"Line {contender.numbers[key]}"
            problem = contender.problems.get(key, "")
            with controls.group(spot.name("line"), "line", title, words.get(key, ""), problem):
                if isinstance(draft, Unread):
                    text = _field(spot, "text", draft.text, edits.retype_line)
                    controls.typed(text, "The line as the link has it")
                else:
                    _line(spot, draft, rules)
                _button(spot, "remove", "Remove this line", edits.remove_line)
        if len(lines) < MAX_LINES:
            add_line = editing(Spot(slot), edits.add_line)
            controls.button(f"s{slot}_add_line", "Add a line", add_line)
        controls.button(f"s{slot}_done", "Done", partial(edits.turn_to, 0), primary=True)


def _hourly(loss: float) -> str:
    return f"In an average hour it {cost_in_words(loss)}."


def _field(spot: Spot, name: str, shown: str, change: Change, *words: str) -> Field:
    return Field(spot.name(name), shown, editing(spot, change, *words))


def _button(spot: Spot, name: str, label: str, change: Change) -> None:
    controls.button(spot.name(name), label, editing(spot, change), small=True)


def _line(spot: Spot, draft: LineDraft, rules: Rules) -> None:
    bets = [EVERY_BET[stake.bet] for stake in draft.stakes]
    alone = any(bet.rides for bet in bets)
    takes_steps = all(not bet.rides or bet.timing is Timing.COME_OUT for bet in bets)
    for number, (key, step) in enumerate(draft.steps.items(), 1):
        at = spot._replace(step=key)
        with controls.group(at.name("step"), "step", f"Step {number}" * (len(draft.steps) > 1)):
            for place, stake in step.items():
                _stake(at._replace(stake=place), stake, rules, removable=len(bets) > 1)
            if not alone:
                _button(at, "add_bet", "Add a bet", edits.add_stake)
    useful = {
        "odds": any(bet.family is Family.LINE for bet in bets),
        "most": any(bet.timing is Timing.POINT_ON for bet in bets),
        "when": not alone,
        "skip": any(bet.kind in SKIPS_POINT for bet in bets),
    }
    with controls.group(spot.name("options"), "options"):
        for word, (label, titles) in CONTROLS.items():
            # One that no longer suits the bets stays in view, so that it can be set back.
            if useful.get(word, takes_steps) or word in draft.options:
                shown = draft.options.get(word, OPTIONS[word].default)
                chosen = _field(spot, word, shown, edits.set_option, word)
                controls.dropdown(chosen, label, titles)
    if takes_steps:
        _button(spot, "add_step", "Add a step", edits.add_step)


def _stake(spot: Spot, stake: Stake, rules: Rules, *, removable: bool) -> None:
    bet = _field(spot, "bet", stake.bet, edits.set_bet)
    amount = _field(spot, "amount", write_money(stake.cents), edits.set_amount)
    with controls.group(spot.name("stake"), "stake"):
        controls.dropdown(bet, "Bet", dict(_bets(rules, stake.bet)))
        controls.typed(amount, "Dollars", keyboard="decimal")
        if removable:
            _button(spot, "remove", "Remove", edits.remove_stake)


def _bets(rules: Rules, chosen: str) -> Iterator[tuple[str, str]]:
    """The table's bets, kind by kind. Odds have a control of their own."""
    offered = {name: bet for name, bet in bets_at(rules).items() if "-odds-" not in name}
    offered[chosen] = EVERY_BET[chosen]
    for kind in dict.fromkeys(bet.kind for bet in offered.values()):
        yield from ((name, bet.title) for name, bet in offered.items() if bet.kind == kind)
