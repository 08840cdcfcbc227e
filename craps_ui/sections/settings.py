"""The controls for the dice, games, rules and seed."""

import secrets
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import streamlit as st

from craps_core import Dice, Rules
from craps_core.dice import (
    FACES,
    MAX_DECIMALS,
    MAX_WEIGHT,
    TOTALS,
    Weights,
    die_weights,
    face_chances,
)
from craps_core.rules import RULE_NAMES
from craps_core.simulation.streams import MAX_GAMES
from craps_ui import controls
from craps_ui import parameters as p
from craps_ui.formats import percent, rough
from craps_ui.layout import fold
from craps_ui.link import Changes
from craps_ui.parameters.kinds import Parameter
from craps_ui.state import Binding, current_link, reset, update
from craps_ui.words import rules_in_a_line, weights_in_words

ONE_AND_SIX = Dice([2, 1, 1, 1, 1, 2])
PRESETS = {
    "Fair": Dice(),
    "1 and 6 ×2": ONE_AND_SIX,
    "2 and 5 ×2": Dice([1, 2, 1, 1, 2, 1]),
    "3 and 4 ×2": Dice([1, 1, 2, 2, 1, 1]),
    "Wolf's pair": Dice([3246, 3449, 2897, 2841, 3635, 3932], [3407, 3631, 3176, 2916, 3448, 3422]),
}
GAME_STOPS = [n for e in range(1, 13) for n in (10**e, 2 * 10**e, 5 * 10**e) if n <= MAX_GAMES]
PIPS = "⚀⚁⚂⚃⚄⚅"
SLIDER_TOP = 6
CUSTOM_LABELS = ("Wins on the first throw", "Loses on the first throw", "Loses once a point is set")


def dice_changes(dice: Dice) -> Changes:
    """The settings that give these dice."""
    return {p.DIE1: dice.first, p.DIE2: None if dice.second == dice.first else dice.second}


def panel(dice: Dice | None = None) -> None:
    """All the controls. `dice` stands in for the link's dice until a control is moved."""
    link = current_link()
    shown = link.changed(dice_changes(dice)) if dice else link
    _presets(shown.settings.dice)
    first, second = shown[p.DIE1], shown[p.DIE2]
    if second is None:
        _weight_sliders(p.DIE1, first, "", {p.DIE2: None})
    else:
        _weight_sliders(p.DIE1, first, "Die 1", {})
        _weight_sliders(p.DIE2, second, "Die 2", {})
    controls.slider(p.GAMES, "Games", GAME_STOPS, _games_label)
    _rules()
    with st.container(horizontal=True):
        st.button("Roll again", on_click=roll_again, key="roll_again", type="primary")
        st.button("Reset", on_click=reset, key="reset")
    fold("Type numbers, or load the second die", lambda: _typed_settings(first, second))


def folded_panel() -> None:
    """The same controls, for pages where they are not the main thing."""
    fold("Change the dice, games or rules", panel)


def _games_label(games: int) -> str:
    return rough(games) if games in GAME_STOPS else f"{games:,}"


def roll_again() -> None:
    """Move to another seed."""
    update({p.SEED: (current_link()[p.SEED] + 1 + secrets.randbelow(999_999)) % 1_000_000})


def _presets(dice: Dice) -> None:
    chosen = next((name for name, preset in PRESETS.items() if preset == dice), None)
    binding = Binding({"preset": chosen}, lambda name: dice_changes(PRESETS.get(name, dice)))
    st.pills(
        "Dice: pick a pair, or slide each face's weight",
        list(PRESETS),
        key="preset",
        on_change=binding.on_change,
        help="“1 and 6 ×2” makes those two faces twice as likely as the others. Wolf's pair are "
        "real dice, weighted by the astronomer Rudolf Wolf's counts of 20,000 throws.",
        wrap=True,
        size="small",
    )


def _weight_sliders(die: Parameter[Any], weights: Weights, title: str, also: Changes) -> None:
    def to_changes(*positions: float) -> Changes:
        # A slider holds a float, so the faces that did not move keep their exact weights.
        moved = zip(weights, positions, strict=True)
        return {**also, die: die_weights(w if float(w) == x else f"{x:.12g}" for w, x in moved)}

    keys = [f"{die.name}_face{face}" for face in FACES]
    binding = Binding(dict(zip(keys, map(float, weights), strict=True)), to_changes)
    scale = _slider_scale(weights)
    if title:
        st.markdown(f"**{title}**")
    grid = st.grid(3, min_column_width=90, gap=("xsmall", "medium"), key=die.name)
    for face, key, chance in zip(FACES, keys, face_chances(weights), strict=True):
        grid.slider(
            f"{PIPS[face - 1]} {face}: {percent(chance, 1)}",
            0.0,
            float(min(SLIDER_TOP * scale, MAX_WEIGHT)),
            step=scale / 10,
            format="%g" if scale < 10**5 else "%d",
            key=key,
            on_change=binding.on_change,
        )
    binding.show_problem()


def _slider_scale(weights: Iterable[Fraction]) -> int:
    """The power of ten that lets the sliders reach these weights, such as counts of real rolls."""
    heaviest, scale = max(weights), 1
    while heaviest > SLIDER_TOP * scale:
        scale *= 10
    return scale


def _rules() -> None:
    titles = {name: name.capitalize() for name in (*RULE_NAMES, p.CUSTOM)}
    explanations = (f"**{titles[n]}.** {rules_in_a_line(Rules.named(n))}" for n in RULE_NAMES)
    link = current_link()
    with st.container(gap="xsmall"):
        controls.choice(p.RULES, "Rules", titles, help="\n\n".join(explanations))
        st.caption(rules_in_a_line(link.settings.rules))
    if link[p.RULES] == p.CUSTOM:
        binding = Binding(
            {totals.name: sorted(link[totals]) for totals in p.CUSTOM_RULES},
            lambda *chosen: dict(zip(p.CUSTOM_RULES, map(frozenset, chosen), strict=True)),
        )
        for totals, label in zip(p.CUSTOM_RULES, CUSTOM_LABELS, strict=True):
            st.multiselect(
                label, TOTALS, key=totals.name, on_change=binding.on_change, placeholder="Nothing"
            )
        binding.show_problem()


def _typed_settings(first: Weights, second: Weights | None) -> None:
    controls.typed_count(p.GAMES, "Any number of games", "From 1 to 1 trillion. “2 million” works.")
    controls.typed(p.SEED, "Seed", help="The same seed gives the same throws. A whole number.")
    binding = Binding(
        {"two_dice": second is not None},
        lambda different: {p.DIE1: first, p.DIE2: first if different else None},
    )
    st.toggle("Load the second die differently", key="two_dice", on_change=binding.on_change)
    if second is None:
        _typed_weights(p.DIE1, first, "Weights of faces 1 to 6", {p.DIE2: None})
    else:
        _typed_weights(p.DIE1, first, "Weights of die 1", {})
        _typed_weights(p.DIE2, second, "Weights of die 2", {})
    st.caption(
        f"Six numbers such as 2, 0.5 or 1/6, each from 0 to {MAX_WEIGHT:,} with at most "
        f"{MAX_DECIMALS} decimal places. They need not add up to 1."
    )


def _typed_weights(die: Parameter[Any], weights: Weights, label: str, also: Changes) -> None:
    key = f"{die.name}_typed"
    binding = Binding({key: weights_in_words(weights)}, lambda text: {**also, die: die.read(text)})
    st.text_input(label, key=key, on_change=binding.on_change)
    binding.show_problem()
