"""Splits text into cells, at whichever separator makes the most of its numbers readable."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from craps_core.rolls.cells import DATE_TEXT, FRACTION, PAIR, CellCodes
from craps_core.rolls.sheet import Row, Sheet, split_lines
from craps_core.rolls.words import Role, role_of

SPACE = " "  # With a sign after it, as in " -", both separate the numbers of a list.
SAMPLE_LINES = 200
SAMPLE_WIDTH = 500

# A # does not start a comment when it titles a column or is a spreadsheet's error.
COMMENT = re.compile(
    r'^ *(?:"?(?:#(?![,;\t]|N/A|[A-Z/0]{3,6}[!?])|//)|```).*|^[-=_*|:+ ]{3,}+$| # [^\n,;\t"]*+$',
    re.MULTILINE,
)
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_BRACKETED_PAIR = re.compile(r"[\[({] ?(\d)(?:\.0)? ?[,; ] ?(\d)(?:\.0)? ?[\])}]")
_SPACED_PAIRS = re.compile(r"\d [-–+] \d +\d [-–+] \d")
_ENTRY = re.compile(r"(\d++)['\"]? ?[:=] ?(\d++)")
_LABEL = re.compile(
    r"^(?:[^\W\d][^:=]{0,60}(?::(?!\d\d\b(?<=\d:\d\d))|=(?!.*=))|[-\d/.]+[:.)](?= ))"
)
_LABELLED = re.compile(rf"({_LABEL.pattern})(\s*[\[({{]?\d[-+.\de]*)")
_CHAIN = re.compile(r" *\d\d? ?([-–/.])(?: ?\d\d? ?\1){2,} ?\d* *")  # Longer than a date.
_NAMED_LINE = re.compile(
    r"^([^\W\d]{1,20}) (\d{1,3})(?=[,;\t ] ?\d)((?:, ?\d\d?){4})?", re.MULTILINE
)
_COMMA_PAIR = re.compile(r"\d+,\d\d?")
_LINK = re.compile(r'[?&]\w+=[^\s;|"]*')
_TOKEN = re.compile(r'"[^"]*"|\S+')
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d]")


def text_sheet(text: str, *, as_typed: bool = False) -> Sheet:
    """Unless `as_typed`, the notations of pairs, lists and tallies are understood."""
    declared = _SEPARATOR_LINE.match(text)
    data = COMMENT.sub("", text[declared.end() :] if declared else text)
    data = data if as_typed else _join_pairs(data)
    if not as_typed and (entries := _entries_on_one_line(data)):
        return Sheet(entries.__iter__, text=text)
    with_digits = (line[:SAMPLE_WIDTH] for line in split_lines(data) if _DIGIT.search(line))
    sample = [_LINK.sub("link", line) for line in islice(with_digits, SAMPLE_LINES)]
    name = _numbered_name(sample)
    scores = {declared[1]: 1} if declared else _scores(sample, name)
    separator = declared[1] if declared else _separator(scores, sample, name)
    is_spaced, spans = separator[0] == SPACE, []
    if is_spaced and name and len(max(sample, key=len).split()) > 6 and not as_typed:
        data, spans = re.sub(rf"^({name} \d+) ", r"\1: ", data, flags=re.MULTILINE), [2]
    elif not (is_spaced or as_typed) and max(scores, key=scores.__getitem__) == SPACE:
        spans = [len(_split(cell, SPACE)) for cell in _split(sample[len(sample) // 2], separator)]
    is_quoted = not is_spaced and '"' in data and _quotes_pair_up(data, separator)
    rows = partial(_records if is_quoted else _lines, data, separator)
    labelled = sum(bool(_LABELLED.fullmatch(_split(line, separator)[0].strip())) for line in sample)
    if labelled and 2 * labelled >= len(sample) and not (is_spaced or as_typed):
        return Sheet(lambda: map(_label_apart, rows()), text=text)
    return Sheet(lambda: _widened(rows(), spans) if spans else rows(), text=text, spaced=is_spaced)


def _widened(rows: Iterator[Row], spans: list[int]) -> Iterator[Row]:
    """A label such as "Day 1" is one cell but two columns, which callers' `columns` rely on."""
    gaps = [at for at, span in enumerate(spans) for _ in range(span - 1)]
    for line, cells in rows:
        for at in reversed(gaps):
            cells.insert(at, "")
        yield line, cells


