"""The exact side of the page: the answer, the strategies side by side, and each line's cost."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import streamlit as st

from craps_core import house_edge
from craps_core.bets.catalogue import TABLES
from craps_core.strategies import PRESETS, StrategySolution
from craps_core.strategies.exact import Cost
from craps_core.wording import counted, listed
from craps_ui.link import Link, Settings
from craps_ui.link.parameters.bets import write_money
from craps_ui.link.parameters.kinds import NONE
from craps_ui.link.parameters.strategies import EDITING, PACE, SLOTS, UNIT
from craps_ui.shell import controls
from craps_ui.shell.controls import Field
from craps_ui.shell.layout import Tile, answer, fold, tiles
from craps_ui.shell.state import setting
from craps_ui.shell.tables import Row, exactly, missing, table
from craps_ui.text.formats import money, plain
from craps_ui.views.strategies.editor import editor
from craps_ui.views.strategies.edits import OWN, add_strategy, choose_strategy, own_lines
from craps_ui.views.strategies.lineup import Contender, table_settings
from craps_ui.views.strategies.results import Solutions
from craps_ui.views.strategies.words import DOLLARS, cost_in_words, line_in_words

CHOICES = {
    **{name: preset.title for name, preset in PRESETS.items()},
    OWN: "Build your own",
    NONE: "None: remove this one",
}
FAIR_LESSON = (
    "**With fair dice, no mix of bets changes their edges.** {} A strategy only decides how much "
    "is at risk, and when."
)
LOADED_LESSON = (
    "**These dice are not fair, so a bet can even favour the player.** {} No mix of bets changes "
    "their edges: a strategy only decides how much is at risk, and when."
)
UNIT_HELP = "Scales the ready-made strategies. One that you have edited keeps its own dollars."


def side_by_side(link: Link, everyone: Sequence[Contender], solved: Solutions) -> None:
    """What each strategy costs, with the controls that choose and edit it."""
    settings, playing = table_settings(link), [each for each in everyone if each.lines]
    with st.container(gap="xsmall"):
        faulty = listed(f"strategy {each.slot}" for each in everyone if each.problems)
        warning = f" Not every line of {faulty} can be played: see below." * bool(faulty)
        answer(_answer(playing, solved, link[PACE]) + warning)
        if settings.rules != link.settings.rules:
            st.info("Strategies need a casino or a crapless table, so these use casino rules.")
    shown = [each for each in everyone if each.numbers or each.slot == link[EDITING]]
    for each, column in zip(shown, st.columns(len(shown) or 1, gap="medium"), strict=False):
        with column, st.container(gap="xsmall", key=f"card_{each.slot}"):
            _card(link, each, solved.get(each.slot))
    with controls.together("scale"):
        with controls.in_a_row("165px", stretch=False):
            controls.typed(UNIT, "Unit in dollars", write_money, UNIT_HELP, keyboard="decimal")
            controls.typed(PACE, "Throws an hour", keyboard="numeric")
        if len(shown) < len(SLOTS):
            controls.button("add_strategy", "Add a strategy", add_strategy)
    st.markdown(_lesson(settings))
    with st.container():
        if playing:
            fold(
                "which_line_costs",
                "Which line costs what",
                partial(_by_line, playing, solved, link[PACE]),
            )


def _answer(playing: Sequence[Contender], solved: Solutions, pace: int) -> str:
    if not playing:
        return "There is no strategy to play yet. Choose one below, or build your own."
    costs = (
        f"{each.title} {cost_in_words(pace * solved[each.slot].loss_per_throw, '**')}"
        for each in playing
    )
    return f"In an average hour of {counted(pace, 'throw')}, {listed(costs)}.".replace("$", r"\$")


def _lesson(settings: Settings) -> str:
    edge = house_edge("pass", settings.dice, settings.rules) or 0
    example = (
        f"At a {TABLES[settings.rules]} table, Pass {cost_in_words(float(100 * edge))} for every "
        "$100 staked, whatever else is bet."
    )
    return (FAIR_LESSON if settings.dice.is_fair else LOADED_LESSON).format(plain(example))


def _card(link: Link, each: Contender, solved: StrategySolution | None) -> None:
    slot, entry = each.slot, link[SLOTS[each.slot]]
    is_own, is_open = not isinstance(entry, str), link[EDITING] == slot
    chosen = Field(f"s{slot}", OWN if is_own else str(entry), partial(choose_strategy, slot))
    titles = CHOICES | ({OWN: "Your own"} if own_lines(link, slot) else {})
    controls.dropdown(chosen, f"Strategy {slot}", titles)
    with st.container(gap="xsmall"):
        if solved:
            tiles(_cost_tile(solved, link[PACE]))
        # The open editor says these line by line. Here they would move it under the finger.
        if not is_open:
            if each.lines:
                st.markdown(plain("  \n".join(map(line_in_words, each.lines.values()))))
            for problem in each.problems.values():
                st.warning(plain(problem))
    if is_open:
        editor(link, each)
    else:
        controls.button(f"s{slot}_edit", "Edit", setting({EDITING: slot}), small=True)


def _cost_tile(solved: StrategySolution, pace: int) -> Tile:
    loss, hand = solved.loss_per_throw, solved.loss_per_shooter
    shooter = (
        "No shooter sevens out" if hand is None else f"{DOLLARS.write(abs(hand), 2)} a shooter"
    )
    most = money(100 * solved.most_on_table)
    return Tile(
        "Exact mean for an hour",
        cost_in_words(pace * loss).capitalize(),
        f"{DOLLARS.write(abs(loss), 2)} a throw · {shooter}\n"
        f"{'Up to' if solved.most_is_reached else 'Never over'} {most} on the table at once",
    )


def _by_line(playing: Sequence[Contender], solved: Solutions, pace: int) -> None:
    def row(name: str, bets: str, cost: Cost) -> Row:
        hand = cost.loss_per_shooter
        return {
            "Strategy": name,
            "Line": bets,
            "Loss a throw": exactly(cost.loss_per_throw, DOLLARS),
            "Loss a shooter": missing("no seven-out") if hand is None else exactly(hand, DOLLARS),
            "Loss an hour": exactly(pace * cost.loss_per_throw, DOLLARS),
        }

    rows = []
    for each in playing:
        whole = solved[each.slot]
        for line, cost in zip(each.lines.values(), whole.lines, strict=True):
            rows.append(row(each.title, line_in_words(line), cost))
        if len(each.lines) > 1:
            rows.append(row(each.title, "All its lines together", whole))
    table("strategy_costs", rows, "The exact mean loss on each line")
    st.caption(
        "Exact means in the long run, for a player who never stops. A negative loss is a gain."
    )
    edges = list(_edges(solved.values()))
    table("strategy_edges", edges, "The house edge of each bet that these strategies make")


def _edges(solutions: Iterable[StrategySolution]) -> Iterator[Row]:
    bets = {
        bet: each.dice
        for each in solutions
        for line in each.strategy.lines
        for bet in line.bets_at(each.rules).values()
    }
    for bet, dice in bets.items():
        price = bet.price(dice)
        edge = exactly(price.edge) if price else missing("never settled")
        yield {"Bet": bet.title, "How it works": bet.explanation, "House edge": edge}
