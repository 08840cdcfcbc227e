"""What each private hook for speed saves: a move's processor time with that one switched off."""

import argparse
import asyncio
import random
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack
from functools import partial

from benchmarks.moves import move_a_weight
from benchmarks.processor import ROUNDS, processor_seconds
from benchmarks.report import Row, ms, print_table
from benchmarks.server import ROOT, Server, serve
from benchmarks.visitor import visit

CLASS = 30
NOTICED = 1.05  # A hook that saves less is not worth its risk.
LAUNCH = """
import json, streamlit.web.cli
from craps_ui.runtime import hooks, neighbours
from craps_ui.shell import browser
{}
streamlit.web.cli.main()
"""
# The code that switches each off.
WITHOUT = {
    "Every hook on": "",
    "With public components": """
def draw(name, script, key, data):
    from craps_ui.shell.browser.scripts import mount
    mount(key=key, data=json.loads(data))
hooks.draw_component = draw""",
    "With an element for each paragraph, table and fold": """
def show(kind, key="", show=browser.show, **data):
    show(kind, key, **data)
    if kind in ("words", "markup", "fold") and browser._row.get() is None:
        neighbours._draw_gathered()
browser.show = show""",
}


async def measure(servers: Sequence[Server], moves: int) -> list[Row]:
    async with AsyncExitStack() as stack:
        sides = []
        for server in servers:
            for _ in range(CLASS):  # The last of them moves.
                visitor = await stack.enter_async_context(visit(server, "", "v=1"))
                await visitor.rerun()
            sides.append((server, partial(move_a_weight, visitor, random.Random(1))))
            await processor_seconds(*sides[-1], 3)
        rounds = [[await processor_seconds(*side, moves) for side in sides] for _ in range(ROUNDS)]
    usual, *others = (sum(each) / (ROUNDS * moves) for each in zip(*rounds, strict=True))
    first, *titles = WITHOUT
    return [
        Row(first, ms(usual)),
        *(
            Row(title, f"{ms(cost)}, {cost / usual:.2f}×", f"{NOTICED}×", cost >= NOTICED * usual)
            for title, cost in zip(titles, others, strict=True)
        ),
    ]


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=50, help=f"in each of {ROUNDS} rounds")
    options, app = parser.parse_args(arguments), str(ROOT / "app.py")
    with ExitStack() as stack:
        commands = ([sys.executable, "-c", LAUNCH.format(c), "run", app] for c in WITHOUT.values())
        servers = [stack.enter_context(serve(command)) for command in commands]
        rows = asyncio.run(measure(servers, options.moves))
    return print_table("The hooks for speed, on `/` with 30 tabs open", rows)


if __name__ == "__main__":
    raise SystemExit(not main())
