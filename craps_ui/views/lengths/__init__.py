"""The page /lengths. `page.py` arranges it."""
