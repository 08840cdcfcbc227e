"""The page /accuracy. `page.py` arranges it."""
