"""Independent answers, and the strategies that property tests share."""

from fractions import Fraction as F

from hypothesis import strategies as st

from craps_core import Dice, Rules

FAIR = Dice()
FLATS = Dice([2, 1, 1, 1, 1, 2])
WOLF = Dice([3246, 3449, 2897, 2841, 3635, 3932], [3407, 3631, 3176, 2916, 3448, 3422])
RARE_POINT = Dice([1000, 1, 0, 0, 0, 0])
# About one game in 2,500 passes 1,000 throws, and those can be lost as well as won.
SLOW = Dice([1, 0, 0, 0, 0, 0], [3000, 0, 2, 2, 0, 1])
CASINO, SEVEN_ELEVEN, CRAPLESS = map(Rules.named, ("casino", "seven-eleven", "crapless"))

# Rules, dice, win chance, mean throws, chance of 10 or more throws.
EXACT = [
    (CASINO, FAIR, F(244, 495), F(557, 165), 0.048159),
    (SEVEN_ELEVEN, FAIR, F(26981, 57915), F(21902, 6435), 0.035070),
    (CRAPLESS, FAIR, F(6557, 13860), F(9613, 2310), 0.072891),
    (CASINO, FLATS, F(2269, 5168), F(2899, 969), 0.039640),
    (SEVEN_ELEVEN, FLATS, F(47011, 106260), F(85814, 26565), 0.028502),
    (CRAPLESS, FLATS, F(2269, 5168), F(3868, 969), 0.064669),
    (CASINO, Dice([1, 1, 2, 2, 1, 1]), F(7581, 14960), F(3083, 935), 0.036445),
    (CASINO, Dice([1, 2, 1, 1, 2, 1]), F(111, 224), F(67, 21), 0.038388),
    (CASINO, Dice([1, 2, 3, 4, 5, 6]), 0.590014, 3.496493, 0.059836),
    (CASINO, Dice([2, 1, 2, 2, 3, 2]), 0.533541, F(504661, 143871), 0.054488),
    (CASINO, Dice([1] * 6, [2, 1, 1, 1, 1, 2]), F(6185, 13104), F(899, 273), 0.049177),
    (CASINO, WOLF, 0.489915, 3.325823, 0.047970),
    (CASINO, Dice([1, 1, 1, 0, 0, 0]), F(2, 3), F(4), 0.086071),
    (CASINO, Dice([1, 0, 0, 0, 0, 0]), F(0), F(1), F(0)),
    (CASINO, Dice([0, 0, 1, 0, 0, 0]), F(1), F(2), F(0)),
]

any_die = st.lists(st.integers(0, 9), min_size=6, max_size=6).filter(any)
any_dice = st.builds(Dice, any_die, any_die)
_totals = st.sets(st.integers(2, 12), max_size=5)
any_rules = st.builds(lambda a, b, c: Rules(a, b - a, c), _totals, _totals, _totals)
