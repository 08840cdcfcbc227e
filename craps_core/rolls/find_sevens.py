"""Recognises a count of sevens, such as "74 sevens in 500"."""

import re
from collections.abc import Iterator

import numpy as np

from craps_core.rolls.account import accounted
from craps_core.rolls.columns import Request
from craps_core.rolls.counts import sevens_log
from craps_core.rolls.log import SEVENS, RollLog
from craps_core.rolls.ranking import Candidate, Evidence
from craps_core.rolls.words import Role, role_of

LONGEST_SENTENCE = 200

_NOT_SEVEN = re.compile(r"\bno[nt][- ]?(?:a )?(?:7|seven)(?:['’]?s)?\b", re.IGNORECASE)
_SEVENS = re.compile(r"\b7['’]?s\b")
_TOKEN = re.compile(r"\d{1,3}(?:[,.'’]\d{3})+(?!\d)|\d+(?:\.\d+)?%?|[^\W\d_]+")


def in_a_sentence(request: Request) -> Iterator[Candidate]:
    """Two counts and a word for sevens, in any layout. The other count is of all, or the rest."""
    grid = request.grid
    text = " ".join(grid.opening)
    if len(text) > LONGEST_SENTENCE or "!" in text[:-1]:  # The 0 of #DIV/0! is no count.
        return
    text = _SEVENS.sub("sevens", _NOT_SEVEN.sub("other", text))
    tokens = _TOKEN.findall(text)
    numbers = [token for token in tokens if token[0].isdigit()]
    roles = [Role.SEVENS if token == "7" else role_of(token) for token in tokens]
    is_named = Role.SEVENS in map(role_of, tokens)
    if not is_named and len(numbers) == 3 and "7" in numbers:  # The 7 of "7,83" and "other,417".
        is_named = Role.OTHER in roles or Role.TOTAL in roles[tokens.index("7") :]
        if is_named:
            numbers.remove("7")
    if len(numbers) != 2 or not all(re.fullmatch(r"\d+(?:\D\d{3})*", n) for n in numbers):
        return
    counts = [int(re.sub(r"\D", "", number)) for number in numbers]
    sevens, throws = sorted(counts)
    if is_named and Role.OTHER in roles:
        sevens, throws = counts[roles.index(Role.OTHER) < roles.index(Role.SEVENS)], sum(counts)
    elif is_named and re.match(r"\W*[\d,.]+ sevens (?:in|out|of)", text, re.IGNORECASE):
        sevens, throws = counts

    def read() -> RollLog:
        return accounted(sevens_log(sevens, throws), grid, np.ones(len(grid.code), bool), [])

    yield Candidate(SEVENS, Evidence.PROVEN if is_named else Evidence.FORCED, 0, (), read)
