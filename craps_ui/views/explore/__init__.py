"""The page /explore. `page.py` arranges it."""
