"""The rolls that a visitor has entered, and what they said about how to read them.

Each way of entering rolls keeps its own, so that trying another loses nothing. All of it stays in
this visitor's session, and works from any page and from a button's action.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast

import streamlit as st

from craps_core import Dice, InputError
from craps_core.dice import PAIRS, Faces
from craps_core.fairness import STREAMS
from craps_core.rolls import sevens_log, tally_log
from craps_core.simulation.streams import Purpose
from craps_ui.link.parameters import rolls as entered
from craps_ui.link.parameters.rolls import EXAMPLE, TALLY, UPLOAD, WAY, Box
from craps_ui.shared.readers import KeptLog, slim_rolls
from craps_ui.shell import uploads
from craps_ui.shell.state import current_link, is_refused, remembered
from craps_ui.shell.uploads import Upload

FILE = "roll_file"
EXAMPLE_DICE = Dice([1] * 6, [1, 1, 1, 1, 1, 2])
EXAMPLE_SHAPE = (24, 10)


@dataclass
class Entry:
    """A file or text, the visitor's word on how to read it, and the reading that they agreed to."""

    source: Upload
    answers: dict[str, Any] = field(default_factory=dict)
    agreed: KeptLog | None = None

    def read(self) -> KeptLog | InputError:
        """The rolls, a question or a refusal."""
        return self.source.read(slim_rolls, **self.answers)

    def awaits_agreement(self, rolls: KeptLog) -> bool:
        """Whether so much was left out that no verdict should stand yet."""
        return rolls.log.confirm is not None and rolls is not self.agreed

    def agree(self, rolls: KeptLog) -> None:
        """Let the verdict stand on this reading."""
        self.agreed = rolls

    def answer(self, argument: str, value: object) -> None:
        """Settle an argument of `read_rolls`, or with an empty value leave it to the reader."""
        stale = {argument, "columns"} if argument == "sheet" else {argument}
        kept = {name: held for name, held in self.answers.items() if name not in stale}
        self.answers = kept | ({argument: value} if value else {})


@cache
def example() -> str:
    """Made-up rolls of one fair die and one that favours 6."""
    chances = [float(EXAMPLE_DICE.pair_chances[pair]) for pair in PAIRS]
    lines = STREAMS.generator(Purpose.BY_HAND).choice(PAIRS, EXAMPLE_SHAPE, p=chances)
    return "\n".join(" ".join(f"{first}-{second}" for first, second in line) for line in lines)


def current_entry() -> Entry | None:
    """The file or text of the chosen way. None for a typed tally, or while there is none."""
    way = current_link()[WAY]
    entries = cast(dict[str, Entry], st.session_state.setdefault("_roll_entries", {}))
    earlier = entries.get(way)
    source = _source(way, earlier.source if earlier else None)
    if source is None:
        entries.pop(way, None)
    elif earlier is None or earlier.source is not source:
        same = earlier and _is_edit(earlier.source.data, source.data)
        entries[way] = Entry(source, earlier.answers if earlier and same else {})
    return entries.get(way)


def _source(way: str, earlier: Upload | None) -> Upload | None:
    if way == UPLOAD:
        return uploads.file_in_use(FILE, slim_rolls)
    text = example() if way == EXAMPLE else current_link()[entered.TEXT]
    if way == TALLY or not text.strip():
        return None
    return earlier if earlier and earlier.data == text else Upload(text)


def _is_edit(old: bytes | str, new: bytes | str) -> bool:
    """Whether half of the old input is still there. Answers suit a mended log, but not another."""
    half = (len(old) + 1) // 2
    return new[:half] == old[:half] or new[-half:] == old[-half:]


def tally_boxes() -> list[dict[str, Box]]:
    """The boxes of the chosen kind of tally by their labels, in a group for each die."""
    kind = current_link()[entered.TALLY_KIND]
    if kind == entered.OF_SEVENS:
        return [{"Sevens": entered.SEVENS, "All throws": entered.THROWS}]
    titles = {entered.ONE_DIE: ["Face"], entered.TWO_DICE: ["Die 1, face", "Die 2, face"]}
    groups = entered.DIE_BOXES if kind in titles else (entered.TOTAL_BOXES,)
    return [
        {f"{title} {value}": box for value, box in boxes.items()}
        for title, boxes in zip(titles.get(kind, ["Total"]), groups, strict=False)
    ]


def empty_boxes() -> list[Box]:
    """Those in which nothing has been typed."""
    return [box for box in _all_boxes() if current_link()[box] is None and not is_refused(box.name)]


def _all_boxes() -> list[Box]:
    return [box for group in tally_boxes() for box in group.values()]


def _tallied() -> KeptLog | InputError | None:
    if empty_boxes() or any(is_refused(box.name) for box in _all_boxes()):
        return None
    link = current_link()
    kind = link[entered.TALLY_KIND]
    counts = [[link[box] or 0 for box in group.values()] for group in tally_boxes()]
    try:
        if kind == entered.OF_SEVENS:
            log = sevens_log(*counts[0])
        else:
            log = tally_log((), counts[0]) if kind == entered.OF_TOTALS else tally_log(counts)
    except InputError as error:
        return error
    return remembered("_tally", log, lambda: KeptLog(log))


def reading() -> KeptLog | InputError | None:
    """What the chosen way's input gives. None while it is empty or unfinished."""
    entry = current_entry()
    if entry:
        return entry.read()
    return _tallied() if current_link()[WAY] == TALLY else None


def confirmed_rolls() -> KeptLog | None:
    """The rolls, once nothing about them is in doubt."""
    entry, rolls = current_entry(), reading()
    if not isinstance(rolls, KeptLog) or (entry and entry.awaits_agreement(rolls)):
        return None
    return rolls


def entered_throws() -> Sequence[Faces] | Sequence[int] | None:
    """This visitor's confirmed rolls in order: pairs of faces if known, else totals, else None."""
    rolls = None if current_link()[WAY] == EXAMPLE else confirmed_rolls()
    if rolls is None or rolls.totals is None:
        return None
    pairs = rolls.log.pairs
    return list(zip(pairs[0::2], pairs[1::2], strict=True)) if pairs else list(rolls.totals)
