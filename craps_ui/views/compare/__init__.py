"""The page /compare. `page.py` arranges it."""
