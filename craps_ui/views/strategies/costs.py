"""The exact side of the page: the answer, what each strategy bets, and each line's cost."""

from collections.abc import Iterable, Iterator, Sequence

import streamlit as st

from craps_core import Dice
from craps_core.betting.bet import Bet
from craps_core.betting.strategies import StrategySolution
from craps_core.betting.strategies.exact import Cost
from craps_core.wording import counted, listed
from craps_ui.link import Link
from craps_ui.link.parameters.strategies import EDITING, PACE, TABLE_MAX
from craps_ui.shell.layout import answer, caption, words
from craps_ui.shell.tables import Row, exactly, missing, table
from craps_ui.text.formats import money, percent, plain
from craps_ui.text.words import dice_in_words
from craps_ui.views.strategies.edits import holds_a_refusal
from craps_ui.views.strategies.lineup import Contender, table_settings
from craps_ui.views.strategies.results import Solutions
from craps_ui.views.strategies.words import DOLLARS, cost_in_words, line_in_words

REFUSED = "An entry in its editor was refused, so it plays as it did before. Press Edit to mend it."


def hourly(link: Link, everyone: Sequence[Contender], solved: Solutions) -> None:
    """The page's answer."""
    pace = link[PACE]
    costs = listed(
        f"{each.title} {cost_in_words(pace * solved[each.slot].loss_per_throw, '**')}"
        for each in everyone
        if each.lines
    )
    hour = f"in an average hour of {counted(pace, 'throw')}"
    said = f"With {dice_in_words(link.settings.dice)}, {hour}, {costs}.".replace("$", r"\$")
    if not costs:
        said = "There is no strategy to play yet. Choose one, or build your own."
    if faulty := listed(f"strategy {each.slot}" for each in everyone if each.problems):
        said += f" Not every line of {faulty} can be played: see below."
    answer(said)
    if table_settings(link).rules != link.settings.rules:
        st.info("Strategies need a casino or a crapless table, so these use casino rules.")


def descriptions(link: Link, everyone: Sequence[Contender], solved: Solutions) -> None:
    """What each strategy bets, and what is wrong with it. An open editor says that itself."""
    for each in everyone:
        refused = [REFUSED] * holds_a_refusal(each.slot)
        for problem in (*each.problems.values(), *refused) if each.slot != link[EDITING] else ():
            st.warning(plain(f"{each.title}: {problem}"))
    for each in everyone:
        if each.lines:
            words(_description(each, solved[each.slot], link))
    if solved:
        words(_lesson(solved.values()))


def _description(each: Contender, solved: StrategySolution, link: Link) -> str:
    said = list(map(line_in_words, each.lines.values()))
    if each.is_capped:
        said.append(f"The table maximum cuts larger stakes to {money(link[TABLE_MAX] or 0)}.")
    most = "Up to" if solved.most_is_reached else "Never over"
    said.append(f"{most} {money(100 * solved.most_on_table)} on the table.")
    return f"**{each.title}.** {plain(' '.join(said))}"


def _lesson(solutions: Iterable[StrategySolution]) -> str:
    (bet, dice), *others = _bets(solutions).items()
    if others or not (price := bet.price(dice)):
        return "No mix of bets changes their edges: it only decides how much is at risk, and when."
    return (
        f"The only bet here is {bet.title}, whose house edge is {percent(price.edge)} of the money "
        "staked. No system changes that: it only decides how much is staked, and when."
    )


def by_line(link: Link, playing: Sequence[Contender], solved: Solutions) -> None:
    """Each line's exact loss, and each bet's edge."""

    def row(name: str, bets: str, cost: Cost) -> Row:
        hand = cost.loss_per_shooter
        return {
            "Strategy": name,
            "Line": bets,
            "Loss a throw": exactly(cost.loss_per_throw, DOLLARS),
            "Loss a shooter": missing("no seven-out") if hand is None else exactly(hand, DOLLARS),
            "Loss an hour": exactly(link[PACE] * cost.loss_per_throw, DOLLARS),
        }

    rows = []
    for each in playing:
        whole = solved[each.slot]
        for line, cost in zip(each.lines.values(), whole.lines, strict=True):
            rows.append(row(each.title, line_in_words(line), cost))
        if len(each.lines) > 1:
            rows.append(row(each.title, "All its lines together", whole))
    table("strategy_costs", rows, "The exact mean loss on each line")
    caption("Exact means in the long run, for a player who never stops. A negative loss is a gain.")
    edges = list(_edges(solved.values()))
    table("strategy_edges", edges, "The house edge of each bet that these strategies make")
    caption("An edge is a share of all the money staked, so fair odds lower it and not the loss.")


def _bets(solutions: Iterable[StrategySolution]) -> dict[Bet, Dice]:
    return {
        bet: each.dice
        for each in solutions
        for line in each.strategy.lines
        for bet in line.bets_at(each.rules).values()
    }


def _edges(solutions: Iterable[StrategySolution]) -> Iterator[Row]:
    for bet, dice in _bets(solutions).items():
        price = bet.price(dice)
        edge = exactly(price.edge) if price else missing("never settled")
        yield {"Bet": bet.title, "How it works": bet.explanation, "House edge": edge}
