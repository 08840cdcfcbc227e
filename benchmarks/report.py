"""Markdown tables of what was measured, beside the targets."""

import os
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

MB = 10**6


class Row(NamedTuple):
    """One measurement. `met` is None when it is shown for comparison only."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def print_table(title: str, rows: Iterable[Row]) -> bool:
    """Print each row as it is measured, and say whether every target was met."""
    print(f"\n### {title}\n\n| Work | Measured | Target | Result |\n|---|---|---|---|", flush=True)
    all_met = True
    for row in rows:
        result = "" if row.met is None else "met" if row.met else "**missed**"
        print(f"| {row.work} | {row.measured} | {row.target} | {result} |", flush=True)
        all_met &= result != "**missed**"
    return all_met


def ms(seconds: float) -> str:
    """A time in milliseconds."""
    return f"{seconds * 1000:,.{1 if seconds < 0.02 else 0}f} ms"


def hardware() -> str:
    """The machine and the versions that the figures depend on."""
    return (
        f"{_processor()}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()}; Python {platform.python_version()}, NumPy {version('numpy')}, "
        f"Streamlit {version('streamlit')}."
    )


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())
