"""All that the readers of rolls and of results share, from bytes to the account of each cell.

Start at `reading.py`. `account.py` decides whether a reading is sure.
"""
