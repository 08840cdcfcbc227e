"""The tables of one run, shared by the first three pages."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice

from craps_core.estimates import proportion
from craps_core.inference.lengths import mean_range_holds
from craps_core.simulation.play import with_faces
from craps_core.simulation.run import Run, first_games
from craps_core.simulation.tally import FIRST_BLOCK
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime.results import long_game
from craps_ui.shared import prediction
from craps_ui.shell.downloads import Record, download
from craps_ui.shell.layout import caption
from craps_ui.shell.tables import Cell, Row, beside, exactly, missing, table
from craps_ui.text.formats import NUMBER, Measurement, length_label

GAMES_WITH_FACES = 1_000
MOST_THROWS_WITH_FACES = 20_000


def mean_throws(run: Run, exact: Solution) -> Measurement:
    """The mean length, with a range only if the run is large enough for one to hold."""
    estimate = run.mean_throws.trusted_if(mean_range_holds(exact, run.games))
    return Measurement(estimate, exact.mean_throws, NUMBER)


def long_games(run: Run, exact: Solution, tail: int) -> Measurement:
    """The share of games of `tail` throws or more."""
    return Measurement(run.at_least(tail), long_game(exact, tail))


def shown_tail(link: Link) -> int | None:
    """The length of a long game, or None while their share waits for a guess."""
    return None if prediction.hides_tail(link) else link[p.TAIL]


def summary(run: Run, exact: Solution, tail: int | None) -> Mapping[str, Mapping[str, Cell | int]]:
    """The main figures by name, each simulated and exact."""

    def count(simulated: Cell | int, per_game: Fraction) -> dict[str, Cell | int]:
        return {"Simulated": simulated, "Exact": exactly(run.games * per_game, NUMBER, 0)}

    mean = mean_throws(run, exact)
    return {
        "Games": {"Simulated": run.games, "Exact": run.games},
        "Total throws": count(_total_throws(run, mean), exact.mean_throws),
        "Mean throws": beside(mean),
        "Win chance": beside(Measurement(run.win, exact.win)),
        **({f"{tail} or more throws": beside(long_games(run, exact, tail))} if tail else {}),
        "Wins": count(run.wins, exact.win),
        "Losses": count(run.losses, 1 - exact.win),
    }


def _total_throws(run: Run, mean: Measurement) -> Cell:
    # The range is the mean's, one row below, so it goes into the download only.
    ends = {" low": mean.estimate.low, " high": mean.estimate.high}
    numbers = {name: end * run.games if mean.has_range else None for name, end in ends.items()}
    return Cell(f"{run.total_throws:,}", {"": run.total_throws, **numbers})


def all_figures(run: Run, exact: Solution, tail: int | None) -> None:
    """The summary, and the individual games as a file."""
    rows = [{"Figure": name, **cells} for name, cells in summary(run, exact, tail).items()]
    table("figures", rows, "Each simulated figure beside its exact value")
    games = counted(min(run.games, FIRST_BLOCK), "game")
    download("games", f"Download the first {games}, one a row (CSV)", lambda: game_records(run))
    games = counted(min(run.games, GAMES_WITH_FACES), "game")
    download(
        "throws", f"Download every throw of the first {games} (CSV)", lambda: throw_records(run)
    )
    caption(
        "The run records each game's first total, length and outcome. The faces in the last file "
        "are drawn afterwards to fit those, with the chances that these dice give them. That file "
        f"stops at {MOST_THROWS_WITH_FACES:,} throws."
    )


def game_records(run: Run) -> Iterator[Record]:
    """The run's first games, one by one."""
    games = first_games(run)
    columns = zip(
        games.first_throw.tolist(), games.throws.tolist(), games.won.tolist(), strict=True
    )
    for number, (first, throws, won) in enumerate(columns, start=1):
        outcome = "won" if won else "lost"
        yield {"Game": number, "First throw": first, "Throws": throws, "Outcome": outcome}


def throw_records(run: Run) -> Iterator[Record]:
    """Every throw of the run's first games."""
    for game, throw in islice(with_faces(run, GAMES_WITH_FACES), MOST_THROWS_WITH_FACES):
        yield {
            "Game": game,
            "Throw": throw.number,
            "Die 1": throw.faces[0],
            "Die 2": throw.faces[1],
            "Total": throw.total,
            "Point": throw.point_before,
            "Outcome": throw.outcome.value,
        }


def won_and_lost(won: int, lost: int, win: Fraction) -> dict[str, Cell | int]:
    """The results of some of a run's games, and the share won beside its exact value."""
    cells = {"Simulated win": missing("no games"), "Exact win": exactly(win)}
    if won + lost:
        cells = beside(Measurement(proportion(won, won + lost), win), *cells)
    return {"Won": won, "Lost": lost, **cells}


def by_first_throw(run: Run, exact: Solution) -> None:
    """How the games went from each first total, which includes each point."""
    rows: list[Row] = []
    for total, (won, lost) in run.by_first_throw.items():
        if chance := exact.dice.total_chances[total]:
            win = exact.win_by_first_throw[total] / chance
            rows.append({"First throw": total, **won_and_lost(won, lost, win)})
    table("first-throws", rows, "Wins and losses for each first throw")


def by_length(run: Run, exact: Solution, bins: int) -> None:
    """Wins and losses on each throw, beside the numbers to expect."""
    counts, chances = run.length_counts(bins).tolist(), exact.length_chances(bins).tolist()
    rows: list[Row] = []
    for throws, (count, chance) in enumerate(zip(counts, chances, strict=True), start=1):
        row: dict[str, Cell | str | int] = {"Throw": length_label(throws, bins)}
        for column, outcome in enumerate(("Won", "Lost")):
            row[outcome] = count[column]
            average = chance[column] * run.games
            row[f"{outcome}, exact average"] = exactly(average, NUMBER, 1 if average < 100 else 0)
        rows.append(row)
    table("lengths", rows, "Games won and lost on each throw")
