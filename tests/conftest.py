import gc
import os
import tempfile

# The workers already fill every core, and a library's spare threads spin while they wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from hypothesis import settings

# No test, and no server that one starts, may touch the user's own live classes.
_DATA = tempfile.TemporaryDirectory(prefix="craps-data-")
os.environ["CRAPS_DATA"] = _DATA.name

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Importing makes a million objects and no garbage.
gc.disable()


def pytest_collection_finish():
    gc.freeze()
    gc.enable()
