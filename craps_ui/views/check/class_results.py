"""What a class's results say: together, in a chart, and one by one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from craps_core.classroom.pooling import Checked, LeftOut, Pool, check_class, pool
from craps_core.inference.result_check import POSSIBLE, Verdict
from craps_core.solver import Solution
from craps_core.wording import counted
from craps_ui.charts import check as charts
from craps_ui.shared import result_verdict
from craps_ui.shared.result_verdict import game_in_words, use_game
from craps_ui.shell.layout import Stage, Tile, answer, heading, measured_tile, tiles
from craps_ui.shell.state import remembered
from craps_ui.shell.tables import Row, table
from craps_ui.text.formats import Measurement, percent, plain
from craps_ui.views.check import class_guesses, class_input
from craps_ui.views.check.class_guesses import Guesses, Question
from craps_ui.views.check.class_input import ClassResults
from craps_ui.views.check.class_notes import named, notes
from craps_ui.views.check.class_table import name_of, verdict_rows
from craps_ui.views.check.linked_results import PLAYED_AGAIN

SPREAD_HELP = (
    "The standard deviation of the win rates, in percentage points. Luck alone gives "
    "√(p × (1 − p) / games). Unequal runs are weighted by their precision."
)


class _Judged(NamedTuple):
    checked: list[Checked]
    together: Pool | None
    rows: list[Row]
    questions: list[tuple[Question, Guesses]]


def show(reading: ClassResults, exact: Solution, stage: Stage) -> None:
    """The answer, the chart, all that is not in them, and a verdict for each row."""

    def judge() -> _Judged:
        checked = check_class(reading.results, exact)
        rows = verdict_rows(checked, reading.bad, exact)
        return _Judged(checked, pool(checked, exact.win), rows, class_guesses.by_question(checked))

    key = (reading.results, reading.bad, exact)
    checked, together, rows, questions = remembered("_class", key, judge)
    with stage.lead:
        answer("This class is made up. " * reading.is_example + _answer(checked, together, exact))
    pooled = [each for each in checked if each.left_out is None]
    if pooled:
        _chart(stage, pooled, exact)
    else:
        result_verdict.picture(stage, checked[0].result.claim.games, exact)
    with stage.details.container():
        with st.container():
            if together:
                _figures(together, checked, exact)
        with st.container():
            _left_out(reading, checked)
        class_guesses.show(questions)
    with stage.details:
        class_input.show_reading(reading)
        _verdicts(checked, rows)


def _answer(checked: Sequence[Checked], together: Pool | None, exact: Solution) -> str:
    flagged = [each.result for each in checked if each.flagged]
    unsure = sum(each.verdict is Verdict.TOO_FEW_DIGITS for each in checked)
    if flagged:
        verb = "is" if len(flagged) == 1 else "are"
        subject = f"{len(flagged):,} of {counted(len(checked), 'result')}"
        each = f"**{subject} {verb} too far out for luck**: {plain(named(flagged))}."
    elif unsure:
        each = f"**Too few digits to judge {unsure:,} of {counted(len(checked), 'result')}.**"
    else:
        subject = "The result" if len(checked) == 1 else f"Each of the {len(checked):,} results"
        each = f"**{subject} could be right.**"
    if not together:
        return f"{each} No row can be pooled for {plain(game_in_words(exact))}."
    return f"{each} {_agreement(together)}" if len(together.claims) > 1 else each


def _agreement(together: Pool) -> str:
    if together.estimate.covers(together.win):
        return "Pooled, they agree with the exact chance."
    if together.total.p_value(together.win) >= POSSIBLE:
        return "The pooled range misses the exact chance, as 1 range in 20 does by luck."
    return "The pooled rate is further from the exact chance than luck explains."


def _chart(stage: Stage, pooled: Sequence[Checked], exact: Solution) -> None:
    with stage.picture:
        off_scale = charts.class_dots([(name_of(each.result), each) for each in pooled], exact.win)
    outside = sum(each.outside_band for each in pooled)
    stage.details.caption(
        "The band is the likely range: on average, up to 1 dot in 20 falls outside it by luck. "
        f"Here {outside:,} of {len(pooled):,} {'does' if outside == 1 else 'do'}."
        + " A triangle stands for a result beyond the scale."
        * off_scale
    )


def _figures(together: Pool, checked: Sequence[Checked], exact: Solution) -> None:
    figure = Measurement(together.estimate, exact.win, exact_is_own=False)
    shown = [measured_tile("Pooled win rate", figure, with_exact=True)]
    rest = pool([each for each in checked if not each.flagged], exact.win)
    if rest and rest != together:
        without = Measurement(rest.estimate, exact.win, exact_is_own=False)
        shown.append(measured_tile("Without those too far out", without))
    games = Tile(
        "Games pooled",
        f"{together.total.games:,}",
        f"From {counted(len(together.claims), 'result')}",
    )
    tiles(*shown, _spread_tile(together), games)
    st.markdown(_spread_in_words(together))


def _spread_tile(together: Pool) -> Tile:
    label, spread = "Spread", together.spread
    if spread is None:
        reason = "a second result" if len(together.claims) == 1 else "more wins and losses a row"
        return Tile(label, "None", f"It needs {reason}", SPREAD_HELP)
    expected = Measurement(spread.expected, None)
    measured = percent(spread.measured, expected.decimals)
    note = f"Expected: {expected.value}\nUsually {expected.range}".replace("%", "")
    return Tile(label, measured.replace("%", " points"), note, SPREAD_HELP)


def _spread_in_words(together: Pool) -> str:
    spread = together.spread
    if spread is None:
        return ""
    if spread.expected.covers(spread.measured):
        return "The results differ from each other about as much as luck makes them."
    if spread.measured > spread.expected.high:
        return (
            "The results differ more than they do in 39 correct classes out of 40. Some programs "
            "may have a mistake, and then the pooled range is too narrow."
        )
    return (
        "The results are more alike than they are in 39 correct classes out of 40. Some may share "
        "a seed or be copies, and then the pooled range is too narrow."
    )


def _left_out(reading: ClassResults, checked: Sequence[Checked]) -> None:
    if said := "\n\n".join(map(plain, notes(reading, checked))):
        st.warning(said)
    if replayed := [each.result for each in checked if each.result.note == PLAYED_AGAIN]:
        st.info(
            f"Played again from the seed: {plain(named(replayed))}. Such a link does not say what "
            "the student saw, and if an earlier release made it, the wins may have been others."
        )
    others = Counter(each.exact for each in checked if each.left_out is LeftOut.OTHER_GAME)
    for game, count in others.most_common(1):
        label = f"Switch to {game_in_words(game)}, as in {counted(count, 'row')}"
        use_game("use_class_game", label, game)


def _verdicts(checked: Sequence[Checked], rows: Sequence[Row]) -> None:
    heading("A verdict for each row")
    checks = sum(each.left_out is not LeftOut.REPEAT for each in checked)
    st.caption(
        "The verdicts allow for many results being checked at once: in a class of correct "
        "programs, any row is called too far out at most 1 time in 20." * (checks > 1)
    )
    table("class", rows, "Each row's result and verdict", users_text=True)
