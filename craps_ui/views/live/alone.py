"""Mystery dice with no class. The pair lives in this visit's memory, and nothing is stored."""

import secrets
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from craps_core import Dice, InputError, simulate
from craps_core.classroom.mystery import Says, chance_loaded, draw_mystery, evidence_says
from craps_core.rules import CASINO
from craps_core.simulation.run import Run
from craps_core.wording import counted, rounded
from craps_ui.edits.actions import action
from craps_ui.shared.stage import rules_line
from craps_ui.shell import controls, layout, navigation
from craps_ui.views.live import entrance, mystery, own_felt, words

FIRST_GAMES, MORE_GAMES = 100, (10, 100, 1_000, 10_000)
KEY = "mystery_alone"
EVIDENCE = {
    Says.FAIR: "The wins point to fair dice",
    Says.LOADED: "The wins point to loaded dice",
    Says.CANNOT_TELL: "The wins cannot tell yet",
}
ON_STOPPING = (
    "That chance is for a number of games chosen beforehand. Go on until the result looks odd, and "
    "fair dice will oblige far more often. The sentence at the top holds however you stop."
)


def _throw(dice: Dice, games: int) -> Run:
    return simulate(dice, CASINO, games, secrets.randbits(63))


@dataclass
class _Pair:
    first: Run = field(
        default_factory=lambda: _throw(draw_mystery(secrets.SystemRandom()), FIRST_GAMES)
    )
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    games: int = 0
    wins: int = 0
    says: Says | None = None
    is_revealed: bool = False


def _pair(name: str | None = None) -> _Pair:
    if KEY not in st.session_state:
        st.session_state[KEY] = _Pair()
    pair: _Pair = st.session_state[KEY]
    if name not in (None, pair.name):
        raise InputError("The server no longer has that pair of dice, and has dealt a new one.")
    return pair


def show() -> None:
    """The game."""
    navigation.begin(words.ROUTE, (), line="Mystery dice · casino rules")
    pair, stage = _pair(), layout.stage()
    with stage.lead:
        navigation.title(words.ARE_THEY_FAIR)
        rules_line(CASINO)
        layout.answer(_evidence(pair))
    with stage.panel:
        _controls(pair)
    with stage.picture:
        mystery.among_fair_dice(pair.wins if pair.games else None, pair.games or FIRST_GAMES, "You")
    with stage.details:
        if pair.is_revealed:
            mystery.solution(pair.first.dice, mystery.own_verdict(pair.says, pair.first.dice))
        if pair.games:
            layout.words(mystery.tail_sentence(pair.wins, pair.games))
        layout.caption(
            ON_STOPPING if pair.games else "The strong bars hold about 95% of fair runs."
        )
        entrance.exit_link("Play with a class")


def _evidence(pair: _Pair) -> str:
    if not pair.games:
        return "The server has dealt you a pair. **Half of its pairs are fair, and half loaded.**"
    loaded = rounded(chance_loaded(pair.wins, pair.games), 2)
    share = {0: "fewer than 1", 100: "more than 99"}.get(loaded, f"about {loaded}")
    return (
        f"You won {pair.wins:,} of {counted(pair.games, 'game')}. "
        f"**{EVIDENCE[evidence_says(pair.wins, pair.games)]}**: of 100 mystery pairs with this "
        f"result, {share} would be loaded."
    )


def _controls(pair: _Pair) -> None:
    wins, finish = pair.wins if pair.games else None, partial(_finish, pair.name)
    own_felt.felt(pair.name, pair.games or FIRST_GAMES, wins, lambda: pair.first, finish)
    if not pair.games:
        return
    with controls.together("alone"):
        with controls.group("more", "more-games", "Throw more games"):
            for games in MORE_GAMES:
                more, about = partial(_throw_more, pair.name, games), f"Throw {games:,} more games"
                controls.button(f"more_{games}", f"+{games:,}", more, small=True, about=about)
        mystery.ask(pair.says, partial(_say, pair.name))
        controls.button("reveal", "Reveal", partial(_reveal, pair.name), primary=True)
        controls.button("deal", "New dice", _deal)


@action
def _finish(name: str) -> None:
    if not (pair := _pair(name)).games:
        pair.games, pair.wins = pair.first.games, pair.first.wins


@action
def _throw_more(name: str, games: int) -> None:
    pair = _pair(name)
    run = _throw(pair.first.dice, games)
    pair.games, pair.wins = pair.games + run.games, pair.wins + run.wins


@action
def _say(name: str, text: str) -> None:
    if (pair := _pair(name)).is_revealed:
        raise InputError("The dice have been revealed, so it is too late to say.")
    pair.says = Says(text)


@action
def _reveal(name: str) -> None:
    _pair(name).is_revealed = True


@action
def _deal() -> None:
    st.session_state[KEY] = _Pair()
