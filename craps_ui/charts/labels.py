"""Placing the labels at the ends of lines."""

from collections.abc import Sequence


def apart(ends: Sequence[float], gap: float, bottom: float, top: float) -> list[float]:
    """A place for each label, as near to its line's end as the gap between labels allows."""
    rising = sorted(range(len(ends)), key=ends.__getitem__)
    # Without the gaps the places need only rise. This is halfway between pushing up and down.
    wanted = [ends[label] - gap * n for n, label in enumerate(rising)]
    middles = ((max(wanted[: n + 1]) + min(wanted[n:])) / 2 for n in range(len(ends)))
    highest = top - gap * (len(ends) - 1)
    places = [min(max(middle, bottom), highest) + gap * n for n, middle in enumerate(middles)]
    return [places[rising.index(label)] for label in range(len(ends))]
