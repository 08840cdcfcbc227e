"""Many large pastes on /rolls, by visitors who then stay: the server's memory."""

import argparse
import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack

from benchmarks.report import Row, print_table
from benchmarks.server import Server, serve
from benchmarks.uploads import MOST_MB, FamilyWatch, junk, pairs
from benchmarks.visitor import Visitor, visit
from craps_ui.shell.held_input import HAD_TO_GO


async def measure(server: Server, visitors: int, at_once: int) -> list[Row]:
    """The last paste is a million pairs, whose reading takes most. Junk is quicker to send."""
    memory, texts = FamilyWatch(server), [junk().decode()] * (visitors - 1) + [pairs().decode()]
    async with AsyncExitStack() as room:
        crowd: list[Visitor] = []
        for _ in texts:
            crowd.append(await room.enter_async_context(visit(server, "rolls", "")))
            await crowd[-1].rerun()
        before = memory.now()
        for start in range(0, visitors, at_once):
            turn = list(zip(crowd, texts, strict=True))[start : start + at_once]
            await asyncio.gather(*(each.edit("roll_text", text) for each, text in turn))
        after = memory.now()
        await crowd[0].rerun()
    is_told = any(HAD_TO_GO.rstrip(".") in each.replace("\\", "") for each in crowd[0].errors)
    return [
        Row(
            f"{visitors} pastes of 5 MB, {at_once} at once: memory, with children",
            f"{before:.0f} MB before, {memory.peak:.0f} MB at most, {after:.0f} MB after",
            f"under {MOST_MB} MB",
            memory.peak < MOST_MB,
        ),
        Row("The first visitor is told that theirs had to go", str(is_told), "True", is_told),
    ]


def main(arguments: Sequence[str] | None = None) -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=50)
    parser.add_argument("--at-once", type=int, default=5)
    options = parser.parse_args(arguments)
    with serve() as server:
        rows = asyncio.run(measure(server, options.visitors, options.at_once))
    return print_table("Pastes", rows)


if __name__ == "__main__":
    raise SystemExit(not main())
