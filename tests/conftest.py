import logging

from hypothesis import settings
from streamlit.components.v2.component_manager import BidiComponentManager

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# AppTest warns each time that a test reads or sets session state.
logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True

# Each AppTest searches every installed package for components, which takes longer than a page.
# Ours register themselves.
BidiComponentManager.discover_and_register_components = lambda self, **options: None
