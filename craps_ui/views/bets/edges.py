"""Every bet's cost with the user's dice, beside its cost with fair ones."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

import streamlit as st

from craps_core import house_edge
from craps_core.betting.bet import Family, Price
from craps_core.betting.catalogue import ON_WINS, TABLES, UP_FRONT, bets_at, table_for
from craps_core.betting.listing import PricedBet, prices, ranked, twins_joined
from craps_core.wording import listed, rounded
from craps_ui.charts import bets as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.shell import controls
from craps_ui.shell.downloads import download
from craps_ui.shell.layout import answer, caption, fold, to_try, words
from craps_ui.shell.tables import Cell, Row, exactly, grid, missing, records
from craps_ui.text.formats import MONEY, money, plain
from craps_ui.text.words import dice_in_words

WITH_ODDS = "pass-odds-3-4-5x"
BEST_KNOWN = ("pass", "dont-pass", WITH_ODDS, "place-6", "field", "hard-8", "any-7")
HUNDRED_DOLLARS = 100_00
STAR_EXPLAINED = "★ favours the player: its loss is negative."
CONVENTIONS = (
    "Each figure is exact, and per bet resolved: the bet stays up until it wins, loses or pushes "
    "(is handed back), and a push counts as played. With odds, the loss is per $100 of all the "
    "money staked, and odds always work."
)
LIST_EXPLAINED = (
    "Bets that pay alike and cost the same share a row. The standard deviation is how far one "
    "result typically lies from the average, for a bet of $100 with any odds on top. The loss per "
    "$100 counts odds as money staked, so it falls with them even where no dollar is saved."
)
COMMISSION_HELP = "It is 5%. Paid up front, it counts as part of the stake and is lost with it."


def pass_line(link: Link) -> None:
    """What the pass line costs, and how many bets favour the player."""
    dice, rules = link.settings.dice, link.settings.rules
    at = table_for(rules)
    every = prices(dice, at, link[p.bets.COMMISSION])
    favoured = sum(price is not None and price.edge < 0 for price in every.values())
    answer(
        f"With {dice_in_words(dice)}, every \\$100 on the pass line "
        f"**{plain(_outcome(house_edge('pass', dice, rules) or Fraction(0)))}** on average"
        f"{'' if rules == at else ' under your rules'}. Of the {len(every)} bets at a {TABLES[at]} "
        f"table, **{favoured or 'none'}** favour{'s' * (favoured < 2)} the player."
    )
    if rules != at:
        st.info(
            "No casino has bets for your rules, so the rest of this page is the casino table, with "
            "your dice."
        )


def ranking(link: Link) -> None:
    """The best-known bets as bars."""
    is_fair = link.settings.dice.is_fair
    losses = {
        _per_hundred(bet.title, bet.yours): charts.Loss(
            float(100 * bet.yours.edge),
            None if is_fair else float(100 * bet.fair.edge),
            _outcome(bet.yours.edge),
            bet.explanation,
        )
        for bet in _ranked(BEST_KNOWN, link)
        if bet.yours and bet.fair
    }
    charts.ranking(losses)


def _per_hundred(title: str, price: Price) -> str:
    """A bar's label. With odds, it says how little of the $100 is the bet itself."""
    if price.staked == 1:
        return title
    own = rounded(100 / price.staked)
    return f"${own} {title.partition(' + ')[0]} + ${100 - own} odds"


def _what_odds_do(link: Link) -> str:
    every = prices(link.settings.dice, table_for(link.settings.rules), link[p.bets.COMMISSION])
    alone, backed = every["pass"], every[WITH_ODDS]
    if not alone or not backed or backed.staked == 1:
        return ""
    added = (
        f"3-4-5x odds stake another {money((backed.staked - 1) * HUNDRED_DOLLARS, 0)} on average"
    )
    if backed.edge * backed.staked == alone.edge:
        return (
            f"**Odds do not change the result in dollars.** A $100 pass bet {_outcome(alone.edge)} "
            f"with or without them: {added}, and only spread that over more money."
        )
    return (
        f"**With these dice, odds have an edge of their own.** A $100 pass bet "
        f"{_outcome(alone.edge)} alone. Behind it, {added}, and the whole "
        f"{_outcome(backed.edge * backed.staked)}."
    )


