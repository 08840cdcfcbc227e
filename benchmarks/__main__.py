"""Run every benchmark. Each also runs alone, as `python -m benchmarks.engines --help` shows."""

import argparse
import time

from benchmarks import (
    costly_links,
    engines,
    first_visit,
    load,
    processor,
    reading,
    sliders,
    strategies,
    uploads,
)
from benchmarks.report import hardware

QUICK = {
    engines.main: "--repeats 1 --no-peers",
    strategies.main: "--repeats 1 --no-peers",
    processor.main: "--moves 4",
    sliders.main: "--moves 3",
    load.main: "--crowds class --moves 2 --times 1",
    first_visit.main: "--pages lengths",
    costly_links.main: "--pages lengths",
    uploads.main: "--files junk",
}


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a rough, much shorter run")
    quick, start = parser.parse_args().quick, time.monotonic()
    print(f"# Benchmarks\n\n{hardware()}")
    met = [benchmark(flags.split() if quick else []) for benchmark, flags in QUICK.items()]
    if not quick:
        met.append(reading.main())
    verdict = "Every target measured was met" if all(met) else "Some targets were missed"
    print(f"\n{verdict}. The run took {time.monotonic() - start:.0f} s.")
    return all(met)


if __name__ == "__main__":
    raise SystemExit(not main())
