"""What a visitor enters on /rolls. None of it goes into the link."""

from fractions import Fraction

from craps_core.checks import number_text, one_of, whole_number
from craps_core.dice import FACES, TOTALS
from craps_core.inference.sevens import claimed_rate
from craps_core.rolls import MAX_COUNT
from craps_ui.link.parameters.kinds import Parameter

PASTE, UPLOAD, TALLY, EXAMPLE = WAYS = ("paste", "upload", "tally", "example")
ONE_DIE, TWO_DICE, OF_TOTALS, OF_SEVENS = TALLIES = ("one-die", "two-dice", "totals", "sevens")

Box = Parameter[int | None]


def _choice(name: str, title: str, choices: tuple[str, ...]) -> Parameter[str]:
    return Parameter(name, choices[0], lambda text: one_of(text, title, choices), private=True)


def _box(name: str, most: int = MAX_COUNT) -> Box:
    """One count of a typed tally. An empty box is not yet a 0."""

    def read(text: str) -> int | None:
        return whole_number(text, "A count", 0, most) if text.strip() else None

    return Parameter(name, None, read, lambda n: "" if n is None else f"{n:,}", private=True)


WAY = _choice("roll_way", "The way to enter rolls", WAYS)
TALLY_KIND = _choice("tally_kind", "The kind of tally", TALLIES)
DIE_BOXES = tuple({face: _box(f"tally_die{die}_{face}") for face in FACES} for die in (1, 2))
TOTAL_BOXES = {total: _box(f"tally_total_{total}") for total in TOTALS}
SEVENS = _box("tally_sevens")
THROWS = _box("tally_throws", len(TOTALS) * MAX_COUNT)
CLAIM = Parameter("sevens_claim", Fraction(7), claimed_rate, number_text, private=True)