def details(link: Link) -> None:
    """What the bars leave out."""
    known = _ranked(BEST_KNOWN, link)
    with st.container():
        if about_odds := _what_odds_do(link):
            words(about_odds)
        if never := [bet.title for bet in known if not bet.yours]:
            them = "them" if len(never) > 1 else "it"
            caption(f"{listed(never)} can never resolve: no throw of these dice settles {them}.")
    to_try("Give one face more weight, and see which bets turn in the player's favour.")
    fold("how_bets_win", "How these bets win", partial(_explanations, known))
    fold("all_bets", "All bets", partial(_families, link))


def _ranked(names: Iterable[str], link: Link) -> list[PricedBet]:
    at, commission = table_for(link.settings.rules), link[p.bets.COMMISSION]
    offered = (name for name in names if name in bets_at(at, commission))
    return ranked(offered, link.settings.dice, at, commission)


def _outcome(edge: Fraction) -> str:
    if not edge:
        return "breaks even"
    cents = abs(edge) * HUNDRED_DOLLARS
    return f"{'gains' if edge < 0 else 'loses'} {money(cents) if cents >= 1 else 'under 1¢'}"


def _favours(bet: PricedBet) -> bool:
    return bet.yours is not None and bet.yours.edge < 0


def _loss(price: Price | None) -> Cell:
    return exactly(price.edge * HUNDRED_DOLLARS, MONEY) if price else missing("never resolves")


def _on_the_bet_itself(price: Price | None, family: str) -> dict[str, Cell]:
    """The figures for a bet of $100, with any odds on top."""
    amounts: dict[str, float | Fraction | None] = {"Standard deviation": price and price.deviation}
    if family == Family.LINE.value:
        amounts = {"Loss on $100 with odds on top": price and price.edge * price.staked, **amounts}
    return {
        title: missing("none") if amount is None else exactly(amount * HUNDRED_DOLLARS, MONEY)
        for title, amount in amounts.items()
    }


def _row(bet: PricedBet) -> dict[str, Cell | str]:
    return {
        "Bet": f"★ {bet.title}" if _favours(bet) else bet.title,
        "Loss per $100": _loss(bet.yours),
        "With fair dice": _loss(bet.fair),
        "How it wins": bet.explanation,
    }


def _explanations(bets: Sequence[PricedBet]) -> None:
    grid([{"Bet": bet.title, "How it wins": bet.explanation} for bet in bets], "How each bet wins")
    caption(plain(CONVENTIONS))
    download("bets", "Download with their costs (CSV)", lambda: records([*map(_row, bets)]))


def _families(link: Link) -> None:
    with controls.together("listing"), controls.in_a_row("15rem"):
        titles = {ON_WINS: "On wins", UP_FRONT: "Up front"}
        label = "Commission on buy and lay bets"
        controls.choice(p.bets.COMMISSION, label, titles, COMMISSION_HELP)
        controls.toggle(p.bets.EXPLAIN, "Show how each bet wins", on="yes", off="no")
    offered = bets_at(table_for(link.settings.rules), link[p.bets.COMMISSION]).values()
    families = {
        family.value: twins_joined(_ranked((b.name for b in offered if b.family is family), link))
        for family in Family
    }
    starred = any(_favours(bet) for bets in families.values() for bet in bets)
    caption(plain(f"{LIST_EXPLAINED} {STAR_EXPLAINED * starred}"))
    explain = link[p.bets.EXPLAIN] == "yes"
    hidden = {"With fair dice": link.settings.dice.is_fair, "How it wins": not explain}
    with st.container(key=None if explain else "all_bets"), controls.together("family_files"):
        for family, bets in families.items():
            rows = [_row(bet) | _on_the_bet_itself(bet.yours, family) for bet in bets]
            shown: list[Row] = [{k: v for k, v in row.items() if not hidden.get(k)} for row in rows]
            grid(shown, f"{family}, from the cheapest to the dearest", titles={"Bet": family})
            download(family.lower().replace(" ", "-"), f"{family} (CSV)", partial(records, rows))
