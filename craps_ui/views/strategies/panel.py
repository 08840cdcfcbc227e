"""The controls beside the picture: which strategies play, and what an evening is."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from craps_core.betting.strategies import PRESETS
from craps_core.betting.strategies.length import MAX_EVENING_GAMES
from craps_ui.link import Link, systems
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.bets import write_money
from craps_ui.link.parameters.kinds import NONE
from craps_ui.shared import settings
from craps_ui.shell import controls
from craps_ui.shell.controls import Field
from craps_ui.views.strategies.edits import OWN, add_strategy, choose_strategy, own_lines, turn_to
from craps_ui.views.strategies.lineup import Contender

CHOICES = {
    **{name: preset.title for name, preset in PRESETS.items()},
    OWN: "Build your own",
    NONE: "None: remove this one",
}
# Each clock's stops on its slider, and its help.
CLOCKS = {
    "shooters": (
        [1, 2, 3, 5, 10, 15, 20, 30, 50, 100, p.MAX_SHOOTERS],
        "Each throws to a seven-out.",
    ),
    "games": ([10, 20, 50, 100, 200, 500, MAX_EVENING_GAMES], "Each settles one pass line bet."),
    "hours": ([1, 2, 3, 4, 6, 8, 12, p.MAX_HOURS], None),
}
EVENING_STOPS = [100, 200, 500, 1_000, 2_000, 5_000, 10_000]
UNIT_HELP = "Scales the ready-made strategies. One that you have edited keeps its own dollars."
BANKROLL_HELP = "Dollars at the start. Leave it empty for money that never runs out."
GOAL_HELP = "The gain in dollars at which new bets stop. Leave it empty for no goal."
MAXIMUM_HELP = "A larger stake is cut to this many dollars. Odds come on top."


def panel(link: Link, everyone: Sequence[Contender]) -> None:
    """All of the page's settings."""
    shown = [each for each in everyone if each.numbers or each.slot == link[p.EDITING]]
    with st.container(), controls.together("lineup"):  # On a phone the editor opens beneath it.
        for each in shown:
            _strategy(link, each.slot, each.title)
        if len(shown) < len(p.SLOTS):
            controls.button("add_strategy", "Add a strategy", add_strategy, small=True)
    with controls.together("evening_controls"):
        _evening(link)
    settings.folded_panel()


def _strategy(link: Link, slot: int, title: str) -> None:
    chosen = link[p.SLOTS[slot]]
    shown = chosen if isinstance(chosen, str) else OWN
    field = Field(f"s{slot}", shown, partial(choose_strategy, slot))
    own = title if shown == OWN and title in systems.TITLES.values() else "Your own"
    titles = CHOICES | ({OWN: own} if own_lines(link, slot) else {})
    with controls.in_a_row("70%"):
        controls.dropdown(field, f"Strategy {slot}", titles)
    controls.button(f"s{slot}_edit", "Edit", partial(turn_to, slot), about=f"Edit strategy {slot}")


def _evening(link: Link) -> None:
    clock = link[p.CLOCK]
    stops, hint = CLOCKS[clock]
    label = f"{clock.capitalize()} in an evening"
    controls.slider(p.LENGTHS[clock], label, stops, help=hint, live=True)
    controls.choice(p.CLOCK, "Count evenings in", {each: each.capitalize() for each in CLOCKS})
    with controls.in_a_row("40%"):
        for amount, label, help in (
            (p.BUY_IN, "Bankroll", BANKROLL_HELP),
            (p.WIN_GOAL, "Stop when ahead by", GOAL_HELP),
            (p.TABLE_MAX, "Table maximum", MAXIMUM_HELP),
        ):
            controls.typed(amount, label, write_money, help, placeholder="none", keyboard="decimal")
        if any(isinstance(link[slot], str) for slot in p.SLOTS.values()):
            controls.typed(p.UNIT, "Unit in dollars", write_money, UNIT_HELP, keyboard="decimal")
        controls.typed(p.PACE, "Throws an hour", keyboard="numeric")
        controls.slider(p.EVENINGS, "Evenings", EVENING_STOPS, live=True)
    controls.button("play_again", "Play other evenings", settings.roll_again, primary=True)
