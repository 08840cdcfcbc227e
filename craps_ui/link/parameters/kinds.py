"""What a parameter is, and the kinds that several pages use."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from craps_core.checks import exact_number, number_text, one_of, refusal, whole_number

T = TypeVar("T")

NONE = "none"
# Every parameter, in the order of declaration.
BY_NAME: "dict[str, Parameter[Any]]" = {}


@dataclass(frozen=True, eq=False)
class Parameter(Generic[T]):
    """One setting, declared once: its name in a link, its default, and how it is read and written.

    A `private` one is kept for the visitor and never enters a link. With `keep_default`, a value
    that was given is written into the link even if it is the default.
    """

    name: str
    default: T
    read: Callable[[str], T]
    write: Callable[[T], str] = str
    private: bool = False
    keep_default: bool = False

    def __post_init__(self) -> None:
        if BY_NAME.setdefault(self.name, self) is not self:
            raise ValueError(f"Two parameters are called {self.name}.")


Changes = Mapping[Parameter[Any], Any]


def switch(name: str, title: str, *, on: bool = False, private: bool = False) -> Parameter[bool]:
    """On or off, written 1 or 0."""
    return Parameter(
        name,
        on,
        lambda text: one_of(text, title, ("0", "1")) == "1",
        lambda is_on: str(int(is_on)),
        private,
    )


def percentage(text: str, title: str, low: str, high: str) -> Fraction:
    """A percentage written with or without its sign, as a share of 1."""
    number = exact_number(text.strip().removesuffix("%"))
    if number is None or not Fraction(low) <= number <= Fraction(high) or (number * 10**12) % 1:
        raise refusal(f"{title} must be from {low}% to {high}%, to 12 decimal places at most", text)
    return number / 100


def percent(name: str, default: int, title: str, low: str, high: str) -> Parameter[Fraction]:
    return Parameter(
        name,
        Fraction(default, 100),
        lambda text: percentage(text, title, low, high),
        lambda share: number_text(share * 100),
    )


def whole(name: str, default: int, title: str, low: int, high: int) -> Parameter[int]:
    return Parameter(name, default, lambda text: whole_number(text, title, low, high))


def choice(name: str, title: str, choices: tuple[str, ...]) -> Parameter[str]:
    return Parameter(name, choices[0], lambda text: one_of(text, title, choices))


def items(text: str) -> list[str]:
    return [] if text.strip() in ("", NONE) else text.split(",")


def toggled(chosen: Iterable[str], change: str) -> list[str]:
    """The choices once "+x" has added x at the end, or "-x" has taken it out."""
    others = [each for each in chosen if each != change[1:]]
    return [*others, change[1:]] if change.startswith("+") else others


def write_set(numbers: Iterable[int]) -> str:
    return ",".join(map(str, sorted(numbers))) or NONE


def faces(name: str) -> Parameter[frozenset[int]]:
    """Some faces of a die: 1 and 6 unless others are chosen."""

    def read(text: str) -> frozenset[int]:
        return frozenset(whole_number(face, "A face", 1, 6) for face in items(text))

    return Parameter(name, frozenset({1, 6}), read, write_set)
