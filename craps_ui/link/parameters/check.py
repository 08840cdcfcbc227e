"""The parameters of /check."""

from craps_core.checks import one_of
from craps_core.inference.printed import printed_rate
from craps_core.inference.result_check import Claim, wins_count
from craps_core.simulation.streams import game_count
from craps_ui.link.parameters.kinds import NONE, Parameter, choice, items, switch

BOX_NAMES = ("games", "wins", "rate")


def _read_rate(text: str) -> str:
    Claim.from_rate(1, text)
    return printed_rate(text)  # Kept as text, because its digits say how far it was rounded.


def _read_boxes(text: str) -> frozenset[str]:
    return frozenset(one_of(name, "An empty box", BOX_NAMES) for name in items(text))


def _read_games_each(text: str) -> int | None:
    return game_count(text) if text.strip() else None


WHOSE = choice("whose", "Whose result", ("mine", "class"))
GIVEN = choice("given", "The kind of result", ("wins", "rate"))
MY_GAMES = Parameter("my_games", 10_000, game_count, keep_default=True)
MY_WINS = Parameter("my_wins", 4_950, wins_count, keep_default=True)
MY_RATE = Parameter("my_rate", "0.4950", _read_rate, keep_default=True)
# Version 1 fills a missing part of a result with its default, so an empty box has to be named.
MY_BLANK: Parameter[frozenset[str]] = Parameter(
    "my_blank", frozenset(), _read_boxes, lambda names: ",".join(sorted(names)) or NONE
)
# Left out, it goes by the number of games.
PROGRAM: Parameter[bool | None] = Parameter(
    "program",
    None,
    lambda text: one_of(text, "Whether a program played", ("0", "1")) == "1",
    lambda is_on: "the number of games" if is_on is None else str(int(is_on)),
)
# The line last pasted, after the name of its box and a colon, and whether it waits for a yes.
MY_LINE = Parameter("my_line", "", str, private=True)
MY_LINE_WAITS = switch("my_line_waits", "A proposal", private=True)

CLASS_WAY = Parameter("class_way", "paste", str, private=True)
CLASS_GAMES: Parameter[int | None] = Parameter(
    "class_games", None, _read_games_each, lambda games: f"{games:,}" if games else "", private=True
)
