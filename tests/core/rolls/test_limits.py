import tomllib
from pathlib import Path

import numpy as np
import pytest

from craps_core.errors import InputError
from craps_core.rolls import MAX_BYTES, MAX_ROLLS, AmbiguousRolls, limits, read_rolls
from craps_core.rolls.cells import scan
from craps_core.tabular import grid
from craps_core.tabular.splitting import text_sheet


def test_a_million_rolls_are_read():
    log = read_rolls(("7 8 9 5 " * 25 + "\n") * (MAX_ROLLS // 100))
    assert (log.rolls, len(log.totals)) == (MAX_ROLLS, MAX_ROLLS)


def test_one_long_line_does_not_widen_all_the_others(monkeypatch):
    monkeypatch.setattr(grid, "MAX_BYTES", 400)
    cells = scan(text_sheet("3 4\n" * 99 + "5 " * 300))
    assert cells.at.size <= 2 * 400
    assert cells.lines[cells.codes == 5].tolist() == [100] * 300


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"1" * (MAX_BYTES + 1), "5 MB"),
        (lambda: "é" * (MAX_BYTES // 2 + 1), "5 MB"),
        (lambda: "1 " * (MAX_ROLLS + 1), "1,000,000 rolls"),
        (lambda: "1\n" * 2 * MAX_ROLLS, "1,000,000 rolls"),
        (lambda: "1" * 3 * MAX_ROLLS, "1,000,000 rolls"),
        (lambda: "200000 " * 5 + "1000000001", "from 0 to 1,000,000,000"),
    ],
)
def test_too_much_text(make, cause):
    with pytest.raises(InputError, match=cause):
        read_rolls(make())


@pytest.mark.parametrize(("lines", "most_each"), [(1, 300), (2, 300), (3, 200)])
def test_long_lines_are_counted_before_they_are_laid_out(monkeypatch, lines, most_each):
    monkeypatch.setattr(limits, "MAX_ROLLS", 300)
    scan(text_sheet("My rolls\n" + ("5 " * most_each + "\n") * lines))
    with pytest.raises(InputError, match="rolls, which is the limit"):
        scan(text_sheet("My rolls\n" + ("5 " * (most_each + 1) + "\n") * lines))


@pytest.mark.parametrize("header", ["", "ones,twos,threes,fours,fives,sixes\n"])
def test_two_thousand_lines_of_counts_are_added_up_and_one_more_names_the_limit(header):
    counts = np.random.default_rng(1).integers(5, 30, (2_001, 6))
    lines = [",".join(map(str, row)) + "\n" for row in counts]
    at_the_limit = header + "".join(lines[:-1])
    with pytest.raises(AmbiguousRolls, match="would be added up") as asked:
        read_rolls(at_the_limit)
    [reading] = asked.value.choices.values()
    assert read_rolls(at_the_limit, reading=reading).face_counts == (tuple(counts[:-1].sum(0)),)
    with pytest.raises(InputError, match="more than 2,000 lines of counts"):
        read_rolls(at_the_limit + lines[-1])


def test_junk_is_refused_on_its_opening_alone(monkeypatch):
    monkeypatch.setattr(grid, "array", None)  # Only the scan of the whole sheet needs it.
    with pytest.raises(InputError, match=r"first 30,000 cells.*“1z”"):
        read_rolls("3\n4\n" + "".join(f"{n}z\n" for n in range(1, 40_000)))


def test_every_browser_lets_through_all_that_the_reader_takes():
    config = tomllib.loads((Path(__file__).parents[3] / ".streamlit/config.toml").read_text())
    # Except on Windows, Streamlit's upload box counts a million bytes to the megabyte.
    assert config["server"]["maxUploadSize"] * 10**6 >= MAX_BYTES
