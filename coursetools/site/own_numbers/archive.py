"""The Python files that this page's worker needs, beyond those that the exercises get too."""

from coursetools.archives import ROOT, zipped
from coursetools.site.questions.checker import skipping_missing_libraries
from coursetools.site.questions.runtime import files_matching

OWN_FILES = (
    "coursetools/__init__.py",
    "coursetools/catalogue/own_numbers.toml",
    "coursetools/site/own_numbers/*.py",
)
# The page shares with `load_table` its list of gaps and its way of finding a header. They are in
# these modules, which need pandas for other things. The browser has no pandas, so it gets copies
# that skip `import pandas` and each statement that then fails.
TABLE_MODULES = (
    "coursekit/tables/header.py",
    "coursekit/tables/layout.py",
    "coursekit/tables/spellings.py",
)


def own_numbers_archive() -> bytes:
    """A zip, which the worker unpacks beside the course's."""
    files = files_matching(OWN_FILES)
    # The browser has no SciPy either: under this name, our stand-in is what the formulas import.
    files["scipy/special.py"] = files.pop("coursetools/site/own_numbers/special.py")
    for path in TABLE_MODULES:
        code = (ROOT / path).read_text(encoding="utf-8")
        files[path] = skipping_missing_libraries(code).encode()
    return zipped(files)
