"""How the length of a game goes with its point, and with who wins it."""

from fractions import Fraction

from craps_core.estimates import Estimate, proportion
from craps_core.inference.lengths import points_made, shares_won, short_and_long_won
from craps_core.simulation.run import Run
from craps_core.solver import Solution
from craps_ui.charts.base import EXACT, SIMULATED
from craps_ui.charts.run import shares
from craps_ui.shared import run_tables
from craps_ui.shell.layout import Tile, measured_tile, tiles, words
from craps_ui.shell.tables import Row, beside, exactly, missing, table
from craps_ui.text.formats import (
    CHANCE,
    NUMBER,
    Measurement,
    Unit,
    length_label,
    percent,
    percents_apart,
)

SHARE_WON_BINS = 15
LONG_GAME = 10


def more_figures(run: Run, exact: Solution, hides_win: bool) -> None:
    """The figures of some of the games. Three of them would give the win chance away."""
    mode = Tile("Most common length", f"{run.mode_throws:,}", f"Exact: {exact.mode_throws}")
    with_point = _tile(
        "Mean once a point is set", run.mean_throws_if_point_set, exact.mean_throws_if_point_set
    )._replace(help="The throws of the games that set a point, counting the throw that sets it.")
    if hides_win:
        tiles(with_point, mode)
        return
    tiles(
        with_point,
        _tile("Points made", points_made(run), exact.points_made, CHANCE),
        _tile("Mean of won games", run.mean_throws_if_won, exact.mean_throws_if_won),
        _tile("Mean of lost games", run.mean_throws_if_lost, exact.mean_throws_if_lost),
        mode,
    )


def _tile(
    label: str, measured: Estimate | None, exact: Fraction | None, unit: Unit = NUMBER
) -> Tile:
    if exact is None:
        return Tile(label, "None", "These dice and rules give no such game")
    if measured is None:
        return Tile(label, "None", f"Exact: {unit.write(exact, 2)}\nThis run had no such game")
    return measured_tile(label, Measurement(measured, exact, unit), with_exact=True)


def by_point(run: Run, exact: Solution) -> None:
    """The mean length of the games with each point."""
    if not exact.points:
        words("With these dice and rules no point is ever set.")
        return
    rows: list[Row] = []
    for point, results in run.by_point.items():
        measured, known = run.mean_throws_from(point), exact.mean_throws_from(point)
        cells = {"Simulated": missing("no games"), "Exact": exactly(known, NUMBER)}
        if measured:
            cells = beside(Measurement(measured, known, NUMBER))
        rows.append({"Point": point, "Games": sum(results), **cells})
    words("The mean throws of the games with each point, counting the throw that sets it.")
    table("lengths-by-point", rows, "The mean length of the games with each point")


def share_won(run: Run, exact: Solution) -> None:
    """The share won among the games of each length."""
    words(_who_wins_long_games(exact))
    known = shares_won(exact, SHARE_WON_BINS)
    counts = run.length_counts(SHARE_WON_BINS).tolist()
    ended = {length_label(n, SHARE_WON_BINS): counts[n - 1] for n in known}
    seen = [proportion(won, won + lost) if won + lost else None for won, lost in ended.values()]
    titles = ("Throws in a game", "Share of those games won", SIMULATED, EXACT)
    shares(ended, seen, known.values(), titles, "The share won at each length of game.")
    rows: list[Row] = [
        {"Throws": label, **run_tables.won_and_lost(won, lost, share)}
        for (label, (won, lost)), share in zip(ended.items(), known.values(), strict=True)
    ]
    table("share-won", rows, "The share won among games of each length")


def _who_wins_long_games(exact: Solution) -> str:
    both = short_and_long_won(exact, LONG_GAME)
    if both is None:
        return f"With these dice and rules, no game takes {LONG_GAME} or more throws."
    short, long = both
    apart = percents_apart(long, short)
    if apart is None:
        return (
            f"**Length makes no visible difference.** The exact share won is {percent(long)} in "
            f"games of {LONG_GAME} or more throws, and in shorter ones too."
        )
    return (
        f"**Long games go {'better' if long > short else 'worse'} for the player.** The exact "
        f"share won is {apart[0]} in games of {LONG_GAME} or more throws, and {apart[1]} in "
        "shorter ones."
    )
