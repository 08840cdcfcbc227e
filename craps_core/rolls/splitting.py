"""Splits text into cells, at whichever separator makes the most of its numbers readable."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from craps_core.rolls.cells import DATE, FRACTION, PAIR, PAIR_DATE, CellCodes, classify
from craps_core.rolls.source import Row, Source, split_lines

SPACE = " "
SAMPLE_LINES = 200
SAMPLE_WIDTH = 500

# A # does not start a comment when it titles a column or is a spreadsheet's error.
COMMENT = r"#(?![,;\t]|N/A|[A-Z/0]{3,6}[!?])|//"

_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_NOT_DATA = re.compile(
    rf'^ *(?:"?(?:{COMMENT})|```).*|^[-=_*|:+ ]{{3,}}+$| # [^\n,;\t"]*+$', re.MULTILINE
)
_BRACKETED_PAIR = re.compile(r"[\[({] ?(\d)(?:\.0)? ?[,; ] ?(\d)(?:\.0)? ?[\])}]")
_SPACED_PAIRS = re.compile(r"\d [-–+] \d +\d [-–+] \d")
_ENTRY = re.compile(r"(\d++)['\"]? ?[:=] ?(\d++)")
_LABEL = re.compile(r"[^\W\d][^:]{0,60}:(?!\d\d\b(?<=\d:\d\d))")
_CHUNK = re.compile(r".{1,60000}[^\n\])}]{0,20}.?", re.DOTALL)
_COMMA_PAIR = re.compile(r"\d+,\d\d?")
_TOKEN = re.compile(r'"[^"]*"|\S+')
_LINK = re.compile(r"[?&]\w+=[^\s;|\"]*")
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d]")


def text_source(text: str, *, as_typed: bool = False) -> Source:
    declared = _SEPARATOR_LINE.match(text)
    data = _NOT_DATA.sub("", text[declared.end() :] if declared else text)
    data = data if as_typed else _join_pairs(data)
    if not as_typed and (entries := _entries_on_one_line(data)):
        return Source(entries.__iter__, text=text)
    separator = declared[1] if declared else _best_separator(data)
    whole_records = separator != SPACE and '"' in data and _quotes_pair_up(data, separator)
    rows = partial(_records if whole_records else _lines, data, separator)
    return Source(rows, text=text, spaced=separator == SPACE)


def _join_pairs(text: str) -> str:
    """Rewrites [3, 4], and 3 + 4 among others like it, so that no separator tears them apart."""
    if _SPACED_PAIRS.search(text):
        for sign in "-–+":
            text = text.replace(f" {sign} ", sign)
    # One substitution over a million pairs would hold all of its pieces at once.
    chunks = _CHUNK.findall(text)
    return "".join(_BRACKETED_PAIR.sub(lambda pair: f"{pair[1]}+{pair[2]}", c) for c in chunks)


def _entries_on_one_line(text: str) -> list[Row]:
    """A tally typed as "1: 10, 2: 8, 3: 12", with a row for each entry."""
    if len(text) > SAMPLE_WIDTH or _DIGIT.search(_ENTRY.sub("", text)):
        return []
    entries = list(_ENTRY.finditer(text))
    lines = [text.count("\n", 0, entry.start()) + 1 for entry in entries]
    if len(set(lines)) == len(lines) or len({entry[1] for entry in entries}) < len(entries):
        return []
    return [(line, [entry[1], entry[2]]) for line, entry in zip(lines, entries, strict=True)]


def _best_separator(text: str) -> str:
    with_digits = (line[:SAMPLE_WIDTH] for line in split_lines(text) if _DIGIT.search(line))
    sample = [_LINK.sub("link", line) for line in islice(with_digits, SAMPLE_LINES)]
    joined = "\n".join(sample)
    if _has_numbered_labels(joined):
        return ","
    # In "3,4 5,6" and in "1,020, 980" the spaces separate and the tight commas join.
    commas_join = re.search(r"\d,\d", joined) and re.search(r"\d,? +\d", joined)
    separators = "\t;|" + (" ," if commas_join else ", ") + ":"
    codes = CellCodes()
    scores = {mark: _readable_digits(sample, mark, codes) for mark in separators}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else SPACE


def _has_numbered_labels(sample: str) -> bool:
    """In "Roll 1,4" and "Roll 2,3" the comma separates, although 1,4 looks like a pair."""
    numbers = re.findall(r"^[^\W\d]{1,20} (\d{1,3}),\d", sample, re.MULTILINE)
    return len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]


def _readable_digits(sample: list[str], separator: str, codes: CellCodes) -> int:
    """How many digits end up in numbers and pairs, on lines of one and the same width."""
    by_width: Counter[int] = Counter()
    for line in sample:
        cells = _split(line, separator)
        if len(cells) > 1:
            values = (cell for cell in cells if _is_readable(cell, codes[cell], separator))
            by_width[len(cells)] += len(_DIGIT.findall("".join(values)))
    return max(by_width.values(), default=0)


def _is_readable(cell: str, code: int, separator: str) -> bool:
    """Between spaces, 17,3 is more often two cells than a decimal."""
    if separator == SPACE and code > PAIR and _COMMA_PAIR.fullmatch(cell):
        return False
    return code >= 0 or code <= FRACTION


def _lines(text: str, separator: str) -> Iterator[Row]:
    for number, line in enumerate(split_lines(text), 1):
        if line:
            yield number, _split(line, separator)


def _split(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        return _split_at_spaces(line)
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split(separator)


def _split_at_spaces(line: str) -> list[str]:
    if not _LETTER.search(line):
        return _TOKEN.findall(line) if '"' in line else line.split()
    line = line.strip()
    if classify(line) in (DATE, PAIR_DATE):
        return [line]
    label = _LABEL.match(line)
    cells = _join_words(_TOKEN.findall(line, label.end() if label else 0))
    return [label[0], *cells] if label else cells


def _join_words(tokens: list[str]) -> list[str]:
    """Keeps a name of several words in one cell, so that the numbers after it line up."""
    cells: list[str] = []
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
