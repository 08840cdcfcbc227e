"""A result to check, as a link carries it."""

from typing import Any

from craps_core.inference.causes import is_a_programs
from craps_core.inference.result_check import Claim
from craps_ui.link import Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.kinds import Parameter

BOXES: dict[str, Parameter[Any]] = dict(
    zip(p.check.BOX_NAMES, (p.check.MY_GAMES, p.check.MY_WINS, p.check.MY_RATE), strict=True)
)


def was_asked(link: Link) -> bool:
    """Whether the link carries a result to check, or part of one."""
    return any(map(link.has, BOXES.values()))


def blank_boxes(link: Link) -> frozenset[str]:
    """The parts of a result that the visitor has not entered."""
    return link[p.check.MY_BLANK] if was_asked(link) else frozenset(BOXES)


def has_program(link: Link) -> bool:
    """Whether a program played the games: as the visitor says, or else as their number does."""
    said, has_games = link[p.check.PROGRAM], "games" not in blank_boxes(link)
    return has_games and is_a_programs(link[p.check.MY_GAMES]) if said is None else said


def typed_claim(link: Link) -> Claim | None:
    """The result typed into the link, if it is complete."""
    given, games = link[p.check.GIVEN], link[p.check.MY_GAMES]
    if blank_boxes(link) & {"games", given}:
        return None
    if given == "rate":
        return Claim.from_rate(games, link[p.check.MY_RATE])
    return Claim.from_wins(games, link[p.check.MY_WINS])
