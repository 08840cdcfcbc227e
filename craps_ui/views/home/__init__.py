"""The page /. `page.py` arranges it."""
