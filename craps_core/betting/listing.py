"""Bets priced with the user's dice and with fair ones, ranked, with twins on one row."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from craps_core.betting.bet import Price
from craps_core.betting.catalogue import bets_at
from craps_core.dice import Dice
from craps_core.rules import Rules
from craps_core.wording import listed


class PricedBet(NamedTuple):
    """A bet in a list. A price is None if the bet never resolves."""

    title: str
    explanation: str
    yours: Price | None
    fair: Price | None


@lru_cache(maxsize=64)
def prices(dice: Dice, rules: Rules, commission: str) -> Mapping[str, Price | None]:
    """The price of every bet at this table, by name."""
    return {name: bet.price(dice) for name, bet in bets_at(rules, commission).items()}


def ranked(names: Iterable[str], dice: Dice, rules: Rules, commission: str) -> list[PricedBet]:
    """These bets from the cheapest to the dearest, and then those that never resolve."""
    bets = bets_at(rules, commission)
    yours, fair = prices(dice, rules, commission), prices(Dice(), rules, commission)
    priced = (PricedBet(bets[n].title, bets[n].explanation, yours[n], fair[n]) for n in names)
    return sorted(priced, key=lambda bet: (0, bet.yours.edge) if bet.yours else (1, 0))


def twins_joined(priced: Iterable[PricedBet]) -> list[PricedBet]:
    """The bets, with one for all that differ only in their titles."""
    twins: dict[PricedBet, list[str]] = {}
    for bet in priced:
        twins.setdefault(bet._replace(title=""), []).append(bet.title)
    return [alike._replace(title=_one_title(titles)) for alike, titles in twins.items()]


def _one_title(titles: list[str]) -> str:
    """Titles that differ in one word, as one: Place 6 or 8."""
    columns = zip(*(title.split() for title in titles), strict=True)
    words = (listed(dict.fromkeys(column), "or") for column in columns)
    return " ".join(words).replace("or Come", "or come")
