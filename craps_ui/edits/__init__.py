"""The log of edits, in Python and JavaScript. It knows nothing of craps."""
