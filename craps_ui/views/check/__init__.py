"""The page /check. `page.py` arranges it."""
