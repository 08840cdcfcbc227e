"""Made-up files in many layouts, each with the counts that a reader should find in it."""

import random
from itertools import accumulate

from tests.core.rolls.files import wrapped

DICE = [
    *(("die1", "die2"), ("Die 1", "Die 2"), ("red", "blue"), ("Würfel 1", "Würfel 2")),
    *(("dado A", "dado B"), ("first", "second"), ("d1", "d2"), ("roll_1", "roll_2")),
    *(("ivory", "amber"), ("x1", "x2"), ("noppa 1", "noppa 2"), ("Player 1", "Player 2")),
]
FACE = ["face", "roll", "result", "Augenzahl", "die", "value", "number", "silmäluku", "throw"]
TOTAL = ["total", "Sum", "roll", "Summe", "suma", "score", "dice total", "yhteensä", "count"]
PAIR = ["dice", "roll", "throw", "pair", "heitto"]
NOTATIONS = ["{}-{}", "{}+{}", "{}{}", '"{}, {}"', "({}, {})"]
TITLES = ["Dice log", "Class 5, spring 2024", "# 2 dice on felt", "Experiment 3\n"]


def _throws_in_games(rng, rows):
    throw = 0
    return [throw := 1 if rng.random() < 0.3 else throw + 1 for _ in range(rows)]


def _between(low, high):
    return lambda rng, rows: [rng.randint(low, high) for _ in range(rows)]


