"""Everything that is done once for the whole server process.

app.py and each page import this before any other part of the project. Visitors' runs are threads,
and Python holds the others at that import until the first has finished it. Without that, one finds
a library that another has only half imported.
"""

import gc
import importlib
import os
import pkgutil
from functools import cache

# Before NumPy and SciPy load it. On small problems its idle threads spin for longer than they work.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pandas  # noqa: F401  Altair and Arrow look for it, and fail on a half-imported one.
from starlette.formparsers import MultiPartParser
from streamlit import config

import craps_ui
from craps_core.rolls import MAX_BYTES
from craps_ui.runtime import system

for _module in pkgutil.walk_packages(craps_ui.__path__, "craps_ui."):
    if _module.name not in (__name__, "craps_ui.launch"):
        importlib.import_module(_module.name)

# An upload above this size would pass through a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES

# Streamlit would search all its options for the theme's, six times in every run.
config.get_options_for_section = cache(config.get_options_for_section)

system.allow_many_open_files()
system.keep_the_heap_small()

# The libraries' objects never die, so the garbage collector need not look at them again.
gc.collect()
gc.freeze()
