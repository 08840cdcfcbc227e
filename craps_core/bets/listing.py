"""Bets priced with the user's dice and with fair ones, ranked, with twins on one row."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from craps_core.bets.bet import Price
from craps_core.bets.catalogue import bets_at
from craps_core.dice import Dice
from craps_core.rules import Rules
from craps_core.wording import listed


class Entry(NamedTuple):
    """One bet, or several that pay alike and cost the same. A price is None if never resolved."""

    title: str
    explanation: str
    yours: Price | None
    fair: Price | None


@lru_cache(maxsize=64)
def prices(dice: Dice, rules: Rules, commission: str) -> Mapping[str, Price | None]:
    """The price of every bet at this table, by name."""
    return {name: bet.price(dice) for name, bet in bets_at(rules, commission).items()}


def ranked(names: Iterable[str], dice: Dice, rules: Rules, commission: str) -> list[Entry]:
    """These bets from the cheapest to the dearest, and then those that never resolve."""
    bets = bets_at(rules, commission)
    yours, fair = prices(dice, rules, commission), prices(Dice(), rules, commission)
    twins: dict[tuple[str, Price | None, Price | None], list[str]] = {}
    for name in names:
        alike = bets[name].explanation, yours[name], fair[name]
        twins.setdefault(alike, []).append(bets[name].title)
    entries = (Entry(_one_title(titles), *alike) for alike, titles in twins.items())
    return sorted(entries, key=lambda entry: (not entry.yours, entry.yours or ()))


def _one_title(titles: list[str]) -> str:
    """Titles that differ in one word, as one: Place 6 or 8."""
    columns = zip(*(title.split() for title in titles), strict=True)
    words = (listed(dict.fromkeys(column), "or") for column in columns)
    return " ".join(words).replace("or Come", "or come")
