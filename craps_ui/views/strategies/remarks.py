"""What must be said beside the evenings, so that nobody takes luck for a finding."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from craps_core.betting.strategies.luck import contradicts, lean_one_way, rests_on_rare_evenings
from craps_core.betting.strategies.ruin import chance_of_goal, flat_bet
from craps_core.wording import counted, listed, rounded
from craps_ui.text.formats import money, percent
from craps_ui.views.strategies.results import EveningSettings, StrategyRun

MOST_LISTED = 3


def off_the_chart(played: Sequence[StrategyRun], least: int, most: int) -> Iterator[str]:
    """The evenings whose net results lie beyond these two, the farthest first."""
    for run in played:
        nets = run.evenings.net
        for verb, beyond in (("lost", -nets[nets < least]), ("won", nets[nets > most])):
            if amounts := [money(each) for each in sorted(beyond.tolist(), reverse=True)]:
                few = len(amounts) <= MOST_LISTED
                said = (
                    listed(amounts)
                    if few
                    else f"{money(beyond.sum())} in all, and up to {amounts[0]} each"
                )
                count = counted(len(amounts), "evening")
                yield f"Off the chart, {count} of {run.title} {verb} {said}."


def wrong_signs(played: Sequence[StrategyRun], settings: EveningSettings) -> Iterator[str]:
    """Why a simulated mean has the opposite sign to the exact one."""
    for run in played:
        if run.exact_loss is None or not contradicts(run.evenings, run.exact_loss):
            continue
        seen, expected = ("gain", "loss") if run.exact_loss > 0 else ("loss", "gain")
        said = f"{run.title} shows a mean {seen} here, where the exact expectation is a {expected}."
        lines = run.contender.lines.values()
        bets = [bet for line in lines for bet in line.bets_at(settings.rules).values()]
        if run.ignores_stops and not lean_one_way(bets, settings.dice, run.exact_loss):
            yield (
                f"{said} That can be luck: {_luck(run)}. It can also come from stopping early, "
                "since these bets do not all favour the same side."
            )
        else:
            yield f"{said} That is luck: {_luck(run)}."


def _luck(run: StrategyRun) -> str:
    evenings, count = run.evenings, counted(run.evenings.net.size, "evening")
    if rests_on_rare_evenings(evenings):
        fewer, more = ("losses", "wins") if evenings.net.mean() > 0 else ("wins", "losses")
        return (
            f"its mean hangs on rare, very large results, and these {count} met fewer such "
            f"{fewer}, or more such {more}, than usual"
        )
    return (
        f"one evening typically ends {money(evenings.deviation)} from the mean, and {count} are "
        "too few to even that out"
    )


def wrong_order(played: Sequence[StrategyRun]) -> Iterator[str]:
    """Why the simulated means rank the strategies otherwise than the exact ones."""
    known = [(run, rounded(run.exact_loss)) for run in played if run.exact_loss is not None]
    swapped = [
        (dear, cheap)
        for (dear, more), (cheap, less) in permutations(known, 2)
        if more > less and dear.evenings.net.mean() > cheap.evenings.net.mean()
    ]
    if not swapped:
        return
    pairs = listed(f"{dear.title} did better than {cheap.title}" for dear, cheap in swapped)
    said = f"In these evenings {pairs} on average. The exact figures say the opposite."
    if any(run.ignores_stops for pair in swapped for run in pair):
        yield f"{said} That can be luck, or come from stopping early, which they leave out."
    else:
        yield f"{said} That is luck."


def goal_chances(played: Sequence[StrategyRun], settings: EveningSettings) -> Iterator[str]:
    """The gambler's ruin, for each strategy of flat bets."""
    for run in played:
        bet = flat_bet(run.contender.strategy, settings.dice, settings.rules)
        if bet and (chance := chance_of_goal(bet, settings.stops)) is not None:
            yield (
                f"With no limit on time, the exact chance that {run.title} reaches "
                f"{money(settings.stops.goal or 0)} before the money runs short is "
                f"{'less than one in a trillion' if 0 < chance < 1e-12 else percent(chance)}."
            )
