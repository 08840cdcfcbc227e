"""The result in a printout. A reading is sure only if all of the printout is accounted for."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from craps_core.checks import whole_number
from craps_core.errors import InputError, quote
from craps_core.inference.printed import Meaning, labelled
from craps_core.inference.result_check import Claim
from craps_core.simulation.streams import MAX_GAMES, game_count
from craps_core.tabular.numbers import count_in
from craps_core.wording import counted, listed

MOST_DOUBTS = 3
_COUNTS = (Meaning.GAMES, Meaning.WINS, Meaning.LOSSES)
_RATES = (Meaning.WIN_RATE, Meaning.LOSS_RATE)

Numbers = list[tuple[Meaning, str]]
Named = dict[Meaning, str]


class Printout(NamedTuple):
    """The games, and the wins or the win rate, as far as a printout gives them.

    `confirm` says what was not understood, and is None only when the reading is sure.
    """

    games: int | None
    wins: int | None
    rate: str | None  # As text, because its digits say how far it was rounded.
    account: str
    confirm: str | None


def read_printout(text: str, asked: Meaning = Meaning.WINS) -> Printout:
    """Read a line such as "Won 2468 out of 5000", given in answer to a question for `asked`."""
    numbers, doubts = labelled(text)
    named = _named(numbers, doubts)
    named |= _proposed(numbers, named, asked, doubts)
    (games, wins), rate = _games_and_wins(named), _win_rate(named)
    mismatches = list(_mismatches(named, games, wins))
    if rate and wins is not None:  # A rate that does not check may be the very mistake.
        wins, rate = (None, rate) if mismatches and asked is Meaning.WIN_RATE else (wins, None)
    has_result = wins is not None or rate is not None
    if not games and not has_result:
        raise InputError("This gives no games, wins or win rate. Type those in the boxes.")
    if not games or not has_result:
        # The other box may hold an older entry, and one of these may be what should replace it.
        spare = (n for _, n in numbers if n not in named.values() and _count(n) is not None)
        doubts += (f"{quote(each)} was not used" for each in spare)
    if not games and Meaning.LOSSES in named:
        doubts.append("the losses were not used, for want of the games")
    said = listed([*dict.fromkeys(doubts + mismatches)][:MOST_DOUBTS])
    confirm = f"{said[0].upper()}{said[1:]}." if said else None
    return Printout(games, wins, rate, _account(named, games, wins, rate), confirm)


def _count(text: str) -> int | None:
    return count_in(text, points_group=True)


def _share(text: str) -> Claim:
    return Claim.from_rate(1, text)


def _named(numbers: Numbers, doubts: list[str]) -> Named:
    """The first number of each meaning."""
    named: Named = {}
    for meaning, text in numbers:
        if meaning in (*_COUNTS, *_RATES):
            pair = named.setdefault(meaning, text), text
            if len({_count(n) if meaning in _COUNTS else _share(n).rate for n in pair}) > 1:
                doubts.append(f"{listed(map(quote, pair))} could each be the {meaning.value}")
    return named


def _proposed(numbers: Numbers, named: Named, asked: Meaning, doubts: list[str]) -> Named:
    """What could fill the gaps: counts without a name, or else a share that has another."""
    has_result, has_both = named.keys() - {Meaning.GAMES}, named.keys() >= {*_COUNTS[1:]}
    gaps = [] if Meaning.GAMES in named or has_both else [Meaning.GAMES]
    gaps += [] if has_result else [Meaning.WINS if asked is Meaning.GAMES else asked]
    unnamed = [text for meaning, text in numbers if meaning is Meaning.UNNAMED]
    if unnamed or has_result:
        gaps = [asked] if len(unnamed) == 1 and asked in gaps else gaps
        return dict(zip(gaps, sorted(unnamed, key=lambda n: -(_count(n) or 0)), strict=False))
    shares = [text for _, text in numbers if text.startswith("0.") or text.endswith("%")][:1]
    doubts += (f"{quote(each)} is not plainly called the win rate" for each in shares)
    return {Meaning.WIN_RATE: shares[0]} if shares else {}


def _games_and_wins(named: Named) -> tuple[int | None, int | None]:
    """Any two of the games, wins and losses give the third."""
    games, wins, losses = (
        whole_number(named[each], f"The number of {each.value}", 0, MAX_GAMES)
        if each in named
        else None
        for each in _COUNTS
    )
    for name, count in (("wins", wins), ("losses", losses)):
        if count and games is not None and count > games:
            raise InputError(f"There cannot be more {name} ({count:,}) than games ({games:,}).")
    if losses is not None and wins is not None:
        if games not in (None, wins + losses):
            raise InputError(
                f"{counted(wins, 'win')} and {losses:,} lost make {counted(wins + losses, 'game')}"
                f", not {games:,}. Some games may have been left unfinished, or counted twice."
            )
        games = wins + losses
    elif losses is not None and games is not None:
        wins = games - losses
    return None if games is None else game_count(games), wins


def _win_rate(named: Named) -> str | None:
    """As printed, or else what the share of games lost leaves, to the same digit."""
    if not (printed := named.get(Meaning.WIN_RATE) or named.get(Meaning.LOSS_RATE)):
        return None
    share, digits = _share(printed).rate, printed.strip("% \u00a0\u202f")
    number = Decimal(digits.replace(",", ".").replace("−", "-"))
    whole, sign = (100, "%") if "%" in printed or number != share else (1, "")
    return f"{digits}{sign}" if Meaning.WIN_RATE in named else f"{whole - number:f}{sign}"


def _mismatches(named: Named, games: int | None, wins: int | None) -> Iterator[str]:
    """Each printed rate is accounted for only if it agrees with the rest."""
    if games and wins is not None:
        for rate, count in zip(map(named.get, _RATES), (wins, games - wins), strict=True):
            if rate and count not in Claim.from_rate(games, rate).possible_wins():
                yield f"{quote(rate)} is not {count:,} out of {games:,}"
    elif named.keys() >= {*_RATES}:
        won, lost = (_share(named[each]) for each in _RATES)
        if abs(won.rate + lost.rate - 1) > won.rounding + lost.rounding:
            yield "the shares of games won and lost do not add up to 100%"


def _account(named: Named, games: int | None, wins: int | None, rate: str | None) -> str:
    """How the line was read. Where it counts the losses, this says so."""
    played = counted(games, "game") if games else ""
    if wins is not None:
        result, lost = counted(wins, "win"), f"{(games or 0) - wins:,}"
    elif rate:
        result, lost = f"a win rate of {rate}", named.get(Meaning.LOSS_RATE, "")
    else:
        return played
    is_turned = (Meaning.WIN_RATE if wins is None else Meaning.WINS) not in named
    house = f", since the house won {lost}" * is_turned
    return f"{result} for the player{f' in {played}' * bool(played)}{house}"
