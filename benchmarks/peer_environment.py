"""The environment that holds the peers, made on first use."""

import json
import os
import subprocess
import venv
from collections.abc import Sequence
from pathlib import Path

from benchmarks.server import ROOT

ENVIRONMENT = ROOT / ".venv-bench"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = Path(__file__).with_name("requirements.txt")
INSTALLED = ENVIRONMENT / "installed.txt"


def install_peers() -> None:
    """Install the pinned peers, unless they are there already."""
    wanted = REQUIREMENTS.read_text()
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text() == wanted:
        return
    venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The constraints give the peers the same NumPy as the dashboard.
    subprocess.run([*pip, "-r", REQUIREMENTS, "-c", ROOT / "requirements.txt"], check=True)
    INSTALLED.write_text(wanted)


def time_peer(peer: str, games: int, repeats: int, weights: Sequence[int]) -> tuple[float, int]:
    """A peer's shortest time for these games, and its wins."""
    command = [str(PYTHON), "-m", "benchmarks.peers", peer, *map(str, (games, repeats, *weights))]
    seconds, wins = json.loads(subprocess.check_output(command, cwd=ROOT))
    return seconds, wins
