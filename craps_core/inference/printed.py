"""What the words of a printout call each of its numbers, and all that they leave in doubt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from craps_core.checks import SCALE_WORDS
from craps_core.errors import InputError, quote
from craps_core.tabular.numbers import count_in
from craps_core.tabular.vocabulary import NO_TOPIC, Topic, topic_of, words_of

LONGEST_PRINTOUT = 300

_SIDES = Topic.WINS | Topic.LOSSES
_OTHER = Topic.SEED | Topic.SUMMARY | Topic.FIGURE | Topic.THROW | Topic.ROLL | Topic.GUESS
_LABELS = _SIDES | _OTHER | Topic.GAMES | Topic.RATE
_UNDERSTOOD = _LABELS | Topic.HOUSE | Topic.NAME | Topic.TOTAL | Topic.COUNT | Topic.NUMBER
# Sentences have words that no title of a column has, or has in another sense.
_IN_SENTENCES = {
    **dict.fromkeys(("game", "n", "simulations", "spielen"), Topic.GAMES),
    **dict.fromkeys(("i", "we", "you"), Topic.NAME),
    **dict.fromkeys(("p", "winrate"), Topic.RATE),
    **dict.fromkeys(("by", "it", "that", "has", "have", "had", "result", "results"), NO_TOPIC),
    **dict.fromkeys(("simulation", "simulated", "estimated", "measured"), NO_TOPIC),
}
_TOKEN = re.compile(
    r"(?P<number>(?:(?<![\w-])[-−])?"
    r"(?:[1-9]\d{0,2}(?:['’ _\u00a0\u202f]\d{3})+(?![.,]?\d)|\d+(?:[.,]\d+)*|(?<!\w)\.\d+)"
    rf"(?:e[+-]?\d+)?(?:\s?%| (?:per ?cent|{'|'.join(SCALE_WORDS)})\b)?)"
    r"|(?P<out_of>(?:/|\b(?:of(?: the)?|von|sur|de)\b)(?= *\d))"
    r"|(?P<end>[,.;()\[\]|!\n]|\b(?:and|but|in|from|after|over|with|und|nach|et|après)\b)"
    r"|(?P<word>[^\W\d_]+|[^\s:=_*#>\"'’–—-])",
    re.I,
)


class Meaning(Enum):
    """What a number of a printout is, from the player's side."""

    GAMES = "games"
    WINS = "wins"
    LOSSES = "losses"
    WIN_RATE = "win rate"
    LOSS_RATE = "share of games lost"
    OTHER = "other figure"
    UNNAMED = "unnamed count"


class Labelled(NamedTuple):
    """Each number as written, with its meaning. Each doubt is a clause of a sentence."""

    numbers: list[tuple[Meaning, str]]
    doubts: list[str]


@dataclass
class _Number:
    text: str
    topics: Topic = NO_TOPIC
    before: Topic = NO_TOPIC  # Those of the words before it.
    is_part: bool = False  # The two numbers of "47 out of 100".
    is_whole: bool = False

    @property
    def is_count(self) -> bool:
        return count_in(self.text, points_group=True) is not None


def labelled(text: str) -> Labelled:
    """Every number of a printout such as "Won 2468 out of 5000"."""
    if len(text) > LONGEST_PRINTOUT:
        raise InputError(f"This has over {LONGEST_PRINTOUT} characters. Paste only the result.")
    reader = _LineReader()
    for token in _TOKEN.finditer(f"{text};"):
        reader.take(token.lastgroup, token[0])
    numbers, doubts = reader.numbers, reader.doubts
    if reader.waiting & (_LABELS | Topic.HOUSE):
        doubts.append("the last words belong to no number")
    return Labelled(list(_meanings(numbers, doubts)), doubts)


