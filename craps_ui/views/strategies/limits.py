"""The page's limits, as the visitor reads them."""

from craps_core.betting.strategies.length import MAX_EVENING_GAMES
from craps_core.betting.strategies.line import MAX_COME_BETS, MAX_STEP_BETS, MAX_STEPS
from craps_core.betting.strategies.machine import MAX_STATES
from craps_core.betting.strategies.strategy import MAX_LINES
from craps_ui.link.parameters import strategies as p
from craps_ui.link.parameters.bets import MAX_EVENINGS
from craps_ui.link.parameters.strategy_form import MAX_CHARACTERS
from craps_ui.shell.layout import words
from craps_ui.text.formats import rough
from craps_ui.views.strategies.lineup import MAX_PAGE_STATES
from craps_ui.views.strategies.replays import MAX_OWN_THROWS
from craps_ui.views.strategies.results import MAX_HOURS_THROWS, MAX_PAGE_WORK

HOW_IT_IS_PLAYED = (
    "A settled bet goes up again at once. Pass and don't pass wait for the come-out, which is any "
    "throw with no point on. Place, buy and hardway bets and come odds are off on the come-out.",
    "A player who cannot cover the next bets, or has reached the goal, makes no new ones. Bets "
    "that cannot be taken down play out. A stake is cut to the table maximum, but never to the "
    "money in hand. Payouts are rounded down to the cent.",
    f"Up to {len(p.SLOTS)} strategies, each with {MAX_LINES} lines and {MAX_CHARACTERS:,} "
    f"characters of the link. A line has up to {MAX_STEPS} steps of {MAX_STEP_BETS} bets, or "
    f"{MAX_COME_BETS} come bets at once.",
    f"A state is what a line must remember. A strategy can have {MAX_STATES:,}, and all of them "
    f"together {MAX_PAGE_STATES:,}. Only Fire, All and several come bets at once need many.",
    f"An evening lasts up to {MAX_EVENING_GAMES:,} games, or up to {p.MAX_SHOOTERS} shooters or "
    f"{p.MAX_HOURS} hours that average {MAX_HOURS_THROWS:,} throws at most.",
    f"Up to {MAX_EVENINGS:,} evenings and {rough(MAX_PAGE_WORK)} simulated throws in all, and the "
    f"first {MAX_OWN_THROWS:,} of your own rolls.",
)


def rules_and_limits() -> None:
    """How the table behaves, and how much the page takes."""
    for paragraph in HOW_IT_IS_PLAYED:
        words(paragraph)
