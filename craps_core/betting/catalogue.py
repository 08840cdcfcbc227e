"""Every bet on the casino table and on the crapless one, and `house_edge`."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from craps_core.betting.bet import UNORDERED_PAIRS, Bet, Family, Pair, Timing
from craps_core.betting.kinds import AllBet, FireBet, LineBet, SimpleBet
from craps_core.checks import one_of, refusal
from craps_core.dice import SEVEN, TOTALS, Dice
from craps_core.errors import InputError
from craps_core.rules import CASINO, Outcome, Rules, checked_game
from craps_core.wording import listed

Payouts = dict[Pair, Fraction]

CRAPLESS = Rules.named("crapless")
TABLES = {CASINO: "casino", CRAPLESS: "crapless"}
COMMISSION = Fraction(5, 100)
ON_WINS, UP_FRONT = COMMISSIONS = ("on-wins", "up-front")
BARRED = frozenset({12})
# What a point pays with no edge for fair dice. The table pays it whatever the dice.
TRUE_ODDS = {p.total: p.lost / p.made for p in CRAPLESS.points(Dice().total_chances)}
PLACE_PAYS = {2: "11/2", 3: "11/4", 4: "9/5", 5: "7/5", 6: "7/6"}
HARD_PAYS = {4: 7, 6: 9, 8: 9, 10: 7}
SINGLE_PAYS = {2: 30, 3: 15, 11: 15, 12: 30}
FIRE_PAYS = {4: 24, 5: 249, 6: 999}
FIELD_TOTALS = (2, 3, 4, 9, 10, 11, 12)
# The multiple of the line bet that is taken as odds, for each low number and its high twin.
ODDS = {
    "none": (0, 0, 0, 0, 0),
    "1x": (1,) * 5,
    "2x": (2,) * 5,
    "3x": (3,) * 5,
    "3-4-5x": (1, 2, 3, 4, 5),
    **{f"{multiple}x": (multiple,) * 5 for multiple in (5, 10, 20, 100)},
}
LINE_TITLES = {"pass": "Pass", "dont-pass": "Don't pass", "come": "Come", "dont-come": "Don't come"}
BACKING = "Wins when the game is won, and pays 1:1. A come bet starts a game of its own."
OPPOSING = "Wins when the game is lost, and pays 1:1. A first 12 is a push."
WITH_THE_SHOOTER = ("pass", "come")


def _on(totals: Iterable[int], pays: Fraction | int) -> Payouts:
    chosen = set(totals)
    return {pair: Fraction(pays) for pair in UNORDERED_PAIRS if sum(pair) in chosen}


def _race(winner: int, loser: int, pays: Fraction | int) -> Payouts:
    return _on([winner], pays) | _on([loser], -1)


def _one_throw(wins: Payouts) -> Payouts:
    return _on(TOTALS, -1) | wins


def _split_between(parts: list[Payouts]) -> Payouts:
    return {
        pair: Fraction(sum(part[pair] for part in parts), len(parts)) for pair in UNORDERED_PAIRS
    }


def _ratio(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


def _low_twin(point: int) -> int:
    """4 for 4 and 10, 5 for 5 and 9, and so on: twins pay the same."""
    return min(point, 2 * SEVEN - point)


def _numbers(rules: Rules) -> list[int]:
    return [total for total in TRUE_ODDS if rules.point_after(total)]


def line_name(kind: str, odds: str) -> str:
    """The name of pass, don't pass, come or don't come with one of the `ODDS` behind it."""
    return kind if odds == "none" else f"{kind}-odds-{odds}"


def _line_bet(kind: str, odds: str, rules: Rules) -> Bet:
    backs = kind in WITH_THE_SHOOTER
    multiples = dict(zip(PLACE_PAYS, ODDS[odds], strict=True))
    behind = {}
    for point in _numbers(rules) if odds != "none" else []:
        multiple, true = Fraction(multiples[_low_twin(point)]), TRUE_ODDS[point]
        behind[point] = (multiple, true) if backs else (multiple * true, 1 / true)
    title, explanation = LINE_TITLES[kind], BACKING if backs else OPPOSING
    if behind:
        added = f"{odds} the stake" if backs else f"enough to win {odds} the stake"
        explanation = f"Adds {added} at fair-dice odds once a point is set."
        title = f"{title} + {odds} odds"
    return LineBet(
        *(line_name(kind, odds), title, explanation, Family.LINE, kind),
        rules=rules,
        wins_on=Outcome.WON if backs else Outcome.LOST,
        barred=frozenset() if backs else BARRED,
        odds=behind,
        goes_up=Timing.COME_OUT if kind.endswith("pass") else Timing.POINT_ON,
    )


def _number_bet(kind: str, number: int, explanation: str, payouts: Payouts) -> Bet:
    title = f"{kind.capitalize()} {number}"
    return SimpleBet(f"{kind}-{number}", title, explanation, Family.NUMBER, kind, payouts, number)


def _less_commission(pays: Fraction, fee: Fraction, commission: str) -> Fraction:
    """Paid up front, the fee is part of the stake, and so is lost with it."""
    return (pays - fee) / (1 + fee if commission == UP_FRONT else 1)


def _number_bets(rules: Rules, commission: str) -> Iterator[Bet]:
    when = "paid up front" if commission == UP_FRONT else "on a win"
    before = f"The number comes before {SEVEN}"
    for number in _numbers(rules):
        true, place = TRUE_ODDS[number], Fraction(PLACE_PAYS[_low_twin(number)])
        how = f"{before}. Pays {_ratio(place)}."
        yield _number_bet("place", number, how, _race(number, SEVEN, place))
        how = f"{before}. Pays {_ratio(true)}, less 5% of the stake {when}."
        pays = _less_commission(true, COMMISSION, commission)
        yield _number_bet("buy", number, how, _race(number, SEVEN, pays))
        how = f"{SEVEN} comes before the number. Pays {_ratio(1 / true)}, less 5% of that {when}."
        pays = _less_commission(1 / true, COMMISSION / true, commission)
        yield _number_bet("lay", number, how, _race(SEVEN, number, pays))
        how = f"A line bet put straight on its point. {before}. Pays 1:1."
        yield _number_bet("put", number, how, _race(number, SEVEN, 1))
    for number in (6, 8):
        how = f"{before}. Pays 1:1."
        yield _number_bet("big", number, how, _race(number, SEVEN, 1))
    for number, hard in HARD_PAYS.items():
        face = number // 2
        how = f"The number comes as a double before {SEVEN} or any other way. Pays {hard}:1."
        payouts = _on([number, SEVEN], -1) | {(face, face): Fraction(hard)}
        yield _number_bet("hard", number, how, payouts)


def _one_throw_bets() -> Iterator[Bet]:
    def bet(name: str, title: str, explanation: str, payouts: Payouts) -> Bet:
        return SimpleBet(name, title, explanation, Family.ONE_THROW, name, payouts)

    for name, title, twelve in (("field", "Field", 2), ("field-triple", "Field, triple 12", 3)):
        how = f"Next throw is 3, 4, 9, 10 or 11 (pays 1:1), 2 (2:1) or 12 ({twelve}:1)."
        wins = _on(FIELD_TOTALS, 1) | _on([2], 2) | _on([12], twelve)
        yield bet(name, title, how, _one_throw(wins))
    seven, craps = _one_throw(_on([SEVEN], 4)), _one_throw(_on(CASINO.first_loses, 7))
    yield bet("any-7", "Any 7", "Next throw is 7. Pays 4:1.", seven)
    yield bet("any-craps", "Any craps", "Next throw is 2, 3 or 12. Pays 7:1.", craps)
    singles = {total: _one_throw(_on([total], pays)) for total, pays in SINGLE_PAYS.items()}
    for total, payouts in singles.items():
        name, how = f"single-{total}", f"Next throw is the number. Pays {SINGLE_PAYS[total]}:1."
        yield SimpleBet(name, f"Single {total}", how, Family.ONE_THROW, "single", payouts, total)
    for name, title, parts, spread in (
        ("horn", "Horn", "2, 3, 11 and 12", [*singles.values()]),
        ("world", "World", "2, 3, 11, 12 and any 7", [*singles.values(), seven]),
        ("c-and-e", "C and E", "any craps and 11", [craps, singles[11]]),
    ):
        yield bet(name, title, f"One stake split evenly between {parts}.", _split_between(spread))
    for low, high in UNORDERED_PAIRS:
        pays = 30 if low == high else 15
        name, title = f"hop-{low}-{high}", f"Hop {low}-{high}"
        how = f"Next throw shows the two faces. Pays {pays}:1."
        payouts = _one_throw({(low, high): Fraction(pays)})
        yield SimpleBet(name, title, how, Family.HOP, "hop", payouts)


def _all_bets() -> Iterator[Bet]:
    small, tall = range(2, SEVEN), range(SEVEN + 1, 13)
    for name, totals, pays in (
        ("small", [*small], 30),
        ("tall", [*tall], 30),
        ("all", [*small, *tall], 150),
    ):
        how = f"{listed(totals)} all come before a {SEVEN}. Pays {pays}:1."
        yield AllBet(name, name.capitalize(), how, Family.RUN, name, frozenset(totals), pays)


def _fire() -> Bet:
    pays = listed((f"{each}:1" for each in FIRE_PAYS.values()), "or")
    how = f"One shooter makes {listed(FIRE_PAYS, 'or')} different points. Pays {pays}."
    return FireBet("fire", "Fire", how, Family.RUN, "fire", CASINO, FIRE_PAYS)


_ON_EVERY_TABLE = (*_one_throw_bets(), *_all_bets())
_FIRE = _fire()


@lru_cache(maxsize=16)
def bets_at(rules: Rules, commission: str = ON_WINS) -> Mapping[str, Bet]:
    """The bets under these rules, by name. Rules that are no casino's have only pass and come."""
    if rules not in TABLES:
        return {kind: _line_bet(kind, "none", rules) for kind in WITH_THE_SHOOTER}
    kinds = LINE_TITLES if rules == CASINO else WITH_THE_SHOOTER
    bets = (
        *(_line_bet(kind, odds, rules) for kind in kinds for odds in ODDS),
        *_number_bets(rules, commission),
        *_ON_EVERY_TABLE,
        *([_FIRE] if rules == CASINO else []),
    )
    return {bet.name: bet for bet in bets}


