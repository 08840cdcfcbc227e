"""The page /learn. `page.py` arranges it."""
