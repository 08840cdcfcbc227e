"""The craps dashboard. Start it with `streamlit run app.py`."""

import craps_ui.process  # noqa: F401
from craps_ui.shell.page_run import run_requested_page

run_requested_page()
