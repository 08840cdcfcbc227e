"""Turns a user's text or workbook into rows of cells, for the readers of rolls and of results.

Start at `opening.py`. `numbers.py` is the one grammar of the numbers in those cells.
"""
