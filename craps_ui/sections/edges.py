"""Every bet's cost with the user's dice, beside its cost with fair ones."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import streamlit as st

from craps_core import Dice
from craps_core.bets.catalogue import BETS
from craps_core.rules import CASINO
from craps_core.wording import counted, listed
from craps_ui.charts import bets as charts
from craps_ui.formats import MONEY, money, plain
from craps_ui.layout import answer, fold, heading
from craps_ui.link import Settings
from craps_ui.tables import Row, exactly, missing, table

BEST_KNOWN = ("pass", "dont-pass", "pass-odds-3-4-5x", "place-6", "field", "hard-8", "any-7")
FAMILIES = {
    "Line bets and odds": ("pass", "dont", "come"),
    "Bets on a number": ("place", "buy", "lay", "big", "hard"),
    "One-throw bets": ("field", "any", "single", "horn", "world", "c-and-e"),
    "Hop bets": ("hop",),
}
HUNDRED_DOLLARS = 100_00
MOST_NAMED = 6
CONVENTIONS = (
    "Each figure is exact, and per bet resolved: the bet stays up until it wins, loses or pushes "
    "(is handed back), and a push counts as played. Buy and lay bets pay a 5% commission, on wins "
    "only. With odds, the loss is per $100 of all the money staked, and odds always work."
)


@lru_cache(64)
def _edges(dice: Dice) -> dict[str, Fraction | None]:
    return {name: p.edge if (p := bet.price(dice)) else None for name, bet in BETS.items()}


def every_bet(settings: Settings) -> None:
    """The best-known bets first, and the rest folded."""
    edges = _edges(settings.dice)
    line = edges["pass"] or Fraction(0)
    favoured = sum(edge is not None and edge < 0 for edge in edges.values())
    amount = plain(money(abs(line) * HUNDRED_DOLLARS))
    answer(
        f"On average, every \\$100 on the pass line **{'gains' if line < 0 else 'loses'} "
        f"{amount}**. Of the {len(BETS)} bets, **{favoured or 'none'}** "
        f"favour{'s' if favoured < 2 else ''} the player with these dice."
    )
    with st.container():
        if settings.rules != CASINO:
            st.info("Bets exist for casino rules only, so this page uses those, with your dice.")
    _ranked("bets", BEST_KNOWN, settings.dice)
    st.caption(plain(CONVENTIONS))
    fold(f"All {len(BETS)} bets", lambda: _families(settings.dice))


def _families(dice: Dice) -> None:
    for family, starts in FAMILIES.items():
        heading(family)
        names = [name for name in BETS if name.startswith(starts)]
        _ranked(family.lower().replace(" ", "-"), names, dice)


def _ranked(file: str, names: Iterable[str], dice: Dice) -> None:
    yours, fair = _edges(dice), _edges(Dice())
    rows: list[Row] = []
    drawn, never = {}, []
    for name in sorted(names, key=lambda name: (yours[name] is None, yours[name] or 0)):
        edge, fair_edge, title = yours[name], fair[name] or Fraction(0), BETS[name].title
        if edge is None:
            never.append(title)
            cost = missing("never resolves")
        else:
            title = f"★ {title}" if edge < 0 else title
            drawn[title] = edge, fair_edge
            cost = exactly(edge * HUNDRED_DOLLARS, MONEY)
        rows.append(
            {
                "Bet": title,
                "Loss per $100": cost,
                "With fair dice": exactly(fair_edge * HUNDRED_DOLLARS, MONEY),
                "How it wins": BETS[name].explanation,
            }
        )
    chart, explanations = st.columns([2, 3], gap="medium")
    with chart:
        if drawn:
            charts.ranking(drawn)
        if any(edge < 0 for edge, _ in drawn.values()):
            st.caption("★ favours the player: its loss is negative.")
        if never:
            named = listed(never) if len(never) <= MOST_NAMED else counted(len(never), "bet")
            st.caption(f"{named} can never resolve: no throw of these dice settles them.")
    with explanations:
        table(file, rows, "The average loss per 100 dollars on each bet, and how it wins")
