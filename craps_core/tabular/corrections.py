"""All that a user has said about how to read an input, in a form that JSON can hold."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from difflib import SequenceMatcher
from numbers import Integral
from typing import Any

from craps_core.errors import InputError, quote
from craps_core.tabular.limits import MAX_BYTES
from craps_core.tabular.marks import Marks

FOLLOWED_LINES = 500  # Well beyond the rows that a page shows.

Choice = str | tuple[int, ...]


class Unsettled(InputError):
    """A question. `choices` maps each answer to the value of `argument` that settles it.

    `reason` is the part of its text that says why it is asked, if any does.
    """

    def __init__(
        self, question: str, argument: str, choices: Mapping[str, Choice], reason: str = ""
    ) -> None:
        super().__init__(question)
        self.argument, self.choices, self.reason = argument, dict(choices), reason

    def __reduce__(self) -> tuple[type["Unsettled"], tuple[object, ...]]:
        return type(self), (str(self), self.argument, self.choices, self.reason)


@dataclass(frozen=True)
class Corrections:
    """Whatever is empty is left to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    reading: str | None = None
    columns: tuple[int, ...] = ()
    marks: Marks = field(default_factory=Marks)
    agreed: str = field(default="", compare=False)  # Stands for the proposal that was confirmed.

    def __post_init__(self) -> None:
        for number in self.columns:
            if not isinstance(number, Integral) or not 1 <= number <= MAX_BYTES:
                raise InputError(f"{quote(number)} is not a column. Columns are numbered from 1.")
        if len(set(self.columns)) < len(self.columns):
            raise InputError("A column was chosen twice. Choose each column once.")

    def __bool__(self) -> bool:
        return self != Corrections()

    def answered(self, argument: str, value: Any) -> "Corrections":
        """With one argument settled, or taken back. Another sheet has other rows and columns."""
        kept = Corrections(reading=self.reading) if argument == "sheet" else self
        changes: Any = {argument: tuple(value) if argument == "columns" else value or None}
        return replace(kept, **changes)

    def after_edit(self, old: str, new: str) -> "Corrections":
        """A row's role follows that row, as it was or mended, when the text is edited."""
        if not self.marks.rows:
            return self
        before, now = (text.split("\n", FOLLOWED_LINES)[:FOLLOWED_LINES] for text in (old, new))
        rows = {
            line - a + c: role
            for _, a, b, c, d in SequenceMatcher(None, before, now).get_opcodes()
            for line, role in self.marks.rows.items()
            if a < line <= b and b - a == d - c
        }
        return replace(self, marks=Marks(self.marks.columns, rows))

    def as_json(self) -> dict[str, Any]:
        """What `json.dumps` takes, and `from_json` takes back."""
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Corrections":
        """JSON has only text for keys, and lists for tuples."""
        try:
            texts: Any = {key: stored[key] and str(stored[key]) for key in _TEXTS}
            roles = (stored["marks"][key].items() for key in ("columns", "rows"))
            marks = Marks(*({int(place): str(role) for place, role in each} for each in roles))
            return cls(columns=tuple(stored["columns"]), marks=marks, **texts)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise InputError("Your corrections could not be restored. Make them again.") from None


_TEXTS = ("sheet", "encoding", "reading", "agreed")
