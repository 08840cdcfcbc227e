"""The pages by their routes, and what a route does to a link."""

from dataclasses import replace

from craps_core import Dice
from craps_ui.link import Changes, Link
from craps_ui.link import parameters as p
from craps_ui.link.settings import NAMES_OF_RULES, Settings

HOME, COMPARE = "home", "compare"
MENU = {
    HOME: "Set up a run",
    COMPARE: "Fair vs loaded",
    "lengths": "Game lengths",
    "explore": "Load the dice",
    "accuracy": "How many games?",
    "learn": "Learn",
    "class": "Live class",
    "check": "Check results",
    "rolls": "Your own dice",
    "bets": "Bets",
    "strategies": "Strategies",
}
EXAMPLE_DICE = Dice([2, 1, 1, 1, 1, 2])


def path_of(route: str) -> str:
    """A page's part of the address."""
    return "" if route == HOME else route


def dice_changes(dice: Dice) -> Changes:
    """The settings that give these dice."""
    second = None if dice.second == dice.first else dice.second
    return {p.DIE1: dice.first, p.DIE2: second, p.SRR: dice.throws_per_seven, p.LOADED: "example"}


def chosen_dice(link: Link, changes: Changes, route: str) -> Changes:
    """Changes to the dice. Fair dice that are chosen on Fair vs loaded stay fair there."""
    is_fair = link.changed(changes).settings.dice.is_fair
    return {**changes, p.LOADED: "fair" if is_fair and route == COMPARE else "example"}


def run_changes(settings: Settings) -> Changes:
    """The settings that give this run."""
    rules, name = settings.rules, NAMES_OF_RULES.get(settings.rules, p.CUSTOM)
    totals = (rules.first_wins, rules.first_loses, rules.point_loses)
    custom = {
        each: chosen if name == p.CUSTOM else each.default
        for each, chosen in zip(p.CUSTOM_RULES, totals, strict=True)
    }
    run: Changes = {p.GAMES: settings.games, p.SEED: settings.seed, p.RULES: name}
    return {**run, **custom, **dice_changes(settings.dice)}


def as_shown(link: Link, route: str) -> Link:
    """The link on arrival at a page. Fair vs loaded loads fair dice, for every page from then on.

    In links of release 1.2, `loaded=lent` marks loaded dice that open as fair on all other pages.
    """
    dice, loaded = link.settings.dice, link[p.LOADED]
    if route == COMPARE and loaded != "fair" and dice.is_fair:
        dice = EXAMPLE_DICE
    elif route != COMPARE and loaded == "lent" and dice == EXAMPLE_DICE:
        dice = Dice()
    else:
        return link
    return replace(link.changed(dice_changes(dice)), warnings=link.warnings)


def edited(link: Link, changes: Changes, route: str) -> Link:
    """The link after an edit that ends on this page. Dice that were lent are now the visitor's."""
    link = link.changed(changes)
    if link[p.LOADED] == "lent":
        link = link.changed({p.LOADED: p.LOADED.default})
    return as_shown(link, route)
