"""Made-up files of a class's rolls, as forms export them and teachers lay them out."""

import csv
import io
import random

from tests.core.rolls.layouts import truth_of

TITLES = ["{}", "Roll {}", "Throw {}", "Try {}", "R{}", "What did you roll? [Roll {}]"]
# Columns beside the rolls: a title, and the cell of the student with this number.
LABELS = [
    ("Timestamp", lambda rng, n: f"3/12/2026 9:{10 + n}:05"),
    ("Name", lambda rng, n: f"Student {chr(64 + n)}"),
    ("Email", lambda rng, n: f"s{n}@example.org"),
    ("ID", lambda rng, n: 4_000 + n),
    ("Group", lambda rng, n: rng.randint(1, 6)),
]


def _in_one_cell(rng, students):
    joint = rng.choice([", ", ",", " ", "; ", "\n"])
    return [["Your rolls"], *([joint.join(rolls)] for rolls in students)]


def _a_row_each(rng, students):
    title = rng.choice(TITLES)
    return [[title.format(n + 1) for n in range(len(students[0]))], *students]


def class_file(seed):
    """The text, and its face counts and total counts."""
    rng = random.Random(seed)
    size, each = rng.randint(5, 25), rng.choice([5, 8, 10, 20])
    pairs = [(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(size * each)]
    kind = rng.choice(["one", "one", "totals", "pairs"])
    pattern = {"one": "{0}", "totals": "{2}", "pairs": "{0}-{1}"}[kind]
    cells = [pattern.format(a, b, a + b) for a, b in pairs]
    students = [cells[start : start + each] for start in range(0, len(cells), each)]
    header, *body = rng.choice([_in_one_cell, _a_row_each])(rng, students)
    labels = [label for label in LABELS if label[0] == "Name" or rng.random() < 0.4]
    rows = [["Dice lab, period 3"], []] * (rng.random() < 0.2)
    rows.append([title for title, _ in labels] + header)
    rows += [[cell(rng, n) for _, cell in labels] + row for n, row in enumerate(body, 1)]
    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(file, delimiter=rng.choice(",,;\t"), quoting=quoting).writerows(rows)
    return file.getvalue(), truth_of(kind, pairs)
