"""The strategies of a link that can be played, and the reason for each line that cannot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from craps_core import InputError, Rules
from craps_core.betting.catalogue import table_for
from craps_core.betting.money import MAX_CENTS
from craps_core.betting.strategies import PRESETS, Line, Strategy
from craps_core.betting.strategies.machine import line_machines
from craps_core.errors import quote
from craps_ui.link import Link, Settings, systems
from craps_ui.link.parameters.strategies import SLOTS, TABLE_MAX, UNIT
from craps_ui.link.parameters.strategy_form import LineDraft, Unread, lines_of

# The strategies on one page share this, since solving them takes time for each state.
MAX_PAGE_STATES = 3_000
# Finding that a line is too large is itself slow, so the search ends after this many.
MOST_OVERSIZED = 2
NO_ROOM = (
    f"Together, the strategies can be in more than {MAX_PAGE_STATES:,} different states, which is "
    "too many to follow. Have fewer come bets up at once, or leave out a Fire or All bet."
)


@dataclass(frozen=True)
class Contender:
    """One of the page's four places. Lines and problems go by the line's key in the link."""

    slot: int
    title: str
    lines: dict[int, Line]
    problems: dict[int, str]
    # Each key's place among all the lines, as the visitor counts them.
    numbers: dict[int, int]
    # Whether the table maximum cuts any of its stakes.
    is_capped: bool

    @property
    def strategy(self) -> Strategy:
        """The lines that are played. There must be one."""
        return Strategy(self.lines.values())


def table_settings(link: Link) -> Settings:
    """The link's settings, with the rules of the table at which strategies are played."""
    return replace(link.settings, rules=table_for(link.settings.rules))


@lru_cache(maxsize=256)
def _states(line: Line, rules: Rules) -> int | str:
    """A line's number of states, or the refusal of it, which is as slow to find."""
    try:
        return len(line_machines(Strategy([line]), rules)[0])
    except InputError as error:
        return str(error)


class _Room:
    """Admits lines for as long as their states fit their strategy and the page."""

    def __init__(self, rules: Rules, table_max: int | None) -> None:
        self._table_max = table_max
        self._rules, self._left, self._oversized = rules, MAX_PAGE_STATES, 0

    def admit(self, draft: LineDraft | Unread, beside: list[Line]) -> Line:
        if isinstance(draft, Unread):
            raise InputError(f"It reads {quote(draft.text)}. {draft.problem}")
        line = draft.line().capped(self._table_max) if self._table_max else draft.line()
        line.bets_at(self._rules)
        if self._oversized == MOST_OVERSIZED:
            raise InputError("It is not tried until the lines that are too large are mended.")
        try:
            self._take(line, beside)
        except InputError:
            self._oversized += 1
            raise
        return line

    def _take(self, line: Line, beside: list[Line]) -> None:
        states = _states(line, self._rules)
        if isinstance(states, str):
            raise InputError(states)
        line_machines(Strategy([*beside, line]), self._rules)
        if states > self._left:
            raise InputError(NO_ROOM)
        self._left -= states


def lineup(link: Link) -> Iterator[Contender]:
    """All four places, empty ones too."""
    room, titles = _Room(table_settings(link).rules, link[TABLE_MAX]), set()
    named = systems.TITLES if systems.plays_the_systems(link) else {}
    for slot, parameter in SLOTS.items():
        chosen = link[parameter]
        own = named.get(slot, f"Strategy {slot}")
        title = PRESETS[chosen].title if isinstance(chosen, str) else own
        title += f" ({slot})" * (title in titles)
        titles.add(title)
        drafts = lines_of(chosen, link[UNIT])
        stakes = (s.cents for d in drafts.values() if isinstance(d, LineDraft) for s in d.stakes)
        is_capped = max(stakes, default=0) > (link[TABLE_MAX] or MAX_CENTS)
        each = Contender(
            slot, title, {}, {}, {key: n for n, key in enumerate(drafts, 1)}, is_capped
        )
        for key, draft in drafts.items():
            try:
                each.lines[key] = room.admit(draft, list(each.lines.values()))
            except InputError as error:
                each.problems[key] = f"Line {each.numbers[key]} is left out. {error}"
        yield each
