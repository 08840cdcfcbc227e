"""The one kind of error that bad input raises."""

LONGEST_QUOTE = 40


class InputError(ValueError):
    """Bad input. The text says what was wrong and what is allowed, in plain words."""


def quote(value: object) -> str:
    """A user's value in quotation marks, cut short enough for a message."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a number with thousands of digits"
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    text = text.replace("”", '"')
    return "“" + "".join(letter if letter.isprintable() else " " for letter in text) + "”"
