"""The parameters of a result to check."""

from craps_core.result_check import Claim
from craps_core.simulation.streams import MAX_GAMES, game_count
from craps_ui.parameters.kinds import Parameter, choice, whole


def _read_rate(text: str) -> str:
    Claim.from_rate(1, text)
    return text.strip()  # Kept as text, because its digits say how far it was rounded.


GIVEN = choice("given", "The kind of result", ("wins", "rate"))
MY_GAMES = Parameter("my_games", 10_000, game_count)
MY_WINS = whole("my_wins", 4_950, "The number of wins", 0, MAX_GAMES)
MY_RATE = Parameter("my_rate", "0.4950", _read_rate)
