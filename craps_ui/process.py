"""Everything that is done once for the whole server process.

app.py and each page import this before any other part of the project. Visitors' runs are threads,
and Python holds the others at that import until the first has finished it. Without that, one finds
a library that another has only half imported.
"""

import gc
import importlib
import os
import pkgutil

# Before NumPy and SciPy load it. On small problems its idle threads spin for longer than they work.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pandas  # noqa: F401  Altair and Arrow look for it, and fail on a half-imported one.

import craps_ui
from craps_core.rolls import MAX_BYTES
from craps_ui.runtime import class_file, hooks, system

for _module in pkgutil.walk_packages(craps_ui.__path__, "craps_ui."):
    if _module.name not in (__name__, "craps_ui.launch"):
        importlib.import_module(_module.name)

hooks.hold_uploads_in_memory(2 * MAX_BYTES)
hooks.ignore_aborted_uploads()
hooks.wipe_departed_visits()
system.allow_many_open_files()
system.keep_the_heap_small()
class_file.keep_deleting_expired()

# The libraries' objects never die, so the garbage collector need not look at them again.
gc.collect()
gc.freeze()
