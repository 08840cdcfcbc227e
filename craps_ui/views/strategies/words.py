"""Lines, costs and throws in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from craps_core.betting.catalogue import EVERY_BET, WITH_THE_SHOOTER
from craps_core.betting.money import dollars
from craps_core.betting.strategies import Line, ReplayedThrow
from craps_core.betting.strategies.line import Stakes
from craps_core.betting.strategies.rule import Wager
from craps_core.wording import listed
from craps_ui.text.formats import Real, Unit, money, number

FINEST = 4
WHENS = {"point": "only while a point is on", "come-out": "only on the come-out"}
MOVES = {
    "next": "moves on a step",
    "back": "moves back a step",
    "back-2": "moves back two steps",
    "restart": "goes back to the first step",
    "stay": "changes nothing",
}
ENDS = {
    "stay": "The last step repeats.",
    "restart": "After the last step it starts over.",
    "down": "After the last step it comes down until the next shooter.",
}


def _fine_dollars(amount: Real, _decimals: int = 2) -> str:
    """Dollars, down to hundredths of a cent where a throw costs less than a dollar."""
    size = abs(float(amount))
    if size >= 1 or not size:
        return money(100 * amount)
    if size < 10**-FINEST:
        return f"under ${number(10**-FINEST, FINEST)}"
    digits = number(size, FINEST).removesuffix("0").removesuffix("0")
    return f"{'−' * (amount < 0)}${digits}"


DOLLARS = Unit(_fine_dollars, 1)


def cost_in_words(loss: float, mark: str = "") -> str:
    """A mean loss in dollars as "loses $4.19", with the amount between marks."""
    if not loss:
        return "breaks even"
    amount = money(100 * abs(loss)) if abs(loss) >= 0.1 else _fine_dollars(abs(loss))
    return f"{'loses' if loss > 0 else 'wins'} {mark}{amount}{mark}"


def signed(cents: int) -> str:
    """A gain or a loss with its sign."""
    return "+" * (cents > 0) + dollars(cents)


def line_in_words(line: Line) -> str:
    """Everything that a line does."""
    return " ".join([", ".join([_steps(line), *_conditions(line)]) + ".", *_moves(line)])


def _steps(line: Line) -> str:
    steps = line.stakes
    if len(steps) == 1:
        return _stakes(steps[0])
    level = all(len(step) == len(line.bets) and len({c for _, c in step}) == 1 for step in steps)
    if level:
        amounts = listed(dollars(step[0][1]) for step in steps) + " each" * (len(line.bets) > 1)
        return f"{listed(bet.title for bet in line.bets)} in steps of {amounts}"
    return "; ".join(f"Step {n}: {_stakes(step)}" for n, step in enumerate(steps, 1))


def _stakes(step: Stakes) -> str:
    titles = defaultdict(list)
    for name, stake in step:
        titles[stake].append(EVERY_BET[name].title)
    return ", ".join(
        f"{dollars(stake)}{' each' * (len(bets) > 1)} on {listed(bets)}"
        for stake, bets in titles.items()
    )


def _conditions(line: Line) -> Iterator[str]:
    if line.odds != "none":
        backs = line.bets[0].kind in WITH_THE_SHOOTER
        yield f"with {line.odds} odds" if backs else f"laying odds to win {line.odds}"
    if line.most > 1:
        yield f"until {line.most} are on numbers"
    if line.when in WHENS:
        yield WHENS[line.when]
    if line.skip_point:
        yield "with no place or buy bet on the point"


def _moves(line: Line) -> Iterator[str]:
    onwards = [
        name for name, m in (("a win", line.on_win), ("a loss", line.on_loss)) if m == "next"
    ]
    if len(line.stakes) == 1:
        if onwards and line.at_end == "down":
            yield f"After {listed(onwards, 'or')} it comes down until the next shooter."
    elif onwards:
        yield f"A win {MOVES[line.on_win]}, and a loss {MOVES[line.on_loss]}."
        yield ENDS[line.at_end]
    else:
        yield "Neither a win nor a loss moves on, so only the first step is played."


def _name(wager: Wager) -> str:
    title, (point, collected) = EVERY_BET[wager.bet.name.partition("-odds-")[0]].title, wager.stage
    if collected:
        return f"{title} (has {listed(sorted(collected))})"
    return f"{title} on {point}" if point and wager.bet.kind != "fire" else title


def _up(wager: Wager) -> str:
    odds = f" + {dollars(wager.odds)} odds{' (off)' * wager.odds_off}" if wager.odds else ""
    return f"{dollars(wager.stake)} {_name(wager)}{' (off)' * wager.off}{odds}"


def _joined(parts: Iterable[str]) -> str:
    return "; ".join(parts) or "nothing"


def bets_up(throw: ReplayedThrow) -> str:
    """What stood on the table for this throw."""
    return _joined(map(_up, throw.wagers)) + " (no new bets)" * (not throw.betting)


def paid(throw: ReplayedThrow) -> str:
    """What this throw settled."""
    return _joined(f"{_name(wager)} {_result(gain)}" for wager, gain in throw.paid)


def _result(gain: int) -> str:
    return f"{'wins' if gain > 0 else 'loses'} {dollars(abs(gain))}" if gain else "is a push"


def point_in_words(throw: ReplayedThrow) -> str:
    """The table's point, and what this throw did to it."""
    if not throw.point:
        return f"{throw.point_after} set" if throw.point_after else "none"
    if throw.point_after:
        return str(throw.point)
    return f"{throw.point}, seven-out" if throw.sevens_out else f"{throw.point} made"
