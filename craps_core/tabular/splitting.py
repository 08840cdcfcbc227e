"""Splits text into cells, at whichever separator makes the most of its numbers readable."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import filterfalse, islice

from craps_core.tabular.numbers import DATE, LONGEST_VALUE, PAIR, is_number, tidy
from craps_core.tabular.sheet import Row, RowSource, Sheet, split_lines

SPACE = " "
SAMPLE_LINES = 200
SAMPLE_WIDTH = 500

# A # does not start a comment when it titles a column, numbers a line or is a spreadsheet's error.
_COMMENT = re.compile(
    r'^ *(?:"?(?:#(?![,;\t]|\d+[:.)] +\d|N/A|[A-Z/0]{3,6}[!?])|//)|```).*'
    r'|^[-=_*|:+ ]{3,}+$| # [^\n,;\t"]*+$',
    re.MULTILINE,
)
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
LABEL = re.compile(r"[^\W\d][^:]{0,60}:(?!\d\d\b(?<=\d:\d\d))")
NAMED_LINE = re.compile(r"^([^\W\d]{1,20}) (\d{1,3})(, |[,;\t ]) ?\d", re.MULTILINE)
# Between spaces, 17,3 is more often two cells than a decimal.
_TORN = re.compile(r"(?![1-6],[1-6]$)\d+,\d\d?")
_AT_A_MARK = re.compile(r"[,;|]\d+$|^\d+[,;|]")
_KEY = re.compile(r"\b[^\W\d]\w*[:=] ?(?=\d)")
_LINK = re.compile(r'[?&]\w+=[^\s;|"]*')
_TOKEN = re.compile(r'"[^"]*"|\S+')
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d]")


def text_sheet(text: str, separator: str | None = None) -> Sheet:
    """The cells as they were typed. A first line such as sep=; outranks `separator`."""
    data, declared = without_comments(text)
    sample = sample_of(data)
    separator = declared or separator or separators(sample, numbered_name(sample)[1])[0]
    return Sheet(rows_of(data, separator), text=text, spaced=separator == SPACE)


def without_comments(text: str) -> tuple[str, str | None]:
    """The text with each line in its place, and the separator that its first line declares."""
    declared = _SEPARATOR_LINE.match(text)
    return _COMMENT.sub("", text[declared.end() :] if declared else text), declared and declared[1]


def comments(text: str) -> dict[int, str]:
    """The comments that say something, by line."""
    lines = enumerate(split_lines(text) if re.search("#|//|```", text) else (), 1)
    found = ((number, _COMMENT.search(line)) for number, line in lines)
    return {n: each[0].strip() for n, each in found if each and re.match(r"[^`]*\w", each[0])}


def rows_of(text: str, separator: str) -> RowSource:
    is_quoted = separator != SPACE and '"' in text and _quotes_pair_up(text, separator)
    return partial(_records if is_quoted else _lines, text, separator)


def sample_of(text: str) -> list[str]:
    with_digits = (line[:SAMPLE_WIDTH] for line in split_lines(text) if _DIGIT.search(line))
    return [_LINK.sub("link", line) for line in islice(with_digits, SAMPLE_LINES)] or ["0"]


def numbered_name(
    sample: list[str], is_label: Callable[[str], bool] = lambda _: False
) -> tuple[str, str]:
    """The word of labels such as "Roll 1" and "Roll 2", and what follows their numbers."""
    named = NAMED_LINE.findall("\n".join(sample))
    name, _, after = named[-1] if named else ("", "", "")
    numbers = [int(number) for each, number, _ in named if each == name]
    counts_up = numbers == [*range(1, len(numbers) + 1)]
    return (name, after) if counts_up and (len(numbers) > 1 or is_label(name)) else ("", "")


def separators(sample: list[str], after_label: str) -> tuple[str, str]:
    """The one to split at, and the one that makes most digits readable, which numbers columns."""
    if after_label == ",":  # Although the 1,4 of "Roll 1,4" looks like a pair.
        return ",", ","
    scores = _scores(sample)
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:  # A colon comes last, since it would tear times apart.
        best = ":" if _readable_digits(sample, ":") else SPACE
    # Nobody types a tab, a semicolon or a bar by accident, so spaces must be far better.
    is_labelled = re.search(r"[:=.)] \W?\d", sample[len(sample) // 2])
    for mark in "\t;|" if best == SPACE and not is_labelled else "":
        if mark == after_label or 3 * scores.get(mark, 0) > 2 * scores[best]:
            return mark, best
    return best, best


def _scores(sample: list[str]) -> dict[str, int]:
    joined = "\n".join(sample)
    # In "3,4 5,6" and in "1,020, 980" the spaces separate and the tight commas join.
    commas_join = re.search(r"\d,\d", joined) and re.search(r"\d,? +\d", joined)
    marks = [mark for mark in "\t;|" + (" ," if commas_join else ", ") if mark in joined + SPACE]
    scores = {mark: _readable_digits(sample, mark) for mark in marks}
    if any(scores.values()):
        return scores
    unnamed = [_KEY.sub("", line) for line in sample]  # As in "a=6,b=4".
    return {mark: _readable_digits(unnamed, mark) for mark in marks}


def _readable_digits(sample: list[str], separator: str) -> int:
    """How many digits end up in numbers and pairs, on lines of one and the same width."""
    by_width: Counter[int] = Counter()
    is_value = cache(_is_value)
    for cells in (split(line, separator) for line in sample):
        readable = list(filter(is_value, cells))
        # In "Trial 12 (left);2" the one free number is the label's, and the roll is stuck.
        is_stuck = separator == SPACE and any(map(_is_stuck, set(cells) - set(readable)))
        readable = list(filterfalse(_TORN.fullmatch, readable)) if separator == SPACE else readable
        if len(cells) > 1 and len(readable) > is_stuck:
            by_width[len(cells)] += len(_DIGIT.findall("".join(readable)))
    return max(by_width.values(), default=0)


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(PAIR.fullmatch(tidy(cell)))


def _is_stuck(cell: str) -> bool:
    return bool(_AT_A_MARK.search(cell)) and not _is_date(cell)


def _is_date(cell: str) -> bool:
    return len(cell) <= LONGEST_VALUE and bool(DATE.fullmatch(tidy(cell)))


def _lines(text: str, separator: str) -> Iterator[Row]:
    for number, line in enumerate(split_lines(text), 1):
        if line:
            yield number, [line] if line.isalnum() else split(line, separator)


def split(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        return _split_at_spaces(line.strip())
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    return line.split(separator)


def _split_at_spaces(line: str) -> list[str]:
    if not _LETTER.search(line):
        return _TOKEN.findall(line) if '"' in line else line.split()
    if _is_date(line):
        return [line]
    cells = [label[0]] if (label := LABEL.match(line)) else []
    tokens = _TOKEN.findall(line, label.end() if label else 0)
    # A name of several words stays in one cell, so that the numbers after it line up.
    for token in tokens:
        if cells and token.isalpha() and cells[-1][-1].isalpha() and len(cells[-1]) < SAMPLE_WIDTH:
            cells[-1] += " " + token
        else:
            cells.append(token)
    return cells


def _records(text: str, separator: str) -> Iterator[Row]:
    """Rows whose quoted cells may run over several lines."""
    lines = (line + "\n" for line in split_lines(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    for cells in reader:
        if cells:
            yield number, cells
        number = reader.line_num + 1


def _quotes_pair_up(text: str, separator: str) -> bool:
    """False if a stray quotation mark would swallow rows, as ditto marks do."""
    try:
        return not any(
            "\n" in cell and cell.count(separator) >= len(cells) - 1
            for _, cells in _records(text, separator)
            for cell in cells
        )
    except csv.Error:
        return False
