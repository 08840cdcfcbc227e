"""Lists for the tests. Links are looked at here, not recomputed."""

from pathlib import Path

from craps_core.classroom.reader import class_in
from craps_core.classroom.reading import Result, read_results
from craps_core.errors import InputError
from craps_core.inference.result_check import Claim
from craps_core.tabular.corrections import Corrections
from craps_core.tabular.marks import Marks

SAMPLES = Path(__file__).parent / "samples"
CLASS = [("Student 1", 10_000, 4926), ("Student 2", 10_000, 5011), ("Student 3", 20_000, 9874)]
LINKS = [
    "http://localhost:8501/?v=1&games=10000&seed=7&rules=casino&die1=1,1,1,1,1,1",
    "https://example.org/craps/lengths?v=1&seed=8&die1=2,1,1,1,1,0.5&tail=12",
    "example.org/?v=1&amp;seed=9&amp;die1=1%2C1%2C1%2C1%2C1%2C1",
    "/?seed=10&rules=custom&first_wins=7&point_loses=7,11",
]


def read(data, games=None, sheet=None, chosen=(), rows=()):
    def seen(link):
        return Result(Claim.from_wins(10_000, 4926), note=link)

    columns = {number: role.value for number, role in dict(chosen).items()}
    found = reading(data, sheet=sheet, marks=Marks(columns, dict(rows)))
    if isinstance(found.result, InputError):
        raise found.result
    assert not any("does not match" in line.reason for line in found.account.skipped)
    return read_results(found.result, seen, games)


def reading(data, **said):
    return class_in(data, "", Corrections(**said))


def counts(results):
    return [(r.name, r.claim.games, *r.claim.possible_wins()) for r in results]


def written(header, pattern):
    rows = (
        pattern.format(
            i=i,
            name=name,
            games=games,
            wins=wins,
            losses=games - wins,
            rate=f"{wins / games:.5f}",
            comma=f"{wins / games:.5f}".replace(".", ","),
            percent=f"{100 * wins / games:.3f}",
            prozent=f"{100 * wins / games:.3f}".replace(".", ","),
            points=f"{games:,};{wins:,}".replace(",", "."),
        )
        for i, (name, games, wins) in enumerate(CLASS, start=1)
    )
    return "\n".join([*filter(None, [header]), *rows])
