"""The settings of the exercises. One that is open lies over a class's task, and leaves it whole."""

from craps_core import Dice
from craps_ui.link import Changes, Link
from craps_ui.link import parameters as p
from craps_ui.link.parameters.student import Exercise
from craps_ui.link.routes import EXAMPLE_DICE, dice_changes

EXAM_GAMES = 10_000
CHALLENGE_GAMES = 5_000_000
ABBASI_GAMES = 100_000
ABBASI_RULES = "seven-eleven"
ABBASI_TAIL = 10

_DEFAULTS = {each: each.default for each in p.TASK_PARTS[p.RUN]}


def casino(games: int) -> Changes:
    """So many casino games with fair dice."""
    return {p.GAMES: games, p.RULES: "casino", **dice_changes(Dice())}


_SETTINGS: dict[str, Changes] = {
    "exam": casino(EXAM_GAMES),
    "challenge": casino(CHALLENGE_GAMES),
    "abbasi": {
        p.GAMES: ABBASI_GAMES,
        p.RULES: ABBASI_RULES,
        p.TAIL: ABBASI_TAIL,
        **dice_changes(EXAMPLE_DICE),
    },
}


def settings_of(exercise: Exercise) -> Changes:
    """The run with which an exercise begins. It asks for a guess before it shows any result."""
    return {**_DEFAULTS, **_SETTINGS[exercise.name], p.SEED: exercise.seed, p.PREDICT: True}


def entering(link: Link, name: str, seed: int) -> Changes:
    """The changes that begin an exercise, and put the guesses so far aside."""
    exercise = Exercise(name, seed)
    aside = {} if link[p.EXERCISE] else {p.EARLIER_GUESSES[e]: link[e] for e in p.GUESSES}
    return {**settings_of(exercise), p.EXERCISE: exercise, **dict.fromkeys(p.GUESSES), **aside}


def leaving(link: Link) -> Changes:
    """The changes that end an exercise: back to the task, if there is one, and to its guesses."""
    guesses = {guess: link[earlier] for guess, earlier in p.EARLIER_GUESSES.items()}
    ended: Changes = {p.EXERCISE: None, **dict.fromkeys(p.EARLIER_GUESSES.values())}
    return {**_DEFAULTS, **link[p.TASK], **guesses, **ended}
