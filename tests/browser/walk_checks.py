"""Whether a control that the walk has used did what was meant."""

import re
from fractions import Fraction

from craps_ui.shell.state import TYPED

GONE = "it left the page, and its value is nowhere"
# The walk picks any role, reading or file for a user's table, and most of those must be refused.
# It also presses Reveal without a guess, since typing one reveals the answer by itself.
MAY_REFUSE = re.compile(r"(roll|class)_(table|reading|encoding|file_switch)|reveal")


def meaning(text):
    """Its numbers and words, in their order: 1,000 is 1000, and 1.50 is 1.5."""
    parts = re.findall(r"\d+(?:\.\d+)?|[a-z]+", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower()))
    return [part if part.isalpha() else Fraction(part) for part in parts]


def setting_fault(before, call, now, query):
    """`before` and `now` are the server's data for the control, which made this `call`."""
    sent = str(call[-1])
    if now is None:  # By its own doing, as a guess's box goes.
        in_address = query.get(before["key"].removesuffix(TYPED), "")
        return None if meaning(in_address) == meaning(sent) else GONE
    if "problem" in now:
        return f"{sent!r} was refused: {now['problem']}"
    meant, held = CHECKS.get(now["kind"], _plain)(before, call, now)
    if meant != held:
        return f"{call[1:]} should give {meant!r}, and gave {held!r}"
    return "nothing changed" if now["value"] == before["value"] != "" else None


def new_errors(used, before, now):
    is_excused = any(MAY_REFUSE.fullmatch(each.key) or each.kind == "upload" for each in used)
    errors = [each for each in now if each not in before]
    return f"it led to {errors}" if errors and not is_excused else None


def _plain(before, call, now):
    return meaning(str(call[-1])), meaning(now["value"])


def _several(before, call, now):
    sign, option = call[-1][0], call[-1][1:]
    return sign == "+", option in now["value"].split(",")


def _own_table(before, call, now):
    sort, number, role = call[-1].split()
    rows = {row[0]: row[1:3] for row in now["rows"]}
    return [role, True], (dict(enumerate(now["columns"], 1)) if sort == "column" else rows)[
        int(number)
    ]


def _dice(before, call, now):
    if call[0] not in (now["weigh"][0], now["nudge"][0]):
        return now["presets"][call[-1]]["dice"], now["dice"]
    die, face, *change = call[1:]
    old, new = (Fraction(each["dice"][:die][-1][face - 1]) for each in (before, now))
    if call[0] == now["weigh"][0]:
        return Fraction(change[0]), new
    return change[-1], (new > old) - (new < old)


CHECKS = {"several": _several, "ownTable": _own_table, "dice": _dice}
