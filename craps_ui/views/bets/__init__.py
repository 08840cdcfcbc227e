"""The page /bets. `page.py` arranges it."""
