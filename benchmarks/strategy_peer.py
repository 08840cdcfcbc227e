"""crapssim playing our presets. This runs in .venv-bench, and reads and prints JSON.

It is given the presets' names, the rolls and the repeats. For each preset it gives the shortest
time, and the net cents after every roll.
"""

import json
import sys
from functools import partial
from typing import Any

from benchmarks.timing import fastest

BANKROLL = 1_000_000


def presets() -> dict[str, Any]:
    """Our presets in crapssim's own terms."""
    from crapssim.bet import Come, DontCome, Field
    from crapssim.strategy import odds, single_bet, tools

    def place(amounts: dict[int, int], skip_point: bool = False) -> Any:
        return single_bet.BetPlace(amounts, skip_point=skip_point)

    inside = {5: 10, 6: 12, 8: 12, 9: 10}
    return {
        "pass-odds": single_bet.BetPassLine(10)
        + odds.PassLineOddsMultiplier({4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}),
        "three-point-molly": single_bet.BetPassLine(10)
        + odds.PassLineOddsMultiplier(2)
        + tools.CountStrategy(Come, 2, Come(10))
        + odds.ComeOddsMultiplier(2),
        "three-point-dolly": single_bet.BetDontPass(10)
        + odds.DontPassWinMultiplier(1)
        + tools.CountStrategy(DontCome, 2, DontCome(10))
        + odds.DontComeWinMultiplier(1, always_working=True),
        "iron-cross": place({5: 10, 6: 12, 8: 12}) + tools.AddIfPointOn(Field(5)),
        "inside": place(inside),
        "across": place({4: 10, **inside, 10: 10}, skip_point=True),
        "fire": single_bet.BetFire(5, single_bet.StrategyMode.ADD_IF_NEW_SHOOTER),
    }


def play(name: str, rolls: list[list[int]], watch: bool) -> list[int]:
    """The net cents after each roll if `watch`; the timed run does not pay for looking."""
    from crapssim.table import Table, TableUpdate

    table, update, nets = Table(), TableUpdate(), []
    player = table.add_player(BANKROLL, presets()[name])
    for roll in rolls:
        update.run(table, dice_outcome=roll)
        if watch:
            nets.append(round(100 * (player.bankroll + player.total_bet_amount - BANKROLL)))
    return nets


def main() -> None:
    names, rolls, repeats = json.load(sys.stdin)
    results = {
        name: (fastest(partial(play, name, rolls, False), repeats)[0], play(name, rolls, True))
        for name in names
    }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
