"""The `craps-dashboard` command: `streamlit run` on the installed app, from any folder."""

import argparse
import os

from streamlit.web import cli

from craps_core import __version__
from craps_ui import SITE
from craps_ui.runtime import hooks
from craps_ui.runtime.class_file import keep_deleting_expired

PROGRAM = "craps-dashboard"
COMMON_FLAGS = """\
common flags:
  --server.port PORT         the port (default: 8501, or the next free one)
  --server.address ADDRESS   0.0.0.0 lets other devices connect (default: 127.0.0.1)
  --server.baseUrlPath PATH  serve under /PATH/, as behind a proxy
  --server.headless true     do not open a browser

Every other flag of Streamlit works too: `streamlit run --help` lists them.
"""


def main() -> None:
    """Serve the dashboard, to this machine alone unless told otherwise, with Streamlit's flags."""
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        usage="%(prog)s [--help] [--version] [flags]",
        description="Serve the craps dashboard at http://127.0.0.1:8501, until Ctrl+C.",
        epilog=COMMON_FLAGS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    parser.add_argument(
        "--server.xsrfCookiePartitioned",
        dest="partitioned",
        type=lambda text: text.lower() in ("true", "t", "yes", "y", "on", "1"),
        metavar="true",
        help="let uploads work in a frame on another site",
    )
    own, flags = parser.parse_known_args()
    if own.partitioned:
        hooks.partition_cookies()
    # Streamlit's own default is every network interface. A flag outranks this variable.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    keep_deleting_expired()  # Even if nobody ever visits.
    cli.main_run.main([str(SITE / "app.py"), *flags], prog_name=PROGRAM)
