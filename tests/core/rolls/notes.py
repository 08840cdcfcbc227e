"""Made-up notes as people type them: short, labelled, remarked on and summed up."""

import random

from tests.core.rolls.layouts import TITLES, as_sideways, truth_of

CORES = [
    *[("two", cells) for cells in (["{a}", "{b}"], ["{a}", "{b}", "{t}"], ["{a}-{b}"])],
    *[("two", ["{a}+{b}={t}"]), ("two", ["{a}{b}"]), ("one", ["{a}"]), ("totals", ["{t}"])],
]
LABELS = [
    *([], [], ["{n}"], ["{n}."], ["{n})"], ["Roll {n}"], ["Roll {n}:"], ["Student {n}"]),
    *(["Ann"], ["Ann Lee"], ["2024-03-17"], ["10:{n:02}"], ["{n}", "Bob"], ["Throw {n} -"]),
]
TALLY_LINES = [
    *("{k},{c}", "{k}: {c}", "{k} {c}", "{c} {k}", "{k}s\t{c}", "{k} - {c}", "| {k} | {c} |"),
    *("{k};{c};{p:.1f}%", "{k},{c},{p:.0f}", "{name} {k}: {c}", "{k} came up {c} times"),
]
MORE_TITLES = ["My 40 rolls", "2024", "Class,5\n", "Results:", "3/1/2024"]


def _line_by_line(rng, pairs):
    kind, core = rng.choice(CORES)
    cells = rng.choice(LABELS) + core + rng.choice([[], [], [], ["ok"], [""], ["felt table"]])
    separator = rng.choice([",", ";", "\t", " ", ", ", " | "])
    pattern = separator.join(cells)
    rows = [pattern.format(n=n, a=a, b=b, t=a + b) for n, (a, b) in enumerate(pairs, 1)]
    if rng.random() < 0.2:
        rows[rng.randrange(len(rows))] += separator + rng.choice(["nice", "hit the wall"])
    if rng.random() < 0.15:
        rows.insert(rng.randrange(1, len(rows)), rng.choice(["", "Monday", "new dice", "cocked"]))
    if rng.random() < 0.3:
        rows.insert(0, separator.join(f"col{letter}" for letter in "abcdefg"[: len(cells)]))
    if rng.random() < 0.2:
        total = f"Total{separator}{sum(map(sum, pairs))}"
        rows.append(rng.choice(["\nThanks", total, f"\nAverage{separator}3.5", "Took 2 days"]))
    return "\n".join(rows), truth_of(kind, pairs)


def _ragged(rng, pairs):
    kind = rng.choice(["one", "totals", "pairs"])
    pattern = {"one": "{0}", "totals": "{2}", "pairs": rng.choice(["{0}-{1}", "({0}, {1})"])}[kind]
    cells, rows = [pattern.format(a, b, a + b) for a, b in pairs], []
    separator = rng.choice([" ", ",", ", ", "\t", "; "])
    label = rng.choice(["", "", "Game {}: ", "{}. ", "Ann: ", "Set {}" + separator])
    while cells:
        length = rng.randint(3, 12)
        rows.append(label.format(len(rows) + 1) + separator.join(cells[:length]))
        cells = cells[length:]
    return "\n".join(rows), truth_of(kind, pairs)


def _counted(rng, pairs):
    kind, pairs = rng.choice(["one", "totals"]), pairs + rng.choices(pairs, k=rng.choice([30, 600]))
    faces, totals = truth_of(kind, pairs)
    rows = [*enumerate(faces[0], 1)] if kind == "one" else [*enumerate(totals, 2)]
    rows = [row for row in rows if row[1]] if rng.random() < 0.5 else rows
    rows = rng.choice([rows, rows, rows[::-1], sorted(rows, key=lambda row: -row[1])])
    pattern, name = rng.choice(TALLY_LINES), "Face" if kind == "one" else "Sum"
    lines = (pattern.format(k=k, c=c, p=100 * c / len(pairs), name=name) for k, c in rows)
    return "\n".join(lines), (faces, totals)


def note(seed):
    """A note of 10 to 59 rolls or a tally, and its face counts and total counts."""
    rng = random.Random(seed)
    weights = rng.choice([[1] * 6, [1] * 6, [4, 1, 1, 1, 1, 1]])
    rolls = rng.choice([10, 11, 12, 15, 20, 36, 59])
    pairs = [tuple(rng.choices(range(1, 7), weights, k=2)) for _ in range(rolls)]
    write = rng.choices([_line_by_line, _ragged, _counted, as_sideways], [6, 3, 3, 1])[0]
    text, truth = write(rng, pairs)
    return (rng.choice(TITLES + MORE_TITLES) + "\n") * (rng.random() < 0.25) + text, truth
