import pytest

from craps_core.errors import InputError
from craps_core.rolls import MAX_BYTES, MAX_ROLLS, grid, read_rolls
from craps_core.tabular.splitting import text_sheet


def test_a_million_rolls_are_read():
    log = read_rolls(("7 8 9 5 " * 25 + "\n") * (MAX_ROLLS // 100))
    assert (log.rolls, len(log.totals)) == (MAX_ROLLS, MAX_ROLLS)


def test_one_long_line_does_not_widen_all_the_others(monkeypatch):
    monkeypatch.setattr(grid, "MAX_BYTES", 400)
    cells = grid.scan(text_sheet("3 4\n" * 99 + "5 " * 300))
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
