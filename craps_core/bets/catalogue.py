"""Every bet on the table, and `house_edge`."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from craps_core.bets.bet import PAIRS, Bet, Pair, Payouts, PointStage
from craps_core.checks import refusal
from craps_core.dice import TOTALS, Dice
from craps_core.rules import CASINO, checked_game

COMMISSION = Fraction(5, 100)
(SEVEN,) = CASINO.point_loses
BARRED = 12
# What a point pays with no edge for fair dice. The table pays it whatever the dice.
TRUE_ODDS = {point.total: point.lost / point.made for point in CASINO.points(Dice().total_chances)}
PLACE_PAYS = {4: Fraction(9, 5), 5: Fraction(7, 5), 6: Fraction(7, 6)}
HARD_PAYS = {4: 7, 6: 9, 8: 9, 10: 7}
SINGLE_PAYS = {2: 30, 3: 15, 11: 15, 12: 30}
FIELD_TOTALS = (2, 3, 4, 9, 10, 11, 12)
# The multiple of the line bet that is taken as odds on 4 or 10, on 5 or 9, and on 6 or 8.
ODDS = {"none": (0, 0, 0), "1x": (1, 1, 1), "2x": (2, 2, 2), "3-4-5x": (3, 4, 5)}
LINE_TITLES = {"pass": "Pass", "dont-pass": "Don't pass", "come": "Come", "dont-come": "Don't come"}
LINE_EXPLANATIONS = {
    "pass": "Wins when the game is won, and pays 1:1.",
    "dont-pass": "Wins when the game is lost, and pays 1:1. A first 12 is a push.",
    "come": "A pass bet that starts its own game on any later throw.",
    "dont-come": "A don't pass bet that starts its own game on any later throw.",
}


def _on(totals: Iterable[int], pays: Fraction | int) -> dict[Pair, Fraction]:
    chosen = set(totals)
    return {pair: Fraction(pays) for pair in PAIRS if sum(pair) in chosen}


def _race(winner: int, loser: int, pays: Fraction | int) -> dict[Pair, Fraction]:
    return _on([winner], pays) | _on([loser], -1)


def _one_throw(wins: Payouts) -> Payouts:
    return {**_on(TOTALS, -1), **wins}


def _split_between(parts: list[Payouts]) -> Payouts:
    return {pair: Fraction(sum(part[pair] for part in parts), len(parts)) for pair in PAIRS}


def _ratio(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


def _low_twin(point: int) -> int:
    """4 for 4 and 10, 5 for 5 and 9, 6 for 6 and 8: twins pay the same."""
    return min(point, 2 * SEVEN - point)


def line_bet(kind: str, odds: str = "none") -> Bet:
    """Pass, don't pass, come or don't come, with one of the `ODDS` behind it."""
    sign = -1 if kind.startswith("dont") else 1
    first = _on(CASINO.first_wins, sign) | _on(CASINO.first_loses, -sign)
    multiples = dict(zip(PLACE_PAYS, ODDS[odds], strict=True))
    points = {}
    for point, true in TRUE_ODDS.items():
        multiple = Fraction(multiples[_low_twin(point)])
        if sign > 0:
            points[point] = PointStage(_race(point, SEVEN, 1), _race(point, SEVEN, true), multiple)
        else:
            laid = _race(SEVEN, point, 1 / true)
            points[point] = PointStage(_race(SEVEN, point, 1), laid, multiple * true)
    if sign < 0:
        first |= _on([BARRED], 0)
    title = LINE_TITLES[kind]
    if odds == "none":
        return Bet(kind, title, LINE_EXPLANATIONS[kind], first, points)
    behind = f"{odds} the stake" if sign > 0 else f"enough to win {odds} the stake"
    explanation = f"{title}, adding {behind} at fair-dice odds once a point is set."
    return Bet(f"{kind}-odds-{odds}", f"{title} + {odds} odds", explanation, first, points)


def _number_bets() -> Iterator[Bet]:
    for number, true in TRUE_ODDS.items():
        place = PLACE_PAYS[_low_twin(number)]
        before = f"{number} comes before {SEVEN}"
        yield Bet(
            f"place-{number}",
            f"Place {number}",
            f"{before}. Pays {_ratio(place)}.",
            _race(number, SEVEN, place),
        )
        yield Bet(
            f"buy-{number}",
            f"Buy {number}",
            f"{before}. Pays {_ratio(true)}, less 5% of the stake.",
            _race(number, SEVEN, true - COMMISSION),
        )
        yield Bet(
            f"lay-{number}",
            f"Lay {number}",
            f"{SEVEN} comes before {number}. Pays {_ratio(1 / true)}, less 5% of the win.",
            _race(SEVEN, number, (1 - COMMISSION) / true),
        )
    for number in (6, 8):
        explanation = f"{number} comes before {SEVEN}. Pays 1:1."
        yield Bet(f"big-{number}", f"Big {number}", explanation, _race(number, SEVEN, 1))
    for number, pays in HARD_PAYS.items():
        face = number // 2
        yield Bet(
            f"hard-{number}",
            f"Hard {number}",
            f"{face} and {face} comes before {SEVEN} or any other {number}. Pays {pays}:1.",
            _on([number, SEVEN], -1) | {(face, face): Fraction(pays)},
        )


def _one_throw_bets() -> Iterator[Bet]:
    for name, title, twelve in (("field", "Field", 2), ("field-triple", "Field, triple 12", 3)):
        explanation = f"Next throw is 3, 4, 9, 10 or 11 (pays 1:1), 2 (2:1) or 12 ({twelve}:1)."
        wins = _on(FIELD_TOTALS, 1) | _on([2], 2) | _on([12], twelve)
        yield Bet(name, title, explanation, _one_throw(wins))
    seven, craps = _one_throw(_on([SEVEN], 4)), _one_throw(_on(CASINO.first_loses, 7))
    yield Bet("any-7", "Any 7", "Next throw is 7. Pays 4:1.", seven)
    yield Bet("any-craps", "Any craps", "Next throw is 2, 3 or 12. Pays 7:1.", craps)
    singles = {total: _one_throw(_on([total], pays)) for total, pays in SINGLE_PAYS.items()}
    for total, payouts in singles.items():
        explanation = f"Next throw is {total}. Pays {SINGLE_PAYS[total]}:1."
        yield Bet(f"single-{total}", f"Single {total}", explanation, payouts)
    for name, title, parts, spread in (
        ("horn", "Horn", "2, 3, 11 and 12", [*singles.values()]),
        ("world", "World", "2, 3, 11, 12 and any 7", [*singles.values(), seven]),
        ("c-and-e", "C and E", "any craps and 11", [craps, singles[11]]),
    ):
        yield Bet(name, title, f"One stake split evenly between {parts}.", _split_between(spread))
    for low, high in PAIRS:
        pays = 30 if low == high else 15
        yield Bet(
            f"hop-{low}-{high}",
            f"Hop {low} and {high}",
            f"Next throw shows {low} and {high}. Pays {pays}:1.",
            _one_throw({(low, high): Fraction(pays)}),
        )


_LINE_BETS = (line_bet(kind, odds) for kind in LINE_TITLES for odds in ODDS)
BETS = {bet.name: bet for bet in (*_LINE_BETS, *_number_bets(), *_one_throw_bets())}


def house_edge(bet: str, dice: Dice | None = None) -> Fraction | None:
    """The share of the stake lost on average; None if the bet can never resolve."""
    if not isinstance(bet, str) or bet not in BETS:
        raise refusal(
            "The bet must have a name such as pass, dont-pass, pass-odds-2x, place-6, buy-4, "
            "lay-4, field, hard-8, big-6, any-7, any-craps, single-12, horn, world, c-and-e "
            "or hop-2-5",
            bet,
        )
    return BETS[bet].edge(checked_game(dice, CASINO)[0])
