"""What this page's worker gets on top of the course's archive. The exercises never see it."""

from coursetools.site.cache import ROOT
from coursetools.site.questions.checker import skipping_missing_libraries
from coursetools.site.questions.runtime import files_matching, zipped

SHIPPED = (
    "coursetools/__init__.py",
    "coursetools/catalogue/own_numbers.toml",
    "coursetools/site/own_numbers/*.py",
)
# They import pandas, but the constants and functions that we take from them do not need it.
PARTLY_USABLE = tuple(f"coursekit/tables/{name}.py" for name in ("header", "layout", "spellings"))


def own_numbers_archive() -> bytes:
    files = files_matching(SHIPPED)
    files["scipy/special.py"] = files.pop("coursetools/site/own_numbers/special.py")
    for name in PARTLY_USABLE:
        code = (ROOT / name).read_text(encoding="utf-8")
        files[name] = skipping_missing_libraries(code).encode()
    return zipped(files)
