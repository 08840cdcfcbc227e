import pytest

from craps_core.tabular.numbers import count_in, is_number, numbers_in

TEN_THOUSAND = [
    *("10000", "10,000", "10 000", "10\u202f000", "10’000", "10'000", "10_000", "10000,00"),
    *(
        "10,000.00",
        "10.000,00",
        "1e4",
        "1,0E+04",
        "10 thousand",
        "\uff11\uff100" + "00",
        " (10000) ",
    ),
]


@pytest.mark.parametrize("cell", TEN_THOUSAND)
def test_every_way_to_write_a_count(cell):
    assert count_in(cell) == 10_000


def test_points_group_thousands_where_told_or_where_nothing_else_fits():
    assert (count_in("10.000"), count_in("10.000", points_group=True)) == (None, 10_000)
    assert count_in("1.000.000") == 1_000_000


@pytest.mark.parametrize(
    "cell", ["", "-3", "0,49", "47%", "3-4", "7B", "1e999", "9" * 5000], ids=len
)
def test_what_is_no_count(cell):
    assert count_in(cell) is None


def test_a_number_fills_its_cell():
    assert all(map(is_number, ["3", "0,49", "47.1 %", "10’000", "-2e3"]))
    assert not any(map(is_number, ["", "Group 3", "3-4", "12.03.2026", "6, 2, 4"]))


@pytest.mark.parametrize(
    ("cell", "numbers"),
    [
        ("Group 3", ["3"]),
        ("c(41", ["41"]),
        ("4’926 of 10’000 (49,3 %)", ["4’926", "10’000", "49,3 %"]),
        ("6, 2, 4", ["6", "2", "4"]),
        *[(cell, []) for cell in ("7B", "S12", "12.03.2026 09:10:05")],
    ],
)
def test_the_numbers_in_a_cell(cell, numbers):
    assert numbers_in(cell) == numbers
