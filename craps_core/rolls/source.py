"""Rows of text cells, from text or from a sheet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

Row = tuple[int, list[str]]  # A line number and the cells on that line.

CHUNK = 2**16


@dataclass(frozen=True)
class Source:
    """`rows` starts afresh on each call, so that a million rows need not be kept as strings."""

    rows: Callable[[], Iterator[Row]]
    text: str = ""
    sheet: str = ""
    spaced: bool = False  # Split at spaces, so a sentence falls into several cells.

    def rows_at(self, lines: Iterable[int]) -> Iterator[Row]:
        wanted = set(lines)
        last = max(wanted, default=0)
        for line, cells in self.rows() if wanted else ():
            if line > last:
                return
            if line in wanted:
                yield line, cells

    def shown_at(self, lines: Iterable[int]) -> Iterator[tuple[int, list[str], str]]:
        """The number, the cells and the original text of each of these lines."""
        originals = enumerate(split_lines(self.text), 1)
        for line, cells in self.rows_at(lines):
            original = next((text for number, text in originals if number == line), None)
            yield line, cells, original or ", ".join(cell for cell in cells if cell)


def split_lines(text: str) -> Iterator[str]:
    """The lines of a text, split a chunk at a time to save memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + CHUNK)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1
