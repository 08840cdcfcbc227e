"""Run the benchmarks. Each part has more flags, as `python -m benchmarks.engines --help` shows."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchmarks import (
    busy,
    costly_links,
    engines,
    first_visit,
    hooks,
    live,
    load,
    pastes,
    playback,
    processor,
    reading,
    sliders,
    strategies,
    uploads,
)
from benchmarks.report import hardware


class Part(NamedTuple):
    """A benchmark and its flags. One without `quick` flags is left out of a quick run."""

    main: Callable[[Sequence[str]], bool]
    flags: str = ""
    quick: str = ""


PARTS = {
    "engines": Part(engines.main, quick="--repeats 1 --no-peers"),
    "strategies": Part(strategies.main, quick="--repeats 1 --no-peers"),
    "processor": Part(processor.main, quick="--moves 4"),
    "hooks": Part(hooks.main),
    "sliders": Part(sliders.main, quick="--pages lengths --clicks 2 --sweeps 1"),
    "play": Part(playback.main, quick="--pages lengths"),
    "class": Part(load.main, "--crowds class", quick="--moves 2 --times 1"),
    "half-a-core": Part(load.main, "--crowds half-a-core --times 1"),
    "hall": Part(load.main, "--crowds hall --moves 8"),
    "full-house": Part(load.main, "--crowds full-house --moves 3"),
    "live": Part(live.main, quick="--players 30"),
    "busy": Part(busy.main, quick="--visitors 9 --moves 2"),
    "first-visit": Part(first_visit.main, quick="--pages lengths"),
    "costly-links": Part(costly_links.main, quick="--pages lengths"),
    "uploads": Part(uploads.main, quick="--files junk"),
    "pastes": Part(pastes.main),
    "reading": Part(lambda _: reading.main()),
}


def run(name: str, quick: bool) -> bool:
    part, start = PARTS[name], time.monotonic()
    met = part.main(f"{part.flags} {part.quick if quick else ''}".split())
    print(f"\n`{name}` took {time.monotonic() - start:.0f} s.", file=sys.stderr)
    return met


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a rough, much shorter run")
    parser.add_argument("--only", nargs="+", choices=PARTS, help="these parts, in this order")
    options = parser.parse_args()
    names = options.only or [name for name in PARTS if PARTS[name].quick or not options.quick]
    print(hardware())
    missed = [name for name in names if not run(name, options.quick)]
    print(f"\nMissed: {', '.join(missed)}." if missed else "\nEvery target measured was met.")
    return not missed


if __name__ == "__main__":
    raise SystemExit(not main())
