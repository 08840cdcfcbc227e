"""A strategy followed throw by throw: through a simulated evening, or the visitor's own rolls."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import streamlit as st

from craps_core import Rules
from craps_core.betting.strategies import (
    ReplayedThrow,
    StrategyEvenings,
    follow_strategy,
    replay_strategy,
)
from craps_core.betting.strategies.replay import Roll
from craps_core.wording import counted, listed
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.kinds import Parameter
from craps_ui.runtime.slow_work import progress_bar
from craps_ui.shared.roll_entries import entered_throws
from craps_ui.shell import controls, layout
from craps_ui.shell.navigation import link_to
from craps_ui.shell.state import current_link, field_of, remembered, update
from craps_ui.shell.tables import Cell, Row, table
from craps_ui.text.formats import money, plain
from craps_ui.views.strategies import words
from craps_ui.views.strategies.lineup import Contender, table_settings
from craps_ui.views.strategies.results import EveningSettings, StrategyRun

THROWS_IN_VIEW = 200
MAX_OWN_THROWS = 5_000


def choose(playing: Sequence[Contender], link: Link, section: str) -> int:
    """Draw the choice of a strategy, which all sections share. Gives its place in `playing`."""
    titles = {each.slot: each.title for each in playing}
    slot = link[p.SHOWN] if link[p.SHOWN] in titles else playing[0].slot
    if len(playing) > 1:
        shown = field_of(p.SHOWN)._replace(name=f"s_shown_{section}", shown=str(slot))
        controls.choice(shown, "Strategy", titles)
    return list(titles).index(slot)


def one_evening(played: Sequence[StrategyRun], settings: EveningSettings, link: Link) -> None:
    """One of the simulated evenings."""
    contender, evenings, *_ = played[choose([e.contender for e in played], link, "evening")]
    with controls.together("followed"):
        with controls.in_a_row("165px", stretch=False):
            controls.typed(p.FOLLOWED, f"Evening, 1 to {settings.evenings:,}", keyboard="numeric")
        controls.button("next_evening", "Next evening", _next_evening)
    number = link[p.FOLLOWED]
    if number > settings.evenings:
        st.info(f"There is no evening {number:,}: only {settings.evenings:,} were played.")
        return
    rolls, net = evenings.rolls(number - 1), int(evenings.net[number - 1])
    said = f"{_ending(evenings, number - 1)} and left {_outcome(net)}"
    after = counted(len(rolls), "throw")
    layout.words(plain(f"On evening {number:,}, {contender.title} {said} after {after}."))
    throws = follow_strategy(contender.strategy, rolls, settings.rules, **settings.in_dollars)
    _throws("strategy_evening", throws, len(rolls), p.EVENING_FROM)


def _ending(evenings: StrategyEvenings, index: int) -> str:
    if not evenings.ran_short[index]:
        return "stopped at the goal" if evenings.at_goal[index] else "played to the end"
    left = int(evenings.final[index])
    return f"could not cover the next bets with {money(left)}" if left else "went broke"


@action
def _next_evening() -> None:
    link = current_link()
    following = link[p.FOLLOWED] + 1
    update({p.FOLLOWED: following if following <= link[p.EVENINGS] else 1, p.EVENING_FROM: 0})


def own_rolls(playing: Sequence[Contender], link: Link) -> None:
    """The rolls that were entered on /rolls, in their order."""
    entered: Sequence[Roll] | None = entered_throws()
    if not entered:
        layout.words(
            "Enter your throws of two dice, in the order they came, and see here what each "
            "strategy would have done with them. A tally has no order, so it cannot be followed."
        )
        link_to("rolls", "Enter your rolls")
        return
    rolls, rules = tuple(entered[:MAX_OWN_THROWS]), table_settings(link).rules
    able = [e for e in playing if not (e.strategy.needs_faces and isinstance(rolls[0], int))]
    if unable := [each.title for each in playing if each not in able]:
        st.info(
            f"{listed(unable)} cannot be followed: hardway and hop bets need both faces of a "
            "throw, and only the totals of these rolls were kept."
        )
    if not able:
        return
    which = f"the first {len(rolls):,} of " * (len(entered) > len(rolls))
    ends = listed(_ends(able, rolls, rules))
    said = f"On {which}your {counted(len(entered), 'throw')}, with no bankroll or goal, {ends}."
    layout.words(plain(said))
    strategy = able[choose(able, link, "rolls")].strategy
    _throws("strategy_rolls", follow_strategy(strategy, rolls, rules), len(rolls), p.ROLLS_FROM)


def _ends(playing: Sequence[Contender], rolls: Sequence[Roll], rules: Rules) -> list[str]:
    ends = []
    with progress_bar("Following your rolls.") as show:
        for done, each in enumerate(playing):
            show(done / len(playing))
            key = each.strategy, rolls, rules
            nets = remembered(f"own_rolls_{each.slot}", key, partial(replay_strategy, *key))
            ends.append(f"{each.title} ends {_outcome(nets[-1])}")
    return ends


def _outcome(net: int) -> str:
    return f"{money(abs(net))} {'ahead' if net > 0 else 'behind'}" if net else "level"


def _throws(name: str, throws: Iterator[ReplayedThrow], count: int, first: Parameter[int]) -> None:
    starts = range(0, count, THROWS_IN_VIEW)
    start = chosen if (chosen := current_link()[first]) in starts else 0
    with st.container():
        if len(starts) > 1:
            spans = {at: f"{at + 1:,} to {min(at + THROWS_IN_VIEW, count):,}" for at in starts}
            controls.dropdown(field_of(first)._replace(shown=str(start)), "Throws", spans)
    in_view = islice(enumerate(throws, 1), start, start + THROWS_IN_VIEW)
    table(name, [_row(*each) for each in in_view], "The dice, the bets up and what was paid")
    layout.caption(
        "A bet that is off cannot win or lose on that throw. Bets up count at their stake."
    )


def _row(number: int, throw: ReplayedThrow) -> Row:
    faces = throw.faces
    return {
        "Throw": number,
        "Dice": f"{faces[0]}+{faces[1]} = {throw.total}" if faces else str(throw.total),
        "Point": words.point_in_words(throw),
        "Bets up": words.bets_up(throw),
        "Paid": words.paid(throw),
        "Net": Cell(words.signed(throw.net), {"": throw.net / 100}),
    }