def _label_apart(row: Row) -> Row:
    """In "Round 1: 6,4,2" the first number shares a cell with the label."""
    line, cells = row
    match = _LABELLED.fullmatch(cells[0].strip())
    return line, [*match.groups(), *cells[1:]] if match else cells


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


def _numbered_name(sample: list[str]) -> str | None:
    """The word of labels such as "Roll 1" and "Roll 2", whose numbers are not rolls."""
    named = _NAMED_LINE.findall("\n".join(sample))
    name = named[-1][0] if named else ""
    numbers = [int(number) for each, number, _ in named if each == name]
    is_label = len(numbers) > 1 or role_of(name) == Role.LABEL
    return name if is_label and numbers == list(range(1, len(numbers) + 1)) else None


def _scores(sample: list[str], numbered_name: str | None) -> dict[str, int]:
    """How many digits each separator makes readable. Of equals, the first is the likelier."""
    joined = "\n".join(sample)
    # In "3,4 5,6" and in "1,020, 980" the spaces separate and the tight commas join.
    commas_join = re.search(r"\d,\d", joined) and re.search(r"\d,? +\d", joined)
    marks = "\t;|" + (" ," if commas_join else ", ") + ":"
    if numbered_name and re.search(rf"{numbered_name} 1,\d", joined):
        marks = ","
    return {mark: _readable_digits(sample, mark) if mark in joined + SPACE else 0 for mark in marks}


def _separator(scores: dict[str, int], sample: list[str], numbered_name: str | None) -> str:
    joined = "\n".join(sample)
    chains = [_CHAIN.fullmatch(_LABEL.sub("", line, count=1)) for line in sample]
    if (signs := [chain[1] for chain in chains if chain]) and 2 * len(signs) >= len(sample):
        return SPACE + signs[0]
    # The first number is part of the label in "Roll 1,4", and a roll in "Monday 6,4,2,5,5".
    if numbered_name and (after := re.search(rf"{numbered_name} 1([,;\t])", joined)):
        return after[1]
    if 2 * len({name for name, _, more in _NAMED_LINE.findall(joined) if more}) > len(sample):
        return " ,"
    # Nobody types a tab, a semicolon or a bar by accident, so those get a head start.
    best = max(scores, key=lambda mark: scores[mark] * (3 if mark in "\t;|" else 2))
    return best if scores[best] else SPACE


def _readable_digits(sample: list[str], separator: str) -> int:
    """How many digits end up in numbers and pairs, on lines of one and the same width."""
    by_width: Counter[int] = Counter()
    codes = CellCodes()
    for line in sample:
        cells = _split(line, separator)
        for cell in cells if len(cells) > 1 else ():
            code = codes[cell]
            # Between spaces, 17,3 is more often two cells than a decimal.
            is_torn = separator == SPACE and code > PAIR and _COMMA_PAIR.fullmatch(cell)
            if (code >= 0 or code <= FRACTION) and not is_torn:
                by_width[len(cells)] += len(_DIGIT.findall(cell))
    return max(by_width.values(), default=0)


def _lines(text: str, separator: str) -> Iterator[Row]:
    for number, line in enumerate(split_lines(text), 1):
        if line:
            yield number, [line] if line.isalnum() else _split(line, separator)


def _split(line: str, separator: str) -> list[str]:
    if separator[0] == SPACE:
        return _split_at_spaces(line.strip(), separator[-1])
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    return line.split(separator)


def _split_at_spaces(line: str, sign: str) -> list[str]:
    if SPACE in line and DATE_TEXT.fullmatch(line.lower()) and _LETTER.search(line):
        return [line]
    label = _LABEL.match(line)
    rest = line[label.end() if label else 0 :].replace(sign, SPACE)
    tokens = _TOKEN.findall(rest) if '"' in rest else rest.split()
    cells = [label[0]] if label else []
    if not _LETTER.search(rest):
        return cells + tokens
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
