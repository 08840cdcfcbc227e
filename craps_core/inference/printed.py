"""The numbers in what a program printed, such as "Win rate: 0.4545" or "Won 2468 out of 5000"."""

import re
from collections.abc import Iterator

from craps_core.errors import InputError, quote
from craps_core.wording import listed

LONGEST_PRINTOUT = 300

_COUNT = r"(?<![\w.,/−-])(?:[1-9]\d{0,2}(?:[,.'’ \u00a0\u202f]\d{3})+|\d+)(?![.,]?\d|\s?%|\w)"
_NUMBER = re.compile(
    r"(?<![\w.,/])[-−]?(?:\d+(?: ?/ ?\d+|(?:[.,]\d+)*(?:e[+-]?\d+)?)|[.,]\d+)(?:\s?%)?", re.I
)
_LIKE_A_COUNT = re.compile(r"\d+|[1-9]\d{0,2}(,\d{3})+")
_OUT_OF = re.compile(r"(?:(?<=\d) ?/ ?|\b(?:out )?of (?:the )?)(?=\d)", re.I)
_CLAUSE_END = re.compile(r"[,.]\s|[;()|\n]|,(?=\D)|\b(?:and|in|from|after|over)\b", re.I)
# The first match counts, so "games won" are wins. PART and WHOLE stand for an "out of".
_LABELS = (
    ("losses", r"\blos[set]"),
    ("wins", "PART"),
    ("", r"rate|ratio|percent|probab|chance|throws|rolls|seed|error"),
    ("wins", r"\bw(ins?|on)\b"),
    ("games", r"games?|played|plays|trials|rounds|total|\bn\b|WHOLE"),
)


def printed_counts(text: str) -> dict[str, str]:
    """The counts that the words around them call "wins", "losses" or "games", as written."""
    found: dict[str, str] = {}
    marked = _OUT_OF.sub(" PART; WHOLE ", text.lower()) if len(text) <= LONGEST_PRINTOUT else ""
    for count, words in _with_words(marked):
        label = next((label for label, pattern in _LABELS if re.search(pattern, words)), "")
        if label and found.setdefault(label, count) != count:
            raise InputError(
                f"This has two numbers that could be the {label}: {quote(found[label])} and "
                f"{quote(count)}. Keep only one."
            )
    return found


def _with_words(text: str) -> Iterator[tuple[str, str]]:
    """Each count with its words: those before it, unless its clause starts with a count."""
    for clause in _CLAUSE_END.split(text):
        counts, (first, *rest) = re.findall(_COUNT, clause), re.split(_COUNT, clause)
        words = [clause] if len(counts) == 1 else [first, *rest] if first.strip() else rest
        yield from zip(counts, words, strict=False)


def printed_rates(text: str) -> list[str]:
    """The numbers in a printout that cannot be counts."""
    numbers: list[str] = _NUMBER.findall(text) if len(text) <= LONGEST_PRINTOUT else []
    return [number for number in numbers if not _LIKE_A_COUNT.fullmatch(number)]


def printed_rate(text: str) -> str:
    """The rate in a printout: 0.4545 in "Win rate: 0.4545"."""
    if len(text) > LONGEST_PRINTOUT or not re.search(r"[^\W\d_]{2}|[:=]", text):
        return text.strip()
    if len(rates := printed_rates(text)) > 1:
        raise InputError(
            f"This has several numbers that could be the rate: {listed(map(quote, rates))}. "
            "Keep only the win rate."
        )
    return rates[0] if rates else printed_count(text)


def printed_count(text: str) -> str:
    """The count after a label: 4,929 in "Wins: 4,929"."""
    return re.sub(r"^[^\d:=]{1,60}[:=]", "", text).strip()
