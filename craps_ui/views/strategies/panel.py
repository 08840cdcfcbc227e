"""The controls beside the picture: which strategies play, and what an evening is."""

from collections.abc import Sequence
from functools import partial

from craps_core.betting.strategies import PRESETS
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.bets import write_money
from craps_ui.link.parameters.kinds import NONE
from craps_ui.shared import settings
from craps_ui.shared.evenings import EVENING_STOPS
from craps_ui.shell import controls
from craps_ui.shell.controls import Field
from craps_ui.views.strategies.edits import OWN, add_strategy, choose_strategy, own_lines, turn_to
from craps_ui.views.strategies.lineup import Contender

CHOICES = {
    **{name: preset.title for name, preset in PRESETS.items()},
    OWN: "Build your own",
    NONE: "None: remove this one",
}
SHOOTER_STOPS = [1, 2, 3, 5, 10, 15, 20, 30, 50, 100, p.MAX_SHOOTERS]
HOUR_STOPS = [1, 2, 3, 4, 6, 8, 12, p.MAX_HOURS]
UNIT_HELP = "Scales the ready-made strategies. One that you have edited keeps its own dollars."
BANKROLL_HELP = "Dollars at the start. Leave it empty for money that never runs out."
GOAL_HELP = "The gain in dollars at which new bets stop. Leave it empty for no goal."


def panel(link: Link, everyone: Sequence[Contender]) -> None:
    """All of the page's settings."""
    shown = [each.slot for each in everyone if each.numbers or each.slot == link[p.EDITING]]
    with controls.together("lineup"):
        for slot in shown:
            _strategy(link, slot)
        if len(shown) < len(p.SLOTS):
            controls.button("add_strategy", "Add a strategy", add_strategy, small=True)
    with controls.together("evening_controls"):
        _evening(link)
    settings.folded_panel()


def _strategy(link: Link, slot: int) -> None:
    chosen = link[p.SLOTS[slot]]
    shown = chosen if isinstance(chosen, str) else OWN
    field = Field(f"s{slot}", shown, partial(choose_strategy, slot))
    titles = CHOICES | ({OWN: "Your own"} if own_lines(link, slot) else {})
    with controls.in_a_row("70%"):
        controls.dropdown(field, f"Strategy {slot}", titles)
    controls.button(f"s{slot}_edit", "Edit", partial(turn_to, slot), about=f"Edit strategy {slot}")


def _evening(link: Link) -> None:
    if link[p.CLOCK] == "hours":
        controls.slider(p.HOURS, "Hours in an evening", HOUR_STOPS, live=True)
    else:
        hint = "Each throws to a seven-out."
        controls.slider(p.SHOOTERS, "Shooters in an evening", SHOOTER_STOPS, help=hint, live=True)
    with controls.in_a_row("40%"):
        for amount, label, help in (
            (p.BUY_IN, "Bankroll", BANKROLL_HELP),
            (p.WIN_GOAL, "Stop when ahead by", GOAL_HELP),
        ):
            controls.typed(amount, label, write_money, help, placeholder="none", keyboard="decimal")
        controls.typed(p.UNIT, "Unit in dollars", write_money, UNIT_HELP, keyboard="decimal")
        controls.typed(p.PACE, "Throws an hour", keyboard="numeric")
        controls.choice(p.CLOCK, "Count evenings in", {"shooters": "Shooters", "hours": "Hours"})
        controls.slider(p.EVENINGS, "Evenings", EVENING_STOPS, live=True)
    controls.button("play_again", "Play other evenings", settings.roll_again, primary=True)
