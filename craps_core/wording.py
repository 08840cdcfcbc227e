"""Counts and lists in sentences, for the core's messages and the pages alike."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """A count with its noun: 1 game, 2 games."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them: 1, 2 and 3."""
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def either(totals: Iterable[int]) -> str:
    """Totals as alternatives: 2, 3 or 12."""
    return listed(sorted(totals), "or")
