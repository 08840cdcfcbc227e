import logging

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# AppTest warns each time that a test reads or sets session state.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
