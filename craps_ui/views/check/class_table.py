"""The table of a class: a verdict and a note for each row, bad rows included."""

from collections.abc import Sequence
from functools import cache, partial

from craps_core.classroom.pooling import Checked, LeftOut, shared_names, shared_seeds
from craps_core.classroom.reading import BadRow, Result
from craps_core.inference.causes import likely_causes
from craps_core.inference.mistakes import Mistake
from craps_core.inference.result_check import Claim, Verdict
from craps_core.solver import Solution
from craps_ui.runtime.scheduler import give_way
from craps_ui.shared.result_verdict import game_in_words
from craps_ui.shell.tables import Cell, Row
from craps_ui.text.formats import percent

VERDICTS = {
    Verdict.FITS: "Fits",
    Verdict.UNUSUAL: "Unusual",
    Verdict.ALMOST_NEVER: "Does not fit",
    Verdict.TOO_FEW_DIGITS: "Too few digits",
}
NOT_POOLED = {
    LeftOut.OTHER_GAME: "other dice or rules",
    LeftOut.REPEAT: "the same games as another row",
    LeftOut.ROUNDED: "a rate with too few digits",
}


def name_of(row: Result | BadRow) -> str:
    """The student's name, or else where the row stands."""
    return row.name or f"Row {row.row}"


def verdict_rows(checked: Sequence[Checked], bad: Sequence[BadRow], exact: Solution) -> list[Row]:
    """The rows in the order of the list. Four columns fit a phone; the download has more."""
    results = [each.result for each in checked]
    seeds = shared_seeds(results)
    namesakes = {one.row: len(sharing) for sharing in shared_names(results) for one in sharing}
    checks = sum(each.left_out is not LeftOut.REPEAT for each in checked)
    hint = cache(partial(_hint, exact, checks))
    rows = {row.row: _row(row, "Not used", Cell("", {}), row.reason) for row in bad}
    for each in checked:
        result, notes = each.result, [each.result.note]
        if each.left_out is LeftOut.OTHER_GAME:
            notes.append(
                f"Judged against {percent(each.exact.win)}, for {game_in_words(each.exact)}."
            )
        elif each.flagged:
            notes.append(hint(result.claim))
        if each.outside_band and not each.flagged:
            notes.append("Outside its band, which luck explains among so many.")
        if result.row in namesakes:
            notes.append(f"{namesakes[result.row]:,} rows have this name.")
        if result.seed in seeds:
            notes.append(f"{len(seeds[result.seed]):,} rows have seed {result.seed}.")
        if each.left_out:
            notes.append(f"Not pooled: {NOT_POOLED[each.left_out]}.")
        note = " ".join(filter(None, notes))
        rows[result.row] = _row(result, VERDICTS[each.verdict], _figures(each), note)
    return [rows[number] for number in sorted(rows)]


def _hint(exact: Solution, checks: int, claim: Claim) -> str:
    give_way()
    causes = likely_causes(claim, exact, checks)
    if not causes.found:
        return ""
    if isinstance(best := causes.found[0], Mistake):
        return f"Possible mistake: {best.name}."
    return f"{'Would fit' if causes.fitting else 'Closer to'} {game_in_words(best)}."


def _row(row: Result | BadRow, verdict: str, figures: Cell, note: str) -> Row:
    return {"Name": name_of(row), "Result": figures, "Verdict": verdict, "Note": note}


def _figures(each: Checked) -> Cell:
    claim = each.result.claim
    wins = claim.possible_wins()
    won = f"{wins[0]:,}" if len(wins) == 1 else f"{wins[0]:,} to {wins[-1]:,}"
    numbers = {
        " games": claim.games,
        " wins": wins[0] if len(wins) == 1 else None,
        " rate": float(claim.rate),
        " exact": float(each.exact.win),
        " seed": each.result.seed,
        " pooled": int(each.left_out is None),
    }
    return Cell(f"{percent(claim.rate)} ({won} of {claim.games:,})", numbers)
