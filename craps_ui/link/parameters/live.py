"""The parameters of /class, and how a class's code is written."""

import re

from craps_ui.link.parameters.kinds import Parameter, choice, switch

# No two of these look alike from the back of a room.
SIGNS = "0123456789ACDEFHJKMNPQRTVWXY"
CODE_LENGTH = 9
_LOOK_ALIKES = str.maketrans("OILZSGBU", "0112568V")


def tidied(text: str) -> str:
    """A code or a key as it is stored, whatever its case, spaces, hyphens and look-alikes."""
    return re.sub(r"[\W_]", "", text).upper().translate(_LOOK_ALIKES)


def grouped(code: str) -> str:
    """K7M-4QX-2PD."""
    return "-".join(re.findall(".{1,3}", code))


# One sign too many is enough to make it a wrong code.
CODE = Parameter("code", "", lambda text: tidied(text)[: CODE_LENGTH + 1], grouped)
MYSTERY = switch("mystery", "Mystery dice")
ASK_FIRST = switch("ask_first", "Asking for a guess")
PAGE = choice("class_page", "The page", ("class", "alone", "guide"))
# A teacher who wants to see what the phones show.
AS_STUDENT = switch("as_student", "Playing as a student", private=True)
