from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from craps_core.errors import InputError
from craps_core.rolls import READINGS, AmbiguousRolls, outline, read_rolls
from tests.core.rolls.files import faces, lines, ods, thrown, wrapped, xlsx

WORKBOOKS = [write(Log=[("red", "blue"), *thrown(8)]) for write in (xlsx, ods)]
PIECES = [*"0123456123456", *',,;\t  \n\n\n-+=#"[].:%|', "12", "34", "die", "count", "4-Mar", "n/a"]
CELLS = [*"0123456123456789", "12", "34", "20", "1,234", "3-4", "", "x", "sum", "count", "1/2/24"]
CELLS += ["red", "face", "other", "sevens", "d4", "d6", "Max", "mean", "Day 1:", "six", "#REF!"]

dice = st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)), min_size=1, max_size=30)
arguments = st.fixed_dictionaries(
    {},
    optional={
        "reading": st.sampled_from(list(READINGS)),
        "columns": st.lists(st.integers(1, 4), max_size=3),
    },
)
grids = st.lists(st.lists(st.sampled_from(CELLS), max_size=7).map(";".join), max_size=13)
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | grids.map("\n".join)


@st.composite
def damaged_workbooks(draw):
    data = bytearray(draw(st.sampled_from(WORKBOOKS)))
    for _ in range(draw(st.integers(1, 3))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data)


@settings(max_examples=400)
@example("0\nd4,d4,d4,1,1\n\n1,234,red,a =,d4,0,0", {})
@example(
    "six;6;six;other;2;2;face\nsix;2\n2;0\n8;0\nsix;0;six;six;six\n8;6\nother;0\n2;2\nface;2\n0;6"
    "\nsix;six\n6;2",
    {"reading": "two-dice", "columns": [1, 4]},
)
@given(st.binary() | st.text() | texts | damaged_workbooks(), arguments)
def test_any_input_gives_a_consistent_log_or_an_input_error(data, arguments):
    try:
        outline(data)
        log = read_rolls(data, **arguments)
    except InputError as error:
        message = str(error)
    else:
        message = log.description
        counted = max(map(sum, [*log.face_counts, log.total_counts or ()]))
        assert counted == (0 if log.reading == "sevens" else log.rolls)
        assert log.rolls >= max(1, log.sevens or 0)
        assert log.totals is None or len(log.totals) == log.rolls
        assert log.reading == arguments.get("reading", log.reading)
    assert message.endswith((".", "?"))


def readings_offered(data, **arguments):
    """The log, or the logs that the answers to its questions lead to."""
    try:
        return [read_rolls(data, **arguments)]
    except AmbiguousRolls as asked:
        assert asked.argument not in arguments  # noqa: PT017
        answers = [{asked.argument: value} for value in asked.choices.values()]
    return [log for answer in answers for log in readings_offered(data, **arguments, **answer)]


@st.composite
def tables(draw, rolls, patterns):
    """The rolls as a file, with or without a title, a header, an index and a date."""
    cells = [*draw(st.sampled_from([[], ["{n}"], ["2024-03-17"], ["{n}", "Ann"]]))]
    cells += draw(st.sampled_from(patterns))
    separator = draw(st.sampled_from([",", ";", "\t", " ", ", "]))
    header = separator.join(["título"] * len(cells)) + "\n"
    top = draw(st.sampled_from(["", "# 3 4\n\n", header, "Dice\n\n" + header]))
    text = top + lines(separator.join(cells), rolls)
    text = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))


PAIR_PATTERNS = [["{a}", "{b}"], ["{a}.0", "{b}.0"], ["{a}", "{b}", "{t}"], ["{a}-{b}"]]
PAIR_PATTERNS += [['"{a}, {b}"'], ["[{a}, {b}]"], ["{a}+{b}", "{t}"], ["{a}{b}"]]


@settings(max_examples=200)
@given(st.data(), dice)
def test_any_two_dice_read_back_the_same_or_are_offered_in_a_question(data, pairs):
    assume(len(pairs) > 2)
    expected = tuple(map(faces, zip(*pairs, strict=True))), tuple(map(sum, pairs))
    logs = readings_offered(data.draw(tables(pairs, PAIR_PATTERNS)))
    assert expected in [(log.face_counts, log.totals) for log in logs]


@given(st.data(), st.integers(0, 999), st.integers(40, 80))
def test_ordinary_rolls_read_back_the_same_with_no_question(data, seed, rolls):
    pairs = [*thrown(rolls, seed), (1, 6)]
    totals = tuple(map(sum, pairs))
    assert read_rolls(data.draw(tables(pairs, PAIR_PATTERNS))).totals == totals
    assert read_rolls(data.draw(tables(pairs, [["{t}"]]))).totals == totals
    assert read_rolls(wrapped(totals, data.draw(st.integers(3, 90)))).totals == totals
    one_die = read_rolls(data.draw(tables(pairs, [["{a}"]])))
    assert one_die.face_counts == (faces(a for a, _ in pairs),)


@settings(max_examples=200)
@given(st.data(), st.sampled_from([range(1, 7), range(2, 13)]), st.booleans())
def test_any_tally_reads_back_the_same_or_is_offered_in_a_question(data, outcomes, across):
    counts = tuple(data.draw(st.integers(1, 40)) for _ in outcomes)
    rows = data.draw(st.permutations(list(zip(outcomes, counts, strict=True))))
    rows = [("seen", "n"), *rows, ("all", sum(counts))][: data.draw(st.sampled_from([-1, None]))]
    rows = zip(*rows, strict=True) if across else rows
    logs = readings_offered("\n".join(",".join(map(str, row)) for row in rows))
    tallies = [log for log in logs if log.reading.endswith("tally")]
    assert counts in [log.total_counts or log.face_counts[0] for log in tallies]
