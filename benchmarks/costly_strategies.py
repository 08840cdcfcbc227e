"""The costliest legal lineups of /strategies, each with as many evenings as the page allows."""

from collections.abc import Iterator

from craps_core.betting.money import MAX_CENTS
from craps_core.betting.strategies.length import MAX_EVENING_GAMES
from craps_core.betting.strategies.machine import joint_machines
from craps_core.betting.strategies.strategy import MAX_LINES
from craps_ui.link import read_link
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.bets import MAX_EVENINGS
from craps_ui.link.systems import moved
from craps_ui.views.strategies.lineup import lineup
from craps_ui.views.strategies.results import MAX_HOURS_THROWS, MAX_PAGE_WORK

LONGEST = {
    "clock": "hours",
    "hours": str(p.MAX_HOURS),
    "pace": str(MAX_HOURS_THROWS // p.MAX_HOURS),
    "buy_in": str(MAX_CENTS // 100),
    "win_goal": "none",
}
# As many as eight lines can have within the characters of a link.
STEPS = 12
MOVES = ("", "loss next", "loss stay", "win stay loss next")


def _many_steps(stake: int) -> str:
    """Lines that all move differently, so that few of them can be joined."""
    steps = " then ".join(f"horn {stake + step}" for step in range(STEPS))
    ends = ("restart", "down")
    return ",".join(f"{steps} {MOVES[n % 4]} end {ends[n // 4]}" for n in range(MAX_LINES))


def _lineups(crapless: bool, stake: int) -> Iterator[tuple[str, list[str]]]:
    stakes = range(stake, stake + len(p.SLOTS))
    yield "many steps", [_many_steps(each) for each in stakes]
    if crapless:
        yield "many states", [f"come {each} odds 100x most 3" for each in stakes[:2]]
    else:
        yield "many states", [f"all {each}, fire {each}" for each in stakes[:2]]
    yield "many evenings", [f"pass {stake} odds 100x"]


def strategy_links(table: dict[str, str], stake: int) -> Iterator[tuple[str, dict[str, str]]]:
    """Each lineup's name and settings. With a new `stake`, no line is in the server's caches."""
    for name, texts in _lineups(table.get("rules") == "crapless", stake):
        slots = [*texts, *["none"] * len(p.SLOTS)]
        settings = LONGEST | {slot.name: slots[n] for n, slot in enumerate(p.SLOTS.values())}
        link = read_link(table | settings)
        rules = link.settings.rules
        playing = [each.strategy for each in lineup(link) if each.lines]
        machines = sum(len(joint_machines(strategy, rules)) for strategy in playing)
        # A bankroll makes each throw count twice.
        evenings = str(min(MAX_PAGE_WORK // (2 * MAX_HOURS_THROWS * machines), MAX_EVENINGS))
        yield name, settings | {"s_evenings": evenings, "s_follow": evenings}
    longest = {"rounds": str(MAX_EVENING_GAMES), "evenings": str(MAX_EVENINGS), "goal": "none"}
    _, systems = moved("bets", read_link(longest | {"bankroll": "1000000", "stake": str(stake)}))
    yield "the three systems", systems.query | table
