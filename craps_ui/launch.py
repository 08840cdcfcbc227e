"""The `craps-dashboard` command: `streamlit run` on the installed app, from any folder."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Serve the dashboard, to this machine alone unless told otherwise, with Streamlit's flags."""
    # Streamlit's own default is every network interface. A flag outranks this variable.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    cli.main(["run", str(_script()), *sys.argv[1:]], prog_name="streamlit")


def _script() -> Path:
    """Where app.py is: inside this package in a wheel, beside it in an editable install."""
    package = Path(__file__).parent
    bundled = package / "site" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"
