"""Opens a class's list. A child process imports this, so it must not need Streamlit."""

from craps_core import InputError
from craps_core.classroom.class_list import ClassList, open_list


def list_with_results(data: bytes | str, name: str) -> ClassList:
    """Refuses a file without rows, so that it cannot replace a good one."""
    opened = open_list(data, name)
    if not opened.rows:
        raise InputError("There are no rows with numbers or links here.")
    return opened
