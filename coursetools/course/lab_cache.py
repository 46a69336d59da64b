"""Keep the practice labs between two starts: building them runs every sheet, which takes seconds.

The cache lies in the learner's folder. Losing it or damaging it only costs that time again.
"""

import json
from pathlib import Path

import coursekit
import coursetools
from coursekit.common.files import sha256, write_whole
from coursekit.common.outline import outline
from coursekit.questions.syllabus import lab_sources, unit
from coursetools.course.labs import practice_lab

CACHE = ".practice-labs.json"


def practice_labs(folder: Path) -> dict[str, str]:
    """The text of each practice lab, by its name in the learner's folder."""
    sheets, languages = lab_sources(), outline().languages
    if not sheets:
        return {}
    built_from = " ".join([_digest_of_inputs(list(sheets.values())), *languages])
    labs = _read_cache(folder / CACHE, built_from)
    if labs is None:
        labs = {
            f"{lang}/{unit(name, lang).notebook}.ipynb": practice_lab(name, lang)
            for name in sheets
            for lang in languages
        }
        write_whole(folder / CACHE, json.dumps({"built_from": built_from, "labs": labs}))
    return labs


def _digest_of_inputs(sheets: list[Path]) -> str:
    """A digest that changes with any sheet, and with any code or message of the two packages."""
    files = list(sheets)
    for package in (coursekit, coursetools):
        for pattern in ("*.py", "*.toml"):
            files += sorted(Path(package.__path__[0]).rglob(pattern))
    # An editor's lock on a file is a link to nowhere.
    return sha256(
        repr([(file.name, sha256(file.read_bytes())) for file in files if file.is_file()])
    )


def _read_cache(cache: Path, built_from: str) -> dict[str, str] | None:
    """The cached labs, or None if they are missing, damaged or built from something else."""
    try:
        stored = json.loads(cache.read_bytes())
        return dict(stored["labs"]) if stored["built_from"] == built_from else None
    except (OSError, ValueError, KeyError, TypeError):
        return None
