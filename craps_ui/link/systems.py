"""Flat bets, Martingale and Paroli side by side: the evening to which /bets leads.

Links up to release 1.2 hold that evening in parameters of /bets. Here they become strategies.
"""

from collections.abc import Iterable, Iterator

from craps_core.betting.catalogue import bets_at, table_for
from craps_core.betting.money import MAX_CENTS, dollars
from craps_ui.link import Changes, Link, LinkWarning
from craps_ui.link import parameters as p
from craps_ui.link.parameters import bets, strategies
from craps_ui.link.parameters.strategy_form import LineDraft, PresetOrLines, read_strategy

# The preset called Martingale starts over after its last step. This one stays at the maximum.
TITLES = {1: "Flat", 2: "Capped Martingale", 3: "Paroli"}
PLACES = tuple(strategies.SLOTS[slot] for slot in TITLES)


def _systems(bet: str, stake: int, odds: str, table_max: int) -> list[PresetOrLines]:
    def line(stakes: Iterable[int], moves: str = "") -> PresetOrLines:
        steps = " then ".join(f"{bet} {bets.write_money(min(c, MAX_CENTS))}" for c in stakes)
        return read_strategy(f"{steps} odds {odds} {moves}")

    below_the_maximum = range(((table_max - 1) // stake).bit_length())
    return [
        line([stake]),
        line(
            [*(stake << losses for losses in below_the_maximum), table_max], "win restart loss next"
        ),
        line([stake, 2 * stake, 4 * stake], "end restart"),
    ]


def plays_the_systems(link: Link) -> bool:
    """Whether the first three strategies are the systems, for some bet, stake and maximum."""
    chosen = [link[place] for place in PLACES]
    match chosen:
        case [{1: LineDraft() as flat}, {1: LineDraft() as doubling}, _]:
            first, odds = flat.stakes[0], flat.options.get("odds", "none")
            systems = _systems(first.bet, first.cents, odds, doubling.stakes[-1].cents)
            return first.bet in bets.LINE_BETS and chosen == systems
    return False


def evening_changes(link: Link) -> Changes:
    """The settings with which /strategies plays the link's evening of the three systems."""
    gain = (link[bets.GOAL] or 0) - link[bets.BANKROLL]
    systems = _systems(
        link[bets.LINE_BET], link[bets.STAKE], link[bets.BET_ODDS], link[bets.TABLE_MAX]
    )
    return {
        **{each: each.default for each in bets.EVENING},
        **dict(zip(PLACES, systems, strict=True)),
        strategies.S4: {},
        strategies.BUY_IN: link[bets.BANKROLL],
        strategies.WIN_GOAL: gain if gain > 0 else None,
        strategies.TABLE_MAX: link[bets.TABLE_MAX],
        strategies.CLOCK: "games",
        strategies.GAMES: link[bets.ROUNDS],
        strategies.EVENINGS: link[bets.EVENINGS],
        strategies.SHOWN: 1 + bets.SYSTEMS.index(link[bets.SYSTEM]),
        p.RULES: link[p.RULES] if _has_the_bet(link) else "casino",
    }


def _has_the_bet(link: Link) -> bool:
    return link[bets.LINE_BET] in bets_at(table_for(link.settings.rules))


def moved(route: str, link: Link) -> tuple[str, Link]:
    """Where a link that has just been opened belongs. An evening on /bets goes to /strategies."""
    if route != "bets" or not any(map(link.has, bets.EVENING)):
        return route, link
    values = {**link.values, **evening_changes(link)}
    if bets.STAKE in (task := link[p.TASK]):
        unset = {each: each.default for each in p.TASK_PARTS["strategies"]}
        values[p.TASK] = {**unset, **task, **evening_changes(Link(task))}
    names = tuple(each.name for each in bets.EVENING)
    notice = LinkWarning(names, "This link's evening has moved here from Bets.", _differences(link))
    return "strategies", Link(values, (*link.warnings, notice))


def _differences(link: Link) -> str:
    def sentences() -> Iterator[str]:
        yield (
            "One rule differs: stakes and odds are no longer cut to the money in hand. A player "
            "who cannot cover the next stake stops, and one who cannot cover the odds goes without."
        )
        if (goal := link[bets.GOAL]) and goal <= link[bets.BANKROLL]:
            yield f"The goal of {dollars(goal)} is not above the bankroll, so there is none."
        if not _has_the_bet(link):
            yield "A crapless table has no don't pass bet, so the rules are now the casino's."
        if any(map(link.has, strategies.SLOTS.values())):
            yield "For the link's other strategies, open it with /strategies in place of /bets."

    return " ".join(sentences())
