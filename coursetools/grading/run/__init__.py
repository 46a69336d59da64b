"""Run a student's notebook apart, and bring its answers back as plain data."""

from enum import IntEnum

# The moments at which an answer is tried. A check and an error are followed by their place.
SNAPSHOT, CHECK, ERROR, END = "snapshot", "check", "error", "end"
# The step that looks for a blank answer, and the two ways to find one. Each is followed by where.
SEARCH, PRINTED, OTHER_NAME = "search", "printed", "other_name"
# What the student's kernel may have had: a library, a file, the network, a keyboard, more time.
_LACKING_HERE = {
    *("ImportError", "ModuleNotFoundError", "FileNotFoundError", "PermissionError", "OSError"),
    *("ConnectionError", "URLError", "EOFError", "TimeoutError", "MemoryError"),
}


class Allowed(IntEnum):
    """Which statements are run. A notebook that keeps hanging or crashing is allowed fewer."""

    DEFINITIONS = 0  # with imports, and assignments that call nothing
    ASSIGNMENTS = 1  # those, and every other assignment
    EVERYTHING = 2


def is_the_graders_doing(error: str) -> bool:
    """Whether an error, given as "Name: message", may come from what the sandbox lacks."""
    return error.partition(":")[0] in _LACKING_HERE
