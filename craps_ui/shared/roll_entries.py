"""The rolls that a visitor has entered, and what they said about how to read them.

Each way of entering rolls keeps its own, so that trying another loses nothing. All of it stays in
this visitor's session, and works from any page and from a button's action.
"""

from collections.abc import Sequence
from functools import cache

from craps_core import Dice, InputError
from craps_core.dice import PAIRS, Faces
from craps_core.inference.fairness import STREAMS
from craps_core.rolls import READINGS, sevens_log, tally_log
from craps_core.rolls.log import COUNT, DIE_1, DIE_2, ROLLS, TOTAL
from craps_core.simulation.streams import Purpose
from craps_core.tabular.marks import DATA, OUTCOME
from craps_core.tabular.reading import Reading
from craps_ui.link.parameters import rolls as entered
from craps_ui.link.parameters.rolls import EXAMPLE, TALLY, UPLOAD, WAY, Box
from craps_ui.shared.readers import SlimLog, slim_rolls
from craps_ui.shared.table_input import TableInput
from craps_ui.shell import uploads
from craps_ui.shell.state import current_link, is_refused, remembered
from craps_ui.shell.uploads import Upload

FILE, TEXT = "roll_file", "roll_text"
EXAMPLE_DICE = Dice([1] * 6, [1, 1, 1, 1, 1, 2])
EXAMPLE_SHAPE = (24, 10)
ROLES = {
    DIE_1: "Die 1",
    DIE_2: "Die 2",
    TOTAL: "Total",
    ROLLS: "Rolls",
    COUNT: "Count",
    OUTCOME: "What was counted",
}


@cache
def example() -> str:
    """Made-up rolls of one fair die and one that favours 6."""
    chances = [float(EXAMPLE_DICE.pair_chances[pair]) for pair in PAIRS]
    lines = STREAMS.generator(Purpose.EXAMPLE_ROLLS).choice(PAIRS, EXAMPLE_SHAPE, p=chances)
    return "\n".join(" ".join(f"{first}-{second}" for first, second in line) for line in lines)


def current_input() -> Upload | None:
    """The file or text of the chosen way. None for a typed tally, or while there is none."""
    way = current_link()[WAY]
    if way == EXAMPLE:
        source = remembered("_roll_example", None, lambda: Upload(example()))
        return Upload(example()) if source.is_dropped else source
    if way == UPLOAD:
        return uploads.file_in_use(FILE, slim_rolls)
    return None if way == TALLY else uploads.pasted(TEXT)


INPUT = TableInput("roll", current_input, slim_rolls, ROLES, {DATA: "Data", **ROLES}, READINGS)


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


def _tallied() -> SlimLog | InputError | None:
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
    return remembered("_tally", log, lambda: SlimLog(log))


def reading() -> Reading[SlimLog] | None:
    """What the chosen way's input gives. None while it is empty or unfinished."""
    if current_link()[WAY] != TALLY:
        return INPUT.reading()
    return Reading(tallied) if (tallied := _tallied()) else None


def confirmed_rolls() -> SlimLog | None:
    """The rolls, once their reading is sure or confirmed."""
    read = reading()
    if read is None or not isinstance(read.result, SlimLog):
        return None
    return read.result if current_link()[WAY] == TALLY or INPUT.is_settled() else None


def entered_throws() -> Sequence[Faces] | Sequence[int] | None:
    """This visitor's confirmed rolls in order: pairs of faces if known, else totals, else None."""
    rolls = None if current_link()[WAY] == EXAMPLE else confirmed_rolls()
    if rolls is None or rolls.totals is None:
        return None
    pairs = rolls.log.pairs
    return list(zip(pairs[0::2], pairs[1::2], strict=True)) if pairs else list(rolls.totals)
