"""Class lists for the tests of /check."""

import re

from tests.ui.app import (
    enter,
    open_page,
    tables,
)

ORDINARY = [4926, 5011, 4870, 4990, 4902]
LINK = "http://localhost:8501/?v=1&games=1000&seed={}&rules=casino&die1=1,1,1,1,1,1"
LOADED = LINK.replace("1,1,1,1,1,1", "2,1,1,1,1,2")


def pasted(rows, settings=""):
    return enter(open_page("check", f"whose=class&{settings}"), "class_text", rows)


def listing(wins):
    rows = (f"Student {n},10000,{won}" for n, won in enumerate(wins, start=1))
    return "\n".join(["Name,Games,Wins", *rows])


def links(*addresses):
    return "\n".join(f"Student {n},{link}" for n, link in enumerate(addresses, start=1))


def wins_shown(app):
    cells = filter(None, tables(app)[0]["Result"])
    return [int(re.search(r"\(([\d,]+) of", cell)[1].replace(",", "")) for cell in cells]
