"""The page /strategies. `page.py` arranges it."""