BETS = bets_at(CASINO)
# The bets of both tables. Use `bets_at` to settle one, since the tables' line bets differ.
EVERY_BET = {**BETS, **bets_at(CRAPLESS), **BETS}


def bet_name(name: object) -> str:
    """The name, if some table has such a bet."""
    if not isinstance(name, str) or name not in EVERY_BET:
        raise refusal(
            "The bet must have a name such as pass, dont-pass, pass-odds-2x, place-6, buy-4, "
            "lay-4, put-6, field, hard-8, big-6, any-7, any-craps, single-12, horn, world, "
            "c-and-e, hop-2-5, fire, small, tall or all",
            name,
        )
    return name


def find_bet(name: object, rules: Rules = CASINO, commission: str = ON_WINS) -> Bet:
    """The bet of this name under these rules."""
    known, bets = bet_name(name), bets_at(rules, one_of(commission, "The commission", COMMISSIONS))
    if known in bets:
        return bets[known]
    title = EVERY_BET[known].title
    if rules in TABLES:
        other = TABLES[CRAPLESS if rules == CASINO else CASINO]
        raise InputError(f"A {TABLES[rules]} table has no {title} bet. It needs {other} rules.")
    raise InputError(f"{title} needs casino or crapless rules. Others have only pass and come.")


def house_edge(
    bet: str, dice: Dice | None = None, rules: Rules = CASINO, *, commission: str = ON_WINS
) -> Fraction | None:
    """The share of the stake lost on average; None if the bet can never resolve."""
    dice, rules = checked_game(dice, rules)
    return find_bet(bet, rules, commission).edge(dice)


def table_for(rules: Rules) -> Rules:
    """The table whose bets are shown: casino, unless these rules have a table of their own."""
    return rules if rules in TABLES else CASINO