# Columns that hold no rolls: the titles that one may have, and its values.
DISTRACTIONS = [
    (["throw", "n", "#", "Wurf", "roll", "trial", ""], lambda _, rows: range(1, rows + 1)),
    (["", "index"], lambda _, rows: range(rows)),
    (["date"], lambda _, rows: [f"2024-03-{1 + n * 27 // rows:02}" for n in range(rows)]),
    (["name", "who"], lambda rng, rows: [f"S{rng.randint(1, 9)}" for _ in range(rows)]),
    (["group", "session", "erä"], lambda _, rows: [1 + 4 * n // rows for n in range(rows)]),
    (["throw", "step", "vuoro"], _throws_in_games),
    (
        ["game", "peli"],
        lambda rng, rows: [*accumulate(rng.random() < 0.3 or n == 0 for n in range(rows))],
    ),
    (["seat", "turn"], lambda _, rows: [1 + n % 4 for n in range(rows)]),
    (["player", "team", "Spieler", "pelaaja"], _between(1, 4)),
    (["table", "student", "pöytä"], _between(1, 6)),
    (["bet", "stake", "panos"], lambda rng, rows: rng.choices([5, 10], k=rows)),
    (["won", "cocked"], _between(0, 1)),
    (["temperature"], _between(4, 35)),
    (["ms"], _between(900, 70_000)),
    (["height"], lambda rng, rows: [f"{rng.uniform(5, 40):.1f}" for _ in range(rows)]),
    (["outcome", "note"], lambda rng, rows: rng.choices(["win", "lose", "again"], k=rows)),
]


def counts(values, lowest=1, highest=6):
    return tuple(list(values).count(value) for value in range(lowest, highest + 1))


def truth_of(kind, pairs):
    first, second = zip(*pairs, strict=True)
    totals = counts([a + b for a, b in pairs], 2, 12)
    if kind == "one":
        return (counts(first),), None
    return ((), totals) if kind == "totals" else ((counts(first), counts(second)), totals)


def as_table(rng, pairs):
    kind, rows = rng.choice(["one", "two", "two", "totals", "pairs"]), len(pairs)
    first, second = map(list, zip(*pairs, strict=True))
    totals, notation = [a + b for a, b in pairs], rng.choice(NOTATIONS)
    columns = {
        "one": [(rng.choice(FACE), first)],
        "two": list(zip(rng.choice(DICE), (first, second), strict=True)),
        "totals": [(rng.choice(TOTAL), totals)],
        "pairs": [(rng.choice(PAIR), [notation.format(*pair) for pair in pairs])],
    }[kind]
    spoiled = rng.sample(range(rows), rng.choice([0, 0, 0, 1, rows // 25]))
    for row in spoiled:
        rng.choice(columns)[1][row] = rng.choice([0, 77, "?", "n/a"])
    if kind in ("two", "pairs") and rng.random() < 0.35:
        columns.append((rng.choice(TOTAL[:2] + TOTAL[-2:-1]), totals))
    for titles, make in rng.sample(DISTRACTIONS, rng.choice([0, 1, 1, 2, 2, 3])):
        column = rng.choice(titles), [value * 1 for value in make(rng, rows)]
        columns.insert(0 if rng.random() < 0.7 else len(columns), column)
    table = list(zip(*(values for _, values in columns), strict=True))
    if rng.random() < 0.75:
        table.insert(0, [title for title, _ in columns])
        if isinstance(table[1][0], str) and columns[0][0] in ("name", "who") and rng.random() < 0.5:
            table += [
                [label] + [value] * (len(columns) - 1) for label, value in (("Max", 6), ("Mode", 4))
            ]
    separator = rng.choice([",", ",", ";", "\t", ", "])
    text = "\n".join(separator.join(map(str, row)) for row in table)
    return text, truth_of(kind, [pair for row, pair in enumerate(pairs) if row not in spoiled])


def as_list(rng, pairs):
    kind = rng.choice(["one", "totals", "pairs"])
    pattern = {"one": "{0}", "totals": "{2}", "pairs": rng.choice(["{0}-{1}", "{0}+{1}"])}[kind]
    separator = rng.choice([" ", ",", ", ", "\t", ";", *["-"] * (kind != "pairs")])
    cells = [pattern.format(a, b, a + b) for a, b in pairs]
    lines = wrapped(cells, rng.choice([5, 8, 10, 12, 20, 500]), separator).split("\n")
    label = rng.choice(["", "", "Round {}: ", "{}: ", "Day {}" + separator.replace("-", ": ")])
    return "\n".join(label.format(n) + line for n, line in enumerate(lines, 1)), truth_of(
        kind, pairs
    )


def as_sideways(rng, pairs):
    names, separator = rng.choice([*DICE[:4], ("a", "b")]), rng.choice([",", ";", "\t", ", "])
    lines = [[name, *die] for name, die in zip(names, zip(*pairs, strict=True), strict=True)]
    lines += [["sum", *map(sum, pairs)]] * rng.randint(0, 1)
    lines = [["throw", *range(1, len(pairs) + 1)]] * rng.randint(0, 1) + lines
    return "\n".join(separator.join(map(str, line)) for line in lines), truth_of("two", pairs)


def as_tally(rng, pairs):
    kind = rng.choice(["one", "two", "totals"])
    faces, totals = truth_of(kind, pairs)
    series, outcomes = ([totals], range(2, 13)) if kind == "totals" else (faces, range(1, 7))
    names = rng.choice(DICE) if kind == "two" else [rng.choice(["count", "n", "Anzahl", "kpl"])]
    columns = [[name, *values, sum(values)] for name, values in zip(names, series, strict=True)]
    if rng.random() < 0.85:
        columns.insert(
            0, [rng.choice(TOTAL[:-1] if kind == "totals" else FACE), *outcomes, "Total"]
        )
        if rng.random() < 0.3:
            columns.append(["%", *(f"{100 * n / len(pairs):.1f}" for n in series[0]), 100])
    start, stop = rng.choice([0, 0, 1]), rng.choice([-1, -1, None])
    columns = [column[start:stop] for column in columns]
    rows = columns if rng.random() < 0.4 else zip(*columns, strict=True)
    separator = rng.choice([",", ";", "\t"])
    text = "\n".join(separator.join(map(str, row)) for row in rows)
    return text, (faces, totals if kind == "totals" else None)


def layout(seed):
    """A file of 10 to 500 rolls, and its face counts and total counts."""
    rng = random.Random(seed)
    weights = rng.choice([[1] * 6, [1] * 6, [1, 1, 1, 1, 1, 3]])
    rolls = round(10 * 50 ** rng.random())
    pairs = [tuple(rng.choices(range(1, 7), weights, k=2)) for _ in range(rolls)]
    text, truth = rng.choices([as_table, as_list, as_sideways, as_tally], [12, 3, 1, 4])[0](
        rng, pairs
    )
    return (rng.choice(TITLES) + "\n") * (rng.random() < 0.2) + text, truth


def outcome(read, text, truth, **answers):
    """How a reader fares: right, asked (offering the right answer), held, misread or refused."""
    try:
        log = read(text, **answers)
    except ValueError as error:
        choices = getattr(error, "choices", {}).values()
        later = (outcome(read, text, truth, **answers, **{error.argument: c}) for c in choices)
        return "asked" if {"right", "asked"} & set(later) else "refused"
    if (log.face_counts, log.total_counts) == truth:
        return "right"
    return "held" if getattr(log, "confirm", None) else "misread"
