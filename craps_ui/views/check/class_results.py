"""What a class's results say: together, in a chart, and one by one."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from craps_core.classroom.pooling import Checked, LeftOut, Pool, check_class, pool, shared_seeds
from craps_core.classroom.reading import BadRow, Result
from craps_core.errors import quote
from craps_core.result_check import POSSIBLE
from craps_core.solver import Solution
from craps_core.wording import counted, listed
from craps_ui.charts import check as charts
from craps_ui.shared.result_verdict import game_in_words, use_game
from craps_ui.shell.layout import Tile, answer, heading, measured_tile, tiles
from craps_ui.shell.state import remembered
from craps_ui.shell.tables import Row, table
from craps_ui.text.formats import Measurement, percent, plain
from craps_ui.views.check.class_table import NOT_POOLED, name_of, verdict_rows

SPREAD_HELP = (
    "The standard deviation of the win rates, in percentage points. Luck alone gives "
    "√(p × (1 − p) / games). Unequal runs are weighted by their precision."
)
MOST_NAMED = 5


def show(results: Sequence[Result], bad: Sequence[BadRow], exact: Solution) -> None:
    """The pooled answer, everything that was left out of it, the chart and the table."""

    def judge() -> tuple[list[Checked], Pool | None, list[Row]]:
        checked = check_class(results, exact)
        return checked, pool(checked, exact.win), verdict_rows(checked, bad, exact)

    checked, together, rows = remembered("_class", (results, bad, exact), judge)
    with st.container():
        if together:
            _pooled(together, checked, exact)
        else:
            st.warning(plain(f"No row can be pooled for {game_in_words(exact)}."))
    with st.container():
        _left_out(checked, bad)
    with st.container():
        if together:
            _chart([each for each in checked if each.left_out is None], exact)
    heading("A verdict for each row")
    if (checks := sum(each.left_out is not LeftOut.REPEAT for each in checked)) > 1:
        st.caption(
            f"The verdicts allow for {checks:,} results being checked at once: a class of correct "
            "programs has any row flagged at most 1 time in 20."
        )
    table("class", rows, "Each row's result and verdict", users_text=True)


def _named(rows: Sequence[Result | BadRow]) -> str:
    names = [quote(row.name) if row.name else f"line {row.line}" for row in rows[:MOST_NAMED]]
    return listed(names + [f"{len(rows) - MOST_NAMED:,} more"] * (len(rows) > MOST_NAMED))


def _pooled(together: Pool, checked: Sequence[Checked], exact: Solution) -> None:
    figure, total = Measurement(together.estimate, exact.win, exact_is_own=False), together.total
    answer(
        f"{counted(len(together.claims), 'result')} with {counted(total.games, 'game')} in all: "
        f"**{figure.value}** won. With {game_in_words(exact)}, the exact chance is "
        f"**{figure.exact_text}**. {_agreement(together)}"
    )
    flagged = [each.result for each in checked if each.flagged]
    tiles(
        measured_tile("Pooled win rate", figure, with_exact=True),
        _spread_tile(together),
        Tile(
            "Rows flagged",
            f"{len(flagged):,} of {len(checked):,}",
            "A flag means too far out for luck",
        ),
    )
    sentences = [f"Flagged: {_named(flagged)}."] if flagged else []
    rest = pool([each for each in checked if not each.flagged], exact.win)
    if rest and rest != together:
        without = Measurement(rest.estimate, exact.win, exact_is_own=False)
        sentences.append(
            f"Without {'that row' if len(flagged) == 1 else 'those rows'} the pooled rate is "
            f"{without.value} ({without.range})."
        )
    st.markdown(plain(" ".join([*sentences, _spread_in_words(together)])))


def _agreement(together: Pool) -> str:
    if together.estimate.covers(together.win):
        return "The two agree."
    if together.total.p_value(together.win) >= POSSIBLE:
        return "The pooled range misses it, as 1 range in 20 does by luck."
    return "The gap is more than luck explains."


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
            "may have a slip, and then the pooled range is too narrow."
        )
    return (
        "The results are more alike than they are in 39 correct classes out of 40. Some may share "
        "a seed or be copies, and then the pooled range is too narrow."
    )


def _left_out(checked: Sequence[Checked], bad: Sequence[BadRow]) -> None:
    notes = []
    if bad:
        where = f"line {bad[0].line}" + (f", {quote(bad[0].name)}" if bad[0].name else "")
        notes.append(
            f"Not used: {where}. {bad[0].reason}"
            if len(bad) == 1
            else f"{len(bad):,} rows were not used: {_named(bad)}. The table gives the reasons."
        )
    seeds = list(shared_seeds([each.result for each in checked]).items())
    notes += [f"The same seed, {seed}: {_named(rows)}." for seed, rows in seeds[:MOST_NAMED]]
    if seeds[MOST_NAMED:]:
        notes.append(f"The table marks {counted(len(seeds) - MOST_NAMED, 'more shared seed')}.")
    for reason, words in NOT_POOLED.items():
        if rows := [each.result for each in checked if each.left_out is reason]:
            notes.append(f"Not pooled, for having {words}: {_named(rows)}.")
    if notes:
        st.warning("\n\n".join(map(plain, notes)))
    others = Counter(each.exact for each in checked if each.left_out is LeftOut.OTHER_GAME)
    for game, count in others.most_common(1):
        label = f"Switch to {game_in_words(game)}, as in {counted(count, 'row')}"
        use_game("use_class_game", label, game)


def _chart(pooled: Sequence[Checked], exact: Solution) -> None:
    heading("Each result against the exact chance")
    off_scale = charts.class_dots([(name_of(each.result), each) for each in pooled], exact.win)
    outside = sum(each.outside_band for each in pooled)
    st.caption(
        "The shaded band holds at least 95% of correct runs with that many games, so on average "
        f"up to 1 dot in 20 falls outside by luck. Here {outside:,} of {len(pooled):,} "
        f"{'does' if outside == 1 else 'do'}."
        + " A triangle stands for a result beyond the scale."
        * off_scale
    )
