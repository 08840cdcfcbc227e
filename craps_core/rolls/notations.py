"""Splits a text of rolls, knowing how people write pairs, lists, labels and tallies."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise

from craps_core.rolls.unfolding import SAMPLE_ROWS
from craps_core.rolls.values import SHORT_RUN
from craps_core.rolls.words import Sense, die_named, sense_of
from craps_core.tabular.cells import DATE, PAIR_DATE, classify
from craps_core.tabular.numbers import is_list
from craps_core.tabular.sheet import Row, RowSource, Sheet, split_lines
from craps_core.tabular.splitting import (
    LABEL,
    NAMED_LINE,
    SAMPLE_WIDTH,
    SPACE,
    numbered_name,
    rows_of,
    sample_of,
    separators,
    split,
    without_comments,
)

SAMPLE_SIZE = 50_000

_BRACKETED_PAIR = re.compile(r"[\[({] ?(\d)(?:\.0)? ?[,; ] ?(\d)(?:\.0)? ?[\])}]")
_SPACED_PAIRS = re.compile(r"\d [-–+] \d +\d [-–+] \d")
_ENTRY = re.compile(r"(\d++)['\"]? ?[:=] ?(\d++)")
_LABELLED = rf"({LABEL.pattern}|[^\W\d][\w ]*=|[-\d/.]+[:.)] NAME)\s*([\[({{]?\d[-+.\de]*)"
_CALL = re.compile(
    r"(?m)^ *([^\W\d][\w.]{0,30})(?: *(?:<-|=) *[\w.]{1,30})?\(\[?(?=\d+ *, *\d+ *,)"
)
_NAME = re.compile(r"[^\W\d][^\d:]*\d*\w?")
_HEADING = re.compile(r"(?m)^[^\W\d]{1,20} \d:? *$")
_CHAIN = re.compile(r"(?:^|[ :])\d\d? ?([-–/.])(?: ?\d\d? ?\1){2,} ?\d* *$", re.MULTILINE)


def roll_sheet(text: str) -> Sheet:
    data, declared = without_comments(text)
    declared = declared or _around_lists(data)
    data = _join_pairs(_unchained(_CALL.sub(r"\1: ", data) if "(" in data else data))
    if entries := _entries_on_one_line(data):
        return Sheet(entries.__iter__, text=text)
    sample = sample_of(data)
    name, after = numbered_name(sample, lambda name: sense_of(name) == Sense.LABEL)
    separator, counted_by = (declared, declared) if declared else separators(sample, after)
    rows = rows_of(_names_whole(data, name) if separator == SPACE else data, separator)
    if separator != counted_by:
        rows = partial(_widened, rows, sample[len(sample) // 2].split(separator), separator)
    elif (labelled := _labelled_cells(sample, separator, name))[1]:
        rows = partial(_labels_apart, rows, *labelled)
    return Sheet(rows, text=text, spaced=separator == SPACE)


def _around_lists(text: str) -> str | None:
    """The separator of a table in which a cell beside a name or a date holds a list."""
    top = "\n".join(islice(split_lines(text), SAMPLE_ROWS))[:SAMPLE_SIZE]
    for mark in filter(top.__contains__, "\t;,|"):
        rows = [cells for _, cells in rows_of(top, mark)() if len(cells) > 1]
        listed = [cells for cells in rows if any(map(is_list, cells))]
        # Spaces alone split "Ann<tab>6 2 4" well, unless a header says where the list stands.
        is_needed = mark != "\t" or rows[:1] != listed[:1]
        if is_needed and 2 * len(listed) >= len(rows) > 0 and all(map(_has_label, listed)):
            return mark
    return None


def _has_label(cells: list[str]) -> bool:
    """A date, or a name that holds no list itself."""
    return any(
        classify(c, sense_of) in (DATE, PAIR_DATE) or _NAME.fullmatch(c.strip()) for c in cells
    )


def _names_whole(text: str, name: str) -> str:
    """Quotes "Day 1" before its rolls, where it counts as two columns, and "Die 1" above them."""
    if name:
        text = re.sub(rf"(?m)^({name} \d+),?(?=\s)", r'"" "\1"', text)
    found = [each[0] for each in islice(_HEADING.finditer(text), 3)]
    are_dice = [each.strip(" :")[-1] for each in found if die_named(each)] == ["1", "2"]
    return _HEADING.sub(r'"\g<0>"', text) if are_dice and len(found) == 2 else text


def _widened(rows: RowSource, example: list[str], separator: str) -> Iterator[Row]:
    """Callers' `columns` count cells as if split at spaces, so "Day 1" takes up two."""
    ends = [len(split(separator.join(example[:n]), SPACE)) for n in range(len(example) + 1)]
    gaps = [at for at, (start, end) in enumerate(pairwise(ends)) for _ in range(end - start - 1)]
    for line, cells in rows():
        for at in reversed(gaps):
            cells.insert(at, "")
        yield line, cells


