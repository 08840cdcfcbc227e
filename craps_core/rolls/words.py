"""What a header or a label says about the numbers that go with it."""

from enum import IntEnum
from itertools import pairwise

from craps_core.tabular.cells import WORD
from craps_core.tabular.vocabulary import Topic, sides_named, topic_of, words_of


class Sense(IntEnum):
    """The meaning of a cell of text, which is also its code in a grid."""

    UNKNOWN = WORD
    WINS = -11  # Results of games.
    SUMMARY = -12  # Worked out from the rolls.
    OTHER = -13  # The rest of a tally.
    SEVENS = -14
    COUNT = -15
    KIND = -16  # Heads a column that says how many sides a die has.
    DIE = -17  # One die among several.
    TOTAL = -18
    FACE = -19
    THROW = -20  # Usually numbers the throws, but may hold them.
    ROLL = -21  # A face, a pair or a total.
    LABEL = -22  # Who, when or for how much.
    SERIES = -23  # One player's or one day's rolls.
    EXTREME = -24  # A summary, or somebody's name.
    SIX_SIDED = -25
    OTHER_SIDED = -26


# Where a title has words of several senses, the first here counts.
_TOPICS = {
    Sense.WINS: Topic.WINS | Topic.LOSSES,
    Sense.SUMMARY: Topic.SUMMARY | Topic.RATE,
    Sense.OTHER: Topic.REST,
    Sense.SEVENS: Topic.SEVENS,
    Sense.COUNT: Topic.COUNT,
    Sense.KIND: Topic.SIDES,
    Sense.DIE: Topic.COLOUR | Topic.ORDINAL,
    Sense.TOTAL: Topic.TOTAL,
    Sense.FACE: Topic.FACE,
    Sense.THROW: Topic.THROW | Topic.NUMBER | Topic.SIZE,
    Sense.ROLL: Topic.ROLL | Topic.DICE | Topic.VALUE,
    Sense.LABEL: Topic.NAME | Topic.OCCASION | Topic.GAMES | Topic.FIGURE | Topic.GUESS,
    Sense.SERIES: Topic.WEEKDAY,
    Sense.EXTREME: Topic.EXTREME,
}
_SENSES = {topic: sense for sense, topics in _TOPICS.items() for topic in topics}
_WHICH = {"a": "1", "one": "1", "first": "1", "b": "2", "two": "2", "second": "2", "third": "3"}

OF_ROLLS = {Sense.DIE, Sense.TOTAL, Sense.FACE, Sense.ROLL}
UNRELATED = {Sense.WINS, Sense.SEVENS, Sense.KIND, Sense.OTHER_SIDED}
NOT_ROLLS = UNRELATED | {Sense.SUMMARY, Sense.LABEL}


def sense_of(text: str) -> Sense:
    words = words_of(text)
    senses = {_SENSES[topic] for topic in map(topic_of, words) if topic in _SENSES}
    sense = max(senses, default=Sense.UNKNOWN)
    if sides := sides_named(text):
        is_bare = senses <= {Sense.DIE, Sense.FACE}
        return Sense.OTHER_SIDED if sides != 6 else Sense.SIX_SIDED if is_bare else sense
    # A number or a second word changes a sense: "Player 1" is a series, and "Roll 2" a die.
    numbered = any(word.isdigit() or word in ("a", "b", "one", "two", "other") for word in words)
    if Sense.LABEL in senses:  # "Player's roll" and "total bet" could be either.
        return Sense.UNKNOWN if sense in OF_ROLLS else Sense.SERIES if numbered else sense
    of_a_die = senses - {Sense.OTHER}
    is_die = numbered and of_a_die and of_a_die <= {Sense.FACE, Sense.ROLL, Sense.THROW}
    return Sense.DIE if is_die else sense


def die_named(text: str) -> str:
    """Which die a title names: "red", or "2" for "Die B". "Roll 2" and "second try" name none."""
    words = words_of(text)
    for word in words:
        if topic_of(word) is Topic.COLOUR:
            return word
    for before, after in pairwise(words):
        if topic_of(before) in (Topic.FACE, Topic.DICE) and (after.isdigit() or after in _WHICH):
            return _WHICH.get(after, after)
        if topic_of(after) is Topic.FACE and topic_of(before) is Topic.ORDINAL:
            return _WHICH.get(before, before)
    return _WHICH.get(words[0], "") if words in (["first"], ["second"]) else ""
