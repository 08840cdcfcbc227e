"""What the pages share. Private: only `craps_core` is a public API."""

from pathlib import Path

_HERE = Path(__file__).parent
# The folder of app.py and its pages, which a wheel holds inside this package.
SITE = _HERE / "site" if (_HERE / "site").exists() else _HERE.parent
