"""Small pictures as SVG. Their colours are their own, so they read in light and dark alike."""

from textwrap import wrap

from craps_core import Rules
from craps_core.wording import either

PIP_PLACES = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
LINE, INK, PAPER = "#7d8592", "#161b24", "#ffffff"
WIN_FILL, LOSE_FILL, THROW_FILL = "#0b7468", "#b02f69", "#1d5fd0"
LONGEST_LINE = 14
LINE_HEIGHT = 16


def _svg(width: int, height: int, *parts: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="14" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _die(face: int, left: int) -> str:
    places = (divmod(int(place), 3) for place in PIP_PLACES[face])
    pips = "".join(
        f'<circle cx="{left + 16 + 16 * column}" cy="{17 + 16 * row}" r="5.5" fill="{INK}"/>'
        for row, column in places
    )
    frame = f'x="{left}" y="1" width="64" height="64" rx="11"'
    return f'<rect {frame} fill="{PAPER}" stroke="{LINE}" stroke-width="2"/>{pips}'


def dice(faces: tuple[int, int]) -> str:
    """Two dice showing these faces."""
    return _svg(142, 66, _die(faces[0], 1), _die(faces[1], 77))


def _box(x: int, y: int, width: int, text: str, fill: str, ink: str = PAPER) -> str:
    lines = text.split("\n")
    height = 14 + LINE_HEIGHT * len(lines)
    top = y - height // 2
    words = "".join(
        f'<text x="{x}" y="{top + 20 + LINE_HEIGHT * row}" fill="{ink}">{line}</text>'
        for row, line in enumerate(lines)
    )
    frame = f'x="{x - width / 2}" y="{top}" width="{width}" height="{height}" rx="8"'
    return f'<rect {frame} fill="{fill}" stroke="{LINE}"/>{words}'


def _label(x: int, y: int, text: str) -> str:
    lines = wrap(text, LONGEST_LINE)
    return _box(x, y, 16 + round(6.8 * max(map(len, lines))), "\n".join(lines), PAPER, INK)


def _arrow(x: int, start: int, end: int) -> str:
    head = f"M{x - 6} {end - 9}L{x} {end}L{x + 6} {end - 9}"
    return f'<path d="M{x} {start}V{end}{head}" fill="none" stroke="{LINE}" stroke-width="2"/>'


def _totals_label(totals: frozenset[int]) -> str:
    """Every total, in two lines at most: neighbours are joined where a list would be too long."""
    label = either(totals) or "nothing"
    if len(label) <= LONGEST_LINE:
        return label
    firsts = sorted(total for total in totals if total - 1 not in totals)
    lasts = sorted(total for total in totals if total + 1 not in totals)
    spans = zip(firsts, lasts, strict=True)
    return ", ".join(f"{first}–{last}" if first < last else str(first) for first, last in spans)


def _stage(top: int, title: str, wins: str, loses: str, otherwise: str | None) -> str:
    parts = [_box(190, top, 370, title, THROW_FILL)]
    for x, label, result, fill in ((60, wins, "Win", WIN_FILL), (320, loses, "Lose", LOSE_FILL)):
        parts += [_arrow(x, top + 15, top + 80), _label(x, top + 44, label)]
        parts.append(_box(x, top + 96, 80, result, fill))
    if otherwise:
        parts += [_arrow(190, top + 15, top + 80), _label(190, top + 44, "anything else")]
        parts.append(_label(190, top + 96, otherwise))
    return "".join(parts)


def rules_diagram(rules: Rules) -> str:
    """The first throw, then the throws for the point."""
    wins, loses, later = map(
        _totals_label, (rules.first_wins, rules.first_loses, rules.point_loses)
    )
    if not rules.point_totals:
        return _svg(380, 130, _stage(17, "First throw", wins, loses, None))
    return _svg(
        380,
        286,
        _stage(17, "First throw", wins, loses, "is your point"),
        _arrow(190, 128, 156),
        _stage(172, "Throw for the point", "the point", later, "throw again"),
    )
