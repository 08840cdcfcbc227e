"""The page /rolls. `page.py` arranges it."""
