"""Every bet's cost with the user's dice, beside its cost with fair ones."""

from fractions import Fraction

import streamlit as st

from craps_core import Rules, house_edge
from craps_core.bets.bet import Family, Price
from craps_core.bets.catalogue import ON_WINS, TABLES, UP_FRONT, bets_at, table_for
from craps_core.bets.listing import PricedBet, prices, ranked, twins_joined
from craps_core.wording import listed
from craps_ui.charts import bets as charts
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.shell import controls
from craps_ui.shell.layout import answer, fold, heading
from craps_ui.shell.tables import Cell, exactly, missing, table
from craps_ui.text.formats import MONEY, money, plain

BEST_KNOWN = ("pass", "dont-pass", "pass-odds-3-4-5x", "place-6", "field", "hard-8", "any-7")
# The families that fill the left half of the list; the rest come out about as long.
ON_THE_LEFT = (Family.LINE, Family.ONE_THROW)
HUNDRED_DOLLARS = 100_00
STAR_EXPLAINED = "★ favours the player: its loss is negative."
CONVENTIONS = (
    "Each figure is exact, and per bet resolved: the bet stays up until it wins, loses or pushes "
    "(is handed back), and a push counts as played. With odds, the loss is per $100 of all the "
    "money staked, and odds always work."
)
LIST_EXPLAINED = (
    "Bets that pay alike and cost the same share a row. The standard deviation is how far one "
    "result typically lies from the average, for a bet of $100 with any odds on top."
)
COMMISSION_HELP = "It is 5%. Paid up front, it counts as part of the stake and is lost with it."


def every_bet(link: Link) -> None:
    """The pass line and the best-known bets first, and the rest folded."""
    dice, rules, commission = link.settings.dice, link.settings.rules, link[p.bets.COMMISSION]
    at = table_for(rules)
    every = prices(dice, at, commission)
    favoured = sum(price is not None and price.edge < 0 for price in every.values())
    answer(
        f"On average, every \\$100 on the pass line "
        f"**{_outcome(house_edge('pass', dice, rules) or Fraction(0))}**"
        f"{'' if rules == at else ' under your rules'}. Of the {len(every)} bets at a {TABLES[at]} "
        f"table, **{favoured or 'none'}** favour{'s' * (favoured < 2)} the player with these dice."
    )
    with st.container():
        if rules != at:
            st.info(
                "No casino has bets for your rules, so the rest of this page is the casino table, "
                "with your dice."
            )
    _best_known(ranked((name for name in BEST_KNOWN if name in every), dice, at, commission))
    st.caption(plain(CONVENTIONS))
    fold("all_bets", "All bets", lambda: _families(link, at))


def _outcome(edge: Fraction) -> str:
    if not edge:
        return "breaks even"
    cents = abs(edge) * HUNDRED_DOLLARS
    amount = plain(money(cents)) if cents >= 1 else "less than a cent"
    return f"{'gains' if edge < 0 else 'loses'} {amount}"


def _favours(entry: PricedBet) -> bool:
    return entry.yours is not None and entry.yours.edge < 0


def _title(entry: PricedBet) -> str:
    return f"★ {entry.title}" if _favours(entry) else entry.title


def _loss(price: Price | None) -> Cell:
    return exactly(price.edge * HUNDRED_DOLLARS, MONEY) if price else missing("never resolves")


def _row(entry: PricedBet) -> dict[str, Cell | str]:
    return {
        "Bet": _title(entry),
        "Loss per $100": _loss(entry.yours),
        "With fair dice": _loss(entry.fair),
        "How it wins": entry.explanation,
    }


def _deviation(price: Price | None) -> Cell:
    return exactly(price.deviation * HUNDRED_DOLLARS, MONEY) if price else missing("none")


def _best_known(entries: list[PricedBet]) -> None:
    chart, explanations = st.columns([2, 3], gap="medium")
    with chart:
        charts.ranking(
            {_title(e): (e.yours.edge, e.fair.edge) for e in entries if e.yours and e.fair}
        )
        if any(map(_favours, entries)):
            st.caption(STAR_EXPLAINED)
        if never := [entry.title for entry in entries if not entry.yours]:
            them = "them" if len(never) > 1 else "it"
            st.caption(f"{listed(never)} can never resolve: no throw of these dice settles {them}.")
    with explanations:
        alt = "The average loss per 100 dollars on each bet, and how it wins"
        table("bets", [_row(entry) for entry in entries], alt)


def _families(link: Link, at: Rules) -> None:
    dice, commission = link.settings.dice, link[p.bets.COMMISSION]
    titles = {ON_WINS: "On wins", UP_FRONT: "Up front"}
    controls.choice(p.bets.COMMISSION, "Commission on buy and lay bets", titles, COMMISSION_HELP)
    controls.toggle(p.bets.EXPLAIN, "Show how each bet wins", on="yes", off="no")
    families: dict[Family, list[str]] = {family: [] for family in Family}
    for name, bet in bets_at(at, commission).items():
        families[bet.family].append(name)
    entries = {family: ranked(names, dice, at, commission) for family, names in families.items()}
    starred = any(_favours(entry) for family in entries.values() for entry in family)
    st.caption(plain(f"{LIST_EXPLAINED} {STAR_EXPLAINED * starred}"))
    explain = link[p.bets.EXPLAIN] == "yes"
    with st.container(key="all_bets"):
        _hide_columns({"With fair dice": dice.is_fair, "How it wins": not explain})
        halves = [st.container()] * 2 if explain else st.columns(2, gap="medium")
        for family in Family:
            with halves[family not in ON_THE_LEFT]:
                _family(family, entries[family])


def _hide_columns(hidden: dict[str, bool]) -> None:
    """Hidden by style, so that the downloaded files keep every column."""
    columns = list(_row(PricedBet("", "", None, None)))
    places = (columns.index(name) + 1 for name, hide in hidden.items() if hide)
    rules = (f".st-key-all_bets tr > :nth-child({place}) {{ display: none; }}" for place in places)
    st.html(f"<style>{' '.join(rules)}</style>")


def _family(family: Family, entries: list[PricedBet]) -> None:
    heading(family.value)
    rows = [_row(e) | {"Standard deviation": _deviation(e.yours)} for e in twins_joined(entries)]
    alt = f"{family.value}, from the cheapest to the dearest"
    table(family.value.lower().replace(" ", "-"), rows, alt)