def _labelled_cells(sample: list[str], separator: str, name: str) -> tuple[re.Pattern[str], int]:
    """The form of a cell that holds a label and a number, and how many such cells open a line.

    They are "Round 1: 6,4,2", "Monday 6,4,2,5,5" and "a=6,b=4". Parting a cell moves the columns
    after it, so one stays whole unless it may hold a roll.
    """
    label = re.compile(_LABELLED.replace("NAME", r"|[^\W\d]+ " * (not name and _are_named(sample))))
    lines = [[label.fullmatch(cell.strip()) for cell in split(line, separator)] for line in sample]
    if all(middle := lines[len(lines) // 2]):
        return label, len(middle)
    firsts = [(first[1], len(first[2]), first[2]) for first, *_ in lines if first]
    return label, bool(lines[0][0] or 2 * len(firsts) >= len(lines)) and not _count_up(firsts)


def _are_named(sample: list[str]) -> bool:
    """Whether most lines open with a name of their own, as "Monday 6,4,2,5,5" does."""
    names = {each for each, _, _ in NAMED_LINE.findall("\n".join(sample))}
    return 2 * len(names) > len(sample) and max(sample, key=len).count(",") > 3


def _count_up(labels: list[tuple[str, int, str]]) -> bool:
    """As "Game: 1" to "Game: 9" do."""
    return len(labels) >= SHORT_RUN and labels[0][0] == labels[-1][0] and labels == sorted(labels)


def _labels_apart(rows: RowSource, label: re.Pattern[str], labelled: int) -> Iterator[Row]:
    for line, cells in rows():
        for at in reversed(range(min(labelled, len(cells)))):
            if match := label.fullmatch(cells[at].strip()):
                cells[at : at + 1] = match.groups()
        yield line, cells


def _unchained(text: str) -> str:
    """Puts spaces into lists such as 6-4-2-5, which are longer than a date."""
    sample = sample_of(text)
    signs = _CHAIN.findall("\n".join(sample))
    return text.replace(signs[0], SPACE) if 2 * len(signs) >= len(sample) else text


def _join_pairs(text: str) -> str:
    """Rewrites [3, 4], and 3 + 4 among others like it, so that no separator tears them apart."""
    if _SPACED_PAIRS.search(text):
        for sign in "-–+":
            text = text.replace(f" {sign} ", sign)
    return _BRACKETED_PAIR.sub(r"\1+\2", text)


def _entries_on_one_line(text: str) -> list[Row]:
    """A tally typed as "1: 10, 2: 8, 3: 12", with a row for each entry."""
    if len(text) > SAMPLE_WIDTH or re.search(r"\d", _ENTRY.sub("", text)):
        return []
    entries = list(_ENTRY.finditer(text))
    lines = [text.count("\n", 0, entry.start()) + 1 for entry in entries]
    if len(set(lines)) == len(lines) or len({entry[1] for entry in entries}) < len(entries):
        return []
    words = " ".join(dict.fromkeys(re.findall(r"[^\W\d_]+", text)))  # They are its title.
    rows = [(line, [entry[1], entry[2]]) for line, entry in zip(lines, entries, strict=True)]
    return [(1, [words]), *rows]
