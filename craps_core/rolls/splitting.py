"""Splits text into cells, at whichever separator makes the most of its numbers readable."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice, pairwise

from craps_core.rolls.cells import DATE, FRACTION, PAIR, PAIR_DATE, classify
from craps_core.rolls.sheet import Row, RowSource, Sheet, split_lines
from craps_core.rolls.values import SHORT_RUN
from craps_core.rolls.words import Role, role_of

SPACE = " "
SAMPLE_LINES = 200
SAMPLE_WIDTH = 500

# A # does not start a comment when it titles a column, numbers a line or is a spreadsheet's error.
COMMENT = re.compile(
    r'^ *(?:"?(?:#(?![,;\t]|\d+[:.)] +\d|N/A|[A-Z/0]{3,6}[!?])|//)|```).*'
    r'|^[-=_*|:+ ]{3,}+$| # [^\n,;\t"]*+$',
    re.MULTILINE,
)
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_BRACKETED_PAIR = re.compile(r"[\[({] ?(\d)(?:\.0)? ?[,; ] ?(\d)(?:\.0)? ?[\])}]")
_SPACED_PAIRS = re.compile(r"\d [-–+] \d +\d [-–+] \d")
_ENTRY = re.compile(r"(\d++)['\"]? ?[:=] ?(\d++)")
_LABEL = re.compile(r"[^\W\d][^:]{0,60}:(?!\d\d\b(?<=\d:\d\d))")
_LABELLED = rf"({_LABEL.pattern}|[^\W\d][\w ]*=|[-\d/.]+[:.)] NAME)\s*([\[({{]?\d[-+.\de]*)"
_CHAIN = re.compile(r"(?:^|[ :])\d\d? ?([-–/.])(?: ?\d\d? ?\1){2,} ?\d* *$", re.MULTILINE)
_NAMED_LINE = re.compile(r"^([^\W\d]{1,20}) (\d{1,3})(, |[,;\t ]) ?\d", re.MULTILINE)
_COMMA_PAIR = re.compile(r"\d+,\d\d?")
_AT_A_MARK = re.compile(r"[,;|]\d+$|^\d+[,;|]")
_KEY = re.compile(r"\b[^\W\d]\w*[:=] ?(?=\d)")
_LINK = re.compile(r'[?&]\w+=[^\s;|"]*')
_TOKEN = re.compile(r'"[^"]*"|\S+')
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d]")


def text_sheet(text: str, *, as_typed: bool = False) -> Sheet:
    """Unless `as_typed`, the notations of pairs, lists and tallies are understood."""
    declared = _SEPARATOR_LINE.match(text)
    data = COMMENT.sub("", text[declared.end() :] if declared else text)
    data = data if as_typed else _join_pairs(_unchained(data))
    if not as_typed and (entries := _entries_on_one_line(data)):
        return Sheet(entries.__iter__, text=text)
    sample = _sample(data)
    name, after = _numbered_name(sample)
    separator, counted_by = (declared[1],) * 2 if declared else _separators(sample, after)
    if separator == SPACE and name and not as_typed:  # One cell, but still two columns.
        data = re.sub(rf"(?m)^({name} \d+),?(?=\s)", r'"" "\1"', data)
    is_quoted = separator != SPACE and '"' in data and _quotes_pair_up(data, separator)
    rows = partial(_records if is_quoted else _lines, data, separator)
    if separator != counted_by and not as_typed:
        rows = partial(_widened, rows, sample[len(sample) // 2].split(separator), separator)
    elif (labelled := _labelled_cells(sample, separator, name))[1] and not as_typed:
        rows = partial(_labels_apart, rows, *labelled)
    return Sheet(rows, text=text, spaced=separator == SPACE)


def _sample(text: str) -> list[str]:
    with_digits = (line[:SAMPLE_WIDTH] for line in split_lines(text) if _DIGIT.search(line))
    return [_LINK.sub("link", line) for line in islice(with_digits, SAMPLE_LINES)] or ["0"]


def _widened(rows: RowSource, example: list[str], separator: str) -> Iterator[Row]:
    """Callers' `columns` count cells as if split at spaces, so "Day 1" takes up two."""
    ends = [len(_split(separator.join(example[:n]), SPACE)) for n in range(len(example) + 1)]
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
    names = {each for each, _, _ in _NAMED_LINE.findall("\n".join(sample))}
    are_names = not name and 2 * len(names) > len(sample) and max(sample, key=len).count(",") > 3
    label = re.compile(_LABELLED.replace("NAME", r"|[^\W\d]+ " if are_names else ""))
    lines = [[label.fullmatch(cell.strip()) for cell in _split(line, separator)] for line in sample]
    if all(middle := lines[len(lines) // 2]):
        return label, len(middle)
    firsts = [(first[1], len(first[2]), first[2]) for first, *_ in lines if first]
    is_one_label = len(firsts) >= SHORT_RUN and firsts[0][0] == firsts[-1][0]
    counts_up = is_one_label and firsts == sorted(firsts)  # As "Game: 1" to "Game: 9" do.
    return label, bool(lines[0][0] or 2 * len(firsts) >= len(lines)) and not counts_up


def _labels_apart(rows: RowSource, label: re.Pattern[str], labelled: int) -> Iterator[Row]:
    for line, cells in rows():
        for at in reversed(range(min(labelled, len(cells)))):
            if match := label.fullmatch(cells[at].strip()):
                cells[at : at + 1] = match.groups()
        yield line, cells


def _unchained(text: str) -> str:
    """Puts spaces into lists such as 6-4-2-5, which are longer than a date."""
    sample = _sample(text)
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
    if len(text) > SAMPLE_WIDTH or _DIGIT.search(_ENTRY.sub("", text)):
        return []
    entries = list(_ENTRY.finditer(text))
    lines = [text.count("\n", 0, entry.start()) + 1 for entry in entries]
    if len(set(lines)) == len(lines) or len({entry[1] for entry in entries}) < len(entries):
        return []
    return [(line, [entry[1], entry[2]]) for line, entry in zip(lines, entries, strict=True)]


def _numbered_name(sample: list[str]) -> tuple[str, str]:
    """The word of labels such as "Roll 1" and "Roll 2", and what follows their numbers."""
    named = _NAMED_LINE.findall("\n".join(sample))
    name, _, after = named[-1] if named else ("", "", "")
    numbers = [int(number) for each, number, _ in named if each == name]
    is_label = len(numbers) > 1 or role_of(name) == Role.LABEL
    return (name, after) if is_label and numbers == [*range(1, len(numbers) + 1)] else ("", "")


def _separators(sample: list[str], after_label: str) -> tuple[str, str]:
    """The one to split at, and the one that makes most digits readable, which numbers columns."""
    joined = "\n".join(sample)
    if after_label == ",":  # Although the 1,4 of "Roll 1,4" looks like a pair.
        return ",", ","
    # In "3,4 5,6" and in "1,020, 980" the spaces separate and the tight commas join.
    commas_join = re.search(r"\d,\d", joined) and re.search(r"\d,? +\d", joined)
    marks = "\t;|" + (" ," if commas_join else ", ")
    scores = {mark: _readable_digits(sample, mark) for mark in marks if mark in joined + SPACE}
    if not any(scores.values()):  # Every number may have a name, as in "a=6,b=4".
        unnamed = [_KEY.sub("", line) for line in sample]
        scores = {mark: _readable_digits(unnamed, mark) for mark in scores}
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:  # A colon comes last, since it would tear times apart.
        best = ":" if ":" in joined and _readable_digits(sample, ":") else SPACE
    # Nobody types a tab, a semicolon or a bar by accident, so spaces must be far better.
    is_labelled = re.search(r"[:=.)] \W?\d", sample[len(sample) // 2])
    for mark in "\t;|" if best == SPACE and not is_labelled else "":
        if mark == after_label or 3 * scores.get(mark, 0) > 2 * scores[best]:
            return mark, best
    return best, best


def _readable_digits(sample: list[str], separator: str) -> int:
    """How many digits end up in numbers and pairs, on lines of one and the same width."""
    by_width: Counter[int] = Counter()
    code_of = cache(classify)
    for line in sample:
        cells = _split(line, separator)
        readable, is_stuck = [], False
        for cell in cells if len(cells) > 1 else ():
            code = code_of(cell)
            # Between spaces, 17,3 is more often two cells than a decimal.
            is_torn = separator == SPACE and code > PAIR and _COMMA_PAIR.fullmatch(cell)
            if (code >= 0 or code <= FRACTION) and not is_torn:
                readable.append(cell)
            elif separator == SPACE and code <= Role.UNKNOWN and _AT_A_MARK.search(cell):
                is_stuck = True
        # In "Trial 12 (left);2" the one free number is the label's, and the roll is stuck.
        if len(readable) > is_stuck:
            by_width[len(cells)] += len(_DIGIT.findall("".join(readable)))
    return max(by_width.values(), default=0)


def _lines(text: str, separator: str) -> Iterator[Row]:
    for number, line in enumerate(split_lines(text), 1):
        if line:
            yield number, [line] if line.isalnum() else _split(line, separator)


def _split(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        return _split_at_spaces(line.strip())
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    return line.split(separator)


def _split_at_spaces(line: str) -> list[str]:
    if not _LETTER.search(line):
        return _TOKEN.findall(line) if '"' in line else line.split()
    if classify(line) in (DATE, PAIR_DATE):
        return [line]
    cells = [label[0]] if (label := _LABEL.match(line)) else []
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
