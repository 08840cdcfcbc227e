"""The craps dashboard. Start it with `streamlit run app.py`."""

from craps_ui.navigation import run_requested_page

run_requested_page()
