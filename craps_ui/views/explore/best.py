"""The best and the worst dice within a limit."""

from fractions import Fraction
from functools import lru_cache, partial
from html import escape

from craps_core import Dice, Rules, best_dice
from craps_core.checks import number_text
from craps_core.dice import Weights
from craps_ui.edits.actions import action
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.runtime import results
from craps_ui.runtime.scheduler import give_way
from craps_ui.shell import controls
from craps_ui.shell.layout import heading, markup
from craps_ui.shell.state import current_link
from craps_ui.text.formats import percent
from craps_ui.views.explore.levers import use
from craps_ui.views.explore.words import noticed_after

GOALS = {"most": "best", "least": "worst"}
LIMITS = [Fraction(limit) for limit in ("1.1", "1.2", "1.5", 2, 3, 5)]


def section(link: Link) -> None:
    """The limit, both pairs, and a button for each."""
    limit, beside = link[p.explore.LIMIT], link[p.explore.BESIDE]
    heading("The best and the worst dice found")
    with controls.together("search"):
        with controls.in_a_row("auto", stretch=False):
            limits = sorted({*LIMITS, *filter(None, [limit])})
            titles = {p.explore.LIMIT.write(each): f"{number_text(each)}×" for each in limits}
            label = "Limit: how many times as likely one face may be as another"
            controls.choice(p.explore.LIMIT, label, titles | {"none": "No limit"})
        with controls.in_a_row("auto", stretch=False):
            controls.toggle(p.explore.BESIDE, "Keep die 1 as it is")
    loaded = "die 2" if beside else "both dice"
    loaded += ", without dice control" * bool(link[p.SRR])
    cards = (
        _card(name, loaded, _found(link, goal), link.settings.rules) for goal, name in GOALS.items()
    )
    markup(f'<div class="found">{"".join(cards)}</div>')
    with controls.together("use_found"):
        for goal, name in GOALS.items():
            controls.button(f"use_{name}", f"Use the {name} dice", partial(_use_found, goal))


def _found(link: Link, goal: str) -> Dice:
    first = link.settings.dice.first if link[p.explore.BESIDE] else None
    return _search(link[p.explore.LIMIT], link.settings.rules, goal, first)


@lru_cache(results.ENTRIES)
def _search(limit: Fraction | None, rules: Rules, goal: str, first: Weights | None) -> Dice:
    give_way()
    return best_dice(limit, rules, goal, beside=first)


@action
def _use_found(goal: str) -> None:
    use(_found(current_link(), goal))


@lru_cache(results.ENTRIES)
def _card(name: str, loaded: str, dice: Dice, rules: Rules) -> str:
    heaviest = max(dice.second)
    bars = "".join(
        f"<li><small>{number_text(weight)}</small>"
        f'<i style="--share: {float(weight / heaviest):.3f}"></i><b>{face}</b></li>'
        for face, weight in enumerate(dice.second, start=1)
    )
    noticed = "They are fair" if dice.is_fair else f"{noticed_after(dice)} to notice"
    return (
        f'<div class="tile"><span class="label">The {name} dice win</span>'
        f'<b class="value">{escape(percent(results.exact(dice, rules).win))}</b>'
        f'<small>{noticed}</small><ul aria-label="Weights and faces">{bars}</ul>'
        f"<small>Weights of {loaded}</small></div>"
    )