class _LineReader:
    """A number takes the words before it. If they name nothing, it takes the next that does."""

    def __init__(self) -> None:
        self.numbers: list[_Number] = []
        self.doubts: list[str] = []
        self.waiting = self.last_word = NO_TOPIC
        self.in_clause: _Number | None = None  # The last number, until its clause ends.
        self.is_whole_next = False

    def take(self, kind: str | None, text: str) -> None:
        if kind == "number":
            self._number(_Number(re.sub(r"(?i) per ?cent$", "%", text)))
        elif kind == "word":
            self._word(text)
        elif kind == "out_of":
            self.is_whole_next = not self.last_word & (Topic.RATE | Topic.TOTAL)
        elif last := self.in_clause:
            if last.before & _LABELS and self.waiting & _SIDES & ~last.before:
                self.doubts.append(f"the words before and after {quote(last.text)} disagree")
            self._give(last)
            self.in_clause = None

    def _give(self, number: _Number) -> None:
        number.topics, self.waiting = number.topics | self.waiting, NO_TOPIC

    def _number(self, number: _Number) -> None:
        number.is_whole = self.is_whole_next and number.is_count
        if number.is_whole and self.in_clause:
            self.in_clause.is_part = True
            self._give(self.in_clause)
        number.before = self.waiting
        self._give(number)
        self.numbers.append(number)
        self.in_clause, self.last_word, self.is_whole_next = number, NO_TOPIC, False

    def _word(self, text: str) -> None:
        for word in words_of(text) or [text]:
            self.last_word = _IN_SENTENCES.get(word, topic_of(word))
            if self.last_word not in _UNDERSTOOD:
                self.doubts.append(f"{quote(text)} was not understood")
            self.waiting |= self.last_word & _UNDERSTOOD
        if self.in_clause and self.waiting & _LABELS and self._lacks_a_name(self.in_clause):
            self._give(self.in_clause)

    def _lacks_a_name(self, last: _Number) -> bool:
        """A whole has one, and so has the percentage that follows a count of wins or losses."""
        follows = any(each.is_count and each.topics & _SIDES for each in self.numbers[-2:-1])
        return not (last.topics & _LABELS or last.is_whole or (follows and not last.is_count))


def _meanings(numbers: list[_Number], doubts: list[str]) -> Iterator[tuple[Meaning, str]]:
    """A subject holds until the next, and a bare percentage is that of the count before it."""
    for part, whole in pairwise(numbers):
        if part.is_part:  # As in "47 of 100 games were lost by the house".
            part.topics |= whole.topics & ~(_OTHER | Topic.GAMES | Topic.RATE)
            whole.topics = whole.topics & _OTHER | Topic.GAMES
    is_house, last_lost = False, False
    for number in numbers:
        topics, text = number.topics, number.text
        if topics & _OTHER:
            yield Meaning.OTHER, text
            continue
        if _SIDES in topics or (Topic.HOUSE | Topic.NAME) in topics:
            doubts.append(f"the words at {quote(text)} speak of both sides")
        is_house = Topic.HOUSE in topics or (is_house and Topic.NAME not in topics)
        is_lost = is_house != (topics & _SIDES == Topic.LOSSES)
        if not number.is_count or (Topic.RATE in topics and not number.is_part):
            is_bare = not topics & (_LABELS | Topic.HOUSE | Topic.NAME) and not number.is_part
            if Topic.RATE not in topics and not re.search(r"%|^[-−]?0?[.,]", text):
                doubts.append(f"{quote(text)} is neither a whole number nor marked as a rate")
            is_lost = last_lost if is_bare else is_lost
            yield Meaning.LOSS_RATE if is_lost else Meaning.WIN_RATE, text
        elif topics & _SIDES or number.is_part:
            last_lost = is_lost
            yield Meaning.LOSSES if is_lost else Meaning.WINS, text
        elif topics & (Topic.GAMES | Topic.TOTAL) or number.is_whole:
            yield Meaning.GAMES, text
        else:
            doubts.append(f"nothing says what {quote(text)} counts")
            yield Meaning.LOSSES if Topic.HOUSE in topics else Meaning.UNNAMED, text


def printed_rate(text: str) -> str:
    """The 0.4545 of "Win rate: 0.4545". Text that says anything else is left as it is."""
    numbers, doubts = labelled(text) if len(text) <= LONGEST_PRINTOUT else ([], [])
    is_rate = [meaning for meaning, _ in numbers] == [Meaning.WIN_RATE] and not doubts
    return numbers[0][1] if is_rate else text.strip()
